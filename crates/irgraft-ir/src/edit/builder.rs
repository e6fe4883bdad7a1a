//! Insertion points for new instructions.

use std::ops::Deref;

use smallvec::SmallVec;

use super::Editor;
use super::error::{Result, invalid};
use crate::debug_flags::SUBPROGRAM_DEFINITION;
use crate::list::NONE;
use crate::{Block, Field, Flags, Inst, InstDescriptor, InstKind, Node, Opcode, Type, Value};

/// Inserts instructions in sequence at one insertion point. Dereferences to its [`Editor`] for queries.
///
/// New instructions get a debug location, a call gets its callee's calling convention and the `funclet` bundle of
/// the enclosing funclet, and typed pointers are cast where necessary.
///
/// ```
/// # use irgraft::prelude::*;
/// let mut module = Module::default();
/// let mut function = module.add_function("odd", module.function_type(Type::I64, &[Type::I64]))?;
/// let n = function.param(0).unwrap();
/// let mut build = function.at_entry();
/// let twice = build.mul(n, 2)?;
/// let odd = build.add(twice, 1)?;
/// assert!(build.fadd(odd, 1.0).is_err());
/// build.ret(odd)?;
/// irgraft::verify(&module)?;
/// # Ok::<(), PassError>(())
/// ```
pub struct Builder<'e, 'm> {
    pub(super) editor: &'e mut Editor<'m>,
    block: Block,
    next: u32,
    pub(super) location: Option<Node>,
}

impl<'m> Deref for Builder<'_, 'm> {
    type Target = Editor<'m>;

    #[inline]
    fn deref(&self) -> &Editor<'m> {
        self.editor
    }
}

/// Insertion points.
impl<'m> Editor<'m> {
    #[inline]
    fn builder(&mut self, block: Block, next: Option<Inst>, location: Option<Node>) -> Builder<'_, 'm> {
        Builder { editor: self, block, next: next.map_or(NONE, |next| next.index), location }
    }

    /// Returns a builder at the start of the function, after its leading `alloca`s.
    pub fn at_entry(&mut self) -> Builder<'_, 'm> {
        let (function, entry) = (self.view(), self.entry());
        let mut leading = function
            .insts(entry)
            .take_while(|&inst| function.opcode(inst) == Opcode::Alloca || function.as_debug_record(inst).is_some());
        let last_alloca = leading.by_ref().filter(|&inst| function.opcode(inst) == Opcode::Alloca).last();
        drop(leading);
        let next = match last_alloca {
            Some(alloca) => self.body.inst_links[alloca.index()].next,
            None => self.body.blocks[entry.index()].insts.first,
        };
        Builder { next, ..self.builder(entry, None, None) }
    }

    /// Returns a builder at the start of `block`, after its phis and its exception pad.
    ///
    /// # Errors
    /// If `block` is not in this function, or contains a `catchswitch` and so has no insertion point.
    pub fn at_start(&mut self, block: Block) -> Result<Builder<'_, 'm>> {
        if self.check(block)? == self.entry() {
            return Ok(self.at_entry());
        }
        let next = match self.first_non_phi(block) {
            Some(first) if self.opcode(first) == Opcode::CatchSwitch => {
                return invalid!("`{}` has no insertion point: it contains a `catchswitch`", self.describe(block));
            }
            Some(first) if self.opcode(first).is_exception_pad() => self.next_inst(first),
            first => first,
        };
        Ok(self.builder(block, next, next.and_then(|next| self.location(next))))
    }

    /// Returns a builder at the end of `block`, before its terminator and before a `musttail` call.
    ///
    /// # Errors
    /// As for [`at_start`](Self::at_start).
    pub fn at_end(&mut self, block: Block) -> Result<Builder<'_, 'm>> {
        self.check(block)?;
        let Some(last) = self.terminator(block) else { return Ok(self.builder(block, None, None)) };
        if self.opcode(last) == Opcode::CatchSwitch {
            return self.at_start(block);
        }
        // A `bitcast` is allowed between the call and the `ret`.
        let tail_call = self.view().insts(block).rev().take(3).find(|&inst| self.flags(inst).contains(Flags::MUSTTAIL));
        self.before(tail_call.unwrap_or(last))
    }

    /// Returns a builder immediately before `inst`, with the debug location of `inst`.
    ///
    /// # Errors
    /// If `inst` is not in this function.
    #[inline]
    pub fn before(&mut self, inst: Inst) -> Result<Builder<'_, 'm>> {
        self.check(inst)?;
        Ok(self.builder(self.body.block(self.body.insts[inst.index()].block), Some(inst), self.location(inst)))
    }

    /// Returns a builder at the first point after `inst` has executed, with the debug location of `inst`. For an
    /// `invoke` that point is on the normal edge, which is split if necessary.
    ///
    /// # Errors
    /// If `inst` is not in this function, is a `musttail` call, or is a terminator other than a call.
    pub fn after(&mut self, inst: Inst) -> Result<Builder<'_, 'm>> {
        let block = self.before(inst)?.block;
        let location = self.location(inst);
        match self.kind(inst) {
            InstKind::Phi { .. } => self.at_start(block),
            InstKind::Call(call) if let Some(Value::Block(normal)) = call.successors.get(0) => {
                let is_shared =
                    self.view().predecessors(normal).nth(1).is_some() || self.view().phis(normal).next().is_some();
                let normal = if is_shared { self.split_edge(block, normal)? } else { normal };
                Ok(self.at_start(normal)?.located(location))
            }
            _ if self.opcode(inst).is_terminator() || self.flags(inst).contains(Flags::MUSTTAIL) => {
                invalid!("no instruction can be inserted after `{}`", self.describe(inst))
            }
            _ => Ok(Builder { next: self.body.inst_links[inst.index()].next, ..self.builder(block, None, location) }),
        }
    }

