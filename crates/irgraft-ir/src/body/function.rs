//! Reading a function body.

use std::ops::Deref;

use bstr::BStr;

use super::uses::Strength;
use super::{Body, InstData};
use crate::list::{NONE, some};
use crate::value::Owner;
use crate::{
    ArgList, AttrIndex, AttrKind, AttrList, Block, Call, Const, Context, Field, Flags, FunctionData, Global,
    GlobalData, Inst, InstDescriptor, InstProperties, MetadataValue, Node, Opcode, Operands, Param, Signature,
    StringId, Type, Use, Value, quoted_name,
};

/// A read-only view of a function definition. It is cheap to copy, and dereferences to the module's [`Context`].
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse("define i32 @square(i32 %x) { %y = mul i32 %x, %x  ret i32 %y }")?;
/// let function = module.functions().next().unwrap();
/// let opcodes: Vec<_> = function.all_insts().map(|inst| function.opcode(inst)).collect();
/// assert_eq!(opcodes, [Opcode::Mul, Opcode::Ret]);
///
/// let x = function.param(0).unwrap();
/// assert_eq!(function.uses(x).map(|used| used.operand).collect::<Vec<_>>(), [0, 1]);
/// # Ok::<(), PassError>(())
/// ```
///
/// # Panics
/// A method panics if it is given an instruction, block or parameter of another function, as a slice does for an
/// index out of range. Use [`contains`](Self::contains) to check a value first.
#[derive(Clone, Copy)]
pub struct Function<'m> {
    pub(crate) context: &'m Context,
    pub(crate) body: &'m Body,
    pub(crate) id: Global,
}

/// A source file, line and column from debug info.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLocation<'m> {
    /// The directory that `file` is relative to.
    pub directory: &'m BStr,
    /// The file name, as it was passed to the compiler.
    pub file: &'m BStr,
    /// The 1-based line, or 0 if unknown.
    pub line: u32,
    /// The 1-based column, or 0 if unknown.
    pub column: u32,
}

impl std::fmt::Display for SourceLocation<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)?;
        if self.column == 0 { Ok(()) } else { write!(out, ":{}", self.column) }
    }
}

impl Context {
    /// Returns the source location of `node`: a location, subprogram, variable or other debug-info node.
    pub fn source_location_of(&self, node: Node) -> Option<SourceLocation<'_>> {
        let node = self.node(node);
        let file = node.follow(Field::File).or_else(|| node.follow(Field::Scope)?.follow(Field::File))?;
        Some(SourceLocation {
            directory: file.text(Field::Directory).unwrap_or_default(),
            file: file.text(Field::Filename).unwrap_or_default(),
            line: node.int(Field::Line) as u32,
            column: node.int(Field::Column) as u32,
        })
    }
}

impl Deref for Function<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.context
    }
}

#[cold]
#[track_caller]
fn foreign_value(context: &Context, function: Global) -> ! {
    panic!("a value of another function was used with `{}`", context.describe_global(function))
}

/// Function-level queries.
impl<'m> Function<'m> {
    #[inline]
    #[track_caller]
    pub(super) fn check(self, owner: Owner) {
        if owner != self.body.owner {
            foreign_value(self.context, self.id)
        }
    }

    /// Returns the function's global id.
    #[inline]
    pub fn id(self) -> Global {
        self.id
    }

