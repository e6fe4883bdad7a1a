//! Replaces the inputs of a link that have embedded bitcode with the object that is compiled from all of it.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use irgraft::Input;
use object::read::archive::ArchiveFile;
use object::{Object, ObjectKind, ObjectSymbol, SymbolKind};

use super::embed::{find_embedded_bitcode, is_embedding_lto_object};
use super::job::{Job, join_option, matches_any};
use super::linker_script::list_input_ranges;
use super::scratch::ScratchDirectory;
use crate::report;

/// The name and the contents of a member of an archive.
type ArchiveMember = (String, Vec<u8>);

/// Linker options whose value is a file that is not linked.
const OPTIONS_WITH_FILE_VALUE: &[&str] =
    &["-o", "-R", "--just-symbols", "-plugin", "-dynamic-linker", "-Map", "--exclude-libs", "-exclude-libs"];

/// How deep linker scripts may name each other as inputs.
const MAX_SCRIPT_DEPTH: usize = 8;

/// The state of the linker options that apply to the inputs after them.
#[derive(Clone, Copy, Default)]
struct InputMode {
    is_whole_archive: bool,
    is_static: bool,
}

/// Returns the name and contents of each member of the archive `bytes`, which was read from `path`.
/// Returns `None` if `bytes` are not an archive.
pub fn read_archive_members(path: &Path, bytes: &[u8]) -> Option<Result<Vec<ArchiveMember>>> {
    let members = ArchiveFile::parse(bytes).ok()?.members().map(|member| {
        let member = member?;
        let contents = match member.is_thin() {
            true => std::fs::read(path.parent().unwrap_or(path).join(member.name().to_path_lossy()))?,
            false => member.data(bytes)?.to_vec(),
        };
        Ok((format!("{}({})", path.display(), member.name().as_bstr()), contents))
    });
    Some(members.collect::<Result<_>>().with_context(|| format!("cannot read the archive `{}`", path.display())))
}

/// Returns `args` with each `@FILE` replaced by the arguments in that file, which may name objects.
///
/// An unreadable or malformed file is left for the linker to report.
pub fn expand_response_files(args: &[OsString]) -> Vec<OsString> {
    let read_args = |arg: &OsString| {
        let words = irgraft::read_response_file(arg.as_encoded_bytes().strip_prefix(b"@")?.to_path_lossy()).ok()?;
        Some(words.into_iter().map(PathBuf::into_os_string).collect())
    };
    args.iter().flat_map(|arg| read_args(arg).unwrap_or_else(|| vec![arg.clone()])).collect()
}

/// Returns `args` with each library, library directory and linker script as one argument, in the form `-lNAME`,
/// `-LDIRECTORY` or `--script=FILE`.
pub fn normalize_input_options(args: Vec<OsString>) -> Vec<OsString> {
    let (mut args, mut normalized) = (args.into_iter(), Vec::new());
    while let Some(arg) = args.next() {
        let text = arg.to_str().unwrap_or_default();
        let (option, joined_value) = match (text.strip_prefix("-T"), text.split_once('=')) {
            (Some(path), _) if Path::new(path).is_file() => ("-T", Some(path)),
            (_, Some((option, value))) if option.starts_with("--") => (option, Some(value)),
            _ => (text, None),
        };
        let prefix = match option {
            "-l" | "--library" => Some("-l"),
            "-L" | "--library-path" => Some("-L"),
            "-T" | "--script" => Some("--script="),
            _ => None,
        };
        let joined = prefix.and_then(|prefix| {
            let value = joined_value.map(OsString::from).or_else(|| args.next())?;
            Some(join_option(prefix, value))
        });
        normalized.push(joined.unwrap_or(arg));
    }
    normalized
}

/// Returns the first of `file_names` in the first library directory of `link` that has one.
fn search_library_path(link: &Job, file_names: &[String]) -> Option<PathBuf> {
    let directories = link.args.iter().filter_map(|arg| arg.as_encoded_bytes().strip_prefix(b"-L"));
    let mut paths =
        directories.flat_map(|directory| file_names.iter().map(move |name| directory.to_path_lossy().join(name)));
    paths.find(|path| path.is_file())
}

/// Returns the file that `-l{name}` selects in `link`.
fn find_library(link: &Job, name: &str, mode: InputMode) -> Option<PathBuf> {
    match name.strip_prefix(':') {
        Some(file_name) => search_library_path(link, &[file_name.to_owned()]),
        None if mode.is_static => search_library_path(link, &[format!("lib{name}.a")]),
        None => search_library_path(link, &[format!("lib{name}.so"), format!("lib{name}.a")]),
    }
}

/// Returns the file `name` in the working directory, or else in the library directories of `link`.
fn find_file(link: &Job, name: &str) -> Option<PathBuf> {
    Some(PathBuf::from(name)).filter(|path| path.is_file()).or_else(|| search_library_path(link, &[name.to_owned()]))
}

/// The binding of a global symbol's definition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binding {
    Strong,
    Weak,
}

