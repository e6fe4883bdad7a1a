//! Constants. They are immutable and have one canonical form, so equal constants have equal ids.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ids::ModuleId;
use crate::{
    Block, BlockAddress, Const, Context, Flags, FloatKind, Global, GlobalKind, IdMapper, MapIds, Opcode, Predicate,
    StringId, Type, TypeKind,
};

const TAG_BITS: u32 = 2;
const TAG_TABLE: u32 = 0;
const TAG_GLOBAL: u32 = 1;
const TAG_SMALL: u32 = 2;
/// A small integer stores the index of its type in three bits, and its signed value in the bits above.
const SMALL_SHIFT: u32 = TAG_BITS + 3;
const SMALL_BITS: u32 = 28 - SMALL_SHIFT;
const SMALL_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];

/// The contents of a [`Const`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstKind<'m> {
    /// The address of a global.
    Global(Global),
    /// An integer or byte of up to 64 bits, zero-extended.
    Int(u64),
    /// A wider integer or byte in two's complement, least significant word first, without redundant sign words.
    /// Zero has no words. [`Context::unsigned_words`] returns the unsigned interpretation.
    WideInt(&'m [u64]),
    /// The bits of a floating-point number. The first double of a `ppc_fp128` is the low half.
    Float(u128),
    /// `null`, `none` or `zeroinitializer`. Never an integer or a float.
    Zero,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// An array of `i8`, not all zero.
    Bytes(&'m [u8]),
    /// The members of a struct, array or vector that no other variant can represent.
    Aggregate(&'m [Const]),
    /// A vector whose elements all equal this constant.
    Splat(Const),
    /// A constant expression.
    Expr(ConstExpr<'m>),
    /// The address of a block: see [`Context::block_address_target`].
    BlockAddress(BlockAddress),
    /// `dso_local_equivalent`
    DsoLocalEquivalent(Const),
    /// `no_cfi`
    NoCfi(Const),
    /// `ptrauth`: the pointer, the key, the discriminator, the address discriminator and maybe a deactivation symbol.
    PtrAuth(&'m [Const]),
    /// Inline assembly, which only a call may use.
    InlineAsm(InlineAsm),
}

/// A constant expression: an operation whose operands are constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstExpr<'m> {
    /// The operation.
    pub opcode: Opcode,
    /// The flags, such as `nuw` or `inbounds`.
    pub flags: Flags,
    /// The operands, in instruction order. The indices of `extractvalue` and `insertvalue` follow as `i32` constants.
    pub operands: &'m [Const],
    /// The opcode-specific properties.
    pub properties: ConstExprProperties,
}

/// The opcode-specific properties of a [`ConstExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstExprProperties {
    /// The opcode has no properties.
    None,
    /// The predicate of `icmp` or `fcmp`.
    Compare(Predicate),
    /// The properties of `getelementptr`.
    Gep {
        /// The source element type.
        source: Type,
        /// The range that may be accessed through the result.
        in_range: Option<InRange>,
    },
}

/// The `inrange` of a constant `getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InRange {
    /// Up to LLVM 18: the position of the index marked `inrange`, counted from 0 after the pointer.
    Index(u32),
    /// Since LLVM 19: a half-open range of byte offsets from the result.
    Offsets(i64, i64),
}

/// An inline assembly expression, which is used as a callee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// The function type that it is called with.
    pub signature: Type,
    /// The template, in which `$` is special.
    pub text: StringId,
    /// The operand constraints and clobbers.
    pub constraints: StringId,
    /// `sideeffect`
    pub side_effect: bool,
    /// `alignstack`
    pub align_stack: bool,
    /// `inteldialect`
    pub intel_dialect: bool,
    /// `unwind`
    pub unwind: bool,
}

/// A [`ConstKind`] that owns its lists.
#[derive(Clone)]
pub(crate) enum ConstData {
    Int(u64),
    WideInt(Box<[u64]>),
    Float([u64; 2]),
    Zero,
    Undef,
    Poison,
    Bytes(Box<[u8]>),
    Aggregate(Box<[Const]>),
    Splat(Const),
    Expr(Box<(Opcode, Flags, ConstExprProperties)>, Box<[Const]>),
    BlockAddress(BlockAddress),
    DsoLocalEquivalent(Const),
    NoCfi(Const),
    PtrAuth(Box<[Const]>),
    InlineAsm(InlineAsm),
}

