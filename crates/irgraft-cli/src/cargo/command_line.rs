//! The parts of cargo's command line that `irgraft cargo` reads or replaces.

use std::ffi::{OsStr, OsString};

use anyhow::{Result, bail, ensure};

use crate::report::Usage;

const SUBCOMMANDS: [&str; 7] = ["build", "b", "run", "r", "test", "t", "bench"];

/// The options whose value may be the next argument, as far as they may precede the subcommand or are read here.
const OPTIONS_WITH_VALUE: [&str; 7] =
    ["--color", "--config", "--manifest-path", "-m", "--target", "--target-dir", "-Z"];

/// The other options of `cargo run` whose value may be the next argument.
const RUN_OPTIONS_WITH_VALUE: [&str; 10] =
    ["--bin", "--example", "--features", "-F", "--jobs", "-j", "--message-format", "--package", "-p", "--profile"];

/// The keys of cargo's configuration that irgraft reads from files and the environment, each with its variable.
const READ_CONFIG_KEYS: [(&str, &str); 4] = [
    ("build.rustc", "RUSTC"),
    ("build.rustc-wrapper", "RUSTC_WRAPPER"),
    ("build.rustdoc", "RUSTDOC"),
    ("build.target", "CARGO_BUILD_TARGET"),
];

/// A command line for cargo.
#[derive(Default)]
pub struct CargoCommand {
    /// The rustup toolchain of a leading `+NAME`.
    pub toolchain: Option<String>,
    /// The values of `--target`.
    pub targets: Vec<String>,
    /// The value of `--target-dir`.
    pub target_directory: Option<String>,
    /// The options that also apply to `cargo metadata`.
    pub workspace_args: Vec<String>,
    /// One of [`SUBCOMMANDS`].
    pub subcommand: String,
    /// All other arguments, including those for the program.
    pub other_args: Vec<OsString>,
}

impl CargoCommand {
    /// Parses `args`, which do not include the program name.
    pub fn parse(args: &[OsString]) -> Result<Self> {
        let mut command = Self::default();
        let mut args = args.iter().peekable();
        let toolchain = args.next_if(|arg| arg.as_encoded_bytes().starts_with(b"+"));
        command.toolchain = toolchain.map(|arg| arg.to_string_lossy()[1..].to_owned());

        while let Some(arg) = args.next_if(|arg| *arg != "--") {
            if command.is_first_program_arg(arg) {
                command.other_args.push(arg.clone());
                break;
            }
            let text = arg.to_string_lossy();
            let (name, joined_value) = text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
            if OPTIONS_WITH_VALUE.contains(&name) {
                let value = joined_value.or_else(|| args.next()?.to_str());
                command.add_option(name, value.ok_or_else(|| Usage(format!("`{name}` needs a UTF-8 value")))?)?;
                continue;
            }
            if command.subcommand.is_empty() && !text.starts_with('-') {
                command.subcommand = text.into_owned();
            } else {
                command.other_args.push(arg.clone());
            }
        }
        let subcommand = command.subcommand.as_str();
        let actual = if subcommand.is_empty() { "none".into() } else { format!("`{subcommand}`") };
        let message = format!("expected the cargo subcommand `build`, `run`, `test` or `bench`, found {actual}");
        ensure!(SUBCOMMANDS.contains(&subcommand), Usage(message));
        command.other_args.extend(args.cloned());
        Ok(command)
    }

    /// Returns whether `arg`, which is the next argument, starts those for the program of `cargo run` without a `--`.
    fn is_first_program_arg(&self, arg: &OsStr) -> bool {
        let is_option_value =
            self.other_args.last().is_some_and(|last| RUN_OPTIONS_WITH_VALUE.iter().any(|name| last == name));
        matches!(self.subcommand.as_str(), "run" | "r") && !arg.as_encoded_bytes().starts_with(b"-") && !is_option_value
    }

    fn add_option(&mut self, name: &str, value: &str) -> Result<()> {
        let key = value.split('=').next().unwrap_or(value).trim();
        match (name, READ_CONFIG_KEYS.iter().find(|entry| entry.0 == key)) {
            ("--target", _) => self.targets.push(value.into()),
            ("--target-dir", _) => self.target_directory = Some(value.into()),
            ("--config", Some((_, variable))) => {
                bail!(Usage(format!("`irgraft cargo` does not read `{key}` from `--config`; set {variable} instead")))
            }
            _ => self.workspace_args.extend([name.into(), value.into()]),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::CargoCommand;

    fn parse(line: &str) -> CargoCommand {
        CargoCommand::parse(&Vec::from_iter(line.split(' ').map(Into::into))).unwrap()
    }

    #[test]
    fn options_are_read_before_and_after_the_subcommand() {
        let command =
            parse("+beta -q --color never test --target=a --target-dir out --manifest-path m name -- --target b");
        assert_eq!((command.toolchain.as_deref(), command.subcommand.as_str()), (Some("beta"), "test"));
        assert_eq!((command.targets, command.target_directory), (vec!["a".to_owned()], Some("out".into())));
        assert_eq!(command.workspace_args, ["--color", "never", "--manifest-path", "m"]);
        assert_eq!(command.other_args, ["-q", "name", "--", "--target", "b"]);
    }

    #[test]
    fn positional_argument_of_run_starts_the_program_arguments() {
        let command = parse("run --bin app --target a input --target b");
        assert_eq!(command.targets, ["a"]);
        assert_eq!(command.other_args, ["--bin", "app", "input", "--target", "b"]);
    }
}