/// The inputs of a link, divided into embedded bitcode and the rest.
pub struct LinkInputs<'a> {
    link: &'a Job,
    scratch: &'a ScratchDirectory,
    /// The concatenated bitcode of every object that the linker took.
    bitcode: &'a [u8],
    /// The ranges of `bitcode` whose objects are linked as machine code.
    excluded_ranges: Vec<Range<usize>>,
    /// The end of the last object's range. Objects are usually found in order.
    search_start: usize,
    /// The linker's arguments without the objects that are replaced.
    remaining_args: Vec<OsString>,
    /// The index in `remaining_args` of the first replaced object or library.
    insertion_index: Option<usize>,
    /// Whether the first definition of each symbol with each binding is in an object that is linked as machine code.
    is_native_by_symbol: HashMap<(Vec<u8>, Binding), bool>,
    /// Whether an archive or LTO object precedes, after which the first definition of a symbol is unknown.
    has_unlisted_symbols: bool,
}

impl<'a> LinkInputs<'a> {
    /// Divides the inputs of `link`, whose output had the embedded `bitcode`. The files in `kept` are never replaced.
    ///
    /// Archives stay, since the linker takes no member whose symbols are defined already. Only those under
    /// `--whole-archive` are replaced, by their members without bitcode, which are extracted to `scratch`.
    pub fn partition(link: &'a Job, bitcode: &'a [u8], kept: &[&OsStr], scratch: &'a ScratchDirectory) -> Result<Self> {
        let mut inputs = Self {
            link,
            scratch,
            bitcode,
            excluded_ranges: Vec::new(),
            search_start: 0,
            remaining_args: Vec::new(),
            insertion_index: None,
            is_native_by_symbol: HashMap::new(),
            has_unlisted_symbols: false,
        };
        let (mut mode, mut saved_modes) = (InputMode::default(), Vec::new());
        for (index, arg) in link.args.iter().enumerate() {
            let text = arg.to_string_lossy();
            match text.trim_start_matches('-') {
                _ if !text.starts_with('-') => {}
                "whole-archive" => mode.is_whole_archive = true,
                "no-whole-archive" => mode.is_whole_archive = false,
                "Bstatic" | "static" | "dn" | "non_shared" => mode.is_static = true,
                "Bdynamic" | "dy" | "call_shared" => mode.is_static = false,
                "start-lib" => inputs.has_unlisted_symbols = true,
                "push-state" => saved_modes.push(mode),
                "pop-state" => mode = saved_modes.pop().unwrap_or_default(),
                _ => {}
            }
            if matches_any(arg, &["-l*", "--start-lib"]) {
                inputs.mark_insertion_index();
            }
            let is_value = index > 0 && matches_any(&link.args[index - 1], OPTIONS_WITH_FILE_VALUE);
            let (prefix, path) = match (text.strip_prefix("-l"), text.strip_prefix("--script=")) {
                _ if is_value || kept.contains(&arg.as_os_str()) => ("", None),
                (Some(name), _) => ("", find_library(link, name, mode)),
                (_, Some(name)) => ("--script=", find_file(link, name)),
                _ => ("", Some(PathBuf::from(arg)).filter(|path| path.is_file())),
            };
            match path.map_or(Ok(None), |path| inputs.replace_file(&path, mode, 0))? {
                Some(paths) => inputs.remaining_args.extend(paths.iter().map(|path| join_option(prefix, path))),
                None => inputs.remaining_args.push(arg.clone()),
            }
        }
        Ok(inputs)
    }

    /// Returns the files to link instead of the object, archive or linker script at `path`, or `None` if it stays.
    /// `depth` is the number of scripts through which it is named.
    fn replace_file(&mut self, path: &Path, mode: InputMode, depth: usize) -> Result<Option<Vec<PathBuf>>> {
        let Ok(input) = Input::open(path) else { return Ok(None) };
        let bytes = input.bytes();
        if !bytes.contains(&0) && !bytes.starts_with(b"!<") && depth < MAX_SCRIPT_DEPTH {
            return Ok(self.replace_script(path, bytes, mode, depth)?.map(|script| vec![script]));
        }
        if ArchiveFile::parse(bytes).is_err() {
            return Ok(self.replace_object(&path.to_string_lossy(), bytes).then(Vec::new));
        }
        self.mark_insertion_index();
        self.has_unlisted_symbols |= !mode.is_whole_archive;
        let members = mode.is_whole_archive.then(|| read_archive_members(path, bytes)).flatten();
        let mut members = members.transpose()?.unwrap_or_default();
        let member_count = members.len();
        members.retain(|(name, contents)| !self.replace_object(name, contents));
        if members.len() == member_count {
            return Ok(None);
        }
        let paths = members.iter().map(|(_, contents)| self.scratch.write_file("member.o", contents));
        Ok(Some(paths.collect::<Result<Vec<_>>>()?))
    }

