//! Linking files, archives, programs and modules in memory into one module.

mod files;
mod native;
mod paths;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use irgraft_ir::{Diagnostic, LlvmVersion, Module};
use irgraft_passes::{Selection, demangle};
use irgraft_transform::link::{LinkError, LinkOptions};
pub use paths::{find_module_files, read_response_file};
use rayon::prelude::*;

use self::files::{File, Source};
use crate::{Error, Input};

/// Links text, bitcode, archives, programs with embedded bitcode and modules in memory into one module.
///
/// LLVM's rules for symbols, comdats and module flags apply. Inputs of different LLVM versions are converted to the
/// newest among them. They are read in parallel, and the result does not depend on the number of threads.
///
/// ```
/// let mut linker = irgraft::Linker::new();
/// linker.add_module("main", irgraft::parse("declare i32 @f()  define i32 @main() { %r = call i32 @f()  ret i32 %r }")?);
/// linker.add_module("library", irgraft::parse("define i32 @f() { ret i32 0 }")?);
/// assert_eq!(linker.link()?.module.functions().count(), 2);
/// # Ok::<(), irgraft::Error>(())
/// ```
#[derive(Default)]
#[doc(alias = "llvm-link")]
pub struct Linker<'a> {
    sources: Vec<Source<'a>>,
    /// Whether to link every member of each archive, instead of only those that define an undefined symbol.
    pub whole_archive: bool,
    /// Whether to give internal linkage to everything but `main` and [`keep`](Self::keep), and remove what those do
    /// not reach.
    pub internalize: bool,
    /// The symbols that stay external when internalizing. They also select archive members.
    pub keep: Option<Selection>,
    /// The LLVM version of text inputs that leave it open.
    pub input_version: Option<LlvmVersion>,
    /// A file to skip when searching directories, such as the output of an earlier link.
    pub excluded_path: Option<PathBuf>,
    /// Whether to return the result without verifying it.
    pub skip_verification: bool,
    /// Is called with the number of modules that are linked so far, and their total.
    pub progress: Option<Box<dyn Fn(usize, usize) + Send + Sync + 'a>>,
}

/// The result of [`Linker::link`].
#[non_exhaustive]
pub struct Linked {
    /// The merged module.
    pub module: Module,
    /// The names of the inputs that were linked, in link order. An archive member is named `archive(member)`,
    /// and one of several modules in a file `file(source file)`.
    pub inputs: Vec<String>,
    /// The objects, libraries and parts of programs that a linker would have used, but that contain no bitcode.
    pub inputs_without_bitcode: Vec<String>,
    /// The warnings of the readers and of the linker.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Linker<'a> {
    /// Creates a linker with no inputs and the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the file at `path`, or the `.ll` and `.bc` files below it if it is a directory.
    pub fn add_path(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.sources.push(Source::Path(path.into()));
        self
    }

    /// Adds the paths that the response file at `path` lists, with shell quoting. `@FILE` includes another.
    ///
    /// # Errors
    /// Fails if a response file cannot be read, has an unterminated quote, or includes itself.
    pub fn add_response_file(&mut self, path: impl AsRef<Path>) -> Result<&mut Self, Error> {
        self.sources.extend(read_response_file(path)?.into_iter().map(Source::Path));
        Ok(self)
    }

    /// Adds `input`, which may have any format that a file may have.
    pub fn add_input(&mut self, input: Input) -> &mut Self {
        self.sources.push(Source::Input(input));
        self
    }

    /// Adds `module`, which diagnostics call `name`.
    pub fn add_module(&mut self, name: impl Into<String>, module: Module) -> &mut Self {
        self.sources.push(Source::Module(name.into(), Box::new(Cow::Owned(module))));
        self
    }

    /// Adds `module` without taking ownership of it. Diagnostics call it `name`.
    pub fn add_module_ref(&mut self, name: impl Into<String>, module: &'a Module) -> &mut Self {
        self.sources.push(Source::Module(name.into(), Box::new(Cow::Borrowed(module))));
        self
    }