impl MapIds for ConstData {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        match self {
            Self::Int(_)
            | Self::WideInt(_)
            | Self::Float(_)
            | Self::Bytes(_)
            | Self::Zero
            | Self::Undef
            | Self::Poison => {}
            Self::Aggregate(operands) | Self::PtrAuth(operands) => operands.map_ids(mapper),
            Self::Splat(operand) | Self::DsoLocalEquivalent(operand) | Self::NoCfi(operand) => operand.map_ids(mapper),
            Self::Expr(header, operands) => {
                match &mut header.2 {
                    ConstExprProperties::Gep { source, in_range: _ } => source.map_ids(mapper),
                    ConstExprProperties::None | ConstExprProperties::Compare(_) => {}
                }
                operands.map_ids(mapper);
            }
            Self::BlockAddress(address) => address.map_ids(mapper),
            Self::InlineAsm(assembly) => assembly.map_ids(mapper),
        }
    }
}

impl MapIds for InlineAsm {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        let Self { signature, text, constraints, side_effect: _, align_stack: _, intel_dialect: _, unwind: _ } = self;
        signature.map_ids(mapper);
        text.map_ids(mapper);
        constraints.map_ids(mapper);
    }
}

impl ConstData {
    fn new(kind: ConstKind<'_>) -> Self {
        match kind {
            ConstKind::Global(_) => unreachable!("a global is held in its id"),
            ConstKind::Int(value) => Self::Int(value),
            ConstKind::WideInt(words) => Self::WideInt(words.into()),
            ConstKind::Float(bits) => Self::Float([bits as u64, (bits >> 64) as u64]),
            ConstKind::Zero => Self::Zero,
            ConstKind::Undef => Self::Undef,
            ConstKind::Poison => Self::Poison,
            ConstKind::Bytes(bytes) => Self::Bytes(bytes.into()),
            ConstKind::Aggregate(members) => Self::Aggregate(members.into()),
            ConstKind::Splat(element) => Self::Splat(element),
            ConstKind::Expr(expr) => {
                Self::Expr(Box::new((expr.opcode, expr.flags, expr.properties)), expr.operands.into())
            }
            ConstKind::BlockAddress(address) => Self::BlockAddress(address),
            ConstKind::DsoLocalEquivalent(global) => Self::DsoLocalEquivalent(global),
            ConstKind::NoCfi(global) => Self::NoCfi(global),
            ConstKind::PtrAuth(operands) => Self::PtrAuth(operands.into()),
            ConstKind::InlineAsm(asm) => Self::InlineAsm(asm),
        }
    }

    #[inline]
    pub fn kind(&self) -> ConstKind<'_> {
        match self {
            Self::Int(value) => ConstKind::Int(*value),
            Self::WideInt(words) => ConstKind::WideInt(words),
            Self::Float([low, high]) => ConstKind::Float(u128::from(*high) << 64 | u128::from(*low)),
            Self::Zero => ConstKind::Zero,
            Self::Undef => ConstKind::Undef,
            Self::Poison => ConstKind::Poison,
            Self::Bytes(bytes) => ConstKind::Bytes(bytes),
            Self::Aggregate(members) => ConstKind::Aggregate(members),
            Self::Splat(element) => ConstKind::Splat(*element),
            Self::Expr(head, operands) => {
                ConstKind::Expr(ConstExpr { opcode: head.0, flags: head.1, operands, properties: head.2 })
            }
            Self::BlockAddress(address) => ConstKind::BlockAddress(*address),
            Self::DsoLocalEquivalent(global) => ConstKind::DsoLocalEquivalent(*global),
            Self::NoCfi(global) => ConstKind::NoCfi(*global),
            Self::PtrAuth(operands) => ConstKind::PtrAuth(operands),
            Self::InlineAsm(asm) => ConstKind::InlineAsm(*asm),
        }
    }
}

