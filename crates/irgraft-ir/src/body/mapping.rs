//! Visiting the ids of a body, and mapping them in place or in a copy.

use super::{Body, InstData, ParamData, new_owner};
use crate::ids::ModuleId;
use crate::list::NONE;
use crate::value::Packed;
use crate::{IdMapper, MapIds, MetadataValue, Node, Opcode, StringId, Type, Value};

impl Body {
    /// Passes `visitor` each id that [`clone_with_mapped_ids`](Self::clone_with_mapped_ids) maps.
    pub fn visit_ids(&self, visitor: &mut impl IdMapper) {
        self.params.iter().for_each(|param| _ = visitor.map_type(param.ty));
        self.addresses.iter().for_each(|&(_, address)| _ = visitor.map_const(address));
        let mut bundles = Vec::new();
        for index in 0..self.insts.len() as u32 {
            let data = &self.insts[self.inst_in_walk(index).index()];
            if data.block == NONE {
                continue;
            }
            self.descriptor(data).with_mapped_ids(visitor, &mut bundles);
            self.location(data).map_ids(visitor);
            for mut operand in self.operands_of(data) {
                if let Value::Metadata(MetadataValue::ArgList(list)) = operand {
                    self.operands_of(&self.insts[list.index()]).for_each(|mut member| member.map_ids(visitor));
                }
                operand.map_ids(visitor);
            }
            self.attachments_of(data).for_each(|mut attachment| attachment.map_ids(visitor));
        }
    }

    /// Moves the body to `module`, mapping each id by `mapper`.
    ///
    /// This maps whole pools, so the body must be unedited: `mapper` would also see the ids that edits left unused.
    pub fn move_with_mapped_ids(&mut self, module: ModuleId, mapper: &mut impl IdMapper) {
        use Opcode::*;
        self.prefetch_storage();
        #[rustfmt::skip]
        let Self {
            owner, module: own_module, params, insts, operands, calls, bundles, attachments, addresses, uses,
            inst_links: _, blocks: _, block_links: _, block_order: _, indices: _, names: _, name_index: _,
        } = self;
        let source = std::mem::replace(own_module, module);
        uses.take();
        params.iter_mut().for_each(|param| param.ty.map_ids(mapper));
        addresses.iter_mut().for_each(|(_, address)| address.map_ids(mapper));
        for InstData { opcode, ty, properties: [first, second], location, .. } in insts {
            *ty = mapper.map_type(Type::new(*ty, source)).index;
            match opcode {
                Alloca | GetElementPtr | Call | Invoke | CallBr => {
                    *first = mapper.map_type(Type::new(*first, source)).index
                }
                Load | Store | Fence | CmpXchg | AtomicRmw => {
                    *second = mapper.map_string(StringId::new(*second, source)).index
                }
                _ => {}
            }
            if *location != NONE {
                *location = mapper.map_node(Node::new(*location, source)).index;
            }
        }
        for slot in operands.iter_mut().filter(|slot| slot.has_module_id()) {
            *slot = Packed::new(slot.value(*owner, source).with_mapped_ids(mapper));
        }
        calls.iter_mut().for_each(|call| call.attributes.map_ids(mapper));
        bundles.iter_mut().for_each(|bundle| bundle.tag.map_ids(mapper));
        for attachment in attachments {
            attachment.kind = mapper.map_string(StringId::new(attachment.kind, source)).index;
            attachment.node = mapper.map_node(Node::new(attachment.node, source)).index;
        }
    }

    /// Returns a copy for `module` in which each id is mapped by `mapper`, and each local value keeps its index.
    ///
    /// Erased instructions and unused argument lists are cleared, so `mapper` sees only live references.
    pub fn clone_with_mapped_ids(&self, module: ModuleId, mapper: &mut impl IdMapper) -> Self {
        #[rustfmt::skip]
        let Self {
            params, insts, inst_links, blocks, block_links, block_order, operands, calls, attachments, names, addresses,
            // `copy_inst_from` refills the side pools, and the indexes are rebuilt on request.
            owner: _, module: _, bundles: _, indices: _, uses: _, name_index: _,
        } = self;
        let mut copy = Self {
            owner: new_owner(),
            module,
            params: params.iter().map(|&ParamData { ty, name }| ParamData { ty: mapper.map_type(ty), name }).collect(),
            insts: vec![InstData::detached(Opcode::Unreachable, Type::VOID); insts.len()],
            inst_links: inst_links.clone(),
            blocks: blocks[..].into(),
            block_links: block_links[..].into(),
            block_order: *block_order,
            operands: Vec::with_capacity(operands.len()),
            calls: Vec::with_capacity(calls.len()),
            attachments: Vec::with_capacity(attachments.len()),
            names: names.clone(),
            addresses: addresses.iter().map(|&(block, address)| (block, mapper.map_const(address))).collect(),
            ..Self::default()
        };
        let mut arg_lists = Vec::new();
        for index in (0..insts.len()).filter(|&index| insts[index].block != NONE) {
            copy.copy_inst_from(self, index, mapper, &mut arg_lists);
        }
        while let Some(index) = arg_lists.pop() {
            copy.copy_inst_from(self, index, mapper, &mut arg_lists);
        }
        copy
    }

    /// Copies the instruction at `index` of `source` to the same index, and adds its argument lists to `arg_lists`.
    #[inline]
    fn copy_inst_from(&mut self, source: &Self, index: usize, mapper: &mut impl IdMapper, arg_lists: &mut Vec<usize>) {
        let (data, mut bundles) = (&source.insts[index], Vec::new());
        let descriptor = source.descriptor(data).with_mapped_ids(mapper, &mut bundles);
        self.insts[index] = InstData {
            ty: descriptor.ty.index,
            properties: self.pack_properties(index as u32, descriptor.properties),
            first_operand: self.operands.len() as u32,
            has_spare_capacity: false,
            location: source.location(data).map_or(NONE, |location| mapper.map_node(location).index),
            attachments: NONE,
            ..*data
        };
        for operand in source.operands_of(data) {
            if let Value::Metadata(MetadataValue::ArgList(list)) = operand {
                arg_lists.push(list.index());
            }
            self.operands.push(Packed::new(operand.with_mapped_ids(mapper)));
        }
        for attachment in source.attachments_of(data) {
            let (kind, node) = attachment.with_mapped_ids(mapper);
            self.attach(index as u32, kind, node);
        }
    }
}
