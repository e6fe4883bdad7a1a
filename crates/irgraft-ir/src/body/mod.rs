//! The storage of one function body. Nothing here checks types: readers and the editor do.

mod descriptor;
mod function;
mod inst_ref;
mod mapping;
mod names;
pub(crate) mod uses;
mod value_names;
mod view;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use smallvec::SmallVec;

pub use descriptor::{Access, Bundle, CallProperties, InstDescriptor, InstProperties};
pub use function::{Function, SourceLocation};
pub use inst_ref::{InstRef, OperandRef};
pub use uses::Use;
pub use view::{Call, InstKind, Pairs};

use self::names::NameIndex;
use self::uses::UseLists;
use crate::ids::ModuleId;
use crate::list::{Link, List, NONE};
use crate::prefetch::{prefetch, prefetch_slice};
use crate::value::{Owner, Packed};
use crate::{
    Align, ArgList, AttrList, Block, CallingConvention, Const, Flags, FloatPredicate, Inst, IntPredicate, Node, Opcode,
    Operands, Ordering, Predicate, RmwOp, StringId, Type, Value,
};

#[derive(Clone, Copy)]
pub(crate) struct InstData {
    pub opcode: Opcode,
    /// Whether the operand range has capacity up to the next power of two.
    pub has_spare_capacity: bool,
    pub flags: Flags,
    /// The index of the result type.
    pub ty: u32,
    pub first_operand: u32,
    pub operand_count: u32,
    /// The packed [`InstProperties`], or their position in a side pool.
    pub properties: [u32; 2],
    pub location: u32,
    /// The head of a linked list in `Body::attachments`.
    pub attachments: u32,
    pub name: u32,
    /// [`NONE`] once erased, and for an argument list, which is stored as an instruction in no block.
    pub block: u32,
}

impl InstData {
    #[inline]
    fn detached(opcode: Opcode, ty: Type) -> Self {
        Self {
            opcode,
            has_spare_capacity: false,
            flags: Flags::NONE,
            ty: ty.index,
            first_operand: 0,
            operand_count: 0,
            properties: [0; 2],
            location: NONE,
            attachments: NONE,
            name: NONE,
            block: NONE,
        }
    }

    #[inline]
    pub fn slots(&self) -> Range<usize> {
        self.first_operand as usize..self.first_operand as usize + self.operand_count as usize
    }
}

