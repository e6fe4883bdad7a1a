//! Selecting the definitions to extract by name.

use irgraft_ir::{Diagnostic, Global, Module};
use irgraft_passes::{PassError, Selection};
use irgraft_transform::link::{ExtractOptions, needs_only_selected_bodies};
use rayon::prelude::*;

use crate::Error;

/// Globs that select definitions for [`extract`](crate::extract), by plain or demangled name.
#[derive(Clone, Debug)]
pub struct GlobalSelection {
    /// Each glob, its compiled form, and whether it selects functions rather than other globals.
    globs: Vec<(String, Selection, bool)>,
}

impl GlobalSelection {
    /// Compiles the globs for `functions`, and those for the other `globals`: variables, aliases and ifuncs.
    ///
    /// An alias or ifunc of function type also counts as a function.
    ///
    /// # Errors
    /// Fails if a glob is malformed.
    pub fn new(functions: &[impl AsRef<str>], globals: &[impl AsRef<str>]) -> Result<Self, PassError> {
        let globs =
            functions.iter().map(|glob| (glob.as_ref(), true)).chain(globals.iter().map(|glob| (glob.as_ref(), false)));
        let compile =
            |(glob, is_function): (&str, bool)| Ok((glob.to_owned(), Selection::new([glob], [])?, is_function));
        Ok(Self { globs: globs.map(compile).collect::<Result<_, PassError>>()? })
    }

    /// Returns the definitions of `module` that match a glob. One that matches several is repeated.
    ///
    /// # Errors
    /// Fails with a diagnostic for each glob that matches no definition.
    pub fn find_definitions(&self, module: &Module) -> Result<Vec<Global>, Error> {
        self.find_matches(module, &list_definitions(module))
    }

    /// Returns those of `functions` whose bodies are needed to extract the selection from `module` with `options`.
    ///
    /// This is the selector for [`Input::parse_selected`](crate::Input::parse_selected).
    pub fn select_bodies(&self, module: &Module, functions: &[Global], options: ExtractOptions) -> Vec<Global> {
        let selected = self.find_matches(module, &[&list_definitions(module), functions].concat()).unwrap_or_default();
        match !selected.is_empty() && needs_only_selected_bodies(module, &selected, options) {
            true => selected,
            false => functions.to_vec(),
        }
    }

    fn find_matches(&self, module: &Module, definitions: &[Global]) -> Result<Vec<Global>, Error> {
        let (mut selected, mut errors) = (Vec::new(), Vec::new());
        for (glob, selection, is_function) in &self.globs {
            let has_kind = |global| match is_function {
                true => module.signature(module.global(global).value_type()).is_some(),
                false => module.global(global).as_function().is_none(),
            };
            let previous_len = selected.len();
            selected.par_extend(
                definitions
                    .par_iter()
                    .copied()
                    .filter(|&global| has_kind(global) && selection.includes(module.global_name(global))),
            );
            if selected.len() == previous_len {
                errors.push(Diagnostic::new(
                    None,
                    format!("no defined {} matches `{glob}`", if *is_function { "function" } else { "global" }),
                ));
            }
        }
        if errors.is_empty() { Ok(selected) } else { Err(Error::Invalid(errors)) }
    }
}

fn list_definitions(module: &Module) -> Vec<Global> {
    module.globals().filter(|&global| !module.is_declaration(global)).collect()
}
