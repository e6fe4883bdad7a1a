//! `DIAssignID`s, which tie stores to the `#dbg_assign`s of the same function.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use irgraft_ir::{Function, Global, Inst, Module, Node, NodeKind, Value};
use rustc_hash::FxHashMap;

use crate::verify::checker::{Checker, SharedState, default_vec};
use crate::verify::violation::CheckResult;
use crate::verify::{MAX_DIAGNOSTICS, Site};

/// Detects an id that two functions use. Thread order is nondeterministic, so a later sequential walk reports it.
pub(in crate::verify) struct Assignments {
    /// For each node, one more than the index of the last function that referenced it.
    functions: Vec<AtomicU32>,
    is_any_shared: AtomicBool,
}

impl Assignments {
    pub fn new(module: &Module) -> Self {
        let count = module.find_string("DIAssignID").map_or(0, |_| module.node_count());
        Self { functions: default_vec(count), is_any_shared: false.into() }
    }
}

impl SharedState<'_> {
    pub(in crate::verify) fn record_assignment(&self, id: Node, function: Global) {
        let own = function.index() as u32 + 1;
        let last = self.assignments.functions.get(self.node_index(id)).map_or(0, |slot| slot.swap(own, Relaxed));
        if last != 0 && last != own {
            self.assignments.is_any_shared.store(true, Relaxed);
        }
    }

    fn check_stores(&self, function: Function<'_>, inst: Inst, stores: &FxHashMap<Node, [Global; 2]>) -> CheckResult {
        let ids =
            function.operands(inst).filter_map(Value::as_node).filter(|&id| self.node_kind(id) == NodeKind::AssignId);
        if let Some(&other) = ids.filter_map(|id| stores.get(&id)).flatten().find(|&&other| other != function.id()) {
            fail!(
                "this `DIAssignID` is also on an instruction of `{}`",
                self.describe_global(other),
                label("a copy of a function needs ids of its own")
            )
        }
        Ok(())
    }
}

impl Checker<'_> {
    /// Reports the ids that two functions use. Call it after all bodies have been checked.
    pub fn check_assignments(&mut self) {
        if !self.assignments.is_any_shared.load(Relaxed) {
            return;
        }
        let insts = self.module.functions().flat_map(|function| {
            function.blocks().flat_map(move |block| function.insts_and_records(block)).map(move |inst| (function, inst))
        });
        // The first and the last function with an instruction that has each id.
        let mut stores = FxHashMap::default();
        for (function, inst) in insts.clone() {
            if let Some(id) = function.attachment(inst, "DIAssignID") {
                stores.entry(id).or_insert([function.id(); 2])[1] = function.id();
            }
        }
        for (function, inst) in insts {
            if self.errors < MAX_DIAGNOSTICS {
                self.site = Site::Inst(function.id(), inst);
                self.report(self.check_stores(function, inst, &stores));
            }
        }
    }
}
