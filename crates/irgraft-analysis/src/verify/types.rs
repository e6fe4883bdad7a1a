//! Properties of types, computed once for each type.

use std::sync::atomic::Ordering::Relaxed;

use irgraft_ir::{StructName, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::checker::SharedState;
use super::versioned_rules::VersionedRule;
use super::violation::{CheckResult, check_name};

bitflags::bitflags! {
    /// The properties of one type. A vector is `INT`, `BYTE`, `FLOAT` or `POINTER` if its elements are.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct TypeProperties: u16 {
        /// Set in every computed value, so that zero means "not yet computed".
        const KNOWN = 1;
        const INT = 1 << 1;
        const BYTE = 1 << 2;
        const FLOAT = 1 << 3;
        const POINTER = 1 << 4;
        const VECTOR = 1 << 5;
        /// The type is or contains an unsized type.
        const UNSIZED = 1 << 6;
        /// The type is or contains a type whose size is known only at run time.
        const SCALABLE = 1 << 7;
        /// The type is or contains a target type that no global may have.
        const NOT_GLOBAL = 1 << 8;
        /// The type is or contains a target type that cannot be allocated on the stack.
        const NOT_LOCAL = 1 << 9;
        /// The type is a target type with no `zeroinitializer`.
        const NO_ZERO = 1 << 10;
        /// The type is or contains an invalid type.
        const MALFORMED = 1 << 11;
        /// The type is or contains a struct that contains itself.
        const RECURSIVE = 1 << 12;
    }
}

impl TypeProperties {
    const SCALAR: Self = Self::INT.union(Self::BYTE).union(Self::FLOAT).union(Self::POINTER);
    /// The properties that an aggregate inherits from its members.
    const INHERITED: Self = Self::SCALAR.union(Self::VECTOR).union(Self::NO_ZERO).complement();
}

