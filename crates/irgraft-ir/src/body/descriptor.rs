//! The opcode, type, flags and properties of an instruction.

use crate::ids::ModuleId;
use crate::{
    Align, AttrList, CallingConvention, Flags, IdMapper, MapIds, Opcode, Ordering, Predicate, RmwOp, StringId, Type,
};

/// An instruction without its operands, name and metadata.
///
/// Operands go in this order:
///
/// | opcode | operands |
/// |---|---|
/// | `br` | target; or condition, if true, if false |
/// | `switch` | condition, default, then a value and a target for each case |
/// | `phi` | a value and a block for each edge |
/// | `call`, `invoke`, `callbr` | arguments, inputs of bundles, successors as text gives them, callee |
/// | `alloca` | count |
/// | `catchswitch` | parent, the unwind target if it has one, handlers |
/// | `catchpad`, `cleanuppad` | arguments, parent |
/// | `landingpad` | clauses, of which those of array type are filters |
/// | debug records | as text gives them, but for the location, which is the record's own |
/// | all others | as text gives them |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstDescriptor<'m> {
    /// The operation.
    pub opcode: Opcode,
    /// The result type.
    pub ty: Type,
    /// The flags, such as `nsw` or `volatile`.
    pub flags: Flags,
    /// The opcode-specific properties.
    pub properties: InstProperties<'m>,
}

impl<'m> InstDescriptor<'m> {
    /// Creates a descriptor without flags or properties.
    #[inline]
    pub fn new(opcode: Opcode, ty: Type) -> Self {
        Self { opcode, ty, flags: Flags::NONE, properties: InstProperties::None }
    }

    /// Returns this descriptor with the given `flags`.
    #[inline]
    #[must_use]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    /// Returns this descriptor with the given `properties`.
    #[inline]
    #[must_use]
    pub fn with_properties(self, properties: InstProperties<'m>) -> Self {
        Self { properties, ..self }
    }

    /// Returns this descriptor with each id mapped by `mapper`. The mapped operand bundles are stored in `bundles`.
    #[inline]
    pub fn with_mapped_ids(self, mapper: &mut impl IdMapper, bundles: &'m mut Vec<Bundle>) -> Self {
        use InstProperties::*;
        let Self { opcode, ty, flags, mut properties } = self;
        let ty = mapper.map_type(ty);
        match &mut properties {
            None | Compare(_) | Indices(_) | CatchSwitch { unwinds_to_caller: _ } => {}
            Alloca { allocated: ty, align: _ } | Gep(ty) => ty.map_ids(mapper),
            Access(access) | CmpXchg(access, _) | AtomicRmw(access, _) => access.scope.map_ids(mapper),
            Call(CallProperties { signature, attributes, bundles: own_bundles, convention: _, arg_count: _ }) => {
                signature.map_ids(mapper);
                attributes.map_ids(mapper);
                bundles.clear();
                bundles
                    .extend(own_bundles.iter().map(|&Bundle { tag, len }| Bundle { tag: mapper.map_string(tag), len }));
                *own_bundles = bundles;
            }
        }
        Self { opcode, ty, flags, properties }
    }
}

/// The opcode-specific properties of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstProperties<'m> {
    /// The opcode has no properties.
    None,
    /// The predicate of `icmp` or `fcmp`.
    Compare(Predicate),
    /// The properties of `alloca`. The address space is that of the result type.
    Alloca {
        /// The allocated type.
        allocated: Type,
        /// The explicit alignment.
        align: Option<Align>,
    },
    /// The source element type of `getelementptr`.
    Gep(Type),
    /// The properties of `load`, `store` or `fence`.
    Access(Access),
    /// The properties of `cmpxchg`, and its failure ordering.
    CmpXchg(Access, Ordering),
    /// The properties of `atomicrmw`, and its operation.
    AtomicRmw(Access, RmwOp),
    /// The properties of `call`, `invoke` or `callbr`.
    Call(CallProperties<'m>),
    /// The indices of `extractvalue` or `insertvalue`.
    Indices(&'m [u32]),
    /// The properties of `catchswitch`.
    CatchSwitch {
        /// Whether it has no unwind target.
        unwinds_to_caller: bool,
    },
}

/// The alignment and atomicity of a memory access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// The explicit alignment.
    pub align: Option<Align>,
    /// The ordering, if the access is atomic.
    pub ordering: Option<Ordering>,
    /// The `syncscope`, which is empty for the whole system.
    pub scope: StringId,
}

impl Access {
    /// Creates a non-atomic access with the alignment `align`.
    #[inline]
    pub fn plain(align: Option<Align>) -> Self {
        Self { align, ordering: None, scope: StringId::EMPTY }
    }

    /// Leaves the high half of the first word free.
    #[inline]
    pub(crate) fn pack(self) -> [u32; 2] {
        [Align::pack(self.align) | self.ordering.map_or(0, |ordering| ordering as u32 + 1) << 8, self.scope.index]
    }

    #[inline]
    pub(crate) fn unpack([bits, scope]: [u32; 2], module: ModuleId) -> Self {
        let ordering = Ordering::ALL.get(usize::from((bits >> 8) as u8).wrapping_sub(1)).copied();
        Self { align: Align::unpack(bits), ordering, scope: StringId::new(scope, module) }
    }
}

/// The properties of a call site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallProperties<'m> {
    /// The function type at the call site, which may differ from the callee's.
    pub signature: Type,
    /// The attributes at the call site.
    pub attributes: AttrList,
    /// The calling convention at the call site.
    pub convention: CallingConvention,
    /// How many of the operands are arguments.
    pub arg_count: u32,
    /// The operand bundles, whose inputs follow the arguments.
    pub bundles: &'m [Bundle],
}

/// The tag and length of an operand bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// The tag, such as `funclet`.
    pub tag: StringId,
    /// The number of inputs.
    pub len: u32,
}