#[inline]
fn sign_extend(value: u64, bits: u32) -> i64 {
    let unused = 64 - bits.clamp(1, 64);
    (value << unused) as i64 >> unused
}

/// Returns the word that sign-extends `words`.
fn sign_word(words: &[u64]) -> u64 {
    words.last().map_or(0, |&top| (top as i64 >> 63) as u64)
}

#[inline]
fn zero_extend(value: u64, bits: u32) -> u64 {
    value & (u64::MAX >> (64 - bits.clamp(1, 64)))
}

impl Const {
    /// `i1 false`
    pub const FALSE: Self = Self { index: TAG_SMALL, module: ModuleId::ANY };
    /// `i1 true`
    pub const TRUE: Self = Self { index: TAG_SMALL | ((1 << SMALL_BITS) - 1) << SMALL_SHIFT, module: ModuleId::ANY };

    #[inline]
    pub(crate) fn is_small_int(index: u32) -> bool {
        index & ((1 << TAG_BITS) - 1) == TAG_SMALL
    }

    #[inline]
    fn tag(self) -> u32 {
        self.index & ((1 << TAG_BITS) - 1)
    }

    /// Returns the global whose address this constant is. Casts are not stripped.
    #[inline]
    pub fn as_global(self) -> Option<Global> {
        (self.tag() == TAG_GLOBAL).then_some(Global::new(self.index >> TAG_BITS, self.module))
    }

    /// Returns an index below [`Context::const_count`], for side tables, or `None` for a global or a small integer.
    /// It may differ between runs.
    #[inline]
    #[doc(hidden)]
    pub fn index(self) -> Option<usize> {
        (self.tag() == TAG_TABLE).then_some((self.index >> TAG_BITS) as usize)
    }

    #[inline]
    pub(crate) fn small_int(self) -> Option<(Type, i64)> {
        let value = sign_extend(u64::from(self.index >> SMALL_SHIFT), SMALL_BITS);
        (self.tag() == TAG_SMALL).then_some((Type { index: self.index >> TAG_BITS & 7, module: ModuleId::ANY }, value))
    }
}

impl From<Global> for Const {
    #[inline]
    fn from(global: Global) -> Self {
        Self { index: global.index << TAG_BITS | TAG_GLOBAL, module: global.module }
    }
}

impl Context {
    fn intern_const(&self, ty: Type, kind: ConstKind<'_>) -> Const {
        if !self.owns_parts(ty, kind) {
            return Const::INVALID;
        }
        let matches = |known: &(Type, ConstData)| known.0 == ty && known.1.kind() == kind;
        let make = || {
            if let ConstKind::InlineAsm(_) = kind {
                self.has_inline_assembly.store(true, std::sync::atomic::Ordering::Relaxed);
            }
            (ty, ConstData::new(kind))
        };
        Const::new(self.constants.intern((ty, kind), matches, make) << TAG_BITS, self.id)
    }

    /// Returns whether this module owns `ty` and every id in `kind`.
    #[inline]
    fn owns_parts(&self, ty: Type, kind: ConstKind<'_>) -> bool {
        let owns_all = |operands: &[Const]| operands.iter().all(|&operand| self.owns(operand));
        self.owns(ty)
            && match kind {
                ConstKind::Aggregate(operands) | ConstKind::PtrAuth(operands) => owns_all(operands),
                ConstKind::Expr(ConstExpr {
                    operands, properties: ConstExprProperties::Gep { source, .. }, ..
                }) => self.owns(source) && owns_all(operands),
                ConstKind::Expr(expr) => owns_all(expr.operands),
                ConstKind::Global(global) => self.owns(global),
                ConstKind::WideInt(_) | ConstKind::Bytes(_) => true,
                // The other kinds have no lists, so this does not allocate.
                _ => self.owns(ConstData::new(kind)),
            }
    }

    /// Returns the type and contents of `constant`, unless it is a global or a small integer.
    #[inline]
    pub(crate) fn const_entry(&self, constant: Const) -> Option<&(Type, ConstData)> {
        constant.index().map(|_| self.table_entry(constant))
    }

