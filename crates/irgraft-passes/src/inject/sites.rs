//! Finding the sites at which a hook runs.

use irgraft_ir::{Block, EditError, Function, Global, Inst, Module, Opcode, StringId, Value};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::accesses::{AccessFinder, Direction, MemoryAccess};
use super::addresses::is_slot_access;
use super::values::is_swift_error;
use crate::instrument::{self, Exits, FramelessCode, Targets, is_runtime_symbol};

/// The marker function that `add-param` replaces with the context.
pub(super) const CONTEXT_MARKER: &str = "irgraft_context";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SiteKind {
    Entry,
    Exit,
    Block,
    Call,
    Load,
    Store,
}

impl SiteKind {
    pub const NAMES: &[(&str, Self)] = &[
        ("entry", Self::Entry),
        ("exit", Self::Exit),
        ("block", Self::Block),
        ("call", Self::Call),
        ("load", Self::Load),
        ("store", Self::Store),
    ];
}

/// The event that a hook reports.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Entry,
    Block(Block),
    Call(Inst),
    Access(Inst, MemoryAccess),
    /// The exit at `index` in the function's [`Exits`], with the value that it returns.
    Exit {
        index: usize,
        result: Option<Value>,
    },
}

pub(super) struct Site {
    pub event: Event,
    pub file: StringId,
    pub line: u32,
}

/// The sites of one function.
pub(super) struct Plan {
    pub sites: Vec<Site>,
    pub exits: Exits,
    /// The number of sites in blocks that several funclets share, where no call is allowed.
    pub skipped_count: usize,
}

struct SiteFinder<'m> {
    function: Function<'m>,
    kinds: &'m [SiteKind],
    hook: Option<Global>,
    module_file: &'m [u8],
    accesses: AccessFinder<'m>,
    frameless_code: FramelessCode,
    sites: Vec<Site>,
}

impl SiteFinder<'_> {
    /// Adds a site for `event`, with the source location of `located_inst` or else that of the function.
    fn add(&mut self, event: Event, located_inst: Option<Inst>) {
        let (file, line) = instrument::find_source_location(self.function, located_inst, self.module_file);
        self.sites.push(Site { event, file: self.function.intern_string(file), line });
    }

    fn visit_accesses(&mut self, inst: Inst) {
        let function = self.function;
        for access in SmallVec::<_, 2>::from(self.accesses.find(inst)) {
            let kind = if access.direction == Direction::Load { SiteKind::Load } else { SiteKind::Store };
            let mut is_runtime_data = false;
            if let Value::Const(constant) = access.address {
                function.for_each_global_in(constant, |global| is_runtime_data |= is_runtime_symbol(&function, global));
            }
            if self.kinds.contains(&kind) && !is_runtime_data && !is_swift_error(function, access.address) {
                self.add(Event::Access(inst, access), Some(inst));
            }
        }
    }

    /// Returns whether `inst` calls a function, other than an intrinsic or one that instrumentation added.
    fn is_program_call(&self, inst: Inst) -> bool {
        let function = self.function;
        let is_excluded = |target| {
            Some(target) == self.hook
                || is_runtime_symbol(&function, target)
                || function.intrinsic_name(target).is_some()
                || function.global_name(target) == CONTEXT_MARKER
        };
        function
            .as_call(inst)
            .is_some_and(|call| function.called_assembly(&call).is_none() && !call.target.is_some_and(is_excluded))
    }

    fn visit_block(&mut self, block: Block) {
        let function = self.function;
        // Nothing may precede a `catchswitch`, and a lone `unreachable` never runs.
        let first_opcode = function.first_non_phi(block).map(|first| function.opcode(first));
        if self.kinds.contains(&SiteKind::Block)
            && !matches!(first_opcode, Some(Opcode::CatchSwitch | Opcode::Unreachable))
            && !self.frameless_code.blocks.contains(&block)
        {
            self.add(Event::Block(block), function.insts(block).find(|&inst| function.location(inst).is_some()));
        }
        let has_accesses = self.kinds.contains(&SiteKind::Load) || self.kinds.contains(&SiteKind::Store);
        for inst in function.insts(block) {
            if has_accesses && !self.frameless_code.insts.contains(&inst) && !is_slot_access(function, inst) {
                self.visit_accesses(inst);
            }
            if self.kinds.contains(&SiteKind::Call) && self.is_program_call(inst) {
                self.add(Event::Call(inst), Some(inst));
            }
        }
    }

    /// Visits every block, and returns the number of sites that had to be skipped.
    fn visit_blocks(&mut self) -> usize {
        if instrument::is_coroutine(self.function) {
            self.frameless_code = FramelessCode::find(self.function);
        }
        let shared_blocks = FxHashSet::from_iter(self.function.blocks_shared_by_funclets());
        let mut skipped_count = 0;
        for block in self.function.blocks() {
            let site_count = self.sites.len();
            self.visit_block(block);
            if shared_blocks.contains(&block) {
                skipped_count += self.sites.drain(site_count..).len();
            }
        }
        skipped_count
    }
}

/// Returns the plan for each of `targets`. `hook` names the function that the sites will call.
pub(super) fn plan_sites(
    module: &mut Module,
    targets: &Targets,
    kinds: &[SiteKind],
    hook: Option<&str>,
) -> Result<Vec<Plan>, EditError> {
    if kinds.contains(&SiteKind::Block) {
        instrument::duplicate_returns(module, targets.ids())?;
    }
    let all_exits = if kinds.contains(&SiteKind::Exit) { Exits::plan(module, targets.ids())? } else { Vec::new() };
    let mut all_exits = all_exits.into_iter();
    let plans = targets.ids().iter().map(|_| Plan {
        sites: Vec::new(),
        exits: all_exits.next().unwrap_or_default(),
        skipped_count: 0,
    });
    let mut plans = Vec::from_iter(plans);

    let module = &*module;
    let (hook, module_file) = (hook.and_then(|name| module.find_global(name)), instrument::module_file(module));
    plans.par_iter_mut().zip(targets.ids()).for_each(|(plan, &id)| {
        let function = module.function(id).expect("a target has a body");
        let (accesses, frameless_code) = (AccessFinder::new(module, function), FramelessCode::default());
        let mut finder = SiteFinder { function, kinds, hook, module_file, accesses, frameless_code, sites: Vec::new() };
        if kinds.contains(&SiteKind::Entry) {
            finder.add(Event::Entry, None);
        }
        if kinds.iter().any(|kind| !matches!(kind, SiteKind::Entry | SiteKind::Exit)) {
            plan.skipped_count = finder.visit_blocks();
        }
        for (index, inst) in plan.exits.iter().enumerate() {
            let ret = inst.filter(|&inst| function.opcode(inst) == Opcode::Ret);
            finder.add(Event::Exit { index, result: ret.and_then(|ret| function.operands(ret).get(0)) }, inst);
        }
        plan.sites = finder.sites;
    });
    Ok(plans)
}
