//! The verifier.
//!
//! Globals, bodies and nodes are each checked in parallel, by a [`Checker`] for each chunk. A rule is enforced
//! only if every LLVM from the module's version on has it, since that version may be just a lower bound.

#[macro_use]
mod violation;

mod attributes;
mod body;
mod checker;
mod constants;

mod functions;
mod globals;
mod inline_asm;
mod intrinsics;
mod metadata;
mod operations;
mod types;
mod versioned_rules;

use std::ops::Range;

use irgraft_ir::{Diagnostic, Module, Severity, Site, parallel};
use rustc_hash::FxHashSet;

use self::checker::{Checker, SharedState};

/// The most findings of each severity that are reported.
const MAX_DIAGNOSTICS: usize = 50;

/// Verifies `module`, and returns no diagnostics if its LLVM version would accept it without a warning.
///
/// The order does not depend on threads: the module's own diagnostics, then those of globals, bodies and metadata.
/// There are at most 50 errors, 10 of them in one function, and each unknown keyword is reported once.
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    let shared = SharedState::new(module);
    let (mut diagnostics, node_diagnostics) =
        rayon::join(|| check_globals_and_bodies(&shared), || metadata::check_nodes(&shared));
    let mut checker = Checker::new(&shared);
    checker.check_assignments();
    diagnostics.extend(checker.diagnostics.into_iter().chain(node_diagnostics));
    truncate_diagnostics(diagnostics)
}

/// A part of the module that one thread checks.
enum Job {
    /// The rules that span globals, and those of named structs and named metadata.
    Module,
    Globals(Range<usize>),
    Bodies(Range<usize>),
}

/// Runs all jobs from one queue. Each thread keeps one checker, so that it verifies a shared attribute or node once.
fn check_globals_and_bodies<'m>(shared: &'m SharedState<'m>) -> Vec<Diagnostic> {
    const GLOBALS_PER_JOB: usize = 256;
    const BLOCKS_AND_INSTS_PER_JOB: usize = 2048;
    let (globals, functions): (Vec<_>, Vec<_>) = (shared.globals().collect(), shared.module.functions().collect());
    let mut jobs = vec![Job::Module];
    jobs.extend(parallel::split_into_batches(globals.iter().map(|_| 1), GLOBALS_PER_JOB).into_iter().map(Job::Globals));
    let weights = functions.iter().map(|function| function.block_count() + function.inst_count());
    jobs.extend(parallel::split_into_batches(weights, BLOCKS_AND_INSTS_PER_JOB).into_iter().map(Job::Bodies));

    let mut workers = parallel::create_workers(jobs.len() > 3, || (Checker::new(shared), Vec::new()));
    let Ok(()) = parallel::run_jobs(&mut workers, jobs.len(), |(checker, results), index| {
        match &jobs[index] {
            Job::Module => {
                checker.report(shared.check_named_structs());
                checker.check_named_metadata();
                checker.check_across_globals(&globals);
            }
            Job::Globals(range) => check_each(
                checker,
                parallel::walk_globals(shared, &globals[range.clone()]).map(|(global, _)| global),
                Checker::check_global,
            ),
            Job::Bodies(range) => check_each(checker, parallel::walk_functions(&functions[range.clone()]), body::check),
        }
        results.extend(checker.diagnostics.drain(..).map(|diagnostic| (index, diagnostic)));
        Ok::<(), std::convert::Infallible>(())
    });
    let mut results: Vec<_> = workers.into_iter().flat_map(|worker| worker.1).collect();
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

fn check_each<'m, T>(checker: &mut Checker<'m>, items: impl Iterator<Item = T>, check: impl Fn(&mut Checker<'m>, T)) {
    for item in items {
        if checker.errors < MAX_DIAGNOSTICS {
            check(checker, item);
        }
    }
}

/// A checker stops only when it has enough errors of its own, so all that is kept here is found however work is split.
fn truncate_diagnostics(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let (mut kept, mut errors, mut unknown) = (Vec::new(), 0, FxHashSet::default());
    for diagnostic in diagnostics {
        match diagnostic.severity {
            _ if errors == MAX_DIAGNOSTICS => break,
            Severity::Error => errors += 1,
            Severity::Warning if unknown.len() < MAX_DIAGNOSTICS && unknown.insert(diagnostic.message.clone()) => {}
            Severity::Warning => continue,
        }
        kept.push(diagnostic);
    }
    kept
}