    /// Adds a static `alloca` of `ty` as the first instruction of the entry block.
    ///
    /// # Errors
    /// If `ty` has no size.
    pub fn add_alloca(&mut self, ty: Type) -> Result<Inst> {
        let entry = self.entry();
        let first = self.view().insts_and_records(entry).next();
        self.builder(entry, first, None).alloca(ty, 1)
    }
}

impl<'m> Builder<'_, 'm> {
    /// Returns the block of the insertion point.
    pub fn block(&self) -> Block {
        self.block
    }

    /// Returns the instruction or debug record that the builder inserts before, or `None` at the end of its block.
    pub fn insertion_point(&self) -> Option<Inst> {
        crate::list::some(self.next).map(|index| self.editor.body.inst(index))
    }

    /// Returns the debug location that the builder gives to new instructions.
    pub fn debug_location(&self) -> Option<Node> {
        self.location
    }

    /// Returns this builder with `location` as the debug location of new instructions.
    #[must_use]
    pub fn located(self, location: Option<Node>) -> Self {
        Self { location, ..self }
    }

    /// Names the result of `inst` as [`Editor::set_name`] does, and returns `inst`.
    ///
    /// # Errors
    /// As for [`Editor::set_name`].
    pub fn named(&mut self, inst: Inst, name: impl AsRef<[u8]>) -> Result<Inst> {
        self.editor.set_name(inst, name).map(|()| inst)
    }

    /// See [`Module::c_string`](crate::Module::c_string).
    pub fn c_string(&mut self, text: impl AsRef<[u8]>) -> crate::Const {
        self.editor.c_string(text)
    }

    /// Inserts an arbitrary instruction. Operand types are left to the verifier; the other methods check them.
    ///
    /// # Errors
    /// If an operand is not in this function, `operands` do not match `descriptor`, or the opcode is not allowed here.
    pub fn insert(&mut self, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Result<Inst> {
        self.check_descriptor(descriptor, operands)?;
        self.check_insertion_point(descriptor.opcode)?;
        if descriptor.opcode.is_exception_pad() {
            self.editor.funclets = None;
        }
        // LLVM drops all debug info where a call that it might inline has no location.
        if self.location.is_none() && (descriptor.opcode.is_call() || descriptor.opcode.is_debug_record()) {
            self.location = self.create_line_zero_location();
        }
        let body = &mut *self.editor.body;
        let inst = body.reserve_inst(descriptor.ty);
        body.define_inst(inst, descriptor, operands);
        body.insts[inst.index()].location = self.location.map_or(NONE, |location| location.index);
        body.insert_inst(inst.index, self.block.index, self.next);
        Ok(inst)
    }

    /// Runs `build`, and erases the casts that it has inserted if it fails.
    #[inline]
    pub(super) fn with_rollback<T>(&mut self, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first_new = self.body.insts.len() as u32;
        let result = build(self);
        if result.is_err() {
            for index in (first_new..self.body.insts.len() as u32).rev() {
                let inst = self.body.inst(index);
                self.editor.discard(inst);
            }
        }
        result
    }

    #[inline]
    pub(super) fn check_insertion_point(&self, opcode: Opcode) -> Result<()> {
        self.check_id(self.location, "metadata node")?;
        let next = self.body.insts.get(self.next as usize).map(|next| next.opcode);
        let problem = match next {
            Some(_) if opcode.is_terminator() => "before other instructions",
            Some(next) if opcode != Opcode::Phi && (next == Opcode::Phi || next.is_exception_pad()) => {
                "before a phi or an exception pad"
            }
            None if self.terminator(self.block).is_some() => "after the terminator",
            _ => return Ok(()),
        };
        invalid!("in `{}`, `{opcode}` is not allowed {problem}", self.describe(self.block))
    }

    /// Returns a line-0 location in the function's subprogram. Debuggers do not stop at line 0.
    fn create_line_zero_location(&self) -> Option<Node> {
        // A subprogram declaration is not a valid scope for a location.
        let scope = self.subprogram().filter(|&own| self.node(own).int(Field::SpFlags) & SUBPROGRAM_DEFINITION != 0)?;
        Some(self.add_line_location(scope, 0))
    }

    /// Inserts a copy of `inst`, with the same operands and metadata but no name.
    ///
    /// # Errors
    /// If `inst` is not in this function, or its opcode is not allowed here.
    #[inline]
    pub fn copy(&mut self, inst: Inst) -> Result<Inst> {
        self.check(inst)?;
        self.check_insertion_point(self.opcode(inst))?;
        let operands: SmallVec<_, 4> = self.operands(inst).collect();
        let copy = self.editor.body.copy_inst(inst, &operands);
        self.editor.body.insert_inst(copy.index, self.block.index, self.next);
        Ok(copy)
    }
}