    /// Returns the module's context, with the lifetime of the module borrow.
    #[inline]
    pub fn context(self) -> &'m Context {
        self.context
    }

    /// Returns the function's name, without the `@`.
    pub fn name(self) -> &'m BStr {
        self.context.global_name(self.id)
    }

    /// Returns the properties common to all globals: linkage, section, metadata and so on.
    #[inline]
    pub fn data(self) -> &'m GlobalData {
        self.context.global(self.id)
    }

    /// Returns the function-specific properties: calling convention, attributes, personality and so on.
    pub fn function_data(self) -> &'m FunctionData {
        self.data().as_function().expect("only a function has a body")
    }

    /// Returns the function, return and parameter attributes.
    pub fn attr_list(self) -> AttrList {
        self.function_data().attributes
    }

    /// Returns whether the function has the function attribute `kind`.
    pub fn has_attribute(self, kind: AttrKind) -> bool {
        self.has_attr(self.attr_list(), AttrIndex::Function, kind)
    }

    /// Returns the function's return type and parameter types.
    pub fn function_signature(self) -> Signature<'m> {
        self.context.signature(self.data().value_type()).expect("a function has a function type")
    }

    /// Returns the function's `DISubprogram`, if it has debug info.
    pub fn subprogram(self) -> Option<Node> {
        self.global_attachment(self.id, StringId::DBG)
    }

    /// Returns the parameters in order.
    #[inline]
    pub fn params(self) -> impl ExactSizeIterator<Item = Param> + DoubleEndedIterator + Clone + use<> {
        let owner = self.body.owner;
        (0..self.body.params.len() as u32).map(move |index| Param { index, owner })
    }

    /// Returns the parameter at `index`, or `None` if `index` is out of range.
    #[inline]
    pub fn param(self, index: usize) -> Option<Param> {
        (index < self.body.params.len()).then_some(Param { index: index as u32, owner: self.body.owner })
    }

    /// Returns the blocks in layout order.
    #[inline]
    pub fn blocks(self) -> impl DoubleEndedIterator<Item = Block> + Clone + 'm {
        self.body.block_order.iter(&self.body.block_links).map(move |index| self.body.block(index))
    }

    /// Returns the entry block.
    #[inline]
    pub fn entry(self) -> Block {
        self.body.block(self.body.block_order.first)
    }

    /// Returns all instructions in layout order, excluding debug records.
    #[inline]
    pub fn all_insts(self) -> impl DoubleEndedIterator<Item = Inst> + Clone + 'm {
        self.blocks().flat_map(move |block| self.insts(block))
    }

    /// Returns each `call`, `invoke` and `callbr` with its parts, without visiting any other instruction.
    ///
    /// The order is deterministic, but after edits it is not the layout's.
    #[inline]
    pub fn calls(self) -> impl Iterator<Item = (Inst, Call<'m>)> + Clone + 'm {
        self.body.calls.iter().zip(0..).filter_map(move |(entry, index)| {
            let (inst, data) = (self.body.inst(entry.inst), &self.body.insts[entry.inst as usize]);
            (data.block != NONE && data.properties[1] == index).then(|| Some((inst, self.as_call(inst)?)))?
        })
    }

    /// Returns an exclusive upper bound for the index of an instruction, debug record or argument list.
    #[inline]
    pub fn inst_count(self) -> usize {
        self.body.insts.len()
    }

    /// Returns an exclusive upper bound for the index of a block.
    #[inline]
    pub fn block_count(self) -> usize {
        self.body.blocks.len()
    }

    /// Returns the block with the given [`index`](Block::index), unless it has been erased.
    #[inline]
    pub fn block_at(self, index: usize) -> Option<Block> {
        self.body.blocks.get(index).is_some_and(|block| block.placed).then(|| self.body.block(index as u32))
    }

    /// Returns whether a constant operand other than a small integer may satisfy `predicate`, which can also be given
    /// operands that edits have removed. This is several times as fast as a walk over the instructions.
    #[inline]
    pub fn may_use_constant(self, mut predicate: impl FnMut(Const) -> bool) -> bool {
        self.body.operands.iter().any(|slot| slot.as_large_const(self.body.module).is_some_and(&mut predicate))
    }

    /// Returns the uses of the constants that satisfy `predicate`, other than small integers, in instruction order.
    ///
    /// `predicate` is called as by [`may_use_constant`](Self::may_use_constant), but removed operands are not returned.
    pub fn find_constant_uses(self, mut predicate: impl FnMut(Const) -> bool) -> Vec<(Use, Const)> {
        let (mut matches, mut uses) = (Vec::new(), Vec::new());
        for (index, slot) in self.body.operands.iter().enumerate() {
            let constant = slot.as_large_const(self.body.module);
            matches.extend(constant.filter(|&constant| predicate(constant)).map(|constant| (index, constant)));
        }
        if matches.is_empty() {
            return uses;
        }
        // The number of matches before each slot.
        let mut ranks = Vec::with_capacity(self.body.operands.len() + 1);
        for (rank, &(index, _)) in matches.iter().enumerate() {
            ranks.resize(index + 1, rank as u32);
        }
        ranks.resize(self.body.operands.len() + 1, matches.len() as u32);
        self.all_insts().for_each(|user| {
            let slots = self.inst_data(user).slots();
            for &(index, constant) in &matches[ranks[slots.start] as usize..ranks[slots.end] as usize] {
                uses.push((Use { user, operand: index - slots.start }, constant));
            }
        });
        uses
    }

    /// Returns the blocks whose address is taken, each with its `blockaddress` constant.
    pub fn addressed_blocks(self) -> impl ExactSizeIterator<Item = (Block, Const)> + 'm {
        self.body.addresses.iter().map(move |&(block, address)| (self.body.block(block), address))
    }
}