    #[inline]
    fn table_entry(&self, constant: Const) -> &(Type, ConstData) {
        self.id.check(constant.module, "constant");
        self.constants.get(constant.index >> TAG_BITS)
    }

    /// Returns the canonical constant of type `ty` described by `kind`: an aggregate of zeros becomes
    /// [`ConstKind::Zero`], for example. Expressions are not folded. The verifier checks that `kind` matches `ty`.
    pub fn constant(&self, ty: Type, kind: ConstKind<'_>) -> Const {
        match kind {
            ConstKind::Global(global) => global.into(),
            ConstKind::Int(value) => self.int_from_words(ty, &[value], false),
            ConstKind::WideInt(words) => self.int_from_words(ty, words, true),
            ConstKind::Zero => self.zero(ty),
            ConstKind::Bytes(bytes) if bytes.iter().all(|&byte| byte == 0) => self.zero(ty),
            ConstKind::Aggregate(members) => self.aggregate(ty, members),
            ConstKind::Splat(element) if self.owns(element) => {
                self.uniform_constant(ty, element).unwrap_or_else(|| self.intern_const(ty, kind))
            }
            _ => self.intern_const(ty, kind),
        }
    }

    /// Returns `zeroinitializer`, `undef` or `poison` of type `ty`, if `member` is the corresponding constant.
    fn uniform_constant(&self, ty: Type, member: Const) -> Option<Const> {
        match self.const_kind(member) {
            kind @ (ConstKind::Undef | ConstKind::Poison) => Some(self.intern_const(ty, kind)),
            _ => self.is_zero(member).then(|| self.zero(ty)),
        }
    }

    /// Returns the struct, array or vector constant of type `ty` with the given `members`.
    ///
    /// If their number or their types do not match `ty`, the constant keeps them, and the verifier rejects it.
    pub fn aggregate(&self, ty: Type, members: &[Const]) -> Const {
        let has_member_type = |(index, &member)| self.member_type(ty, index) == Some(self.const_type(member));
        let is_valid = self.owns_parts(ty, ConstKind::Aggregate(members))
            && self.member_count(ty) == Some(members.len() as u64)
            && (0..).zip(members).all(has_member_type);
        if !is_valid {
            return self.intern_const(ty, ConstKind::Aggregate(members));
        }
        if members.iter().all(|&member| self.is_zero(member)) {
            return self.zero(ty);
        }
        let is_uniform = members.iter().all(|&member| member == members[0]);
        let uniform = match self.type_kind(ty) {
            TypeKind::Vector { .. } if is_uniform => Some(self.constant(ty, ConstKind::Splat(members[0]))),
            _ if is_uniform => self.uniform_constant(ty, members[0]),
            _ => None,
        };
        let as_bytes = || match self.type_kind(ty) {
            TypeKind::Array { element: Type::I8, .. } => {
                let byte = |member: &Const| member.small_int().filter(|int| int.0 == Type::I8).map(|int| int.1 as u8);
                let bytes: Vec<u8> = members.iter().map(byte).collect::<Option<_>>()?;
                Some(self.intern_const(ty, ConstKind::Bytes(&bytes)))
            }
            _ => None,
        };
        uniform.or_else(as_bytes).unwrap_or_else(|| self.intern_const(ty, ConstKind::Aggregate(members)))
    }

    /// Returns `value` as an integer of type `ty`, truncated or sign-extended. For a vector type, returns a splat.
    #[inline]
    pub fn int(&self, ty: Type, value: i64) -> Const {
        if let Some(&bits) = SMALL_WIDTHS.get(ty.index()) {
            let value = sign_extend(value as u64, bits);
            if sign_extend(value as u64, SMALL_BITS) == value {
                let index =
                    (zero_extend(value as u64, SMALL_BITS) as u32) << SMALL_SHIFT | ty.index << TAG_BITS | TAG_SMALL;
                return Const { index, module: ModuleId::ANY };
            }
        }
        self.large_int(ty, &[value as u64], true)
    }