    /// Returns a copy of the linker `script` at `path` without the replaced inputs, or `None` if it names none.
    fn replace_script(&mut self, path: &Path, script: &[u8], mode: InputMode, depth: usize) -> Result<Option<PathBuf>> {
        let (mut copy, mut copied_end, mut is_changed) = (Vec::<u8>::new(), 0, false);
        for range in list_input_ranges(script) {
            let token = script[range.clone()].to_str_lossy();
            let name = token.trim_matches('"');
            let input_path = match name.strip_prefix("-l") {
                Some(library) => find_library(self.link, library, mode),
                None => Some(path.with_file_name(name)).filter(|path| path.is_file()),
            };
            let Some(input_path) = input_path.or_else(|| find_file(self.link, name)) else { continue };
            let replacement = self.replace_file(&input_path, mode, depth + 1)?;
            is_changed |= replacement.is_some();
            let mut paths = replacement.unwrap_or_else(|| vec![input_path]);
            if paths.is_empty() {
                // An empty list is a syntax error.
                paths.push(self.scratch.write_file("empty.a", "!<arch>\n")?);
            }
            copy.extend_from_slice(&script[copied_end..range.start]);
            copy.extend(paths.iter().flat_map(|path| format!(" \"{}\" ", path.display()).into_bytes()));
            copied_end = range.end;
        }
        copy.extend_from_slice(&script[copied_end..]);
        is_changed.then(|| self.scratch.write_file("script.ld", copy)).transpose()
    }

    fn mark_insertion_index(&mut self) {
        self.insertion_index.get_or_insert(self.remaining_args.len());
    }

    /// Returns whether the file `name`, which contains `bytes`, is an object that its bitcode replaces.
    fn replace_object(&mut self, name: &str, bytes: &[u8]) -> bool {
        let is_replaced = match object::File::parse(bytes) {
            Ok(object) if object.kind() == ObjectKind::Relocatable => {
                let is_covered = self.is_covered_by_bitcode(name, &object);
                self.record_definitions(&object, !is_covered);
                is_covered
            }
            Ok(_) => false,
            Err(_) => {
                self.has_unlisted_symbols = true;
                is_embedding_lto_object(bytes)
            }
        };
        if is_replaced {
            self.mark_insertion_index();
        }
        is_replaced
    }

    fn record_definitions(&mut self, object: &object::File<'_>, is_native: bool) {
        if self.has_unlisted_symbols {
            return;
        }
        for symbol in
            object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined() && !symbol.is_common())
        {
            let Ok(name) = symbol.name_bytes() else { continue };
            let binding = if symbol.is_weak() { Binding::Weak } else { Binding::Strong };
            self.is_native_by_symbol.entry((name.to_vec(), binding)).or_insert(is_native);
        }
    }

    /// Returns the symbols whose first definition with `binding` is known to be in an object that is linked as machine
    /// code.
    pub fn list_native_symbols(&self, binding: Binding) -> HashSet<Vec<u8>> {
        let symbols = self.is_native_by_symbol.iter().filter(|(key, is_native)| **is_native && key.1 == binding);
        symbols.map(|(key, _)| key.0.clone()).collect()
    }

    /// Returns whether the linked bitcode contains all the code of `object`.
    fn is_covered_by_bitcode(&mut self, name: &str, object: &object::File<'_>) -> bool {
        let Some(embedded) = find_embedded_bitcode(object) else { return false };
        let find_from = |start: usize| Some(start + self.bitcode[start..].find(embedded)?);
        let Some(start) = find_from(self.search_start).or_else(|| find_from(0)) else { return false };
        self.search_start = start + embedded.len();

        // A partial link may have combined objects that have bitcode with others that do not.
        let files = object.symbols().filter(|symbol| symbol.kind() == SymbolKind::File);
        let file_count = files.filter(|symbol| symbol.name().is_ok_and(|name| !name.is_empty())).count();
        let count_modules = || Input::from_bytes(name, embedded).parse_all().map_or(0, |modules| modules.len());
        let is_mixed = file_count > 1 && count_modules() < file_count;
        if is_mixed {
            report::line(format_args!("warning: only part of `{name}` has bitcode, so it is linked without passes"));
            self.excluded_ranges.push(start..self.search_start);
        }
        !is_mixed
    }

    /// Returns the concatenated bitcode of the objects that are replaced, and of the archive members that were taken.
    pub fn collect_bitcode(&self) -> Vec<u8> {
        let (mut bitcode, mut excluded_ranges) = (self.bitcode.to_vec(), self.excluded_ranges.clone());
        excluded_ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
        excluded_ranges.dedup();
        excluded_ranges.into_iter().for_each(|range| drop(bitcode.drain(range)));
        bitcode
    }

    /// Returns the linker's arguments, with `object` in place of the replaced inputs.
    pub fn into_args(mut self, object: PathBuf) -> Vec<OsString> {
        self.remaining_args.insert(self.insertion_index.unwrap_or(self.remaining_args.len()), object.into());
        self.remaining_args
    }
}
