//! One function's body, checked in a single walk. Rare constructs are recorded during the walk and checked after it.

mod bundles;
mod calls;
mod control;
mod debug;
mod exceptions;
mod intrinsic_arguments;
mod intrinsic_calls;
mod memory;
mod statepoints;
mod tail_calls;
mod target_intrinsics;

use std::cell::OnceCell;
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use irgraft_ir::{
    AttrIndex, AttrKind, Block, DominatorTree, Function, Inst, InstDescriptor, InstRef, MetadataValue, Node, NodeKind,
    Opcode, OperandRef, Predecessors, Type, Value,
};
use rustc_hash::FxHashMap;

use super::Site;
use super::checker::Checker;
use super::metadata::Attachment;
use super::operations::Operand;
use super::violation::{CheckResult, check_name};

/// The most errors reported in one function. Naming a value searches the body, so this keeps the time linear.
const MAX_FUNCTION_ERRORS: usize = 10;

/// What the walk knows about the result of an instruction, which decides most of its uses.
#[derive(Clone, Copy)]
struct Definition {
    /// The index of its block, or one of the constants.
    block: u32,
    ty: Type,
}

impl Definition {
    /// That of an instruction that has not been visited, or has no result.
    const UNKNOWN: Self = Self { block: u32::MAX, ty: Type::VOID };
    /// The `block` of a result that dominates every instruction that is visited later.
    const EVERYWHERE: u32 = u32::MAX - 1;
}

/// The buffers that a checker reuses from one body to the next.
#[derive(Default)]
pub(super) struct Buffers {
    definitions: Vec<Definition>,
    operands: Vec<Operand>,
    edges: Vec<control::Edges>,
}

struct BodyChecker<'a, 'm> {
    checker: &'a mut Checker<'m>,
    function: Function<'m>,
    /// Computed on first use. Unoptimized code rarely uses a value outside its block, other than from the entry block.
    dominators: OnceCell<DominatorTree>,
    /// Computed on first use, since only phis and exceptions need them.
    predecessors: OnceCell<Predecessors>,
    /// The number of errors at which to stop.
    error_limit: usize,
    /// Indexed by instruction.
    definitions: Vec<Definition>,
    /// For each block, its edges to the block of the current phi.
    edges: Vec<control::Edges>,
    /// Caches, for each `invoke`, whether its normal edge dominates its normal destination.
    dominating_edges: FxHashMap<Inst, bool>,
    debug: debug::DebugState,
    exceptions: exceptions::ExceptionState,
    calls: intrinsic_calls::IntrinsicState,
}

impl<'m> Deref for BodyChecker<'_, 'm> {
    type Target = Checker<'m>;

    #[inline]
    fn deref(&self) -> &Checker<'m> {
        self.checker
    }
}

impl DerefMut for BodyChecker<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.checker
    }
}

pub(super) fn check<'m>(checker: &mut Checker<'m>, function: Function<'m>) {
    let Buffers { mut definitions, mut operands, mut edges } = std::mem::take(&mut checker.body_buffers);
    definitions.clear();
    definitions.resize(function.inst_count(), Definition::UNKNOWN);
    edges.clear();
    let mut body = BodyChecker {
        error_limit: checker.errors + MAX_FUNCTION_ERRORS,
        checker,
        function,
        dominators: OnceCell::new(),
        predecessors: OnceCell::new(),
        definitions,
        edges,
        dominating_edges: FxHashMap::default(),
        debug: debug::DebugState::new(function),
        exceptions: exceptions::ExceptionState::default(),
        calls: intrinsic_calls::IntrinsicState::default(),
    };
    for block in function.blocks() {
        body.check_block(block, &mut operands);
    }
    for param in function
        .params()
        .filter(|param| function.has_attr(function.attr_list(), AttrIndex::Param(param.index()), AttrKind::SwiftError))
    {
        body.site = Site::Global(function.id());
        body.run(|body| body.check_swift_error_uses(param.into()));
    }
    body.check_sibling_unwinds();
    if function.has_stored_name_with_zero_byte() {
        body.site = Site::Global(function.id());
        body.run(|body| body.check_local_names());
    }
    body.checker.body_buffers = Buffers { definitions: body.definitions, operands, edges: body.edges };
}

