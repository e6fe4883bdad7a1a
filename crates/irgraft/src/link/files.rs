//! Opening the linker's inputs, and finding the modules in archives, objects and programs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use irgraft_bitcode::{EncodedModule, find_modules, is_bitcode};
use irgraft_ir::{Diagnostic, Global, LlvmVersion, Module, parallel};
use irgraft_transform::link::{BodyFilter, EncodedInput, InputContents, LinkInput, LinkOutput};
use object::read::archive::ArchiveFile;
use object::{FileKind, Object, ObjectKind};

use super::native;
use crate::{Error, Input};

/// An input as it was added to the linker.
#[expect(clippy::large_enum_variant, reason = "there is one for each input file")]
pub(super) enum Source<'a> {
    Path(PathBuf),
    Input(Input),
    Module(String, Box<Cow<'a, Module>>),
}

/// One input, or one member of an archive.
pub(super) struct File<'a> {
    pub name: String,
    pub is_archive_member: bool,
    pub warnings: Vec<Diagnostic>,
    contents: Contents<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each input file")]
enum Contents<'a> {
    /// A module, with the text that it was parsed from.
    Module(Box<Cow<'a, Module>>, Option<Input>),
    /// A file with one module of bitcode. It is read again in each phase, so that memory does not hold all inputs.
    BitcodeFile(BitcodeFile),
    /// Bitcode or machine code, in this range of an input.
    Binary(Arc<Input>, Range<usize>),
}

struct BitcodeFile {
    path: PathBuf,
    size: usize,
}

/// One module of bitcode in `input`.
struct BitcodeModule<'a> {
    input: &'a Input,
    encoded: EncodedModule<'a>,
    size: usize,
}

fn is_object_file(bytes: &[u8]) -> bool {
    use FileKind::*;
    matches!(FileKind::parse(bytes), Ok(Elf32 | Elf64 | MachO32 | MachO64 | Coff | CoffBig))
}

fn to_error(name: &str, message: impl std::fmt::Display) -> Error {
    Diagnostic::new(Some(name), message).into()
}

/// Returns the bitcode that `bytes` are or contain.
fn find_bitcode(bytes: &[u8]) -> Option<&[u8]> {
    if is_bitcode(bytes) { Some(bytes) } else { irgraft_bitcode::embedded(bytes).ok()? }
}

/// Returns `file_name(source file)` for each of `modules`, with its number if the source file is missing or repeats.
fn name_modules(file_name: &str, modules: &[EncodedModule<'_>]) -> Vec<String> {
    // The linker reports a module that cannot be read.
    let read_source_name = |encoded: &EncodedModule<'_>| -> Option<String> {
        let lazy = encoded.read_lazily().ok()?;
        lazy.module().source_filename.as_ref().filter(|name| !name.is_empty()).map(ToString::to_string)
    };
    let source_names = parallel::map_in_order(modules.iter().collect(), read_source_name);
    let mut counts = HashMap::<&String, usize>::new();
    source_names.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
    let names = source_names.iter().zip(1_usize..).map(|(source_name, number)| match source_name {
        Some(name) if counts[&name] == 1 => format!("{file_name}({name})"),
        Some(name) => format!("{file_name}({name}, module {number})"),
        None => format!("{file_name}(module {number})"),
    });
    names.collect()
}

impl<'a> Source<'a> {
    /// Returns the files of this source. Text is parsed, as IR of `version` if it leaves that open.
    pub fn open(self, version: Option<LlvmVersion>) -> Result<Vec<File<'a>>, Error> {
        let (input, path) = match self {
            Self::Module(name, module) => return Ok(vec![File::new(name, Contents::Module(module, None))]),
            Self::Path(path) => (Input::open(&path)?, Some(path)),
            Self::Input(input) => (input, None),
        };
        match [b"!<arch>\n", b"!<thin>\n"].iter().any(|magic| input.bytes().starts_with(*magic)) {
            true => open_archive(&Arc::new(input), path.as_deref().and_then(Path::parent), version),
            false => Ok(vec![File::from_input(input.name().to_owned(), input, path, version)?]),
        }
    }
}