impl SharedState<'_> {
    #[inline]
    fn cached_properties(&self, ty: Type) -> Option<TypeProperties> {
        self.type_properties
            .get(ty.index())
            .map(|known| TypeProperties::from_bits_retain(known.load(Relaxed)))
            .filter(|known| !known.is_empty())
    }

    #[inline]
    pub fn properties(&self, ty: Type) -> TypeProperties {
        self.cached_properties(ty).unwrap_or_else(|| self.compute_properties(ty))
    }

    /// Returns whether `ty` has any of `expected`.
    #[inline]
    pub fn is(&self, ty: Type, expected: TypeProperties) -> bool {
        self.properties(ty).intersects(expected)
    }

    /// Returns whether `ty` has any of `expected` and is no vector.
    #[inline]
    pub fn is_scalar(&self, ty: Type, expected: TypeProperties) -> bool {
        let properties = self.properties(ty);
        properties.intersects(expected) && !properties.intersects(TypeProperties::VECTOR)
    }

    /// The length of `ty` and whether that is scalable, if it is a vector.
    #[inline]
    pub fn lanes(&self, ty: Type) -> Option<(u32, bool)> {
        match self.is(ty, TypeProperties::VECTOR).then(|| self.type_kind(ty))? {
            TypeKind::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }

    /// Returns whether a value may have type `ty`.
    pub fn is_first_class(&self, ty: Type) -> bool {
        !matches!(self.type_kind(ty), TypeKind::Void | TypeKind::Function(_))
    }

    /// Returns whether `ty` is made of one floating-point type throughout, as fast-math flags and `nofpclass` need.
    pub fn is_float_aggregate(&self, mut ty: Type) -> bool {
        loop {
            ty = match self.type_kind(ty) {
                TypeKind::Array { element, .. } => element,
                TypeKind::Struct { fields: &[first, ref rest @ ..], .. } if self.struct_name(ty).is_none() => {
                    return self.is(first, TypeProperties::FLOAT) && rest.iter().all(|&field| field == first);
                }
                _ => return self.is(ty, TypeProperties::FLOAT),
            }
        }
    }

    /// Computes the properties of `root` bottom-up and without recursion, since named structs nest to any depth.
    #[cold]
    fn compute_properties(&self, root: Type) -> TypeProperties {
        let (mut found, mut worklist) = (FxHashMap::default(), vec![(root, false)]);
        while let Some((ty, parts_done)) = worklist.pop() {
            if parts_done {
                let properties =
                    self.combine_properties(ty, |part| self.cached_properties(part).unwrap_or_else(|| found[&part]));
                found.insert(ty, properties);
                if let Some(slot) = self.type_properties.get(ty.index()) {
                    slot.store(properties.bits(), Relaxed);
                }
            } else if ty == root && found.is_empty() || self.cached_properties(ty).is_none() && !found.contains_key(&ty)
            {
                // This is what a type that contains itself sees of itself.
                found.insert(ty, TypeProperties::UNSIZED | TypeProperties::RECURSIVE);
                worklist.push((ty, true));
                worklist.extend(self.parts(ty).map(|part| (part, false)));
            }
        }
        found[&root]
    }

    /// The types that `ty` contains, leaving out what is behind a pointer.
    fn parts(&self, ty: Type) -> impl Iterator<Item = Type> {
        self.subtypes(ty).filter(move |_| self.pointee(ty).is_none())
    }

    fn combine_properties(&self, ty: Type, properties_of: impl Fn(Type) -> TypeProperties) -> TypeProperties {
        let contained = self.parts(ty).map(&properties_of).fold(TypeProperties::KNOWN, TypeProperties::union);
        let inherited = contained.intersection(TypeProperties::INHERITED);
        let own = match self.type_kind(ty) {
            TypeKind::Int(_) => TypeProperties::INT,
            TypeKind::Byte(_) => TypeProperties::BYTE,
            TypeKind::Float(_) => TypeProperties::FLOAT,
            TypeKind::Pointer { .. } => TypeProperties::POINTER,
            TypeKind::X86Mmx | TypeKind::X86Amx => TypeProperties::KNOWN,
            TypeKind::Vector { scalable: true, .. } => {
                contained.intersection(TypeProperties::SCALAR) | TypeProperties::VECTOR | TypeProperties::SCALABLE
            }
            TypeKind::Vector { .. } => {
                contained.intersection(TypeProperties::SCALAR) | TypeProperties::VECTOR | inherited
            }
            TypeKind::Struct { fields, .. } if contained.intersects(TypeProperties::SCALABLE) => {
                let is_tuple = properties_of(fields[0]).intersects(TypeProperties::VECTOR)
                    && fields.iter().all(|&one| one == fields[0]);
                if is_tuple { inherited } else { inherited | TypeProperties::UNSIZED }
            }
            TypeKind::Struct { .. } | TypeKind::Array { .. } => inherited,
            TypeKind::Target { name, .. } => target_type_properties(self.text(name)),
            _ => TypeProperties::UNSIZED,
        };
        let malformed = if self.check_outermost_type(ty).is_ok() {
            contained.intersection(TypeProperties::MALFORMED)
        } else {
            TypeProperties::MALFORMED
        };
        own | malformed | TypeProperties::KNOWN
    }

    /// Checks the names of struct types, and that none contains itself. Before LLVM 20 such a struct was unsized.
    pub fn check_named_structs(&self) -> CheckResult {
        for &ty in self.named_structs() {
            if let Some(StructName::Named(name)) = self.struct_name(ty) {
                check_name("a struct type", self.text(name))?;
            }
        }
        if self.enforces(VersionedRule::NoRecursiveStructs)
            && let Some(&ty) = self.named_structs().iter().find(|&&ty| self.is(ty, TypeProperties::RECURSIVE))
        {
            fail!(
                "{} is a recursive struct",
                self.quote_type(ty),
                label("a struct can contain itself only through a pointer")
            )
        }
        Ok(())
    }

    /// Rejects `ty` if it is malformed, or if the module's version does not have it.
    #[inline]
    pub fn check_type(&self, ty: Type) -> CheckResult {
        if self.is(ty, TypeProperties::MALFORMED) { self.report_malformed_type(ty) } else { Ok(()) }
    }

    #[cold]
    fn report_malformed_type(&self, ty: Type) -> CheckResult {
        let (mut seen, mut worklist) = (rustc_hash::FxHashSet::default(), vec![ty]);
        while let Some(ty) = worklist.pop() {
            self.check_outermost_type(ty)?;
            worklist.extend(self.parts(ty).filter(|&part| seen.insert(part)));
        }
        Ok(())
    }

    fn check_outermost_type(&self, ty: Type) -> CheckResult {
        use TypeKind::*;
        let whole = self.type_kind(ty);
        match whole {
            Pointer { pointee: None, .. } => ensure!(
                !self.features().typed_pointers,
                "{} is an opaque pointer",
                self.quote_type(ty),
                label("the module has typed pointers")
            ),
            Pointer { .. } => ensure!(
                self.features().typed_pointers,
                "{} is a typed pointer",
                self.quote_type(ty),
                label("the module has opaque pointers")
            ),
            Int(0) | Byte(0) | Vector { len: 0, .. } => fail!("{} is empty", self.quote_type(ty)),
            _ => self.check_version(self.quote_type(ty), whole.versions())?,
        }
        for (position, part) in self.subtypes(ty).enumerate() {
            let is_valid = match (whole, self.type_kind(part)) {
                (Target { .. }, _) => true,
                (Vector { .. }, Target { name, .. }) => {
                    self.text(name).starts_with(b"llvm.") || self.enforces(VersionedRule::VectorsOfTargetTypes)
                }
                (Vector { .. }, part) => matches!(part, Int(_) | Byte(_) | Float(_) | Pointer { .. }),
                (Function(_), part) if position == 0 => !matches!(part, Function(_) | Label | Metadata),
                (Function(_), part) => !matches!(part, Function(_) | Void),
                (_, Void | Label | Metadata | Token) | (Array { .. } | Pointer { .. }, X86Amx) => false,
                (_, Function(_)) => matches!(whole, Pointer { .. }),
                _ => true,
            };
            ensure!(
                is_valid,
                "{} is not a type",
                self.quote_type(ty),
                label("{} is not allowed in it", self.quote_type(part))
            );
        }
        Ok(())
    }
}

fn target_type_properties(name: &[u8]) -> TypeProperties {
    const BACK_ENDS: [&str; 7] = ["spirv.", "dx.", "aarch64.", "riscv.", "amdgcn.", "wasm.", "llvm."];
    match name {
        b"aarch64.svcount" | b"riscv.vector.tuple" => TypeProperties::SCALABLE | TypeProperties::NOT_GLOBAL,
        b"amdgcn.named.barrier" => TypeProperties::NOT_LOCAL | TypeProperties::NO_ZERO,
        _ if BACK_ENDS.iter().any(|prefix| name.starts_with(prefix.as_bytes())) => TypeProperties::KNOWN,
        _ => TypeProperties::UNSIZED | TypeProperties::NOT_GLOBAL | TypeProperties::NOT_LOCAL | TypeProperties::NO_ZERO,
    }
}
