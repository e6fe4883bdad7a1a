//! Classifies the memory accesses of instructions and intrinsics.

use std::fmt;

use irgraft_ir::{AttrIndex, AttrKind, Attribute, Call, Context, Flags, Function, Inst, InstKind, Type};

use crate::layout::fixed_layout;

/// The kind of a memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AccessKind {
    /// `load`
    Load,
    /// `store`
    Store,
    /// `atomicrmw` or `cmpxchg`
    Update,
    /// `llvm.memset`
    Fill,
    /// `llvm.memcpy` or `llvm.memmove`
    Copy,
}

impl fmt::Display for AccessKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Load => "load",
            Self::Store => "store",
            Self::Update => "update",
            Self::Fill => "memset",
            Self::Copy => "memcpy",
        })
    }
}

/// An instruction that reads or writes memory without capturing its pointer operands.
pub(super) struct Operation {
    pub kind: AccessKind,
    pub volatile: bool,
    pub atomic: bool,
    /// The index of the pointer operand that is read.
    pub source: Option<usize>,
    /// The index of the pointer operand that is written.
    pub target: Option<usize>,
    pub width: AccessSize,
}

/// The size of a memory operation.
pub(super) enum AccessSize {
    Of(Type),
    Bytes(u64),
    Variable,
}

impl AccessSize {
    /// Returns the size in bytes, or `None` if it is known only at run time.
    pub(super) fn bytes(&self, context: &Context) -> Option<u64> {
        match *self {
            Self::Of(ty) => fixed_layout(context, ty).map(|layout| layout.store_size),
            Self::Bytes(count) => Some(count),
            Self::Variable => None,
        }
    }
}

/// The effect of an intrinsic on its pointer arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intrinsic {
    Access(AccessKind),
    Lifetime,
    /// It accesses no memory and captures no pointer.
    Inert,
    /// It returns its argument, or for a thread-local variable this thread's copy.
    Identity,
}

/// The known intrinsics, by name without overload suffixes. Any other intrinsic makes its pointer arguments escape.
const INTRINSICS: &[(&str, Intrinsic)] = &[
    ("lifetime.start", Intrinsic::Lifetime),
    ("lifetime.end", Intrinsic::Lifetime),
    ("memcpy", Intrinsic::Access(AccessKind::Copy)),
    ("memcpy.inline", Intrinsic::Access(AccessKind::Copy)),
    ("memmove", Intrinsic::Access(AccessKind::Copy)),
    ("memset", Intrinsic::Access(AccessKind::Fill)),
    ("memset.inline", Intrinsic::Access(AccessKind::Fill)),
    ("assume", Intrinsic::Inert),
    ("prefetch", Intrinsic::Inert),
    ("invariant.start", Intrinsic::Inert),
    ("invariant.end", Intrinsic::Inert),
    ("threadlocal.address", Intrinsic::Identity),
    ("launder.invariant.group", Intrinsic::Identity),
    ("strip.invariant.group", Intrinsic::Identity),
];

pub(super) fn classify_intrinsic(context: &Context, call: &Call<'_>) -> Option<Intrinsic> {
    let name = context.intrinsic_name(call.target?)?;
    let is_called = |stem: &str| matches!(name.strip_prefix(stem.as_bytes()), Some([] | [b'.', b'p', b'0'..=b'9', ..]));
    INTRINSICS.iter().find(|row| is_called(row.0)).map(|row| row.1)
}

/// Whether `inst` calls `llvm.lifetime.start` or `llvm.lifetime.end`.
pub fn is_lifetime_marker(function: Function<'_>, inst: Inst) -> bool {
    function.as_call(inst).is_some_and(|call| classify_intrinsic(&function, &call) == Some(Intrinsic::Lifetime))
}

/// Returns the type in the attribute `kind`, such as `byval`, on argument `index` of `call` or on its parameter.
pub(super) fn argument_type(context: &Context, call: &Call<'_>, index: usize, kind: AttrKind) -> Option<Type> {
    let callee = call.target.and_then(|target| context.global(target).as_function());
    let mut lists = std::iter::once(call.attributes).chain(callee.map(|callee| callee.attributes));
    lists.find_map(|list| attribute_type(context.find_attr(list, AttrIndex::Param(index), kind)?))
}

pub(super) fn attribute_type(attribute: &Attribute) -> Option<Type> {
    if let &Attribute::Type(_, ty) = attribute { Some(ty) } else { None }
}

impl Operation {
    pub(super) fn from_inst(function: Function<'_>, inst: Inst) -> Option<Self> {
        let typed = |kind, atomic, source, target, ty| {
            let width = AccessSize::Of(ty);
            Some(Self { kind, volatile: function.flags(inst).contains(Flags::VOLATILE), atomic, source, target, width })
        };
        match function.kind(inst) {
            InstKind::Load { access, .. } => {
                typed(AccessKind::Load, access.ordering.is_some(), Some(0), None, function.type_of(inst))
            }
            InstKind::Store { value, access, .. } => {
                typed(AccessKind::Store, access.ordering.is_some(), None, Some(1), function.type_of(value))
            }
            InstKind::AtomicRmw { value, .. } | InstKind::CmpXchg { new: value, .. } => {
                typed(AccessKind::Update, true, Some(0), Some(0), function.type_of(value))
            }
            InstKind::Call(call) if call.successors.is_empty() => {
                let Intrinsic::Access(kind) = classify_intrinsic(&function, &call)? else { return None };
                let number = |index| function.unsigned_value(call.args.get(index)?.as_const()?);
                let source = (kind == AccessKind::Copy).then_some(1);
                let operation = Self {
                    kind,
                    volatile: number(3) != Some(0),
                    atomic: false,
                    source,
                    target: Some(0),
                    width: number(2).map_or(AccessSize::Variable, AccessSize::Bytes),
                };
                (call.args.len() == 4).then_some(operation)
            }
            _ => None,
        }
    }
}