/// Returns the members of `archive`. Those of a thin archive are found relative to `directory`.
fn open_archive<'a>(
    archive: &Arc<Input>,
    directory: Option<&Path>,
    version: Option<LlvmVersion>,
) -> Result<Vec<File<'a>>, Error> {
    let malformed = |error| to_error(archive.name(), format_args!("malformed archive: {error}"));
    let mut files = Vec::new();
    for member in ArchiveFile::parse(archive.bytes()).map_err(malformed)?.members() {
        let member = member.map_err(malformed)?;
        let name = format!("{}({})", archive.name(), member.name().as_bstr());
        let file = if member.is_thin() {
            let path = directory.unwrap_or(Path::new("")).join(member.name().to_path_lossy());
            File::from_input(name, Input::open(&path)?, Some(path), version)?
        } else {
            let (bytes, start) = (member.data(archive.bytes()).map_err(malformed)?, member.file_range().0 as usize);
            match member.name() {
                // The crate metadata of an rlib is wrapped in an object file, but it is not code.
                member if member.starts_with(b"lib.rmeta") => continue,
                _ if is_bitcode(bytes) || is_object_file(bytes) => {
                    File::new(name, Contents::Binary(archive.clone(), start..start + bytes.len()))
                }
                member if member.ends_with(b".ll") => {
                    File::from_input(name.clone(), Input::from_bytes(name, bytes), None, version)?
                }
                _ => continue,
            }
        };
        files.push(File { is_archive_member: true, ..file });
    }
    archive.release().map(|()| files)
}

impl<'a> File<'a> {
    fn new(name: String, contents: Contents<'a>) -> Self {
        Self { name, is_archive_member: false, warnings: Vec::new(), contents }
    }

    fn from_input(
        name: String,
        input: Input,
        path: Option<PathBuf>,
        version: Option<LlvmVersion>,
    ) -> Result<Self, Error> {
        let (bytes, size) = (input.bytes(), input.bytes().len());
        if !is_bitcode(bytes) && !is_object_file(bytes) {
            let input = if version.is_some() { input.for_version(version) } else { input };
            let parsed = input.parse()?;
            let contents = Contents::Module(Box::new(Cow::Owned(parsed.module)), Some(input));
            return Ok(Self { warnings: parsed.warnings, ..Self::new(name, contents) });
        }
        let has_one_module = is_bitcode(bytes) && find_modules(bytes).is_ok_and(|modules| modules.len() == 1);
        Ok(Self::new(
            name,
            match path.filter(|path| has_one_module && path.is_file()) {
                Some(path) => Contents::BitcodeFile(BitcodeFile { path, size }),
                None => Contents::Binary(Arc::new(input), 0..size),
            },
        ))
    }

    /// Returns whether the file is or contains IR.
    pub fn has_module(&self) -> bool {
        !matches!(&self.contents, Contents::Binary(input, range) if find_bitcode(&input.bytes()[range.clone()]).is_none())
    }

