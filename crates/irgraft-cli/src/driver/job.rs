//! A command line of clang or of a tool that it runs, which can be queried and edited option by option.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use bstr::ByteSlice;
use irgraft::ir::{ObjectFormat, Triple};

/// The `-cc1` actions whose output contains code.
const CODE_ACTIONS: &[&str] = &["-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"];

/// The options whose next argument is a value even if it starts with `-`.
const OPTIONS_WITH_FREE_FORM_VALUE: &[&str] = &[
    "-D",
    "-I",
    "-MT",
    "-U",
    "-dependency-file",
    "-dumpdir",
    "-include",
    "-main-file-name",
    "-mllvm",
    "-o",
    "-plugin-arg-*",
    "-aux-target-feature",
    "-split-dwarf-file",
    "-split-dwarf-output",
    "-target-feature",
];

/// Returns whether `arg` equals one of `patterns`. A pattern that ends with `*` matches a prefix.
pub fn matches_any(arg: &OsStr, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => arg.as_encoded_bytes().starts_with(prefix.as_bytes()),
        None => arg == *pattern,
    })
}

/// Returns the single argument that consists of `option` followed by `value`.
pub fn join_option(option: &str, value: impl AsRef<OsStr>) -> OsString {
    [OsStr::new(option), value.as_ref()].into_iter().collect()
}

/// A program with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub program: OsString,
    pub args: Vec<OsString>,
    /// The file that replaces standard input.
    pub stdin: Option<PathBuf>,
    pub is_link: bool,
}

impl Job {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), args: Vec::new(), stdin: None, is_link: false }
    }

    /// Appends `args`.
    pub fn with_args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    /// Returns the index range of each option, including the arguments up to the next option.
    fn option_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            end += 1 + usize::from(matches_any(self.args.get(start)?, OPTIONS_WITH_FREE_FORM_VALUE));
            while self.args.get(end).is_some_and(|arg| arg == "-" || !matches_any(arg, &["-*"])) {
                end += 1;
            }
            Some(start..end.min(self.args.len()))
        })
    }

    fn find_option(&self, patterns: &[&str]) -> Option<Range<usize>> {
        self.option_ranges().filter(|range| matches_any(&self.args[range.start], patterns)).last()
    }

    /// Returns whether an option matches one of `patterns`. The value of another option never matches.
    pub fn has_option(&self, patterns: &[&str]) -> bool {
        self.find_option(patterns).is_some()
    }

    /// Returns each option that matches one of `patterns`, followed by its values.
    pub fn options(&self, patterns: &[&str]) -> impl Iterator<Item = &[OsString]> {
        self.option_ranges().map(|range| &self.args[range]).filter(move |option| matches_any(&option[0], patterns))
    }

    /// Returns the first value of the last `option`.
    pub fn value(&self, option: &str) -> Option<&OsStr> {
        Some(self.args[self.find_option(&[option])?].get(1)?)
    }

    /// Removes each option that matches one of `patterns`, with its values. This is for `-cc1` jobs: in others, an
    /// input file cannot be distinguished from a value.
    pub fn without_options(self, patterns: &[&str]) -> Self {
        let kept = self.option_ranges().filter(|range| !matches_any(&self.args[range.start], patterns));
        let args = kept.flat_map(|range| &self.args[range]).cloned().collect();
        Self { args, ..self }
    }

    pub fn output(&self) -> Option<&OsStr> {
        self.value("-o")
    }

    /// Replaces the output file.
    pub fn with_output(mut self, path: impl AsRef<OsStr>) -> Self {
        match self.find_option(&["-o"]).filter(|range| range.len() > 1) {
            Some(range) => self.args[range.start + 1] = path.as_ref().into(),
            None => self.args.extend(["-o".into(), path.as_ref().into()]),
        }
        self
    }

    /// Returns the input file of a `-cc1` job.
    pub fn input(&self) -> Option<&OsStr> {
        Some(self.args[self.find_option(&["-x"])?].get(2)?)
    }

    /// Replaces the input of a `-cc1` job with the file `path`, which is in `language`.
    pub fn with_input(self, language: impl AsRef<OsStr>, path: impl AsRef<OsStr>) -> Self {
        self.without_options(&["-x"]).with_args(["-x".as_ref(), language.as_ref(), path.as_ref()])
    }

    /// Replaces the action of a `-cc1` job that generates code. An action that `-Xclang` added still takes precedence.
    pub fn with_action(mut self, action: &str) -> Self {
        let is_action = |index: &usize| matches_any(&self.args[*index], CODE_ACTIONS);
        for index in Vec::from_iter(self.option_ranges().map(|range| range.start).filter(is_action)) {
            self.args[index] = action.into();
        }
        self
    }

    /// Returns whether the job is run by clang itself, as opposed to a linker or an external assembler.
    pub fn is_internal(&self) -> bool {
        self.args.first().is_some_and(|first| matches_any(first, &["-cc1*"]))
    }

    /// Returns whether the job compiles source or IR to code that passes apply to.
    pub fn generates_code(&self) -> bool {
        // Device code has no C library to report to, and the input of a ThinLTO back end is rewritten already.
        const EXEMPT_OPTIONS: &[&str] =
            &["-fcuda-is-device", "-fopenmp-is-device", "-fopenmp-is-target-device", "-fthinlto-index=*"];
        self.args.first().is_some_and(|first| first == "-cc1")
            && self.has_option(CODE_ACTIONS)
            && self.input().is_some()
            && !self.has_option(EXEMPT_OPTIONS)
    }

    /// Returns whether a `-cc1` job is for a target whose objects are ELF.
    pub fn targets_elf(&self) -> bool {
        self.value("-triple")
            .is_some_and(|triple| Triple::new(triple.as_encoded_bytes()).object_format() == ObjectFormat::Elf)
    }

    /// Returns whether a link job produces an object that is the input of a later link.
    pub fn is_partial_link(&self) -> bool {
        self.has_option(&["-r", "-i", "-Ur", "--relocatable", "-relocatable"])
    }

    /// Returns whether a link job produces a shared library.
    pub fn is_shared_link(&self) -> bool {
        self.has_option(&["-shared", "--shared", "-Bshareable"])
    }

    /// Returns the arguments in the syntax of a response file.
    pub fn to_response_file(&self) -> Vec<u8> {
        let escape = |arg: &OsString| arg.as_encoded_bytes().replace("\\", "\\\\").replace("\"", "\\\"");
        self.args.iter().flat_map(|arg| [&b"\""[..], &escape(arg), b"\"\n"].concat()).collect()
    }
}

/// Formats the job as `clang -v` does. Build systems parse this to find the implicit libraries.
impl fmt::Display for Job {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, " {:?}", self.program)?;
        self.args.iter().try_for_each(|arg| match arg.as_encoded_bytes().find_byteset(b" \"\\$") {
            Some(_) => write!(out, " {arg:?}"),
            None => write!(out, " {}", arg.display()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_job(args: &str) -> Job {
        Job::new("clang").with_args(args.split(' '))
    }

    #[test]
    fn option_values_are_not_matched_as_options() {
        let job = parse_job("-cc1 -emit-obj -target-feature -v -mllvm -verify-x -v -verify -D -S -o -x -x c -");
        assert_eq!([job.input(), job.output()], ["-", "-x"].map(|name| Some(name.as_ref())));
        let actual = job.without_options(&["-v", "-verify*"]).with_action("-emit-llvm-bc").with_input("ir", "a.bc");
        assert_eq!(actual, parse_job("-cc1 -emit-llvm-bc -target-feature -v -mllvm -verify-x -D -S -o -x -x ir a.bc"));
    }
}
