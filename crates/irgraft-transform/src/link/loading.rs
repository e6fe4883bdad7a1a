//! Reading the symbols and the module of one input.

use std::borrow::Cow;
use std::sync::OnceLock;

use irgraft_ir::{Global, LlvmVersion, Module, Severity, VersionFeatures, raw};
use rustc_hash::FxHashSet;

use super::input_import::find_pinned_definitions;
use super::symbols::InputSymbols;
use super::{BodyFilter, InputContents, LinkError, LinkInput};

/// An input that is ready to be imported.
pub(super) struct LoadedInput<'a> {
    pub module: Cow<'a, Module>,
    /// The bodies of a module that was decoded for this link. They move to the output.
    pub bodies: raw::TakenBodies,
    /// The warnings of the reader and the converter.
    pub warnings: Vec<String>,
}

/// Returns the part of `features` that affects the model, rather than only its spelling.
pub(super) fn dialect(features: VersionFeatures) -> (LlvmVersion, bool, bool) {
    (features.version, !features.typed_pointers, features.debug_records)
}

impl LinkInput<'_> {
    fn describe_read_error(&self, cause: String) -> LinkError {
        LinkError::Unreadable { input: self.name.clone(), cause }
    }

    pub(super) fn list_symbols(&self, output: &Module) -> Result<InputSymbols, LinkError> {
        Ok(match &self.contents {
            InputContents::Module(module) => InputSymbols::from_module(module, &[], output),
            InputContents::Encoded(encoded) => {
                let mut symbols = InputSymbols::default();
                let mut visit = |module: &Module, undecoded: &[Global]| {
                    symbols = InputSymbols::from_module(module, undecoded, output)
                };
                encoded.read_symbols(&mut visit).map_err(|cause| self.describe_read_error(cause))?;
                // Bitcode from an unknown producer passes for the oldest version until its contents are read.
                if symbols
                    .features
                    .is_some_and(|features| features.version == LlvmVersion::OLDEST && !features.typed_pointers)
                {
                    symbols.features = Some(self.read_module(&|_, _| true)?.0.features());
                }
                symbols
            }
            InputContents::Native(symbols) => InputSymbols::from_native(symbols, output),
        })
    }

    fn read_module(&self, needs_body: BodyFilter<'_>) -> Result<(Cow<'_, Module>, Vec<String>), LinkError> {
        match &self.contents {
            InputContents::Module(module) => Ok((Cow::Borrowed(*module), Vec::new())),
            InputContents::Encoded(encoded) => {
                let (module, warnings) =
                    encoded.read_module(needs_body).map_err(|cause| self.describe_read_error(cause))?;
                Ok((Cow::Owned(module), warnings))
            }
            InputContents::Native(_) => unreachable!("native inputs are not imported"),
        }
    }

    /// Returns the module, converted if it lacks the output's `features`. The bodies of the functions whose indices
    /// are in `overridden` may be missing.
    pub(super) fn load(&self, features: VersionFeatures, overridden: &[u32]) -> Result<LoadedInput<'_>, LinkError> {
        let pinned = OnceLock::new();
        let (mut module, warnings) = self.read_module(&|source, function| {
            overridden.binary_search(&(function.index() as u32)).is_err()
                || pinned.get_or_init(|| FxHashSet::from_iter(find_pinned_definitions(source))).contains(&function)
        })?;
        if dialect(module.features()) == dialect(features) {
            let bodies =
                if let Cow::Owned(module) = &mut module { raw::take_bodies(module) } else { Default::default() };
            return Ok(LoadedInput { module, bodies, warnings });
        }
        // Conversion needs a valid module, and so every body.
        let ((module, mut warnings), version) = (self.read_module(&|_, _| true)?, features.version);
        let to_error = |cause| LinkError::Unconvertible { input: self.name.clone(), version, cause };
        if let Some(error) =
            irgraft_analysis::verify(&module).into_iter().find(|diagnostic| diagnostic.severity == Severity::Error)
        {
            return Err(to_error(error.to_string()));
        }
        let has_producer = !module.named_nodes("llvm.ident").is_empty();
        let (mut module, report) = crate::convert::convert_to_features(module.into_owned(), features)
            .map_err(|error| to_error(Vec::from_iter(error.rejections.iter().map(ToString::to_string)).join("; ")))?;
        // The converter records its target to override a producer's version. The newest input determines it otherwise.
        if !has_producer {
            let ident = module.intern_string("llvm.ident");
            module.named_metadata.retain(|&(name, _)| name != ident);
        }
        warnings.extend((!report.losses.is_empty()).then(|| report.to_string()));
        Ok(LoadedInput { module: Cow::Owned(module), bodies: Default::default(), warnings })
    }
}
