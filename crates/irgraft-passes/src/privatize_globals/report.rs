//! Reports the state that instances still share.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use irgraft_ir::{Global, Module};

use super::classification::Classification;
use super::exit_handlers::REGISTRATION_FUNCTIONS;
use super::hidden_state;
use super::layout::InstanceLayout;
use crate::add_param::{THREAD_FUNCTIONS, select_address_taken};
use crate::{Report, Selection, demangle, pluralize};

/// The maximum number of names in one message. `--explain` lists the others.
const MAX_LISTED_NAMES: usize = 20;

/// Returns the demangled name of `global` in backticks.
pub(super) fn format_name(module: &Module, global: Global) -> String {
    match module.global(global).name() {
        Some(name) => {
            let name = demangle(module.text(name));
            let escape = |character: char| match character.is_control() {
                true => character.escape_default().to_string(),
                false => character.to_string(),
            };
            format!("`{}`", String::from_iter(name.chars().map(escape)))
        }
        None => format!("`{}`", module.describe_global(global)),
    }
}

/// Returns the names of the first of `globals`, and the number of the others.
pub(super) fn format_names(module: &Module, globals: &[Global]) -> String {
    let names: Vec<_> = globals.iter().take(MAX_LISTED_NAMES).map(|&global| format_name(module, global)).collect();
    match globals.len() - names.len() {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names.join(", ")),
    }
}

/// Adds a note that lists `globals` after `heading`, unless there are none.
pub(super) fn add_list(report: &mut Report, module: &Module, heading: &str, globals: &[Global]) {
    if let Some(unlisted) = globals.get(MAX_LISTED_NAMES..).filter(|unlisted| !unlisted.is_empty()) {
        report.notes.push(format!("{heading}: {}, which --explain lists", format_names(module, globals)));
        report
            .explanations
            .extend(unlisted.iter().map(|&global| format!("{heading}: {}", format_name(module, global))));
    } else if !globals.is_empty() {
        report.notes.push(format!("{heading}: {}", format_names(module, globals)));
    }
}

/// Returns a report that lists the shared variables, the C library's state and the `process_wide` functions, and
/// warns of each of `only_globs` that matches no variable.
pub(super) fn describe_shared_state(
    module: &Module,
    classification: &Classification,
    process_wide: &[Global],
    only_globs: &[(String, Selection)],
) -> Report {
    let mut report = Report { notes_are_warnings: true, ..Report::default() };
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    classification.shared.iter().for_each(|&(global, reason)| by_reason.entry(reason).or_default().push(global));
    for (reason, globals) in by_reason {
        add_list(&mut report, module, &format!("shared, {}", reason.text()), &globals);
    }
    let find_declaration = |name: &str| module.find_global(name).filter(|&global| module.is_declaration(global));
    for (resource, symbols) in hidden_state::list_resources() {
        let used: Vec<_> = symbols.filter_map(find_declaration).collect();
        add_list(&mut report, module, &format!("shared in the C library, {resource}"), &used);
    }
    add_list(&mut report, module, "always run on the default instance", process_wide);
    let intercepted = REGISTRATION_FUNCTIONS.into_iter().chain(THREAD_FUNCTIONS).filter_map(find_declaration);
    let address_taken = select_address_taken(module, &Vec::from_iter(intercepted));
    add_list(&mut report, module, "ignore the current instance when called through a pointer", &address_taken);

    for (glob, selection) in only_globs {
        if !classification.accesses.keys().any(|&global| selection.includes(module.global_name(global))) {
            report.notes.push(format!("`only={glob}` matches no mutable variable"));
        }
    }
    let explain = |&global: &Global| format!("{} needs no copy: nothing writes it", format_name(module, global));
    report.explanations.extend(classification.read_only.iter().map(explain));
    report
}

pub(super) fn summarize(classification: &Classification, layout: &InstanceLayout, entry_point_count: usize) -> String {
    format!(
        "moved {} into an instance of {} bytes, {} shared; added {}",
        pluralize(classification.moved.len(), "variable"),
        layout.size,
        classification.shared.len(),
        pluralize(entry_point_count, "`_r` function"),
    )
}
