//! Compiler flags, given directly or found in `compile_commands.json`.

use crate::Error;
use crate::compiler_name::infer_target;
use serde::Deserialize;
use std::path::{Path, PathBuf};

const DATABASE: &str = "compile_commands.json";

/// Flags that would make a parse write a file or stop early.
const DROPPED: &[&str] = &["-c", "-S", "-E", "-M", "-MM", "-MD", "-MMD", "-MP", "-MG", "--"];
const DROPPED_WITH_VALUE: &[&str] = &["-o", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics"];
const DROPPED_PREFIXES: &[&str] = &["-Wp,-M", "-MF", "-MT", "-MQ", "-MJ", "-save-temps", "--save-temps"];

/// The compiler flags of a file, such as `-I`, `-D` and `-std`. Flags that control output or warnings have no effect.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Flags {
    arguments: Vec<String>,
    /// The compiler's working directory, if the flags come from a compilation database.
    directory: Option<PathBuf>,
}

/// The checks that a parse performs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParseMode {
    /// Skips control-flow analysis, which is a large part of a parse. Disables OpenMP, because libclang hides the code
    /// in an OpenMP region.
    Fast,
    /// Reports the errors that depend on control flow or on OpenMP.
    Strict,
}

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Flags {
    /// Creates flags from `arguments` as they would be passed to clang, without the name of the file.
    pub fn new(arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Flags::default().with(arguments)
    }

    /// Appends `arguments` to these flags.
    #[must_use]
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut arguments = arguments.into_iter().map(Into::<String>::into);
        while let Some(argument) = arguments.next() {
            if DROPPED_WITH_VALUE.contains(&argument.as_str()) {
                arguments.next();
            } else if !DROPPED.contains(&argument.as_str()) && !DROPPED_PREFIXES.iter().any(|p| argument.starts_with(p))
            {
                self.arguments.push(argument);
            }
        }
        self
    }

    /// Returns the flags of `file` in the nearest `compile_commands.json` that lists it, or no flags. It searches each
    /// ancestor directory of `file`, and the `build` subdirectory of each.
    pub fn discover(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = resolve_path(file.as_ref());
        let databases = file.ancestors().skip(1).flat_map(|directory| [directory.to_owned(), directory.join("build")]);
        for database in databases.map(|directory| directory.join(DATABASE)).filter(|database| database.is_file()) {
            if let Some(flags) = find_entry_flags(&database, &file)? {
                return Ok(flags);
            }
        }
        Ok(Flags::default())
    }

    /// Returns the flags of `file` in `database`, which is a `compile_commands.json` or its directory.
    ///
    /// The name of a cross compiler, such as `aarch64-linux-gnu-gcc`, adds `--target`.
    pub fn from_database(database: impl AsRef<Path>, file: impl AsRef<Path>) -> Result<Self, Error> {
        let (database, file) = (database.as_ref(), file.as_ref());
        let path = if database.is_dir() { database.join(DATABASE) } else { database.to_owned() };
        find_entry_flags(&path, &resolve_path(file))?
            .ok_or_else(|| Error::Database { path, cause: format!("it does not list `{}`", file.display()) })
    }

    /// Returns the flags, without those that control output.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// Whether the flags come from a compilation database, and so may include some that clang does not know.
    pub(crate) fn are_from_database(&self) -> bool {
        self.directory.is_some()
    }

    pub(crate) fn enables_openmp(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument.split('=').next(), Some("-fopenmp" | "-fopenmp-simd")))
    }

    pub(crate) fn for_libclang(&self, mode: ParseMode) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(directory) = &self.directory {
            // Given to the driver, this would change the whole process's working directory.
            flags.extend(["-Xclang".to_owned(), format!("-working-directory={}", directory.display())]);
        }
        flags.extend(self.arguments.iter().filter_map(|argument| match (mode, argument.split('=').next()) {
            (ParseMode::Fast, Some("-fopenmp")) => Some("-D_OPENMP=201511".to_owned()),
            (ParseMode::Fast, Some("-fopenmp-simd")) => None,
            _ => Some(argument.clone()),
        }));
        // Both flags silence warnings, but only `-w` also skips the analyses.
        flags.push(if mode == ParseMode::Fast { "-w" } else { "-Wno-everything" }.to_owned());
        flags
    }
}

/// Returns `flags` without the `-f` and `-m` options that `accepts` rejects, such as GCC's `-mfpmath=both`.
pub(crate) fn remove_rejected_options(flags: &[String], accepts: impl Fn(&[String]) -> bool) -> Vec<String> {
    let is_value = |index: usize| index > 0 && (flags[index - 1].starts_with("-X") || flags[index - 1] == "-mllvm");
    let is_optional = |index: usize| {
        matches!(flags[index].as_bytes(), [b'-', b'f' | b'm', ..]) && flags[index] != "-mllvm" && !is_value(index)
    };
    let select = |is_kept: &[bool]| -> Vec<String> {
        flags.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(flag, _)| flag.clone()).collect()
    };
    let mut is_kept: Vec<bool> = (0..flags.len()).map(|index| !is_optional(index)).collect();
    for index in (0..flags.len()).filter(|&index| is_optional(index)) {
        is_kept[index] = true;
        is_kept[index] = accepts(&select(&is_kept));
    }
    select(&is_kept)
}

fn resolve_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

fn read_text(path: &Path) -> Result<String, Error> {
    std::fs::read_to_string(path).map_err(|cause| Error::Read { path: path.to_owned(), cause })
}

fn find_entry_flags(database: &Path, file: &Path) -> Result<Option<Flags>, Error> {
    let malformed = |cause: String| Error::Database { path: database.to_owned(), cause };
    let split = |line: &str| {
        shlex::split(&line.replace('\r', "")).ok_or_else(|| malformed(format!("a quote is not closed in `{line}`")))
    };
    let entries: Vec<Entry> = serde_json::from_str(read_text(database)?.trim_start_matches('\u{FEFF}'))
        .map_err(|cause| malformed(cause.to_string()))?;

    let is_file = |directory: &Path, name: &Path| {
        name.file_name() == file.file_name() && resolve_path(&directory.join(name)) == file
    };
    let mut entries =
        entries.into_iter().map(|entry| Entry { directory: database.with_file_name(entry.directory), ..entry });
    let Some(entry) = entries.find(|entry| is_file(&entry.directory, &entry.file)) else { return Ok(None) };
    let words = match (entry.arguments, entry.command) {
        (Some(arguments), _) => arguments,
        (None, Some(command)) => split(&command)?,
        (None, None) => return Err(malformed(format!("`{}` has no `arguments` or `command`", entry.file.display()))),
    };

    // The compiler's name may follow a launcher's, such as ccache.
    let first_flag = words.iter().position(|word| word.starts_with(['-', '@'])).unwrap_or(words.len());
    let mut arguments = Vec::new();
    if words[..first_flag].iter().any(|word| word.rsplit('/').next().is_some_and(|name| name.contains("++"))) {
        arguments.push("--driver-mode=g++".to_owned());
    }
    // An explicit `--target` comes later, and so takes precedence.
    let target = words[..first_flag].iter().find_map(|word| infer_target(word));
    arguments.extend(target.map(|triple| format!("--target={triple}")));
    for word in &words[first_flag..] {
        match word.strip_prefix('@') {
            Some(response_file) => arguments.extend(split(&read_text(&entry.directory.join(response_file))?)?),
            None if is_file(&entry.directory, Path::new(word)) => {}
            None => arguments.push(word.clone()),
        }
    }
    Ok(Some(Flags { directory: Some(resolve_path(&entry.directory)), ..Flags::new(arguments) }))
}