    /// Links the inputs in the order in which they were added.
    ///
    /// # Errors
    /// Fails if an input cannot be read or is invalid, or if the inputs conflict. Each conflict is one diagnostic,
    /// whose source is a [`LinkError`].
    pub fn link(mut self) -> Result<Linked, Error> {
        let sources = paths::expand_directories(std::mem::take(&mut self.sources), self.excluded_path.as_deref())?;
        let files = flatten(sources.into_par_iter().map(|source| source.open(self.input_version)).collect())?;
        let archive_member = |index: usize| (files[index].is_archive_member && !self.whole_archive).then_some(index);
        let inputs = flatten(
            files.par_iter().enumerate().map(|(index, file)| file.list_inputs(archive_member(index))).collect(),
        )?;
        let keep = |name: &[u8]| self.keep.as_ref().is_some_and(|keep| keep.includes(name));
        let progress = |done, total| self.progress.iter().for_each(|progress| progress(done, total));
        let options = LinkOptions { internalize: self.internalize, keep: Some(&keep), progress: Some(&progress) };

        let prefer_input_error = |error| {
            flatten(files.par_iter().map(|file| file.verify().map(|()| vec![()])).collect()).err().unwrap_or(error)
        };
        let describe = |errors: Vec<LinkError>| {
            Error::Invalid(errors.into_iter().map(|error| describe_error(error, &files)).collect())
        };
        let output = irgraft_transform::link::link(&inputs, options).map_err(describe)?;
        if !self.skip_verification {
            // The inputs are verified only to find the cause of an invalid result.
            crate::verify(&output.module).map_err(prefer_input_error)?;
        }

        let (native, linked): (Vec<_>, Vec<_>) =
            output.selected.iter().map(|&index| &inputs[index]).partition(|input| native::is_native(input));
        let mut inputs_without_bitcode = Vec::from_iter(native.into_iter().map(|input| input.name.clone()));
        inputs_without_bitcode.extend(files.iter().flat_map(|file| file.list_parts_without_bitcode(&output)));
        let mut warnings = Vec::from_iter(files.iter().flat_map(|file| file.warnings.iter().cloned()));
        warnings.extend(output.warnings.into_iter().map(|warning| Diagnostic::new(None, warning)));
        warnings.iter_mut().for_each(|warning| warning.severity = irgraft_ir::Severity::Warning);
        let inputs = linked.into_iter().map(|input| input.name.clone()).collect();
        Ok(Linked { module: output.module, inputs, inputs_without_bitcode, warnings })
    }
}

/// Concatenates the lists of `results`, or else the diagnostics of their errors. An I/O error is returned alone.
fn flatten<T>(results: Vec<Result<Vec<T>, Error>>) -> Result<Vec<T>, Error> {
    let (mut values, mut diagnostics) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(list) => values.extend(list),
            Err(Error::Invalid(list)) => diagnostics.extend(list),
            Err(error) => return Err(error),
        }
    }
    if diagnostics.is_empty() { Ok(values) } else { Err(Error::Invalid(diagnostics)) }
}

/// Converts `error` to a diagnostic, with the hint that its kind calls for.
fn describe_error(error: LinkError, files: &[File<'_>]) -> Diagnostic {
    let label = match &error {
        LinkError::DuplicateDefinition { symbol, .. } if *demangle(symbol) != ***symbol => {
            format!("the symbol is `{}`", String::from_utf8_lossy(&demangle(symbol)))
        }
        LinkError::NoModules if files.iter().any(|file| file.is_archive_member && file.has_module()) => {
            "no input references an archive member; link all members with `--whole-archive`".to_owned()
        }
        LinkError::NoModules if let Some(file) = files.first() => format!(
            "`{}` has no bitcode; compile with `-emit-llvm`, `-flto` or `irgraft cc --embed-bitcode`",
            file.name
        ),
        LinkError::NoRoots => "name the entry points with `--keep`".to_owned(),
        _ => String::new(),
    };
    let mut diagnostic = Diagnostic::from_error(None, error);
    diagnostic.label = label;
    diagnostic
}

/// Links the files, directories and archives at `paths` into one verified module. [`Linker`] has the options.
///
/// # Errors
/// Fails as [`Linker::link`] does.
pub fn link(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Result<Module, Error> {
    let mut linker = Linker::new();
    paths.into_iter().for_each(|path| _ = linker.add_path(path));
    Ok(linker.link()?.module)
}