/// Block queries.
impl<'m> Function<'m> {
    /// Returns the instructions and debug records of `block` in order.
    #[inline]
    #[track_caller]
    pub fn insts_and_records(self, block: Block) -> impl DoubleEndedIterator<Item = Inst> + Clone + 'm {
        self.check(block.owner);
        self.body.blocks[block.index()]
            .insts
            .iter(&self.body.inst_links)
            .map(move |index| self.body.inst_in_walk(index))
    }

    /// Returns the instructions of `block` in order, excluding debug records.
    #[inline]
    #[track_caller]
    pub fn insts(self, block: Block) -> impl DoubleEndedIterator<Item = Inst> + Clone + 'm {
        self.insts_and_records(block).filter(move |inst| !self.body.insts[inst.index()].opcode.is_debug_record())
    }

    /// Returns the phis of `block`.
    pub fn phis(self, block: Block) -> impl Iterator<Item = Inst> + Clone + 'm {
        self.insts(block).take_while(move |&inst| self.opcode(inst) == Opcode::Phi)
    }

    /// Returns the first instruction of `block` that is not a phi.
    pub fn first_non_phi(self, block: Block) -> Option<Inst> {
        self.insts(block).find(|&inst| self.opcode(inst) != Opcode::Phi)
    }

    /// Returns the terminator of `block`. Only a block under construction has none.
    #[inline]
    #[track_caller]
    pub fn terminator(self, block: Block) -> Option<Inst> {
        self.insts_and_records(block).next_back().filter(|&last| self.opcode(last).is_terminator())
    }

    /// Returns the successors of `block`, once for each edge.
    #[inline]
    #[track_caller]
    pub fn successors(self, block: Block) -> impl DoubleEndedIterator<Item = Block> + Clone + 'm {
        let none = Operands { slots: &[], owner: self.body.owner, module: self.body.module };
        self.terminator(block).map_or(none, |last| self.operands(last)).filter_map(Value::as_block)
    }

    /// Returns the predecessors of `block`, once for each edge. The first call builds the use lists.
    #[inline]
    #[track_caller]
    pub fn predecessors(self, block: Block) -> impl Iterator<Item = Block> + Clone + 'm {
        let users = self.uses(block).map(move |edge| &self.body.insts[edge.user.index()]);
        users.filter(|user| user.opcode.is_terminator()).map(move |user| self.body.block(user.block))
    }
}

