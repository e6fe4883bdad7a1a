//! Tracks the address of each object to every value derived from it, across the module.
//!
//! Each use of such a pointer is recognized, or else the object escapes. So an object that does not escape is accessed
//! only through the pointers found here.

use std::collections::VecDeque;

use irgraft_ir::{
    AttrIndex, AttrKind, Call, Const, ConstExprProperties, ConstKind, Function, Global, Inst, InstKind, Linkage,
    Module, Opcode, Use, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::NotRemovableReason;
use super::constants::{Constants, direct_callee};
use super::memory::{Intrinsic, Operation, argument_type, classify_intrinsic};
use super::objects::{Object, Root};
use super::offsets::{Gep, GepOffset, StridedInterval};

/// The maximum number of objects that one pointer is tracked to. Any further object escapes.
const MAX_TARGET_COUNT: usize = 16;
/// The number of times that the offsets of a merged pointer may grow before they are widened.
const MAX_EXACT_MERGE_COUNT: u8 = 2;
/// The maximum number of subscripts that are recorded for one pointer.
const MAX_SUBSCRIPT_COUNT: usize = 8;

/// The offsets in one object that a pointer may point to.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Target {
    pub object: usize,
    pub offsets: StridedInterval,
    /// See [`GepOffset::subscripts`].
    pub subscripts: Option<SmallVec<u64, 2>>,
    merges: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pointer {
    pub targets: SmallVec<Target, 1>,
    /// Whether it may also point to an untracked object.
    pub partial: bool,
}

impl Pointer {
    fn to(object: usize) -> Self {
        let target = Target { object, offsets: StridedInterval::ZERO, subscripts: Some(SmallVec::new()), merges: 0 };
        Self { targets: [target].into(), partial: false }
    }

    fn stepped(mut self, step: &GepOffset) -> Self {
        for target in &mut self.targets {
            target.offsets = step.after(target.offsets);
            let both = target.subscripts.take().zip(step.subscripts.as_ref());
            target.subscripts = both.map(|(old, new)| old.iter().chain(new).copied().collect());
            target.subscripts.take_if(|sizes| sizes.len() > MAX_SUBSCRIPT_COUNT);
        }
        self
    }
}

/// A value of a function.
type Local = (Global, Value);

pub(super) struct Pointers<'m> {
    module: &'m Module,
    pub objects: Vec<Object<'m>>,
    constants: FxHashMap<Const, Option<Pointer>>,
    locals: FxHashMap<Local, Pointer>,
    /// The locals that have changed since their uses were visited.
    worklist: VecDeque<Local>,
    queued: FxHashSet<Local>,
    /// The phis, selects and parameters among the locals.
    merges: Vec<Local>,
    /// The direct calls of each function that has local linkage.
    calls: FxHashMap<Global, Vec<(Global, Inst)>>,
    /// The globals that are used otherwise than by being called.
    address_taken: FxHashSet<Global>,
    /// The alphanumeric words in all of the module's assembly.
    assembly_words: FxHashSet<&'m [u8]>,
    /// The functions whose assembly reads their arguments, with no use of a parameter to show it.
    opaque: FxHashSet<Global>,
    /// The functions in which a tracked pointer is used.
    pub functions: FxHashSet<Global>,
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

impl<'m> Pointers<'m> {
    /// Tracks `objects`, which must include every global that will be tracked.
    pub(super) fn new(module: &'m Module, objects: Vec<Object<'m>>) -> Self {
        let mut pointers = Self {
            module,
            objects: Vec::new(),
            constants: FxHashMap::default(),
            locals: FxHashMap::default(),
            worklist: VecDeque::new(),
            queued: FxHashSet::default(),
            merges: Vec::new(),
            calls: FxHashMap::default(),
            address_taken: FxHashSet::default(),
            assembly_words: FxHashSet::default(),
            opaque: module.functions().filter(|own| crate::assembly::reads_arguments(*own)).map(Function::id).collect(),
            functions: FxHashSet::default(),
        };
        objects.into_iter().for_each(|object| pointers.add(object));
        pointers.record_assembly_words(&module.assembly);
        for global in module.globals() {
            module
                .global(global)
                .operands()
                .for_each(|operand| pointers.mark_escaped(operand, NotRemovableReason::StoredIn(global)));
        }
        let owners: FxHashSet<_> = pointers.worklist.iter().map(|local| local.0).collect();
        let found = module.map_functions(|function| {
            // Use lists are built on first request, so request them in this parallel phase.
            _ = owners.contains(&function.id()) && function.is_used(function.entry());
            Constants::from_function(function)
        });
        module.functions().zip(found).for_each(|(function, found)| pointers.scan(function, found));
        for index in 0..pointers.objects.len() {
            if matches!(pointers.objects[index].root, Root::Global(global) if pointers.is_in_assembly(global)) {
                pointers.objects[index].escape.get_or_insert(NotRemovableReason::Exposed);
            }
        }
        pointers.solve();
        pointers
    }

    /// Adds `object`. Call [`solve`](Self::solve) afterwards.
    pub(super) fn add(&mut self, object: Object<'m>) {
        let pointer = Pointer::to(self.objects.len());
        match object.root {
            Root::Global(global) => drop(self.constants.insert(global.into(), Some(pointer))),
            Root::Local(function, value) => self.set((function, value), pointer),
        }
        self.objects.push(object);
    }

    /// Returns the targets of `value`, if it is derived from an object.
    pub(super) fn get(&self, function: Global, value: Value) -> Option<&Pointer> {
        match value {
            Value::Const(constant) => self.constants.get(&constant)?.as_ref(),
            _ => self.locals.get(&(function, value)),
        }
    }

    fn record_assembly_words(&mut self, text: &'m [u8]) {
        // Some targets put an `L` before a private name.
        self.assembly_words.extend(words(text).flat_map(|word| [word, word.strip_prefix(b"L").unwrap_or(word)]));
    }

    fn is_in_assembly(&self, global: Global) -> bool {
        !self.assembly_words.is_empty()
            && words(self.module.global_name(global)).all(|word| self.assembly_words.contains(word))
    }

    /// Marks every global in `constant` as escaped.
    fn mark_escaped(&mut self, constant: Const, reason: NotRemovableReason) {
        self.module.for_each_global_in(constant, |global| {
            self.address_taken.insert(global);
            if let Some(Some(pointer)) = self.constants.get(&global.into()) {
                self.objects[pointer.targets[0].object].escape.get_or_insert(reason);
            }
        });
    }

    fn scan(&mut self, function: Function<'m>, found: Constants) {
        for (callee, call) in found.local_callees {
            self.calls.entry(callee).or_default().push((function.id(), call));
        }
        for (used, constant) in found.operands {
            if !self.constants.contains_key(&constant) {
                let pointer = self.evaluate(constant);
                if let ConstKind::InlineAsm(assembly) = self.module.const_kind(constant) {
                    self.record_assembly_words(self.module.text(assembly.text));
                } else if pointer.is_none() {
                    self.mark_escaped(constant, NotRemovableReason::Escapes(function.id(), used.user));
                }
                self.constants.insert(constant, pointer);
            }
            if let Some(pointer) = self.constants[&constant].clone() {
                self.visit_use(function, used, &pointer);
            }
        }
    }

    /// Returns the target of `constant`, if it is an object's address under casts and constant offsets.
    fn evaluate(&self, mut constant: Const) -> Option<Pointer> {
        let (module, mut steps) = (self.module, Vec::new());
        while let ConstKind::Expr(expression) = module.const_kind(constant) {
            let (&base, indices) = expression.operands.split_first()?;
            let result = module.const_type(constant);
            match (expression.opcode, expression.properties) {
                (Opcode::BitCast | Opcode::AddrSpaceCast, _) => drop(module.address_space(result)?),
                (_, ConstExprProperties::Gep { source, .. })
                    if indices.iter().all(|&index| module.signed_value(index).is_some()) =>
                {
                    let indices = indices.iter().map(|&index| index.into());
                    steps.push(GepOffset::from_gep(
                        module,
                        None,
                        Gep { source, result, flags: expression.flags, indices },
                    )?);
                }
                _ => return None,
            }
            constant = base;
        }
        Some(steps.iter().rfold(self.constants.get(&constant)?.clone()?, Pointer::stepped))
    }

    /// Returns the parameter that receives argument `index` of `call`, if the callee cannot be interposed.
    fn find_parameter(&self, call: &Call<'_>, index: usize) -> Option<Local> {
        let callee = self.module.function(direct_callee(self.module, call)?)?;
        let data = callee.data();
        let is_final = data.linkage.is_local()
            || (data.linkage == Linkage::External && data.is_dso_local() && data.comdat.is_none());
        let is_special = [AttrKind::StructRet, AttrKind::InAlloca, AttrKind::Preallocated]
            .into_iter()
            .any(|kind| callee.call_has_attr(call, AttrIndex::Param(index), kind));
        let param = callee.param(index).filter(|_| is_final && !is_special && !self.opaque.contains(&callee.id()))?;
        Some((callee.id(), param.into()))
    }

    /// Propagates `pointer` through one of its uses.
    fn visit_use(&mut self, function: Function<'m>, Use { user, operand }: Use, pointer: &Pointer) {
        self.functions.insert(function.id());
        let (result, escape) = ((function.id(), user.into()), NotRemovableReason::Escapes(function.id(), user));
        let gives_pointer = function.address_space(function.type_of(user)).is_some();
        match function.kind(user) {
            InstKind::Load { .. } | InstKind::Compare { .. } => return,
            InstKind::Store { .. } if operand == 1 => return,
            InstKind::AtomicRmw { .. } | InstKind::CmpXchg { .. } if operand == 0 => return,
            InstKind::Cast { opcode: Opcode::BitCast | Opcode::AddrSpaceCast, .. } | InstKind::Unary { .. }
                if gives_pointer =>
            {
                return self.set(result, pointer.clone());
            }
            InstKind::Phi { .. } | InstKind::Select { .. } => return self.merge(result, pointer, escape),
            InstKind::GetElementPtr { source, indices, .. } => {
                let gep = Gep { source, result: function.type_of(user), flags: function.flags(user), indices };
                if let Some(step) = GepOffset::from_gep(&function, Some(function), gep) {
                    return self.set(result, pointer.clone().stepped(&step));
                }
            }
            InstKind::Call(call) => match classify_intrinsic(&function, &call) {
                Some(Intrinsic::Lifetime | Intrinsic::Inert) => return,
                _ if operand >= call.args.len() => {}
                Some(Intrinsic::Identity) => return self.set(result, pointer.clone()),
                Some(Intrinsic::Access(_)) if Operation::from_inst(function, user).is_some() => return,
                // The callee gets a copy, and making that counts as a read.
                _ if argument_type(&function, &call, operand, AttrKind::ByVal).is_some() => return,
                _ => {
                    if let Some(parameter) = self.find_parameter(&call, operand) {
                        return self.merge(parameter, pointer, escape);
                    }
                }
            },
            _ => {}
        }
        for target in &pointer.targets {
            self.objects[target.object].escape.get_or_insert(escape);
        }
    }

    fn set(&mut self, local: Local, pointer: Pointer) {
        if self.locals.get(&local) != Some(&pointer) {
            self.locals.insert(local, pointer);
            if self.queued.insert(local) {
                self.worklist.push_back(local);
            }
        }
    }

    /// Adds the targets of `incoming` to those of `local`.
    fn merge(&mut self, local: Local, incoming: &Pointer, escape: NotRemovableReason) {
        let mut merged = self.locals.get(&local).cloned().unwrap_or_else(|| {
            self.merges.push(local);
            Pointer::default()
        });
        merged.partial |= incoming.partial;
        for target in &incoming.targets {
            if let Some(known) = merged.targets.iter_mut().find(|known| known.object == target.object) {
                let offsets = known.offsets.join(target.offsets, known.merges >= MAX_EXACT_MERGE_COUNT);
                if offsets != known.offsets || known.subscripts != target.subscripts {
                    known.subscripts = None;
                    known.merges = (known.merges + u8::from(offsets != known.offsets)).min(MAX_EXACT_MERGE_COUNT);
                    known.offsets = offsets;
                }
            } else if merged.targets.len() < MAX_TARGET_COUNT {
                merged.targets.push(Target { merges: 0, ..target.clone() });
            } else {
                merged.partial = true;
                self.objects[target.object].escape.get_or_insert(escape);
            }
        }
        self.set(local, merged);
    }

    fn function(&self, id: Global) -> Function<'m> {
        self.module.function(id).expect("a local is in a defined function")
    }

    fn propagate(&mut self) {
        while let Some(local @ (id, value)) = self.worklist.pop_front() {
            self.queued.remove(&local);
            let (function, pointer) = (self.function(id), self.locals[&local].clone());
            function.uses(value).for_each(|used| self.visit_use(function, used, &pointer));
        }
    }

    /// Whether every input of a phi, a select or a parameter is tracked.
    fn are_all_inputs_tracked(&self, (id, value): Local) -> bool {
        let (function, is_tracked) = (self.function(id), |value| self.get(id, value).is_some());
        match (value, value.as_inst().map(|inst| function.kind(inst))) {
            (_, Some(InstKind::Phi { mut incoming })) => incoming.all(|edge| is_tracked(edge.0)),
            (_, Some(InstKind::Select { if_true, if_false, .. })) => is_tracked(if_true) && is_tracked(if_false),
            (Value::Param(param), _) if !self.address_taken.contains(&id) && !self.is_in_assembly(id) => {
                let passes_tracked = |&(caller, call): &(Global, Inst)| {
                    self.get(caller, self.function(caller).operands(call).at(param.index())).is_some()
                };
                self.calls.get(&id).is_some_and(|calls| calls.iter().all(passes_tracked))
            }
            _ => false,
        }
    }

    /// Propagates every added object to a fixed point.
    pub(super) fn solve(&mut self) {
        self.propagate();
        for index in 0..self.merges.len() {
            let local = self.merges[index];
            if !self.are_all_inputs_tracked(local) {
                self.set(local, Pointer { partial: true, ..self.locals[&local].clone() });
            }
        }
        self.propagate();
    }
}
