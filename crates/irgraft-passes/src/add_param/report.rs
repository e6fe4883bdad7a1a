//! Builds the pass's report.

use bstr::ByteSlice;
use irgraft_ir::{Global, Module, OperatingSystem, parallel};
use irgraft_transform::SignatureOutcome;

use super::{AddParam, Propagated};
use crate::{Report, pluralize};

/// The maximum number of entry points that are listed without `--explain`.
const MAX_LISTED_ENTRIES: usize = 20;

fn display_name(module: &Module, function: Global) -> std::borrow::Cow<'_, str> {
    let name = module.global_name(function);
    if name.is_empty() { "(unnamed)".into() } else { name.to_str_lossy() }
}

fn explain_outcome(module: &Module, function: Global, outcome: &SignatureOutcome) -> Option<String> {
    let (what, reason) = match (outcome.skip_reason, outcome.changed) {
        (Some(reason), None) => ("` kept its signature: ", reason.text()),
        (Some(reason), Some(_)) => ("` kept its signature, and direct calls go to a copy: ", reason.text()),
        (None, _) => ("` has a thunk: ", outcome.thunk_reason?.text()),
    };
    Some(["`", &display_name(module, function), what, reason].concat())
}

pub(super) fn build_report(module: &Module, pass: &AddParam, propagated: &Propagated) -> Report {
    let Propagated { changes, changed, rewritten, symbol_dependencies, .. } = propagated;
    let outcomes = changed.outcomes();
    let count = |test: fn(&SignatureOutcome) -> bool| outcomes.iter().filter(|outcome| test(outcome)).count();
    let calls = rewritten.iter().map(|rewritten| rewritten.direct_calls + rewritten.indirect_calls).sum::<usize>();
    let thunks = count(SignatureOutcome::has_thunk);
    let mut report = Report::new(format!(
        "added `{}` to {} and {}; {}, {} kept",
        pass.name,
        pluralize(count(|outcome| outcome.changed.is_some()), "function"),
        pluralize(calls - thunks, "call"),
        pluralize(thunks, "thunk"),
        pluralize(count(|outcome| outcome.skip_reason.is_some()), "signature"),
    ));
    let functions = || changes.iter().map(|change| change.function).zip(outcomes);
    let explain = |&(function, outcome): &(Global, &SignatureOutcome)| explain_outcome(module, function, outcome);
    report.explanations = parallel::map_items(&Vec::from_iter(functions()), explain).flatten().collect();
    for &(function, reason) in symbol_dependencies {
        report.explanations.push(format!("`{}` kept its signature: {reason}", display_name(module, function)));
    }

    let main = super::start::find_main(module);
    if let Some(main) = main.filter(|&main| changes.iter().all(|change| change.function != main)) {
        report
            .explanations
            .push(format!("`{}` kept its signature: the context starts there", display_name(module, main)));
    }
    let entries = functions().filter(|&(function, outcome)| {
        Some(function) != main && (outcome.has_thunk() || outcome.skip_reason.is_some())
    });
    let entry_count = entries.clone().count();
    if pass.no_globals && entry_count > 0 {
        let names: Vec<_> = entries
            .take(MAX_LISTED_ENTRIES)
            .map(|(function, _)| format!("`{}`", display_name(module, function)))
            .collect();
        let rest = match entry_count - names.len() {
            0 => String::new(),
            more => format!(" and {more} more, which --explain lists"),
        };
        report.notes.push(format!("entered from outside, these get {}: {}{rest}", pass.value, names.join(", ")));
    }
    if !pass.no_globals && module.target().operating_system() == OperatingSystem::Windows {
        report.notes.push(format!("each DLL has a slot of its own, so a call into another gets {}", pass.value));
    }
    report
}