impl<'m> BodyChecker<'_, 'm> {
    /// Runs one group of rules, unless the error limit is reached.
    #[inline(always)]
    fn run(&mut self, check: impl FnOnce(&mut Self) -> CheckResult) {
        if self.errors < self.error_limit {
            let status = check(self);
            self.report(status);
        }
    }

    #[inline]
    fn dominators(&self) -> &DominatorTree {
        self.dominators.get_or_init(|| self.function.dominators())
    }

    fn predecessors(&self, block: Block) -> &[Block] {
        self.predecessors.get_or_init(|| self.function.all_predecessors()).of(block)
    }

    /// Formats `value` in backquotes.
    fn name(&self, value: impl Into<Value>) -> impl Display + 'm {
        let (function, value) = (self.function, value.into());
        fmt::from_fn(move |out| write!(out, "`{}`", function.describe(value)))
    }

    /// Returns the instruction that defines `value`, if it has this `opcode`.
    fn defining_inst(&self, value: Value, opcode: Opcode) -> Option<Inst> {
        value.as_inst().filter(|&inst| self.function.opcode(inst) == opcode)
    }

    fn int_value(&self, value: Value) -> Option<u64> {
        self.unsigned_value(value.as_const()?)
    }

    fn check_block(&mut self, block: Block, operands: &mut Vec<Operand>) {
        let function = self.function;
        let mut previous = None;
        self.site = Site::Global(function.id());
        let is_entry = block == function.entry();
        for (inst, parts) in function.inst_refs(block) {
            self.site = Site::Inst(function.id(), inst);
            let opcode = parts.opcode();
            if opcode == Opcode::Phi || previous.is_some_and(Opcode::is_terminator) {
                self.run(|body| body.check_position(opcode, block, previous));
            }
            if opcode.is_debug_record() {
                self.run(|body| body.check_debug_record(inst, opcode));
            } else {
                self.run(|body| body.check_inst(inst, parts, block, operands));
                if parts.has_attachments() {
                    self.run(|body| body.check_attachments(inst));
                }
                if let Some(location) = parts.location() {
                    self.run(|body| body.check_location(location));
                }
            }
            if parts.has_result() {
                let block =
                    if is_entry && !opcode.is_terminator() { Definition::EVERYWHERE } else { block.index() as u32 };
                self.definitions[inst.index()] = Definition { block, ty: parts.ty() };
            }
            previous = Some(opcode);
        }
        if !previous.is_some_and(Opcode::is_terminator) {
            self.run(|body| {
                fail!(
                    "{} does not end with a terminator",
                    body.name(block),
                    label("a block ends with `ret`, `br`, `unreachable` or the like")
                )
            });
        }
    }

    #[cold]
    fn check_local_names(&self) -> CheckResult {
        let function = self.function;
        let blocks_and_insts =
            function.blocks().flat_map(|block| function.insts(block).map(Value::Inst).chain([block.into()]));
        let locals = function.params().map(Value::Param).chain(blocks_and_insts);
        locals.filter_map(|local| function.name_of(local)).try_for_each(|name| check_name("a local value", name))
    }

    #[inline]
    fn check_position(&self, opcode: Opcode, block: Block, previous: Option<Opcode>) -> CheckResult {
        match previous {
            None | Some(Opcode::Phi) => Ok(()),
            Some(previous) if previous.is_terminator() => {
                fail!(
                    "{} has instructions after its terminator",
                    self.name(block),
                    label("`{opcode}` follows `{previous}`")
                )
            }
            Some(previous) => {
                fail!("the phis of {} must come first", self.name(block), label("this one follows `{previous}`"))
            }
        }
    }

    #[inline(always)]
    fn check_inst(&mut self, inst: Inst, parts: InstRef<'_>, block: Block, operands: &mut Vec<Operand>) -> CheckResult {
        use Opcode::*;
        let (opcode, ty) = (parts.opcode(), parts.ty());
        self.check_descriptor(parts.header())?;
        if opcode == Phi {
            return self.check_phi(inst, block, ty);
        }
        self.check_operands(inst, parts, block, operands)?;
        match (opcode, &operands[..]) {
            (Load | Store, _) => self.check_load_or_store(parts, operands),
            (GetElementPtr, [base, indices @ ..]) => {
                self.check_result(parts.header(), self.check_gep(parts.element_type(), base.ty, indices)?)
            }
            (Ret | Br | Switch | IndirectBr | Unreachable, _) => self.check_branch(parts.header(), operands),
            (ICmp | FCmp, [left, right]) => {
                self.check_result(parts.header(), self.check_comparison(opcode, left.ty, right.ty)?)
            }
            _ => self.check_other_inst(inst, parts, block, operands),
        }
    }

    #[inline(never)]
    fn check_other_inst(&mut self, inst: Inst, parts: InstRef<'_>, block: Block, operands: &[Operand]) -> CheckResult {
        use Opcode::*;
        let descriptor = parts.descriptor();
        match descriptor.opcode {
            Call | Invoke | CallBr => self.check_call(inst, block, descriptor, operands),
            Alloca | Fence | CmpXchg | AtomicRmw | VaArg => self.check_memory(inst, descriptor, operands),
            LandingPad | Resume | CatchSwitch | CatchPad | CleanupPad | CatchRet | CleanupRet => {
                self.check_exception_handling(inst, block, descriptor, operands)
            }
            _ => self.check_operation(descriptor, operands),
        }
    }

    /// Checks each use by `inst` other than a callee, and stores them in `operands`.
    #[inline(always)]
    fn check_operands(
        &mut self,
        inst: Inst,
        parts: InstRef<'_>,
        block: Block,
        operands: &mut Vec<Operand>,
    ) -> CheckResult {
        let mut values = parts.operands();
        if parts.opcode().is_call() {
            // Only here may a constant be an intrinsic or inline assembly.
            values.next_back();
        }
        operands.clear();
        for value in values.refs() {
            let constant = value.as_const();
            let known_type = match (value.as_inst(), constant) {
                (Some(definition), _) => self.find_local_type(definition, block),
                // A small integer.
                (_, Some(int)) if int.index().is_none() && int.as_global().is_none() => {
                    Some(self.function.const_type(int))
                }
                _ => None,
            };
            let ty = known_type.map_or_else(|| self.check_operand(value, inst, block), Ok)?;
            operands.push(Operand { ty, constant });
        }
        Ok(())
    }

    /// Returns the type of `definition`, if it is a result that the walk has passed in `block` or in the entry block.
    #[inline(always)]
    fn find_local_type(&self, definition: Inst, block: Block) -> Option<Type> {
        let known = self.definitions[definition.index()];
        (known.block == block.index() as u32 || known.block == Definition::EVERYWHERE).then_some(known.ty)
    }

    /// Does what [`check_use`](Self::check_use) does, specialized for the frequent kinds of value.
    #[inline(never)]
    fn check_operand(&mut self, value: OperandRef, user: Inst, block: Block) -> CheckResult<Type> {
        match (value.as_inst(), value.as_block()) {
            (Some(definition), _) => self.check_use(definition.into(), user, block),
            (_, Some(target)) => self.check_use(target.into(), user, block),
            _ => self.check_use(value.value(), user, block),
        }
    }

    /// Checks that `value` is there for `user` to use in `block`, and returns its type.
    #[inline(always)]
    fn check_use(&mut self, value: Value, user: Inst, block: Block) -> CheckResult<Type> {
        let function = self.function;
        match value {
            Value::Inst(definition) => {
                let ty = function.type_of(definition);
                ensure!(ty != Type::VOID, "{} is used, but has type `void`", self.name(definition));
                if self.find_local_type(definition, block).is_none() {
                    self.check_dominance(definition, user, block)?;
                }
                Ok(ty)
            }
            Value::Const(constant) => {
                self.check_const(constant)
                    .or_else(|violation| if self.is_attached_call(user, value) { Ok(()) } else { Err(violation) })?;
                Ok(self.const_type(constant))
            }
            Value::Block(target) => {
                self.check_present(value)?;
                ensure!(target != function.entry(), "the entry block {} cannot be branched to", self.name(target));
                Ok(Type::LABEL)
            }
            Value::Param(_) => self.check_present(value).map(|()| function.type_of(value)),
            Value::Metadata(wrapped) => {
                ensure!(function.opcode(user).is_call(), "only a call can have an operand of type `metadata`");
                self.check_wrapped(wrapped).map(|()| Type::METADATA)
            }
        }
    }

    #[inline(always)]
    fn check_present(&self, value: Value) -> CheckResult {
        let is_present = match value {
            Value::Block(block) => self.function.block_at(block.index()).is_some(),
            _ => self.function.contains(value),
        };
        ensure!(is_present, "an operand has been erased from the function");
        Ok(())
    }

    /// Metadata may name a value wherever that is in the function.
    #[inline]
    fn check_wrapped(&self, wrapped: MetadataValue) -> CheckResult {
        let check = |value: Value| match value.unwrapped() {
            Value::Const(constant) => self.check_metadata_const(constant.into()),
            local => self.check_present(local),
        };
        match wrapped {
            MetadataValue::Node(_) | MetadataValue::String(_) => Ok(()),
            MetadataValue::ArgList(list) => self.function.arg_list(list).try_for_each(check),
            _ => check(Value::Metadata(wrapped)),
        }
    }

    #[inline(never)]
    fn check_attachments(&mut self, inst: Inst) -> CheckResult {
        let function = self.function;
        for (name, node) in function.attachments(inst) {
            if self.check_attachment(function, inst, name, node)? == Attachment::Loop {
                self.check_loop_locations(node)?;
            }
        }
        Ok(())
    }

    fn check_loop_locations(&mut self, properties: Node) -> CheckResult {
        let module = self.module;
        let mut locations =
            module.node(properties).children().filter(|&node| module.node_kind(node) == NodeKind::Location);
        locations
            .try_for_each(|location| self.check_location(location))
            .map_err(|violation| violation.within("in `!llvm.loop`"))
    }

    #[inline]
    fn check_void(&self, descriptor: InstDescriptor<'_>) -> CheckResult {
        self.check_result(descriptor, Type::VOID)
    }
}