    /// Returns the integer of type `ty` with the given `words`, least significant first, truncated or extended.
    pub fn int_from_words(&self, ty: Type, words: &[u64], signed: bool) -> Const {
        match SMALL_WIDTHS.get(ty.index()) {
            Some(_) => self.int(ty, words.first().map_or(0, |&word| word as i64)),
            None => self.large_int(ty, words, signed),
        }
    }

    fn large_int(&self, ty: Type, words: &[u64], signed: bool) -> Const {
        if !self.owns(ty) {
            return Const::INVALID;
        }
        let bits = match self.type_kind(ty) {
            TypeKind::Int(bits) | TypeKind::Byte(bits) => bits,
            TypeKind::Vector { element, .. } => {
                return self.constant(ty, ConstKind::Splat(self.int_from_words(element, words, signed)));
            }
            _ => 64,
        };
        if bits <= 64 {
            return self.intern_const(ty, ConstKind::Int(zero_extend(words.first().copied().unwrap_or(0), bits)));
        }
        let count = bits.div_ceil(64) as usize;
        let mut words = words[..words.len().min(count)].to_vec();
        match words.get_mut(count - 1) {
            Some(top) => *top = sign_extend(*top, (bits - 1) % 64 + 1) as u64,
            None if signed => {}
            None => words.push(0),
        }
        while words.split_last().is_some_and(|(&top, lower)| top == sign_word(lower)) {
            words.pop();
        }
        self.intern_const(ty, ConstKind::WideInt(&words))
    }

    /// Returns `value` as an `i32` constant.
    pub fn i32(&self, value: i32) -> Const {
        self.int(Type::I32, value.into())
    }

    /// Returns `value` as an `i64` constant.
    pub fn i64(&self, value: i64) -> Const {
        self.int(Type::I64, value)
    }

    /// Returns `value` as a `float`, a `double` or a splat of either, or `None` if `ty` is any other type.
    pub fn float(&self, ty: Type, value: f64) -> Option<Const> {
        let scalar = self.scalar_type(Some(ty).filter(|&ty| self.owns(ty))?);
        let bits = match self.float_kind(scalar)? {
            FloatKind::Float => (value as f32).to_bits().into(),
            FloatKind::Double => value.to_bits().into(),
            _ => return None,
        };
        let number = self.intern_const(scalar, ConstKind::Float(bits));
        Some(if scalar == ty { number } else { self.constant(ty, ConstKind::Splat(number)) })
    }

    /// Returns the null value of type `ty`, whose bits are all zero.
    pub fn zero(&self, ty: Type) -> Const {
        if !self.owns(ty) {
            return Const::INVALID;
        }
        match self.type_kind(ty) {
            TypeKind::Int(_) | TypeKind::Byte(_) => self.int(ty, 0),
            TypeKind::Float(_) => self.intern_const(ty, ConstKind::Float(0)),
            _ => self.intern_const(ty, ConstKind::Zero),
        }
    }

    /// Returns `undef` of type `ty`.
    pub fn undef(&self, ty: Type) -> Const {
        self.intern_const(ty, ConstKind::Undef)
    }

    /// Returns `poison` of type `ty`.
    pub fn poison(&self, ty: Type) -> Const {
        self.intern_const(ty, ConstKind::Poison)
    }

    /// Returns the `i8` array of `bytes`, without a terminating zero.
    pub fn bytes(&self, bytes: &[u8]) -> Const {
        self.constant(self.array_type(Type::I8, bytes.len() as u64), ConstKind::Bytes(bytes))
    }

    /// Returns the constant expression that casts `value` to `ty` with `opcode`.
    pub fn const_cast(&self, opcode: Opcode, value: Const, ty: Type) -> Const {
        let cast = ConstExpr { opcode, flags: Flags::NONE, operands: &[value], properties: ConstExprProperties::None };
        self.intern_const(ty, ConstKind::Expr(cast))
    }

    /// Returns `pointer` as a constant of the pointer type `ty`, inserting a cast if the types differ.
    pub fn const_pointer_cast(&self, pointer: impl Into<Const>, ty: Type) -> Const {
        let pointer = pointer.into();
        if !self.owns((pointer, ty)) {
            return Const::INVALID;
        }
        match self.const_type(pointer) {
            from if from == ty => pointer,
            from if self.address_space(from) != self.address_space(ty) => {
                self.const_cast(Opcode::AddrSpaceCast, pointer, ty)
            }
            _ if self.is_zero(pointer) => self.zero(ty),
            _ => self.const_cast(Opcode::BitCast, pointer, ty),
        }
    }