    /// Returns an input for each module of the file, or one for its machine code if it has no module.
    pub fn list_inputs(&self, archive_member: Option<usize>) -> Result<Vec<LinkInput<'_>>, Error> {
        let single = |contents| Ok(vec![LinkInput { name: self.name.clone(), archive_member, contents }]);
        let (input, bytes) = match &self.contents {
            Contents::Module(module, _) => return single(InputContents::Module(module)),
            Contents::BitcodeFile(file) => return single(InputContents::Encoded(Box::new(file))),
            Contents::Binary(input, range) => (&**input, &input.bytes()[range.clone()]),
        };
        let Some(bitcode) = find_bitcode(bytes) else {
            let file = object::File::parse(bytes)
                .map_err(|error| to_error(&self.name, format_args!("malformed object file: {error}")))?;
            return single(InputContents::Native(native::list_symbols(&file)));
        };
        let modules = find_modules(bitcode).map_err(|error| to_error(&self.name, error))?;
        let count = modules.len();
        let names = if count == 1 { vec![self.name.clone()] } else { name_modules(&self.name, &modules) };
        let to_input = |(encoded, name)| LinkInput {
            name,
            archive_member,
            contents: InputContents::Encoded(Box::new(BitcodeModule { input, encoded, size: bitcode.len() / count })),
        };
        input.release().map(|()| modules.into_iter().zip(names).map(to_input).collect())
    }

    /// Returns the parts without bitcode of an executable or shared library that has some, each as `file(part)`.
    pub fn list_parts_without_bitcode(&self, output: &LinkOutput) -> Vec<String> {
        let Contents::Binary(input, _) = &self.contents else { return Vec::new() };
        let program = object::File::parse(input.bytes())
            .ok()
            .filter(|file| file.kind() != ObjectKind::Relocatable && self.has_module());
        let parts = program.into_iter().flat_map(|program| native::list_parts_without_bitcode(&program, output));
        parts.map(|part| format!("{}({part})", self.name)).collect()
    }

    /// Verifies each module of the file.
    pub fn verify(&self) -> Result<(), Error> {
        let name_only = Input::from_bytes(&self.name, *b"BC\xC0\xDE");
        if let Contents::Module(module, text) = &self.contents {
            return text.as_ref().unwrap_or(&name_only).verify(module, false);
        }
        self.list_inputs(None)?.iter().try_for_each(|input| match &input.contents {
            InputContents::Encoded(encoded) => {
                let (module, _) = encoded.read_module(&|_, _| true).map_err(|error| to_error(&input.name, error))?;
                name_only.verify(&module, false)
            }
            _ => Ok(()),
        })
    }
}

impl BitcodeModule<'_> {
    /// Returns `result`, unless the file has changed, and releases the memory that reading it has touched.
    fn finish_reading<T>(&self, result: Result<T, irgraft_bitcode::ReadError>) -> Result<T, String> {
        self.input.release().map_err(|error| error.to_string())?;
        result.map_err(|error| error.to_string())
    }
}

impl EncodedInput for BitcodeModule<'_> {
    fn size(&self) -> usize {
        self.size
    }

    fn read_symbols(&self, visit: &mut dyn FnMut(&Module, &[Global])) -> Result<(), String> {
        self.finish_reading(
            self.encoded.read_lazily().map(|lazy| visit(lazy.module(), &lazy.materializable_functions())),
        )
    }

    fn read_module(&self, needs_body: BodyFilter<'_>) -> Result<(Module, Vec<String>), String> {
        let parsed = self.finish_reading(self.encoded.read_lazily().and_then(|mut lazy| {
            let mut functions = lazy.materializable_functions();
            functions.retain(|&function| needs_body(lazy.module(), function));
            lazy.materialize(&functions)?;
            lazy.finish()
        }))?;
        Ok((parsed.module, parsed.warnings))
    }
}

impl BitcodeFile {
    fn with_module<T>(&self, read: impl FnOnce(BitcodeModule<'_>) -> Result<T, String>) -> Result<T, String> {
        let input = Input::open(&self.path).map_err(|error| error.to_string())?;
        let modules = find_modules(input.bytes()).map_err(|error| error.to_string())?;
        match <[_; 1]>::try_from(modules) {
            Ok([encoded]) if input.bytes().len() == self.size => {
                read(BitcodeModule { input: &input, encoded, size: self.size })
            }
            _ => Err("the file was modified while it was being linked".to_owned()),
        }
    }
}

impl EncodedInput for &BitcodeFile {
    fn size(&self) -> usize {
        self.size
    }

    fn read_symbols(&self, visit: &mut dyn FnMut(&Module, &[Global])) -> Result<(), String> {
        self.with_module(|module| module.read_symbols(visit))
    }

    fn read_module(&self, needs_body: BodyFilter<'_>) -> Result<(Module, Vec<String>), String> {
        self.with_module(|module| module.read_module(needs_body))
    }
}
