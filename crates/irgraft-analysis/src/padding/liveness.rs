//! Computes which candidate accesses are live.
//!
//! All start as dead. A live read makes live each write that it may overlap, and a live write makes live the loads
//! that its value depends on. So padding that is only copied in a cycle is dead.

use std::collections::{BTreeMap, VecDeque};

use irgraft_ir::{Global, Inst, InstKind, Module, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::candidates::{Access, AccessTable};
use super::memory::AccessKind;
use super::offsets::may_overlap;
use super::{Assumptions, NotRemovableReason};
use crate::layout::StridedRange;

/// The candidate writes to one object that no live access reads so far.
#[derive(Clone, Default)]
struct UnreadWrites {
    /// The writes at constant offsets, by offset and size.
    fixed: BTreeMap<(u64, u64), Vec<usize>>,
    widest: u64,
    indexed: FxHashMap<StridedRange, Vec<usize>>,
    /// The reads that have been processed.
    reads: FxHashSet<StridedRange>,
}

impl UnreadWrites {
    fn add(&mut self, range: StridedRange, write: usize) {
        if range.stride == 0 {
            self.fixed.entry((range.first, range.size)).or_default().push(write);
            self.widest = self.widest.max(range.size);
        } else {
            self.indexed.entry(range).or_default().push(write);
        }
    }

    /// Removes and returns the writes that `read` may overlap.
    fn take(&mut self, read: StridedRange) -> Vec<usize> {
        if (self.fixed.is_empty() && self.indexed.is_empty()) || !self.reads.insert(read) {
            return Vec::new();
        }
        let near = (read.first.saturating_sub(self.widest), 0)..(read.end(), 0);
        let fixed = self
            .fixed
            .extract_if(near, |&(first, size), _| may_overlap(StridedRange::exact(first..first + size), read));
        let indexed = self.indexed.extract_if(|&write, _| may_overlap(write, read));
        fixed.flat_map(|entry| entry.1).chain(indexed.flat_map(|entry| entry.1)).collect()
    }
}

/// A graph whose nodes are the candidate accesses, followed by the instructions that compute on their results.
pub(super) struct Liveness<'a, 'm> {
    table: &'a AccessTable<'m>,
    /// For each node, the nodes whose values it uses.
    operands: Vec<SmallVec<usize, 1>>,
    /// The nodes that are live under any assumptions except `assume_unobserved`.
    observed: Vec<(usize, NotRemovableReason)>,
    /// The unread writes of each object.
    unread: FxHashMap<usize, UnreadWrites>,
}

/// Whether an instruction has no side effect, and so is live only if its result is.
fn is_pure(kind: &InstKind<'_>) -> bool {
    use InstKind::*;
    matches!(
        kind,
        Phi { .. }
            | Select { .. }
            | Cast { .. }
            | Unary { .. }
            | Compare { .. }
            | ExtractValue { .. }
            | InsertValue { .. }
            | ExtractElement { .. }
            | InsertElement { .. }
            | ShuffleVector { .. }
    ) || matches!(kind, Binary { opcode, .. } if !matches!(opcode, Opcode::UDiv | Opcode::SDiv | Opcode::URem | Opcode::SRem))
}

impl<'a, 'm> Liveness<'a, 'm> {
    pub(super) fn new(module: &Module, table: &'a AccessTable<'m>) -> Self {
        let accesses = &table.candidates;
        let operands = vec![SmallVec::new(); accesses.len()];
        let mut graph = Self { table, operands, observed: Vec::new(), unread: FxHashMap::default() };
        for (node, access) in accesses.iter().enumerate() {
            if access.write.is_padding() {
                access.write.targets.iter().for_each(|target_access| {
                    graph.unread.entry(target_access.object).or_default().add(target_access.range, node)
                });
            } else if access.kind == AccessKind::Copy {
                graph.observed.push((node, NotRemovableReason::CopiedOut));
            }
        }
        for access in &table.others {
            graph.observed.extend(writes_read_by(access, &mut graph.unread));
        }

        let mut nodes: FxHashMap<_, _> = accesses.iter().map(|access| access.inst).zip(0..).collect();
        let loads = accesses.iter().enumerate().filter(|(_, access)| access.kind == AccessKind::Load);
        let mut worklist: Vec<(usize, Global, Inst)> =
            loads.map(|(node, load)| (node, load.function, load.inst)).collect();
        while let Some((node, id, inst)) = worklist.pop() {
            let function = module.function(id).expect("an access is in a defined function");
            for used in function.uses(inst) {
                let user = match (function.kind(used.user), nodes.get(&used.user)) {
                    (InstKind::Store { .. }, Some(&store)) if used.operand == 0 => store,
                    (kind, _) if is_pure(&kind) => *nodes.entry(used.user).or_insert_with(|| {
                        worklist.push((graph.operands.len(), id, used.user));
                        graph.operands.push(SmallVec::new());
                        graph.operands.len() - 1
                    }),
                    _ => {
                        graph.observed.push((node, NotRemovableReason::Used(id, used.user)));
                        continue;
                    }
                };
                graph.operands[user].push(node);
            }
        }
        graph
    }

    /// Returns the reason to keep `access` that does not depend on other accesses.
    fn find_local_reason(&self, access: &Access, assumptions: Assumptions) -> Option<NotRemovableReason> {
        let written = access.write.targets.iter().filter(|_| access.write.is_padding());
        let mut objects = written.map(|target_access| &self.table.objects[target_access.object]);
        let volatile = (access.volatile && !assumptions.volatile).then_some(NotRemovableReason::Volatile);
        let escape = objects.clone().find_map(|object| object.escape);
        let visible =
            (!assumptions.whole_program && objects.any(|object| object.visible)).then_some(NotRemovableReason::Visible);
        access.atomic.then_some(NotRemovableReason::Atomic).or(escape).or(volatile).or(visible)
    }

    /// Returns, for each candidate access, the reason why it is not removable under `assumptions`.
    pub(super) fn solve(&self, assumptions: Assumptions) -> Vec<Option<NotRemovableReason>> {
        let accesses = &self.table.candidates;
        if assumptions.assume_unobserved {
            return accesses.iter().map(|access| access.atomic.then_some(NotRemovableReason::Atomic)).collect();
        }
        let own = accesses
            .iter()
            .enumerate()
            .filter_map(|(node, access)| Some((node, self.find_local_reason(access, assumptions)?)));
        // First in, first out, so that each access is given its most direct reason.
        let mut worklist: VecDeque<_> = own.chain(self.observed.iter().copied()).collect();
        let (mut reasons, mut unread) = (vec![None; self.operands.len()], self.unread.clone());
        while let Some((node, reason)) = worklist.pop_front() {
            if reasons[node].is_some() {
                continue;
            }
            reasons[node] = Some(reason);
            let cause = accesses.get(node).map_or(reason, |access| {
                worklist.extend(writes_read_by(access, &mut unread));
                NotRemovableReason::Used(access.function, access.inst)
            });
            worklist.extend(self.operands[node].iter().map(|&operand| (operand, cause)));
        }
        reasons.truncate(accesses.len());
        reasons
    }
}

/// Removes from `unread` and returns the writes that `access` may read.
fn writes_read_by(access: &Access, unread: &mut FxHashMap<usize, UnreadWrites>) -> Vec<(usize, NotRemovableReason)> {
    let writes = access
        .read
        .targets
        .iter()
        .filter_map(|target_access| Some(unread.get_mut(&target_access.object)?.take(target_access.range)));
    writes.flatten().map(|write| (write, NotRemovableReason::Read(access.function, access.inst))).collect()
}