/// Instruction queries.
impl<'m> Function<'m> {
    #[inline]
    #[track_caller]
    pub(crate) fn inst_data(self, inst: Inst) -> &'m InstData {
        self.check(inst.owner);
        &self.body.insts[inst.index()]
    }

    /// Returns the opcode of `inst`.
    #[inline]
    #[track_caller]
    pub fn opcode(self, inst: Inst) -> Opcode {
        self.inst_data(inst).opcode
    }

    /// Returns the flags of `inst`, such as `nsw` or `volatile`.
    #[inline]
    #[track_caller]
    pub fn flags(self, inst: Inst) -> Flags {
        self.inst_data(inst).flags
    }

    /// Returns the opcode-specific properties of `inst`, such as its predicate or alignment.
    #[inline]
    #[track_caller]
    pub fn properties(self, inst: Inst) -> InstProperties<'m> {
        self.body.properties(self.inst_data(inst))
    }

    /// Returns the opcode, result type, flags and properties of `inst`.
    #[inline(always)]
    #[track_caller]
    pub fn descriptor(self, inst: Inst) -> InstDescriptor<'m> {
        self.body.descriptor(self.inst_data(inst))
    }

    /// Returns the operands of `inst`, in the order that [`InstDescriptor`] documents.
    #[inline]
    #[track_caller]
    pub fn operands(self, inst: Inst) -> Operands<'m> {
        self.body.operands_of(self.inst_data(inst))
    }

    /// Returns the values in `list`, each [wrapped](Value::wrapped) as metadata.
    #[track_caller]
    pub fn arg_list(self, list: ArgList) -> Operands<'m> {
        self.operands(Inst { index: list.index, owner: list.owner })
    }

    /// Returns the block that contains `inst`, or `None` if `inst` has been erased.
    #[inline]
    #[track_caller]
    pub fn block_of(self, inst: Inst) -> Option<Block> {
        some(self.inst_data(inst).block).map(|index| self.body.block(index))
    }

    fn find_adjacent_inst(self, inst: Inst, step: fn(&crate::list::Link) -> u32) -> Option<Inst> {
        self.check(inst.owner);
        let mut walk = std::iter::successors(Some(inst.index), |&at| some(step(&self.body.inst_links[at as usize])));
        walk.next();
        walk.map(|index| self.body.inst(index)).find(|&other| !self.opcode(other).is_debug_record())
    }

    /// Returns the instruction after `inst` in its block, skipping debug records.
    pub fn next_inst(self, inst: Inst) -> Option<Inst> {
        self.find_adjacent_inst(inst, |link| link.next)
    }

    /// Returns the instruction or debug record that immediately follows `inst` in its block.
    pub fn next_inst_or_record(self, inst: Inst) -> Option<Inst> {
        self.check(inst.owner);
        some(self.body.inst_links[inst.index()].next).map(|index| self.body.inst(index))
    }

    /// Returns the instruction before `inst` in its block, skipping debug records.
    pub fn previous_inst(self, inst: Inst) -> Option<Inst> {
        self.find_adjacent_inst(inst, |link| link.previous)
    }

    /// Returns the `!dbg` location of `inst`.
    #[inline]
    #[track_caller]
    pub fn location(self, inst: Inst) -> Option<Node> {
        self.body.location(self.inst_data(inst))
    }

    /// Returns the source file, line and column of `inst`.
    pub fn source_location(self, inst: Inst) -> Option<SourceLocation<'m>> {
        self.context.source_location_of(self.location(inst)?)
    }

    /// Returns the metadata attachments of `inst` other than `!dbg`, each with the name of its kind.
    #[inline]
    #[track_caller]
    pub fn attachments(self, inst: Inst) -> impl Iterator<Item = (StringId, Node)> + Clone + 'm {
        self.body.attachments_of(self.inst_data(inst))
    }

    /// Returns the metadata attachment of `inst` with the kind `name`, such as `tbaa` or `dbg`.
    pub fn attachment(self, inst: Inst, name: &str) -> Option<Node> {
        match name {
            "dbg" => self.location(inst),
            _ => self.attachments(inst).find(|&(kind, _)| self.text(kind) == name).map(|(_, node)| node),
        }
    }
}

/// Value queries.
impl<'m> Function<'m> {
    /// Returns whether `value` is usable in this function: it belongs to it or to its module, and is not erased.
    #[inline]
    pub fn contains(self, value: impl Into<Value>) -> bool {
        let body = self.body;
        match value.into().unwrapped() {
            Value::Inst(inst) => inst.owner == body.owner && some(body.insts[inst.index()].block).is_some(),
            Value::Param(param) => param.owner == body.owner && param.index() < body.params.len(),
            Value::Block(block) => block.owner == body.owner && body.blocks[block.index()].placed,
            Value::Const(constant) => {
                self.owns(constant) && constant.as_global().is_none_or(|global| !self.global(global).erased)
            }
            Value::Metadata(MetadataValue::ArgList(list)) => list.owner == body.owner,
            metadata @ Value::Metadata(_) => self.owns(metadata),
        }
    }

    /// Returns the type of `value`.
    #[inline(always)]
    #[track_caller]
    pub fn type_of(self, value: impl Into<Value>) -> Type {
        match value.into() {
            Value::Inst(inst) => self.body.type_at(self.inst_data(inst).ty),
            Value::Param(param) => {
                self.check(param.owner);
                self.body.params[param.index()].ty
            }
            Value::Block(_) => Type::LABEL,
            Value::Const(constant) => self.context.const_type(constant),
            Value::Metadata(_) => Type::METADATA,
        }
    }

