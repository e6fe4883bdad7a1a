//! Queries on the command line of rustc or rustdoc.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// The arguments of rustc or rustdoc, with `@FILE` expanded.
pub struct RustcArgs(Vec<String>);

/// Reads the file that `arg` names as `@FILE`, or returns `None` if it has another form.
pub fn read_response_file(arg: &str) -> Result<Option<String>> {
    let read = |path| std::fs::read_to_string(path).with_context(|| format!("cannot read the response file `{path}`"));
    arg.strip_prefix('@').map(read).transpose()
}

impl RustcArgs {
    pub fn parse(args: &[String]) -> Result<Self> {
        let mut expanded = Vec::new();
        for arg in args {
            match read_response_file(arg)? {
                Some(text) => expanded.extend(text.lines().map(str::to_owned)),
                None => expanded.push(arg.clone()),
            }
        }
        Ok(Self(expanded))
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.0.iter().any(|arg| arg == name)
    }

    /// Returns the crate's root source file, if it has the usual extension.
    pub fn find_source_path(&self) -> Option<&str> {
        self.0.iter().map(String::as_str).find(|arg| arg.ends_with(".rs") && !arg.starts_with('-'))
    }

    /// Iterates over the values of the option `name`, which are given as `name VALUE` or `name=VALUE`.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().enumerate().filter_map(move |(index, arg)| match arg.strip_prefix(name)? {
            "" => self.0.get(index + 1).map(String::as_str),
            joined_value => joined_value.strip_prefix('='),
        })
    }

    /// Returns whether `crate_name` is a direct dependency, or is in a directory that is searched for indirect ones.
    pub fn has_dependency(&self, crate_name: &str) -> bool {
        let prefix = format!("lib{crate_name}-");
        let direct = self.values("--extern").filter_map(|value| Some(PathBuf::from(value.split_once('=')?.1)));
        let directories =
            self.values("-L").filter_map(|value| std::fs::read_dir(value.strip_prefix("dependency=")?).ok());
        let indirect = directories.flatten().flatten().map(|entry| entry.path());
        direct.chain(indirect).any(|path| path.file_name().unwrap_or_default().to_string_lossy().starts_with(&prefix))
    }

    /// Iterates over the values of the codegen option `key`. That of an option without a value is empty.
    pub fn codegen_values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().enumerate().filter_map(move |(index, arg)| {
            let option = match arg.as_str() {
                "-O" => "opt-level=3",
                "-C" | "--codegen" => self.0.get(index + 1)?,
                joined => joined.strip_prefix("-C").or_else(|| joined.strip_prefix("--codegen="))?,
            };
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            (name.replace('_', "-") == key).then_some(value)
        })
    }

    /// Returns the value of the codegen option `key` that takes effect.
    pub fn get_codegen_value<'a>(&'a self, key: &'a str) -> Option<&'a str> {
        self.codegen_values(key).last()
    }

    /// Returns whether the codegen option `key` is given, with a value other than false.
    pub fn is_enabled(&self, key: &str) -> bool {
        self.get_codegen_value(key).is_some_and(|value| !matches!(value, "n" | "no" | "off" | "false"))
    }
}

#[cfg(test)]
mod tests {
    use super::RustcArgs;

    #[test]
    fn last_codegen_option_wins_in_any_spelling() {
        let line = "-C opt-level=1 --codegen=lto -Copt_level=s --target-dir x --target=t -Clinker-plugin-lto=off";
        let args = RustcArgs::parse(&Vec::from_iter(line.split(' ').map(Into::into))).unwrap();
        assert_eq!(args.get_codegen_value("opt-level"), Some("s"));
        assert_eq!([args.is_enabled("lto"), args.is_enabled("linker-plugin-lto")], [true, false]);
        assert_eq!(args.get_codegen_value("linker"), None);
        assert_eq!(Vec::from_iter(args.values("--target")), ["t"]);
    }
}
