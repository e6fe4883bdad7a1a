//! Reads modules from text, bitcode or object files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use irgraft_bitcode::EncodedModule;
use irgraft_ir::limits::MAX_FILE_BYTES;
use irgraft_ir::{Global, LlvmVersion, Module};

use crate::mapping::Mapping;
use crate::{Diagnostic, Error, Format, Severity, SourceSnippet};

/// The size below which reading a file is faster than mapping it.
const MIN_MAPPED_BYTES: u64 = 1 << 18;

type BodySelector<'a> = dyn Fn(&Module, &[Global]) -> Vec<Global> + 'a;

enum Contents {
    Mapped(Mapping),
    Owned(Vec<u8>),
}

/// The serialized form of a module, with a name for diagnostics. The format is detected from the contents.
pub struct Input {
    name: String,
    contents: Contents,
    version: Option<LlvmVersion>,
}

/// The result of parsing a module.
#[non_exhaustive]
pub struct Parsed {
    /// The module, which has not been verified.
    pub module: Module,
    /// One warning for each construct from a later LLVM version that is preserved without being checked.
    pub warnings: Vec<Diagnostic>,
}

impl Input {
    /// Opens the file at `path`.
    ///
    /// A large file is mapped into memory. On Unix, the first mapping installs a `SIGBUS` handler, so that a file that
    /// is truncated during parsing gives an error. Any other `SIGBUS` goes to the previous handler.
    ///
    /// # Errors
    /// Fails if `path` cannot be read, is a directory, or exceeds the size limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let to_error = |cause| Error::Io { action: "read", file: name.clone(), cause };
        let file = File::open(&path).map_err(to_error)?;
        let metadata = file.metadata().map_err(to_error)?;
        if metadata.is_dir() {
            return Err(Diagnostic::new(Some(&name), "this is a directory; specify a .ll or .bc file in it").into());
        }
        if metadata.is_file() && metadata.len() >= MIN_MAPPED_BYTES {
            check_size(&name, metadata.len())?;
            if let Some(mapping) = Mapping::new(&file).map_err(to_error)? {
                return Ok(Self { name, contents: Contents::Mapped(mapping), version: None });
            }
        }
        Self::from_reader(name, file)
    }

    /// Reads `reader` to its end, as an input that is called `name` in diagnostics.
    ///
    /// # Errors
    /// Fails if `reader` does.
    pub fn from_reader(name: impl Into<String>, reader: impl io::Read) -> Result<Self, Error> {
        let (name, mut bytes) = (name.into(), Vec::new());
        let read = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|cause| Error::Io { action: "read", file: name.clone(), cause })?;
        Ok(Self::from_bytes(name, bytes))
    }

    /// Wraps `bytes` as an input that is called `name` in diagnostics.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), contents: Contents::Owned(bytes.into()), version: None }
    }

    /// Specifies the LLVM `version` of the input, which text may leave ambiguous. This converts nothing: parsing fails
    /// for an input that needs a later version.
    #[must_use]
    pub fn for_version(self, version: Option<LlvmVersion>) -> Self {
        Self { version, ..self }
    }

    /// Returns the name of the input in diagnostics.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the contents of the input.
    pub fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Mapped(mapping) => mapping.bytes(),
            Contents::Owned(bytes) => bytes,
        }
    }

    /// Returns the format of the input. An object file counts as bitcode.
    pub fn format(&self) -> Format {
        if matches!(self.find_bitcode(), Ok(None)) { Format::Text } else { Format::Bitcode }
    }

    fn find_bitcode(&self) -> Result<Option<&[u8]>, irgraft_bitcode::ReadError> {
        let bytes = self.bytes();
        if irgraft_bitcode::is_bitcode(bytes) { Ok(Some(bytes)) } else { irgraft_bitcode::embedded(bytes) }
    }

    pub(crate) fn locator(&self) -> Option<irgraft_text::Locator<'_>> {
        (self.format() == Format::Text).then(|| irgraft_text::Locator::new(self.bytes(), self.version))
    }

    /// Parses the module. It is not verified.
    ///
    /// # Errors
    /// Fails if the input is not exactly one well-formed module.
    pub fn parse(&self) -> Result<Parsed, Error> {
        self.expect_one_module(self.parse_all()?)
    }

    /// Parses the module, but decodes only some function bodies of bitcode. Text is parsed in full.
    ///
    /// `select` gets the module without its bodies and the functions that have one, and returns those to decode. The
    /// others remain without a body but keep their linkage, so the result is for queries and extraction, and may not
    /// be valid IR. Block addresses may cause more bodies to be decoded.
    ///
    /// # Errors
    /// Fails if the input is not exactly one module, or if a part that is decoded is not well formed.
    pub fn parse_selected(&self, select: impl Fn(&Module, &[Global]) -> Vec<Global>) -> Result<Parsed, Error> {
        self.expect_one_module(self.parse_modules(&select)?)
    }

    fn expect_one_module(&self, modules: Vec<Parsed>) -> Result<Parsed, Error> {
        match <[_; 1]>::try_from(modules) {
            Ok([parsed]) => Ok(parsed),
            Err(modules) => Err(self.to_error(format_args!(
                "the file contains {} modules, expected one; merge them with `irgraft link`",
                modules.len()
            ))),
        }
    }

    /// Parses every module of the input, in order. They are not verified.
    ///
    /// Bitcode has several if it is a split LTO unit or a concatenation, as in the `.llvmbc` section of a program.
    ///
    /// # Errors
    /// Fails if a module is not well formed.
    pub fn parse_all(&self) -> Result<Vec<Parsed>, Error> {
        self.parse_modules(&|_, functions| functions.to_vec())
    }

    fn parse_modules(&self, select: &BodySelector<'_>) -> Result<Vec<Parsed>, Error> {
        check_size(&self.name, self.bytes().len() as u64)?;
        let modules = self.parse_contents(select);
        self.release().and(modules)
    }

    /// Releases the resident pages of a mapped file. Fails if it has changed, which invalidates what was read from it.
    pub(crate) fn release(&self) -> Result<(), Error> {
        if let Contents::Mapped(mapping) = &self.contents {
            mapping.release(mapping.bytes().len());
            if mapping.has_changed() {
                return Err(self.to_error("the file was truncated or modified while it was being read"));
            }
        }
        Ok(())
    }

    fn parse_contents(&self, select: &BodySelector<'_>) -> Result<Vec<Parsed>, Error> {
        let Some(bitcode) = self.find_bitcode().map_err(|error| self.wrap_error(error))? else {
            return Ok(vec![self.parse_text()?]);
        };
        let modules = irgraft_bitcode::find_modules(bitcode).map_err(|error| self.wrap_error(error))?;
        modules.iter().map(|module| self.parse_bitcode(module, select)).collect()
    }

    fn parse_text(&self) -> Result<Parsed, Error> {
        let release = |len| {
            if let Contents::Mapped(mapping) = &self.contents {
                mapping.release(len);
            }
        };
        let parsed = irgraft_text::read_with_release(self.bytes(), self.version, &release).map_err(|diagnostic| {
            self.describe_other_format().map_or_else(|| self.message(diagnostic).into(), |text| self.to_error(text))
        })?;
        let warnings = parsed.warnings.into_iter().map(|warning| into_warning(self.message(warning))).collect();
        Ok(Parsed { module: parsed.module, warnings })
    }

    fn parse_bitcode(&self, encoded: &EncodedModule<'_>, select: &BodySelector<'_>) -> Result<Parsed, Error> {
        let read = || {
            let mut lazy = encoded.read_lazily()?;
            let functions = lazy.materializable_functions();
            let selected = select(lazy.module(), &functions);
            lazy.materialize(&selected)?;
            if selected != functions {
                lazy.materialize_block_address_users()?;
            }
            lazy.finish()
        };
        let mut parsed = read().map_err(|error| self.wrap_error(error))?;
        let actual = parsed.module.features().version;
        if let Some(specified) = self.version.filter(|&specified| specified != actual) {
            let text = format!(
                "the bitcode is for LLVM {actual}, not the specified LLVM {specified}; use `--to {specified}` to convert it"
            );
            // A later version reads the bitcode as it is.
            if specified < actual {
                return Err(self.to_error(text));
            }
            parsed.warnings.push(text);
        }
        let warnings =
            parsed.warnings.into_iter().map(|text| into_warning(Diagnostic::new(Some(&self.name), text))).collect();
        Ok(Parsed { module: parsed.module, warnings })
    }

    fn wrap_error(&self, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
        Diagnostic::from_error(Some(&self.name), cause).into()
    }

    fn to_error(&self, text: impl std::fmt::Display) -> Error {
        Diagnostic::new(Some(&self.name), text).into()
    }

    pub(crate) fn message(&self, diagnostic: irgraft_text::Diagnostic) -> Diagnostic {
        let mut located = Diagnostic::new(Some(&self.name), diagnostic.message);
        located.label = diagnostic.label;
        located.snippet = Some(SourceSnippet::from_source(self.bytes(), diagnostic.span));
        located
    }

    /// Returns the error text for an input that failed to parse as text, if it is recognizably in another format.
    fn describe_other_format(&self) -> Option<&'static str> {
        let extension = Path::new(&self.name).extension().and_then(|extension| extension.to_str());
        Some(match (self.bytes(), extension) {
            (bytes, _) if bytes.starts_with(b"!<arch>\n") || bytes.starts_with(b"!<thin>\n") => {
                "this is an archive, not one module; merge its members with `irgraft link`, or unpack it with `ar x`"
            }
            ([0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
                "this is UTF-16 text, which LLVM does not read; save it as UTF-8"
            }
            ([0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', b'Z', ..], _) => {
                "this is compressed; unpack it first, or pipe it in, as in `zcat app.ll.gz | irgraft convert -`"
            }
            ([0, b'a', b's', b'm', ..], _) => "this is WebAssembly, not LLVM IR; compile with `-emit-llvm` or `-flto`",
            (bytes, _) if bytes.iter().take(1024).any(|&byte| byte == 0) => {
                "this is binary data, but not LLVM bitcode, which starts with the bytes 42 43 C0 DE; give a .ll or .bc file"
            }
            (_, Some("c" | "h" | "i" | "cc" | "cpp" | "cxx" | "hpp" | "ii" | "m" | "mm")) => {
                "this is C or C++ source, not LLVM IR; compile it with `clang -S -emit-llvm`, or use `irgraft run` or \
                 `irgraft cc`"
            }
            (_, Some("rs")) => "this is Rust source, not LLVM IR; compile it with `rustc --emit=llvm-bc`",
            _ => return None,
        })
    }
}

fn into_warning(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.severity = Severity::Warning;
    diagnostic
}

fn check_size(name: &str, bytes: u64) -> Result<(), Error> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::new(Some(name), format!("the input is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30))
        .into())
}

/// Reads the module in the file at `path`, which may be text, bitcode, or an object file with bitcode in it.
///
/// Use [`Input`] to get warnings, or to read from another source.
///
/// # Errors
/// Fails if the file cannot be read, or is not a well-formed module.
pub fn read(path: impl AsRef<Path>) -> Result<Module, Error> {
    Ok(Input::open(path)?.parse()?.module)
}

/// Parses a module from the text or bitcode in `source`.
///
/// ```
/// let module = irgraft::parse("define i32 @one() { ret i32 1 }")?;
/// assert_eq!(module.functions().next().unwrap().name(), "one");
/// # Ok::<(), irgraft::Error>(())
/// ```
///
/// # Errors
/// Fails if `source` is not a well-formed module.
pub fn parse(source: impl AsRef<[u8]>) -> Result<Module, Error> {
    Ok(Input::from_bytes("<memory>", source.as_ref()).parse()?.module)
}
