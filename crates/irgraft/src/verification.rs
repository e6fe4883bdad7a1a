//! Verification, with diagnostics that show the offending IR.

use irgraft_ir::{Module, raw};
use irgraft_text::{Locator, Printer, Show};

use crate::{Diagnostic, Error, Input, Severity, Site, SourceSnippet};

/// Checks that `module` is valid IR for its LLVM version, debug info included.
///
/// Constructs that irgraft does not know are accepted, since they may come from a later LLVM.
///
/// # Errors
/// Returns [`Error::Invalid`] with one [`Diagnostic`] for each violated rule.
pub fn verify(module: &Module) -> Result<(), Error> {
    verify_and_locate(module, None, false)
}

impl Input {
    /// [Verifies](verify) the unchanged `module` that was read from this input, so that diagnostics have positions.
    ///
    /// With `strict`, constructs that irgraft does not know fail too, with [`Severity::Warning`].
    ///
    /// # Errors
    /// Returns [`Error::Invalid`] with one [`Diagnostic`] for each violated rule.
    pub fn verify(&self, module: &Module, strict: bool) -> Result<(), Error> {
        verify_and_locate(module, Some(self), strict)
    }
}

fn verify_and_locate(module: &Module, input: Option<&Input>, strict: bool) -> Result<(), Error> {
    let mut diagnostics = irgraft_analysis::verify(module);
    diagnostics.retain(|diagnostic| strict || diagnostic.severity == Severity::Error);
    if diagnostics.is_empty() {
        return Ok(());
    }
    let (locator, printer) = (input.and_then(Input::locator), std::cell::LazyCell::new(|| Printer::new(module)));
    for diagnostic in &mut diagnostics {
        let in_source =
            || Some(SourceSnippet::from_source(input?.bytes(), locate(locator.as_ref()?, module, diagnostic)?));
        let print_site = || match diagnostic.site {
            Site::Inst(function, inst) => Some(module.function(function)?.display(inst).to_string().into_bytes()),
            Site::Node(node) => Some(printer.node(node)),
            _ => None,
        };
        diagnostic.snippet = in_source().or_else(|| print_site().map(|text| SourceSnippet::from_printed(&text)));
        diagnostic.global_name = diagnostic.global().map(|global| module.describe_global(global));
        diagnostic.file = input.map(|input| input.name().to_owned());
    }
    Err(Error::Invalid(diagnostics))
}

/// Returns the source bytes of the site of `diagnostic`.
fn locate(locator: &Locator<'_>, module: &Module, diagnostic: &Diagnostic) -> Option<std::ops::Range<usize>> {
    let inst_position = match diagnostic.site {
        Site::Node(node) => return locator.node_span(raw::kept_number(module, node)?),
        Site::Inst(function, inst) => {
            let function = module.function(function)?;
            function.blocks().flat_map(|block| function.insts_and_records(block)).position(|other| other == inst)
        }
        _ => None,
    };
    let global = diagnostic.global()?;
    let name = module.global(global).name().map(|name| &**module.text(name));
    locator.span(name, module.globals_in_text_order().position(|other| other == global)?, inst_position)
}