/// An [`InstDescriptor`] whose properties have been stored in one body.
#[derive(Clone, Copy)]
pub struct PackedDescriptor {
    /// The operation.
    pub opcode: Opcode,
    /// The result type.
    pub ty: Type,
    flags: Flags,
    properties: [u32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct BlockData {
    pub insts: List,
    pub name: u32,
    pub placed: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ParamData {
    pub ty: Type,
    pub name: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct CallData {
    /// The instruction that the entry was created for, which may since have been erased or redefined.
    pub inst: u32,
    pub attributes: AttrList,
    pub convention: CallingConvention,
    pub arg_count: u32,
    pub bundles: [u32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    /// The indices of the kind's name and of the node.
    pub kind: u32,
    pub node: u32,
    pub next: u32,
}

/// Most functions of unoptimized C++ are tiny, so the arrays that are then shortest are stored inline.
#[derive(Clone, Default)]
pub(crate) struct Body {
    pub owner: Owner,
    /// The module whose indices the body stores.
    pub module: ModuleId,
    pub params: SmallVec<ParamData, 3>,
    pub insts: Vec<InstData>,
    pub inst_links: Vec<Link>,
    pub blocks: SmallVec<BlockData, 1>,
    pub block_links: SmallVec<Link, 2>,
    pub block_order: List,
    pub operands: Vec<Packed>,
    pub calls: Vec<CallData>,
    pub bundles: Vec<Bundle>,
    pub indices: Vec<u32>,
    pub attachments: Vec<Attachment>,
    /// The value names, each prefixed by its length in four bytes.
    pub names: Vec<u8>,
    /// The blocks whose addresses are taken, each with its constant.
    pub addresses: Vec<(u32, Const)>,
    /// Built on first request, and from then on maintained by every edit.
    pub uses: OnceLock<Box<UseLists>>,
    /// Built when a value is first renamed. It outlives the editor, so that one editor for each rename is linear too.
    pub name_index: Option<Box<NameIndex>>,
}

pub(crate) fn new_owner() -> Owner {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Relaxed)
}

fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> [u32; 2] {
    pool.extend_from_slice(items);
    [(pool.len() - items.len()) as u32, pool.len() as u32]
}

fn clone_with_capacity<T: Copy>(items: &[T], spare_count: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len() + spare_count);
    copy.extend_from_slice(items);
    copy
}

impl Body {
    /// Returns a copy with capacity for the few instructions that most passes add, to avoid a reallocation.
    pub fn clone_compact(&self) -> Self {
        const SPARE_INST_COUNT: usize = 4;
        Self {
            owner: self.owner,
            module: self.module,
            params: self.params[..].into(),
            insts: clone_with_capacity(&self.insts, SPARE_INST_COUNT),
            inst_links: clone_with_capacity(&self.inst_links, SPARE_INST_COUNT),
            blocks: self.blocks[..].into(),
            block_links: self.block_links[..].into(),
            block_order: self.block_order,
            operands: clone_with_capacity(&self.operands, 4 * SPARE_INST_COUNT),
            calls: clone_with_capacity(&self.calls, 1),
            bundles: self.bundles.clone(),
            indices: self.indices.clone(),
            attachments: self.attachments.clone(),
            names: self.names.clone(),
            addresses: self.addresses.clone(),
            uses: OnceLock::new(),
            name_index: None,
        }
    }

    /// Returns a body with one empty block, and with capacity for a few calls that forward `params`.
    pub fn with_entry_block(module: ModuleId, params: &[Type]) -> Self {
        let mut body = Self {
            insts: Vec::with_capacity(3),
            operands: Vec::with_capacity(params.len() + 4),
            calls: Vec::with_capacity(2),
            ..Self::default()
        };
        body.restart(module, params);
        let entry = body.new_block();
        body.insert_block(entry, NONE);
        body
    }

    /// Resets to a new, empty body, keeping the allocations.
    pub fn restart(&mut self, module: ModuleId, params: &[Type]) {
        (self.owner, self.module) = (new_owner(), module);
        self.params.clear();
        self.params.extend(params.iter().map(|&ty| ParamData { ty, name: NONE }));
        self.insts.clear();
        self.inst_links.clear();
        self.blocks.clear();
        self.block_links.clear();
        self.block_order = List::default();
        self.operands.clear();
        self.calls.clear();
        self.bundles.clear();
        self.indices.clear();
        self.attachments.clear();
        self.names.clear();
        self.addresses.clear();
        self.uses.take();
        self.name_index = None;
    }

    /// Prefetches the start of each array that a walk over the instructions reads.
    #[inline]
    pub fn prefetch_storage(&self) {
        prefetch_slice(&self.block_links);
        prefetch_slice(&self.blocks);
        prefetch_slice(&self.inst_links);
        prefetch_slice(&self.insts);
        prefetch_slice(&self.operands);
        prefetch_slice(&self.calls);
        prefetch_slice(&self.attachments);
    }

    /// Returns the instruction at `index`, and prefetches a later one. Layout order is mostly storage order.
    #[inline(always)]
    pub fn inst_in_walk(&self, index: u32) -> Inst {
        const PREFETCH_DISTANCE: usize = 40;
        prefetch(self.insts.as_ptr().wrapping_add(index as usize + PREFETCH_DISTANCE));
        self.inst(index)
    }

    #[inline]
    pub fn inst(&self, index: u32) -> Inst {
        Inst { index, owner: self.owner }
    }

    #[inline]
    pub fn block(&self, index: u32) -> Block {
        Block { index, owner: self.owner }
    }

    #[inline]
    pub fn operands_of(&self, data: &InstData) -> Operands<'_> {
        Operands { slots: &self.operands[data.slots()], owner: self.owner, module: self.module }
    }

    #[inline(always)]
    pub fn unpack(&self, slot: Packed) -> Value {
        slot.value(self.owner, self.module)
    }

    #[inline(always)]
    pub fn type_at(&self, index: u32) -> Type {
        Type::new(index, self.module)
    }

    #[inline(always)]
    pub fn descriptor(&self, data: &InstData) -> InstDescriptor<'_> {
        let (opcode, flags) = (data.opcode, data.flags);
        InstDescriptor { opcode, ty: self.type_at(data.ty), flags, properties: self.properties(data) }
    }

    #[inline]
    pub fn location(&self, data: &InstData) -> Option<Node> {
        crate::list::some(data.location).map(|index| Node::new(index, self.module))
    }

    #[inline]
    pub fn attachments_of(&self, data: &InstData) -> impl Iterator<Item = (StringId, Node)> + Clone + use<'_> {
        let get = |index: u32| self.attachments.get(index as usize);
        let list = std::iter::successors(get(data.attachments), move |attachment| get(attachment.next));
        list.map(|attachment| (StringId::new(attachment.kind, self.module), Node::new(attachment.node, self.module)))
    }

