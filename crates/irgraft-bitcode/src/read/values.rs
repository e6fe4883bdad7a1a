//! The value table and the block table of the function that is being read.

use irgraft_ir::raw::{BodyWriter, PackedDescriptor};
use irgraft_ir::{Block, Const, Function, Global, Inst, InstDescriptor, Type, Value, limits};

use super::module_state::{Constant, ModuleState, entry, missing};
use crate::error::Result;
use crate::stream::{Fields, Span};

pub(super) struct Values<'a> {
    state: ModuleState<'a>,
    pub body: BodyWriter,
    /// The function-local values. Entries from `next` on are forward references or empty.
    locals: Vec<Option<(Value, Type)>>,
    /// The id of the first local, and that of the next result.
    first: u32,
    next: u32,
    /// The maximum record count that the size of the function block allows.
    max_record_count: usize,
    blocks: Vec<Block>,
    /// The count of blocks whose terminator has been read.
    ended_blocks: usize,
    /// In order, without debug records.
    pub insts: Vec<Inst>,
}

impl<'a> Values<'a> {
    pub fn new(state: ModuleState<'a>) -> Self {
        let (first, (body, locals, blocks, insts)) = (state.ids.values.len() as u32, Default::default());
        Self { state, body, locals, first, next: first, max_record_count: 0, blocks, ended_blocks: 0, insts }
    }

    pub fn begin(&mut self, function: Global, span: Span) {
        let context = self.state.context;
        let params =
            context.signature(context.global(function).value_type()).map_or(&[][..], |signature| signature.params);
        self.body.begin(self.state.context, params);
        self.locals.clear();
        let values = self.body.function(context, function).params().zip(params);
        self.locals.extend(values.map(|(param, &ty)| Some((param.into(), ty))));
        self.next = self.first + params.len() as u32;
        self.max_record_count = span.max_record_count().min(limits::MAX_ITEM_COUNT as usize);
        self.blocks.clear();
        self.ended_blocks = 0;
        self.insts.clear();
    }