    /// Returns the contents of `constant`.
    #[inline]
    pub fn const_kind(&self, constant: Const) -> ConstKind<'_> {
        if let Some((ty, value)) = constant.small_int() {
            return ConstKind::Int(zero_extend(value as u64, SMALL_WIDTHS[ty.index()]));
        }
        constant.as_global().map_or_else(|| self.table_entry(constant).1.kind(), ConstKind::Global)
    }

    /// Returns the type of `constant`.
    #[inline(always)]
    pub fn const_type(&self, constant: Const) -> Type {
        match (constant.small_int(), constant.as_global()) {
            (Some((ty, _)), _) => ty,
            (_, Some(global)) => self.global(global).ty(),
            _ => self.table_entry(constant).0,
        }
    }

    /// Returns the number of constants that have an [index](Const::index).
    #[doc(hidden)]
    pub fn const_count(&self) -> usize {
        self.constants.len()
    }

    /// Returns the direct operands of `constant`. A block address has none.
    pub fn const_operands(&self, constant: Const) -> &[Const] {
        match self.const_entry(constant).map(|entry| &entry.1) {
            Some(ConstData::Aggregate(operands) | ConstData::Expr(_, operands) | ConstData::PtrAuth(operands)) => {
                operands
            }
            Some(ConstData::Splat(operand) | ConstData::DsoLocalEquivalent(operand) | ConstData::NoCfi(operand)) => {
                std::slice::from_ref(operand)
            }
            _ => &[],
        }
    }

    /// Returns `constant` with its [operands](Self::const_operands) replaced by `operands`, of the same count.
    pub fn const_with_operands(&self, constant: Const, operands: &[Const]) -> Const {
        let kind = match self.const_kind(constant) {
            ConstKind::Aggregate(_) => ConstKind::Aggregate(operands),
            ConstKind::Expr(expr) => ConstKind::Expr(ConstExpr { operands, ..expr }),
            ConstKind::PtrAuth(_) => ConstKind::PtrAuth(operands),
            ConstKind::Splat(_) => ConstKind::Splat(operands[0]),
            ConstKind::DsoLocalEquivalent(_) => ConstKind::DsoLocalEquivalent(operands[0]),
            ConstKind::NoCfi(_) => ConstKind::NoCfi(operands[0]),
            _ => return constant,
        };
        self.constant(self.const_type(constant), kind)
    }

    /// Returns member `index` of a constant struct, array or vector, in any representation.
    pub fn const_member(&self, constant: Const, index: u64) -> Option<Const> {
        let member_type = || self.member_type(self.const_type(constant), index);
        match self.const_kind(constant) {
            ConstKind::Aggregate(members) => members.get(usize::try_from(index).ok()?).copied(),
            ConstKind::Bytes(bytes) => Some(self.int(Type::I8, (*bytes.get(usize::try_from(index).ok()?)?).into())),
            ConstKind::Splat(element) => Some(element),
            kind @ (ConstKind::Zero | ConstKind::Undef | ConstKind::Poison) => {
                Some(self.constant(member_type()?, kind))
            }
            _ => None,
        }
    }

    /// Returns whether every bit of `constant` is zero.
    #[inline]
    pub fn is_zero(&self, constant: Const) -> bool {
        matches!(
            self.const_kind(constant),
            ConstKind::Zero | ConstKind::Int(0) | ConstKind::WideInt([]) | ConstKind::Float(0)
        )
    }

    /// Returns the unsigned value of `constant`, if it is an integer that fits in a `u64`.
    #[inline]
    pub fn unsigned_value(&self, constant: Const) -> Option<u64> {
        if let Some((Type::I32 | Type::I64, value @ 0..)) = constant.small_int() {
            return Some(value as u64);
        }
        match self.const_kind(constant) {
            ConstKind::Int(value) | ConstKind::WideInt(&[value @ ..0x8000_0000_0000_0000] | &[value, 0]) => Some(value),
            ConstKind::WideInt([]) => Some(0),
            _ => None,
        }
    }

    /// Returns the unsigned value of the integer `constant` as words, least significant first, without leading zeros.
    pub fn unsigned_words(&self, constant: Const) -> Vec<u64> {
        let (ConstKind::WideInt(words), TypeKind::Int(bits) | TypeKind::Byte(bits), None) =
            (self.const_kind(constant), self.type_kind(self.const_type(constant)), self.unsigned_value(constant))
        else {
            return self.unsigned_value(constant).into_iter().collect();
        };
        if sign_word(words) == 0 {
            return words.strip_suffix(&[0]).unwrap_or(words).to_vec();
        }
        let (mut words, count) = (words.to_vec(), bits.div_ceil(64) as usize);
        words.resize(count, u64::MAX);
        words[count - 1] = zero_extend(words[count - 1], (bits - 1) % 64 + 1);
        words
    }

    /// Returns the signed value of `constant`, if it is an integer that fits in an `i64`. `i1 true` is -1.
    #[inline]
    pub fn signed_value(&self, constant: Const) -> Option<i64> {
        if let Some((_, value)) = constant.small_int() {
            return Some(value);
        }
        let ty = self.const_type(constant);
        match (self.const_kind(constant), self.type_kind(ty)) {
            (ConstKind::Int(value), TypeKind::Int(bits) | TypeKind::Byte(bits)) => Some(sign_extend(value, bits)),
            (ConstKind::WideInt(&[low]), _) => Some(low as i64),
            (ConstKind::WideInt([]), _) => Some(0),
            _ => None,
        }
    }

    /// Iterates from `global` through each aliasee and first operand. A cycle of aliases makes this infinite.
    #[doc(hidden)]
    pub fn follow_base_chain(&self, global: Global) -> impl Iterator<Item = Const> {
        std::iter::successors(Some(global.into()), |&constant: &Const| {
            match constant.as_global().map(|global| &self.global(global).kind) {
                Some(&GlobalKind::Alias(aliasee)) => Some(aliasee),
                Some(_) => None,
                None => self.const_operands(constant).first().copied(),
            }
        })
    }

    /// Returns `constant` without enclosing `bitcast` and `addrspacecast` expressions.
    #[inline]
    pub fn strip_const_casts(&self, constant: Const) -> Const {
        if constant.index().is_some() { self.strip_casts_of_table_constant(constant) } else { constant }
    }

    fn strip_casts_of_table_constant(&self, mut constant: Const) -> Const {
        while let ConstKind::Expr(ConstExpr {
            opcode: Opcode::BitCast | Opcode::AddrSpaceCast,
            operands: &[inner],
            ..
        }) = self.const_kind(constant)
        {
            constant = inner;
        }
        constant
    }

    /// Returns the function that contains the block at `address`, and the [index](Block::index) of that block.
    pub fn block_address_target(&self, address: BlockAddress) -> (Global, usize) {
        self.id.check(address.module, "block address");
        let target = self.block_addresses[address.index as usize].load(Relaxed);
        (Global::new((target >> 32) as u32, self.id), target as u32 as usize)
    }

    /// Iterates over all block addresses, in an order that may differ between runs.
    #[doc(hidden)]
    pub fn block_addresses(&self) -> impl Iterator<Item = BlockAddress> {
        self.block_addresses.iter().map(|(index, _)| BlockAddress::new(index as u32, self.id))
    }

    pub(crate) fn new_block_address(&self, function: Global) -> BlockAddress {
        BlockAddress::new(self.block_addresses.push(AtomicU64::new(u64::from(function.index) << 32)) as u32, self.id)
    }

    pub(crate) fn resolve_block_address(&self, address: BlockAddress, function: Global, block: Block) {
        self.set_block_address_target(address, function, block.index);
    }

    pub(crate) fn set_block_address_target(&self, address: BlockAddress, function: Global, block_index: u32) {
        let target = u64::from(function.index) << 32 | u64::from(block_index);
        self.block_addresses[address.index as usize].store(target, Relaxed);
    }
}