    /// Allocates a block, without inserting it into the function.
    #[inline]
    pub fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData { insts: List::default(), name: NONE, placed: false });
        self.block_links.push(Link::DETACHED);
        if let Some(uses) = self.uses.get_mut() {
            uses.add_block();
        }
        self.block(self.blocks.len() as u32 - 1)
    }

    /// Inserts `block` before the block `next`, or at the end if `next` is [`NONE`].
    #[inline]
    pub fn insert_block(&mut self, block: Block, next: u32) {
        self.blocks[block.index()].placed = true;
        self.block_order.insert(&mut self.block_links, block.index, next);
    }

    /// Allocates an undefined instruction of type `ty`.
    #[inline]
    pub fn reserve_inst(&mut self, ty: Type) -> Inst {
        self.insts.push(InstData::detached(Opcode::Unreachable, ty));
        self.inst_links.push(Link::DETACHED);
        if let Some(uses) = self.uses.get_mut() {
            uses.add_inst();
        }
        self.inst(self.insts.len() as u32 - 1)
    }

    /// Defines `inst`, which must have no operands. Its name, metadata and position are unchanged.
    pub fn define_inst(&mut self, inst: Inst, descriptor: InstDescriptor<'_>, operands: &[Value]) {
        let descriptor = self.pack_descriptor(inst.index, descriptor);
        self.define_packed_inst(inst, descriptor, operands);
    }

    /// Packs the new `descriptor` of the instruction at `inst`, which need not exist yet.
    #[inline(always)]
    pub fn pack_descriptor(&mut self, inst: u32, descriptor: InstDescriptor<'_>) -> PackedDescriptor {
        let InstDescriptor { opcode, ty, flags, properties } = descriptor;
        PackedDescriptor { opcode, ty, flags, properties: self.pack_properties(inst, properties) }
    }

    pub fn define_packed_inst(&mut self, inst: Inst, descriptor: PackedDescriptor, operands: &[Value]) {
        let PackedDescriptor { opcode, ty, flags, properties } = descriptor;
        if opcode.is_call() {
            self.calls[properties[1] as usize].inst = inst.index;
        }
        let data = &mut self.insts[inst.index()];
        (data.opcode, data.ty, data.flags, data.properties) = (opcode, ty.index, flags, properties);
        (data.first_operand, data.operand_count, data.has_spare_capacity) =
            (self.operands.len() as u32, operands.len() as u32, false);
        self.operands.extend(operands.iter().map(|&operand| Packed::new(operand)));
        if self.uses.get().is_some() {
            self.link_operands(inst.index);
        }
    }

    /// Creates an instruction at the end of `block`. The body must have no use lists.
    #[inline(always)]
    pub fn append_inst(&mut self, block: u32, descriptor: PackedDescriptor, operands: &[Value]) -> Inst {
        debug_assert!(self.uses.get().is_none());
        let index = self.insts.len() as u32;
        let data = InstData {
            flags: descriptor.flags,
            first_operand: self.operands.len() as u32,
            operand_count: operands.len() as u32,
            properties: descriptor.properties,
            block,
            ..InstData::detached(descriptor.opcode, descriptor.ty)
        };
        self.insts.push(data);
        for &operand in operands {
            self.operands.push(Packed::new(operand));
        }
        self.blocks[block as usize].insts.push_new(&mut self.inst_links);
        self.inst(index)
    }

    pub fn new_arg_list(&mut self, values: &[Value]) -> ArgList {
        let storage = self.reserve_inst(Type::METADATA);
        let wrapped: SmallVec<_, 4> = values.iter().map(|value| value.wrapped()).collect();
        self.define_inst(storage, InstDescriptor::new(Opcode::DbgValue, Type::METADATA), &wrapped);
        ArgList { index: storage.index, owner: self.owner }
    }

    /// Inserts `inst` into `block` before the instruction `next`, or at the end if `next` is [`NONE`].
    #[inline]
    pub fn insert_inst(&mut self, inst: u32, block: u32, next: u32) {
        self.insts[inst as usize].block = block;
        self.blocks[block as usize].insts.insert(&mut self.inst_links, inst, next);
    }

    #[inline]
    pub fn unlink_inst(&mut self, inst: u32) {
        let block = std::mem::replace(&mut self.insts[inst as usize].block, NONE);
        self.blocks[block as usize].insts.remove(&mut self.inst_links, inst);
    }

    /// Packs the new `properties` of the instruction at `inst`, which need not exist yet.
    #[inline(always)]
    pub fn pack_properties(&mut self, inst: u32, properties: InstProperties<'_>) -> [u32; 2] {
        let with_extra = |access: Access, extra: u32| [access.pack()[0] | extra << 16, access.pack()[1]];
        match properties {
            InstProperties::None => [0; 2],
            InstProperties::Compare(Predicate::Int(predicate)) => [predicate as u32, 0],
            InstProperties::Compare(Predicate::Float(predicate)) => [predicate as u32, 0],
            InstProperties::Alloca { allocated, align } => [allocated.index, Align::pack(align)],
            InstProperties::Gep(source) => [source.index, 0],
            InstProperties::Access(access) => access.pack(),
            InstProperties::CmpXchg(access, failure) => with_extra(access, failure as u32),
            InstProperties::AtomicRmw(access, operation) => with_extra(access, operation as u32),
            InstProperties::Call(call) => [call.signature.index, self.store_call(inst, call)],
            InstProperties::Indices(indices) => append(&mut self.indices, indices),
            InstProperties::CatchSwitch { unwinds_to_caller } => [unwinds_to_caller.into(), 0],
        }
    }

    /// Stores `call` in the entry of `calls` that the instruction at `inst` has, or in a new one. Returns its index.
    fn store_call(&mut self, inst: u32, call: CallProperties<'_>) -> u32 {
        let CallProperties { attributes, convention, arg_count, bundles, signature: _ } = call;
        let entry = CallData { inst, attributes, convention, arg_count, bundles: append(&mut self.bundles, bundles) };
        match self.insts.get(inst as usize).filter(|data| data.opcode.is_call()) {
            Some(&InstData { properties: [_, index], .. }) => {
                self.calls[index as usize] = entry;
                index
            }
            None => append(&mut self.calls, &[entry])[0],
        }
    }

    #[inline]
    pub fn call_properties(&self, data: &InstData) -> CallProperties<'_> {
        let CallData { attributes, convention, arg_count, bundles: [start, end], inst: _ } =
            self.calls[data.properties[1] as usize];
        let bundles = &self.bundles[start as usize..end as usize];
        CallProperties { signature: self.type_at(data.properties[0]), attributes, convention, arg_count, bundles }
    }

    #[inline(always)]
    pub fn properties(&self, data: &InstData) -> InstProperties<'_> {
        let [first, second] = data.properties;
        let (access, extra) = (|| Access::unpack(data.properties, self.module), first as usize >> 16);
        match data.opcode {
            Opcode::ICmp => InstProperties::Compare(IntPredicate::ALL[first as usize].into()),
            Opcode::FCmp => InstProperties::Compare(FloatPredicate::ALL[first as usize].into()),
            Opcode::Alloca => InstProperties::Alloca { allocated: self.type_at(first), align: Align::unpack(second) },
            Opcode::GetElementPtr => InstProperties::Gep(self.type_at(first)),
            Opcode::Load | Opcode::Store | Opcode::Fence => InstProperties::Access(access()),
            Opcode::CmpXchg => InstProperties::CmpXchg(access(), Ordering::ALL[extra]),
            Opcode::AtomicRmw => InstProperties::AtomicRmw(access(), RmwOp::ALL[extra]),
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => InstProperties::Call(self.call_properties(data)),
            Opcode::ExtractValue | Opcode::InsertValue => {
                InstProperties::Indices(&self.indices[first as usize..second as usize])
            }
            Opcode::CatchSwitch => InstProperties::CatchSwitch { unwinds_to_caller: first != 0 },
            _ => InstProperties::None,
        }
    }

    /// Attaches `node` to `inst`, replacing an attachment of the same `kind` or else appending it.
    #[inline]
    pub fn attach(&mut self, inst: u32, kind: StringId, node: Node) {
        if kind == StringId::DBG {
            self.insts[inst as usize].location = node.index;
            return;
        }
        let (kind, node) = (kind.index, node.index);
        let (mut last, mut at) = (NONE, self.insts[inst as usize].attachments);
        while let Some(attachment) = self.attachments.get_mut(at as usize) {
            if attachment.kind == kind {
                attachment.node = node;
                return;
            }
            (last, at) = (at, attachment.next);
        }
        *self.attachment_link(inst, last) = self.attachments.len() as u32;
        self.attachments.push(Attachment { kind, node, next: NONE });
    }

    /// Returns the link after the attachment `previous` of `inst`, or the list head if `previous` is [`NONE`].
    pub fn attachment_link(&mut self, inst: u32, previous: u32) -> &mut u32 {
        match self.attachments.get_mut(previous as usize) {
            Some(previous) => &mut previous.next,
            None => &mut self.insts[inst as usize].attachments,
        }
    }

    #[inline(always)]
    pub fn name_at(&self, at: u32) -> Option<&[u8]> {
        let (len, rest) = self.names.get(at as usize..)?.split_first_chunk()?;
        Some(&rest[..u32::from_ne_bytes(*len) as usize])
    }

    /// Names an instruction, parameter or block, without checking for collisions. An empty `name` clears the name.
    #[inline]
    pub fn store_name(&mut self, value: Value, name: &[u8]) {
        let at = if name.is_empty() { NONE } else { self.names.len() as u32 };
        match value {
            Value::Inst(inst) => self.insts[inst.index()].name = at,
            Value::Param(param) => self.params[param.index()].name = at,
            Value::Block(block) => self.blocks[block.index()].name = at,
            Value::Const(_) | Value::Metadata(_) => return,
        }
        if !name.is_empty() {
            self.names.extend_from_slice(&(name.len() as u32).to_ne_bytes());
            self.names.extend_from_slice(name);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn hot_structs_stay_small() {
        assert_eq!(size_of::<super::InstData>(), 44);
        assert_eq!(size_of::<super::Packed>(), 4);
        assert_eq!(size_of::<super::BlockData>(), 16);
        assert_eq!(size_of::<crate::Value>(), 12);
    }
}