    pub fn function(&self, id: Global) -> Function<'_> {
        self.body.function(self.state.context, id)
    }

    /// Returns the id of the next instruction result.
    #[inline]
    pub fn next_id(&self) -> u32 {
        self.next
    }

    pub fn add_constants(&mut self, constants: impl Iterator<Item = Constant>) -> Result<()> {
        self.check_all_defined()?;
        self.locals.extend(constants.map(|constant| Some((constant.value.into(), constant.ty))));
        self.next = self.first + self.locals.len() as u32;
        Ok(())
    }

    pub fn add_blocks(&mut self, count: u64) -> Result<()> {
        ensure!(self.blocks.is_empty(), "the blocks are declared twice");
        ensure!(count <= self.max_record_count as u64, "block count {count} is too large for the size of the function");
        for _ in 0..count {
            let block = self.body.new_block();
            self.body.append_block(block);
            self.blocks.push(block);
        }
        Ok(())
    }

    fn check_all_defined(&self) -> Result<()> {
        let used = self.first as usize + self.locals.len();
        if used > self.next as usize { Err(missing("value", used as u64 - 1)) } else { Ok(()) }
    }

    pub fn finish(&self) -> Result<()> {
        ensure!(
            self.ended_blocks > 0 && self.ended_blocks == self.blocks.len(),
            "the function ends before the terminator of its last block"
        );
        ensure!(
            self.insts.len() < limits::MAX_ITEM_COUNT as usize,
            "there are more than {} instructions",
            limits::MAX_ITEM_COUNT
        );
        self.check_all_defined()
    }

    #[inline]
    pub fn block(&self, id: u64) -> Result<Value> {
        entry(&self.blocks, id, "block").map(Value::Block)
    }

    /// Returns the value with `id` and its type, if it has been defined.
    #[inline(always)]
    pub fn known(&self, id: u32) -> Option<(Value, Type)> {
        match id.checked_sub(self.first) {
            None => self.state.ids.values.get(id as usize).map(|constant| (constant.value.into(), constant.ty)),
            Some(index) if id < self.next => self.locals[index as usize],
            Some(_) => None,
        }
    }

    #[inline]
    pub fn constant(&self, id: u32) -> Option<Const> {
        self.known(id)?.0.as_const()
    }

    /// Returns the value with the absolute `id`, which has type `ty` if it is a forward reference.
    #[inline(always)]
    pub fn absolute(&mut self, id: u32, ty: Type) -> Result<Value> {
        match self.known(id) {
            Some((value, _)) => Ok(value),
            None => self.forward(id, ty),
        }
    }

    /// Reads a relative value id, and returns the absolute id.
    #[inline(always)]
    pub fn relative_id(&self, fields: &mut Fields<'_>) -> Result<u32> {
        Ok(self.next.wrapping_sub(fields.next()? as u32))
    }

    /// Reads an operand whose type `ty` is implied by the rest of the record.
    #[inline(always)]
    pub fn untyped(&mut self, fields: &mut Fields<'_>, ty: Type) -> Result<Value> {
        self.absolute(self.relative_id(fields)?, ty)
    }

    /// Reads an operand that is followed by its type if it is a forward reference.
    #[inline(always)]
    pub fn typed(&mut self, fields: &mut Fields<'_>) -> Result<(Value, Type)> {
        let id = self.relative_id(fields)?;
        match self.known(id) {
            Some(known) => Ok(known),
            None => {
                let ty = self.state.ids.ty(fields.next()?)?;
                Ok((self.forward(id, ty)?, ty))
            }
        }
    }

    fn forward(&mut self, id: u32, ty: Type) -> Result<Value> {
        if (id - self.next) as usize >= self.max_record_count - self.insts.len().min(self.max_record_count) {
            return Err(missing("value", id.into()));
        }
        let index = (id - self.first) as usize;
        self.locals.resize(self.locals.len().max(index + 1), None);
        let (value, expected) = *self.locals[index].get_or_insert_with(|| (self.body.reserve(ty).into(), ty));
        self.check_type(id, expected, ty).map(|()| value)
    }

    #[inline]
    fn check_type(&self, id: u32, expected: Type, ty: Type) -> Result<()> {
        let display_type = |ty| self.state.context.display_type(ty);
        ensure!(
            expected == ty,
            "value {id} is used with type `{}` and with type `{}`",
            display_type(expected),
            display_type(ty)
        );
        Ok(())
    }

    /// Appends an instruction to the current block.
    #[inline(always)]
    pub fn define(&mut self, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Result<()> {
        let descriptor = self.body.pack(descriptor);
        self.define_packed(descriptor, operands)
    }

    #[inline(never)]
    fn define_packed(&mut self, descriptor: PackedDescriptor, operands: &[Value]) -> Result<()> {
        let block = self.blocks.get(self.ended_blocks);
        let &block = block.ok_or_else(|| malformed!("an instruction follows the last block"))?;
        let (id, index, ty) = (self.next, (self.next - self.first) as usize, descriptor.ty);
        let reserved = match self.locals.get(index) {
            Some(&Some((Value::Inst(inst), expected))) if ty != Type::VOID => {
                self.check_type(id, expected, ty).map(|()| Some(inst))?
            }
            _ => None,
        };
        let inst = self.body.append(block, descriptor, operands, reserved);
        if ty != Type::VOID {
            self.next += 1;
            match self.locals.get_mut(index) {
                Some(target) => *target = Some((inst.into(), ty)),
                None => self.locals.push(Some((inst.into(), ty))),
            }
        }
        self.insts.push(inst);
        self.ended_blocks += usize::from(descriptor.opcode.is_terminator());
        Ok(())
    }

    /// Returns the most recent instruction, which locations and debug records apply to.
    #[inline]
    pub fn latest(&self) -> Result<Inst> {
        self.insts.last().copied().ok_or_else(|| malformed!("debug info comes before any instruction"))
    }

    /// Inserts a debug record before the most recent instruction.
    #[inline]
    pub fn define_record(&mut self, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Result<Inst> {
        let next = self.latest()?;
        let block = self.blocks[self.ended_blocks.min(self.blocks.len() - 1)];
        let descriptor = self.body.pack(descriptor);
        let record = self.body.append(block, descriptor, operands, None);
        self.body.move_before(record, next);
        Ok(record)
    }
}
