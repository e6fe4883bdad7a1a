//! Selects the functions that a pass instruments.

use std::borrow::Cow;

use irgraft_ir::{Context, EditError, Editor, Function, Global, Module};
use rustc_hash::FxHashMap;

use super::exclusions::find_exclusion;
use super::stale_attributes::{Effects, StaleAttributes};
use crate::{Report, Selection};

/// Returns whether irgraft added `global` for its own use.
pub fn is_runtime_symbol(context: &Context, global: Global) -> bool {
    context.global_name(global).starts_with(b"irgraft.")
}

/// The functions to instrument, in the module's order.
///
/// `available_externally` bodies are among them, since the optimizer inlines those.
pub struct Targets {
    functions: Vec<Global>,
    /// Maps each global to its index in `functions`.
    indices: Vec<Option<u32>>,
    /// The numbers that unnamed functions have in text.
    numbers: FxHashMap<Global, usize>,
    explanations: Vec<String>,
}

impl Targets {
    /// Finds the functions that `selection` includes and that may be instrumented, except the one named `hook`.
    pub fn new(module: &Module, selection: &Selection, hook: Option<&str>) -> Self {
        let hook = hook.and_then(|name| module.find_global(name));
        Self::with_exclusions(module, selection, |function| (Some(function.id()) == hook).then_some("it is the hook"))
    }

    /// Like [`new`](Self::new), but also skips each function for which `find_reason` returns a reason.
    pub fn with_exclusions(
        module: &Module,
        selection: &Selection,
        find_reason: impl Fn(Function<'_>) -> Option<&'static str> + Sync + Send,
    ) -> Self {
        let candidates = module.map_functions(|function| {
            let is_selected = !is_runtime_symbol(module, function.id()) && selection.includes(function.name());
            is_selected.then(|| (function.id(), find_reason(function).or_else(|| find_exclusion(function))))
        });
        let unnamed = module.globals_in_text_order().filter(|&global| module.global(global).name().is_none());
        let mut targets = Self {
            functions: Vec::with_capacity(candidates.len()),
            indices: vec![None; module.global_count()],
            numbers: FxHashMap::default(),
            explanations: Vec::new(),
        };
        for (id, exclusion) in candidates.into_iter().flatten() {
            match exclusion {
                Some(reason) => {
                    targets.explanations.push(format!("skipped `{}`: {reason}", module.describe_global(id)))
                }
                None => {
                    targets.indices[id.index()] = Some(targets.functions.len() as u32);
                    targets.functions.push(id);
                }
            }
        }
        if targets.functions.iter().any(|&id| module.global(id).name().is_none()) {
            targets.numbers = unnamed.zip(0..).collect();
        }
        targets
    }

    /// Returns the number of targets.
    pub fn len(&self) -> usize {
        self.functions.len()
    }

    /// Returns whether there is no target.
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty()
    }

    /// Returns the targets, in the module's order.
    pub fn ids(&self) -> &[Global] {
        &self.functions
    }

    fn index_of(&self, global: Global) -> Option<usize> {
        self.indices.get(global.index()).copied()?.map(|index| index as usize)
    }

    /// Returns the symbol of `function` as the linker sees it, or `@7` if it has none.
    pub fn name<'m>(&self, function: Function<'m>) -> Cow<'m, [u8]> {
        let symbol: &[u8] = function.name();
        match self.numbers.get(&function.id()) {
            Some(number) => format!("@{number}").into_bytes().into(),
            None => symbol.strip_prefix(b"\x01").unwrap_or(symbol).into(),
        }
    }

    /// Returns the result of `process` for each target, computed in parallel.
    pub fn map<'m, T: Send>(&self, module: &'m Module, process: impl Fn(Function<'m>) -> T + Sync + Send) -> Vec<T> {
        module
            .map_functions(|function| self.index_of(function.id()).map(|_| process(function)))
            .into_iter()
            .flatten()
            .collect()
    }

    /// Calls `edit` with each target and its index, to add code with `effects`. Attributes that become invalid are
    /// dropped throughout the module.
    pub fn instrument(
        &self,
        module: &mut Module,
        effects: Effects,
        edit: impl Fn(&mut Editor<'_>, usize) -> Result<(), EditError> + Sync + Send,
    ) -> Result<(), EditError> {
        super::set_target_of_declarations(module);
        let stale_attributes = StaleAttributes::remove_from_functions(module, &self.functions, effects);
        let process = |function: &mut Editor<'_>| {
            stale_attributes.remove_from_calls(function)?;
            self.index_of(function.id()).map_or(Ok(()), |index| edit(function, index))
        };
        module.edit_functions(process).map(drop)
    }

    /// Returns a report with `summary` that lists the functions that were selected but skipped.
    pub fn report(self, summary: String) -> Report {
        Report { explanations: self.explanations, ..Report::new(summary) }
    }
}
