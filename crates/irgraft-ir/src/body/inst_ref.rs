//! Access to one instruction without repeated checks, for the loops that visit every instruction of a module.
//!
//! Decoding an [`InstDescriptor`] and a [`Value`] for each instruction and operand costs as much as most of what such a
//! loop then does. These types let it match on the opcode first, and decode only what that opcode has.

use super::{Body, InstData};
use crate::ids::ModuleId;
use crate::list::NONE;
use crate::value::{Owner, Packed};
use crate::{
    Access, Align, Block, CallProperties, Const, Flags, FloatPredicate, Function, Inst, InstDescriptor, InstProperties,
    IntPredicate, Node, Opcode, Operands, Predicate, StringId, Type, Value,
};

/// An instruction that has been looked up. Its methods are those of [`Function`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct InstRef<'m> {
    body: &'m Body,
    data: &'m InstData,
}

impl<'m> Function<'m> {
    /// Returns the instructions and debug records of `block` in order.
    #[inline(always)]
    #[doc(hidden)]
    pub fn inst_refs(self, block: Block) -> impl Iterator<Item = (Inst, InstRef<'m>)> + 'm {
        self.check(block.owner);
        let (body, mut next) = (self.body, self.body.blocks[block.index()].insts.first);
        let (insts, links) = (&body.insts[..], &body.inst_links[..]);
        std::iter::from_fn(move || {
            let (index, data) = (next, insts.get(next as usize)?);
            next = links[index as usize].next;
            Some((body.inst_in_walk(index), InstRef { body, data }))
        })
    }

    /// Looks up `inst`.
    #[inline(always)]
    #[doc(hidden)]
    #[track_caller]
    pub fn inst_ref(self, inst: Inst) -> InstRef<'m> {
        InstRef { body: self.body, data: self.inst_data(inst) }
    }
}

impl<'m> InstRef<'m> {
    #[inline(always)]
    pub fn opcode(self) -> Opcode {
        self.data.opcode
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        self.body.type_at(self.data.ty)
    }

    #[inline(always)]
    pub fn has_result(self) -> bool {
        self.data.ty != Type::VOID.index
    }

    #[inline(always)]
    pub fn flags(self) -> Flags {
        self.data.flags
    }

    #[inline(always)]
    pub fn operands(self) -> Operands<'m> {
        self.body.operands_of(self.data)
    }

    #[inline(always)]
    pub fn location(self) -> Option<Node> {
        self.body.location(self.data)
    }

    #[inline(always)]
    pub fn has_name(self) -> bool {
        self.data.name != NONE
    }

    #[inline(always)]
    pub fn has_attachments(self) -> bool {
        self.data.attachments != NONE
    }

    #[inline(always)]
    pub fn attachments(self) -> impl Iterator<Item = (StringId, Node)> + 'm {
        self.body.attachments_of(self.data)
    }

    /// Returns the descriptor. It is not inlined, so that the caller reads from memory only the parts that it needs.
    #[inline(never)]
    pub fn descriptor(self) -> InstDescriptor<'m> {
        self.body.descriptor(self.data)
    }

    /// Returns the descriptor without its properties.
    #[inline(always)]
    pub fn header(self) -> InstDescriptor<'m> {
        InstDescriptor { opcode: self.opcode(), ty: self.ty(), flags: self.flags(), properties: InstProperties::None }
    }

    /// Returns the properties of a `load`, `store`, `fence`, `cmpxchg` or `atomicrmw`.
    #[inline(always)]
    pub fn access(self) -> Access {
        Access::unpack(self.data.properties, self.body.module)
    }

    /// Returns the allocated type of an `alloca`, or the source element type of a `getelementptr`.
    #[inline(always)]
    pub fn element_type(self) -> Type {
        self.body.type_at(self.data.properties[0])
    }

    /// Returns the alignment of an `alloca`.
    #[inline(always)]
    pub fn alloca_align(self) -> Option<Align> {
        Align::unpack(self.data.properties[1])
    }

    /// Returns the predicate of an `icmp` or `fcmp`.
    #[inline(always)]
    pub fn predicate(self) -> Predicate {
        let index = self.data.properties[0] as usize;
        if self.opcode() == Opcode::ICmp { IntPredicate::ALL[index].into() } else { FloatPredicate::ALL[index].into() }
    }

    /// Returns the properties of a `call`, `invoke` or `callbr`.
    #[inline(always)]
    pub fn call_properties(self) -> CallProperties<'m> {
        self.body.call_properties(self.data)
    }
}

/// An operand that has not been decoded. Its methods are those of [`Value`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct OperandRef {
    slot: Packed,
    owner: Owner,
    module: ModuleId,
}

impl<'m> Operands<'m> {
    /// Returns the operand at `index`, which must be in range.
    #[inline(always)]
    #[doc(hidden)]
    pub fn ref_at(&self, index: usize) -> OperandRef {
        OperandRef { slot: self.slots[index], owner: self.owner, module: self.module }
    }

    /// Iterates over the operands.
    #[inline(always)]
    #[doc(hidden)]
    pub fn refs(self) -> impl ExactSizeIterator<Item = OperandRef> + 'm {
        self.slots.iter().map(move |&slot| OperandRef { slot, owner: self.owner, module: self.module })
    }
}

impl OperandRef {
    #[inline(always)]
    pub fn value(self) -> Value {
        self.slot.value(self.owner, self.module)
    }

    #[inline(always)]
    pub fn as_inst(self) -> Option<Inst> {
        self.slot.index_if(Packed::INST).map(|index| Inst { index, owner: self.owner })
    }

    #[inline(always)]
    pub fn as_block(self) -> Option<Block> {
        self.slot.index_if(Packed::BLOCK).map(|index| Block { index, owner: self.owner })
    }

    #[inline(always)]
    pub fn as_const(self) -> Option<Const> {
        self.slot.index_if(Packed::CONST).map(|index| Const::new(index, self.module))
    }

    /// Returns whether the operand has type `metadata`.
    #[inline(always)]
    pub fn is_metadata(self) -> bool {
        self.slot.tag() > Packed::CONST
    }
}
