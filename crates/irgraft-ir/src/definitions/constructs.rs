//! The version ranges of flags, constant expressions, types and attribute arguments.

use super::{AttrKind, Flags, Opcode};
use crate::{
    Attribute, ConstExprProperties, ConstKind, InRange, InstDescriptor, InstProperties, LlvmVersion, TypeKind, Versions,
};

impl Opcode {
    /// Returns each set of flags that the opcode may have, with the first version that allows it.
    #[inline]
    const fn flag_rows(self) -> &'static [(Flags, u32)] {
        use Opcode::*;
        const NO_WRAP: Flags = Flags::NUW.union(Flags::NSW);
        const TAIL_KINDS: Flags = Flags::TAIL.union(Flags::MUSTTAIL).union(Flags::NOTAIL);
        match self {
            Add | Sub | Mul | Shl => &[(NO_WRAP, 14)],
            Trunc => &[(NO_WRAP, 19)],
            UDiv | SDiv | LShr | AShr => &[(Flags::EXACT, 14)],
            Or => &[(Flags::DISJOINT, 18)],
            ZExt => &[(Flags::NNEG, 18)],
            UiToFp => &[(Flags::NNEG, 19), (Flags::FAST, 23)],
            SiToFp => &[(Flags::FAST, 23)],
            FpTrunc | FpExt => &[(Flags::FAST, 20)],
            ICmp => &[(Flags::SAMESIGN, 20)],
            GetElementPtr => &[(Flags::INBOUNDS, 14), (Flags::NUSW, 19), (Flags::NUW, 19)],
            FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp | Phi | Select => &[(Flags::FAST, 14)],
            Call => &[(Flags::FAST, 14), (TAIL_KINDS, 14)],
            Load | Store => &[(Flags::VOLATILE, 14)],
            AtomicRmw => &[(Flags::VOLATILE, 14), (Flags::ELEMENTWISE, 23)],
            CmpXchg => &[(Flags::VOLATILE, 14), (Flags::WEAK, 14)],
            Alloca => &[(Flags::INALLOCA, 14), (Flags::SWIFTERROR, 14)],
            LandingPad => &[(Flags::CLEANUP, 14)],
            _ => &[],
        }
    }

    /// Returns the flags that the opcode may have in LLVM `version`.
    #[inline]
    pub const fn allowed_flags_in(self, version: LlvmVersion) -> Flags {
        const VERSION_COUNT: usize = LlvmVersion::NEWEST.index() + 1;
        static TABLE: [[Flags; Opcode::ALL.len()]; VERSION_COUNT] = {
            let mut table = [[Flags::NONE; Opcode::ALL.len()]; VERSION_COUNT];
            let mut cell = 0;
            while cell < VERSION_COUNT * Opcode::ALL.len() {
                let (version, opcode) = (cell / Opcode::ALL.len(), cell % Opcode::ALL.len());
                let mut rows = Opcode::ALL[opcode].flag_rows();
                while let [(flags, first), rest @ ..] = rows {
                    if LlvmVersion::nearest(*first).index() <= version {
                        table[version][opcode] = table[version][opcode].union(*flags);
                    }
                    rows = rest;
                }
                cell += 1;
            }
            table
        };
        TABLE[version.index()][self as usize]
    }

    /// Returns the flags that the opcode may have in at least one version.
    #[inline]
    pub const fn allowed_flags(self) -> Flags {
        self.allowed_flags_in(LlvmVersion::NEWEST)
    }

    /// Returns the versions that have the opcode with all of `flags`. Flags that no version allows are ignored.
    #[inline]
    pub fn flag_versions(self, flags: Flags) -> Versions {
        let rows = self.flag_rows().iter().filter(|row| row.0.intersects(flags));
        rows.fold(self.versions(), |versions, row| versions.intersection(Versions::since(row.1)))
    }

    /// Returns the versions that have the opcode as a constant expression, or `None` if none has.
    pub const fn const_expr_versions(self) -> Option<Versions> {
        use Opcode::*;
        Some(match self {
            Add | Sub | Xor | Trunc | PtrToInt | IntToPtr | BitCast | AddrSpaceCast | PtrToAddr | GetElementPtr
            | ExtractElement | InsertElement | ShuffleVector => self.versions(),
            Mul => Versions::until(20),
            ICmp | FCmp | Shl => Versions::until(18),
            And | Or | LShr | AShr => Versions::until(17),
            _ if self.is_cast() => Versions::until(17),
            Select => Versions::until(16),
            FNeg => Versions::until(15),
            ExtractValue | InsertValue => Versions::until(14),
            _ if self.is_binary() => Versions::until(14),
            _ => return None,
        })
    }
}

impl InstDescriptor<'_> {
    /// Returns the versions that have the instruction's opcode, flags and `atomicrmw` operation.
    pub fn versions(&self) -> Versions {
        let versions = self.opcode.flag_versions(self.flags);
        match self.properties {
            InstProperties::AtomicRmw(_, operation) => versions.intersection(operation.versions()),
            _ => versions,
        }
    }
}

impl TypeKind<'_> {
    /// Returns the versions that have this kind of type, without regard to the types that it contains.
    ///
    /// LLVM 14 has opaque pointers only behind an option, so their range starts at 15.
    pub const fn versions(&self) -> Versions {
        match self {
            Self::Pointer { pointee: Some(_), .. } => Versions::until(16),
            Self::Pointer { pointee: None, .. } => Versions::since(15),
            Self::Target { .. } => Versions::since(16),
            Self::X86Mmx => Versions::until(19),
            Self::Byte(_) => Versions::since(23),
            _ => Versions::ALL,
        }
    }
}

impl InRange {
    /// Returns the versions that have this form of `inrange`.
    pub const fn versions(self) -> Versions {
        match self {
            Self::Offsets(..) => Versions::since(19),
            Self::Index(_) => Versions::until(18),
        }
    }
}

impl ConstKind<'_> {
    /// Returns the versions that have this kind of constant, without regard to its type and operands.
    pub fn versions(&self) -> Versions {
        match self {
            Self::PtrAuth([_, _, _, _, _, ..]) => Versions::since(22),
            Self::PtrAuth(_) => Versions::since(19),
            Self::Expr(expr) => {
                let in_range = match expr.properties {
                    ConstExprProperties::Gep { in_range: Some(in_range), .. } => in_range.versions(),
                    _ => Versions::ALL,
                };
                let opcode = expr.opcode.const_expr_versions().unwrap_or(Versions::NONE);
                opcode.intersection(expr.opcode.flag_versions(expr.flags)).intersection(in_range)
            }
            _ => Versions::ALL,
        }
    }
}

impl Attribute {
    /// Returns the versions that have the attribute with this form of argument.
    pub fn versions(&self) -> Versions {
        match self {
            Self::Int(AttrKind::DeadOnReturn, _) => Versions::since(23),
            // `uwtable(sync)`.
            Self::Int(AttrKind::UwTable, 1) => Versions::since(15),
            _ => self.kind().map_or(Versions::ALL, AttrKind::versions),
        }
    }
}