    /// Returns the name of an instruction, parameter or block without the `%`, or `None` if it is unnamed.
    #[inline(always)]
    #[track_caller]
    pub fn name_of(self, value: impl Into<Value>) -> Option<&'m BStr> {
        let at = match value.into() {
            Value::Inst(inst) => self.inst_data(inst).name,
            Value::Param(param) => {
                self.check(param.owner);
                self.body.params[param.index()].name
            }
            Value::Block(block) => {
                self.check(block.owner);
                self.body.blocks[block.index()].name
            }
            Value::Const(_) | Value::Metadata(_) => return None,
        };
        self.body.name_at(at).map(BStr::new)
    }

    /// Returns the parameters, blocks and non-`void` instructions, in the order in which text IR numbers them.
    pub fn locals(self) -> impl Iterator<Item = Value> + 'm {
        let results = move |block| self.insts(block).filter(move |&inst| self.type_of(inst) != Type::VOID);
        let of_block = move |block: Block| std::iter::once(block.into()).chain(results(block).map(Value::Inst));
        self.params().map(Value::Param).chain(self.blocks().flat_map(of_block))
    }

    /// Finds the parameter, block or instruction printed as `%name`, where `name` may be a number. Takes linear time.
    pub fn find_local(self, name: impl AsRef<[u8]>) -> Option<Value> {
        let name = name.as_ref();
        let by_number = || {
            let number = std::str::from_utf8(name).ok()?.parse().ok()?;
            self.locals().filter(|&local| self.name_of(local).is_none()).nth(number)
        };
        by_number().or_else(|| self.locals().find(|&local| self.name_of(local).is_some_and(|own| own == name)))
    }

    /// Formats `value` for an error message, as `%name`, `%7`, `@name` or a short description. May take linear time.
    pub fn describe(self, value: impl Into<Value>) -> String {
        match value.into().unwrapped() {
            Value::Const(constant) => match (constant.as_global(), self.signed_value(constant)) {
                (Some(global), _) => self.describe_global(global),
                (_, Some(number)) => number.to_string(),
                _ => format!("{} constant", self.display_type(self.const_type(constant))),
            },
            Value::Metadata(_) => "metadata".into(),
            Value::Inst(Inst { owner, .. }) | Value::Param(Param { owner, .. }) | Value::Block(Block { owner, .. })
                if owner != self.body.owner =>
            {
                "a value of another function".into()
            }
            local => {
                let number = || self.locals().filter(|&other| self.name_of(other).is_none()).position(|v| v == local);
                match (self.name_of(local), local) {
                    (Some(name), _) => quoted_name('%', name),
                    _ if let Some(number) = number() => format!("%{number}"),
                    (_, Value::Inst(inst)) => self.opcode(inst).to_string(),
                    _ => "block".into(),
                }
            }
        }
    }

    /// Returns each operand in this function that is `value`: `add %a, %a` is two uses of `%a`.
    ///
    /// Debug records, the incoming blocks of phis, and uses of small integers are not listed.
    /// The first call builds the function's use lists, and every later edit maintains them.
    #[inline]
    #[track_caller]
    pub fn uses<V: Into<Value>>(self, value: V) -> impl Iterator<Item = Use> + Clone + use<'m, V> {
        let value = value.into();
        if let Value::Inst(Inst { owner, .. }) | Value::Param(Param { owner, .. }) | Value::Block(Block { owner, .. }) =
            value
        {
            self.check(owner);
        }
        self.body.uses_of(value, Strength::Use)
    }

    /// Returns the user of each [use](Self::uses) of `value`.
    #[inline]
    #[track_caller]
    pub fn users<V: Into<Value>>(self, value: V) -> impl Iterator<Item = Inst> + Clone + use<'m, V> {
        self.uses(value).map(|used| used.user)
    }

    /// Returns whether `value` has a [use](Self::uses) in this function.
    #[inline]
    #[track_caller]
    pub fn is_used(self, value: impl Into<Value>) -> bool {
        self.uses(value).next().is_some()
    }

    /// Returns the debug records and debug intrinsics that reference `value` directly, not through a `!DIArgList`.
    pub fn debug_users(self, value: Value) -> impl Iterator<Item = Inst> + 'm {
        let weak_uses = self.body.uses_of(value, Strength::WeakUse).map(|weak_use| weak_use.user);
        weak_uses.filter(move |&user| self.contains(value) && self.contains(user) && value.as_block().is_none())
    }
}
