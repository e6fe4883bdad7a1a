//! Cloning instructions and blocks within a function.

use rustc_hash::FxHashMap;

use super::Editor;
use super::error::Result;
use crate::body::{Body, CallData, InstData};
use crate::list::NONE;
use crate::{Block, Inst, MetadataValue, Value};

/// What stands for what in a copy. A value with no entry stands for itself.
#[derive(Clone, Debug, Default)]
pub struct ValueMap(FxHashMap<Value, Value>);

impl ValueMap {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `new` stand for `old`.
    pub fn insert(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        self.0.insert(old.into(), new.into());
    }

    /// What stands for `value`.
    pub fn get(&self, value: impl Into<Value>) -> Value {
        let value = value.into();
        match self.0.get(&value.unwrapped()) {
            Some(new) if value != value.unwrapped() => new.wrapped(),
            new => new.copied().unwrap_or(value),
        }
    }
}

impl Body {
    /// A copy of `inst` with other `operands`, no name, and no place yet.
    #[inline]
    pub(super) fn copy_inst(&mut self, inst: Inst, operands: &[Value]) -> Inst {
        let original = self.insts[inst.index()];
        let copy = self.reserve_inst(self.type_at(original.ty));
        let first_operand = self.operands.len() as u32;
        let mut properties = original.properties;
        if original.opcode.is_call() {
            let call = CallData { inst: copy.index, ..self.calls[properties[1] as usize] };
            properties[1] = self.calls.len() as u32;
            self.calls.push(call);
        }
        self.insts[copy.index()] = InstData {
            properties,
            first_operand,
            has_spare_capacity: false,
            attachments: NONE,
            name: NONE,
            block: NONE,
            ..original
        };
        self.operands.extend(operands.iter().map(|&operand| crate::value::Packed::new(operand)));
        self.link_operands(copy.index);
        for (kind, node) in self.attachments_of(&original).collect::<smallvec::SmallVec<_, 4>>() {
            self.attach(copy.index, kind, node);
        }
        copy
    }
}

impl Editor<'_> {
    /// Copies `block`, as [`clone_blocks`](Self::clone_blocks) does.
    ///
    /// # Errors
    /// As there.
    pub fn clone_block(&mut self, block: Block, map: &mut ValueMap) -> Result<Block> {
        Ok(self.clone_blocks(&[block], map)?[0])
    }

    /// Copies `blocks`, and puts the copies after the last of them. Operands go through `map`, to which the copied
    /// blocks and instructions are added.
    ///
    /// The phis of their successors get values for the new edges. Nothing leads to the copies yet:
    /// [`redirect_edge`](Self::redirect_edge) or a new branch does that.
    ///
    /// # Errors
    /// If a block, or a value that `map` gives, is none of this function's, or a value has another type than its own.
    pub fn clone_blocks(&mut self, blocks: &[Block], map: &mut ValueMap) -> Result<Vec<Block>> {
        for &block in blocks {
            self.check(block)?;
            for operand in self.view().insts_and_records(block).flat_map(|inst| self.operands(inst)) {
                self.check_type(map.get(operand), self.type_of(operand))?;
            }
        }
        let Some(mut previous) = blocks.last().copied() else { return Ok(Vec::new()) };
        let (mut new_blocks, mut new_insts) = (Vec::new(), Vec::new());
        for &block in blocks {
            previous = self.block_after(previous, block);
            self.note_copy(block.into(), previous.into(), map);
            new_blocks.push(previous);
            for inst in self.insts_and_records(block) {
                let copy = self.body.copy_inst(inst, &self.operands(inst).collect::<Vec<_>>());
                self.body.insert_inst(copy.index, previous.index, NONE);
                self.note_copy(inst.into(), copy.into(), map);
                new_insts.push(copy);
            }
        }
        for copy in new_insts {
            for (index, operand) in self.operands(copy).collect::<Vec<_>>().into_iter().enumerate() {
                let new = match operand {
                    Value::Metadata(MetadataValue::ArgList(list)) => {
                        self.new_arg_list(&self.view().arg_list(list).map(|value| map.get(value)).collect::<Vec<_>>())?
                    }
                    _ => map.get(operand),
                };
                self.body.set_operand(copy.index, index, new);
            }
        }
        let copies: rustc_hash::FxHashSet<_> = new_blocks.iter().copied().collect();
        for (&block, &copy) in blocks.iter().zip(&new_blocks) {
            for successor in self.successors(copy).filter(|successor| !copies.contains(successor)) {
                for phi in self.phis(successor) {
                    if let Some(value) = self.view().incoming_value(phi, block) {
                        self.add_incoming(phi, map.get(value), copy)?;
                    }
                }
            }
        }
        self.funclets = None;
        Ok(new_blocks)
    }

    fn note_copy(&mut self, original: Value, copy: Value, map: &mut ValueMap) {
        if let Some(name) = self.name_of(original) {
            self.body.rename(copy, &name.to_owned());
        }
        map.insert(original, copy);
    }
}
