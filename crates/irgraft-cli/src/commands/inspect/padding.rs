//! `irgraft inspect padding`

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bstr::ByteSlice;
use clap::builder::styling::{AnsiColor, Style};
use irgraft::analysis::{Assumptions, NotRemovableReason, PaddingAccess, PaddingRange, padding_accesses};
use irgraft::ir::{Global, Module, SourceLocation};
use irgraft::passes::demangle;
use serde::Serialize;

use super::{ViewArgs, print, print_json, style};
use crate::session::Session;

/// Each access that lies wholly in struct padding, and whether `strip-padding` can remove it
#[derive(clap::Args)]
#[command(after_help = "\
The optimizer creates most such accesses, so compile with -O1 or more, and with -g for exact layouts.

Examples:
  irgraft inspect padding app.bc
  irgraft inspect padding app.bc --whole-program --volatile")]
pub struct Args {
    /// Text, bitcode, or an object file with bitcode in it; `-` is standard input
    input: PathBuf,

    /// Assume that no other file references the globals that this one defines
    #[arg(long)]
    whole_program: bool,

    /// Assume that volatile accesses may be removed
    #[arg(long)]
    volatile: bool,

    /// Assume that padding is never observed
    #[arg(long)]
    assume_unobserved: bool,

    #[command(flatten)]
    common: ViewArgs,
}

pub fn run(args: Args, session: &Session) -> Result<()> {
    let Args { input, whole_program, volatile, assume_unobserved, common } = args;
    let input = common.read.open(&input)?;
    let module = session.read(&input)?;
    session.time_phase("verify", || input.verify(&module, false))?;
    let selected: HashSet<_> = common.select(&module)?.iter().map(|function| function.id()).collect();
    let mut accesses = padding_accesses(&module, Assumptions { whole_program, volatile, assume_unobserved });
    accesses.retain(|access| selected.contains(&access.function));
    if !common.json {
        return print(|out| write_accesses(out, &module, &accesses));
    }
    let removable = accesses.iter().filter(|access| access.reason.is_none()).count();
    let rows = accesses.iter().map(|access| Row::new(&module, access)).collect();
    print_json(&Listing { removable, kept: accesses.len() - removable, accesses: rows })
}

fn find_location<'m>(module: &'m Module, access: &PaddingAccess) -> Option<SourceLocation<'m>> {
    module.function(access.function)?.source_location(access.inst).filter(|location| location.line != 0)
}

fn function_name(module: &Module, function: Global) -> String {
    match module.global_name(function) {
        symbol if symbol.is_empty() => module.describe_global(function),
        symbol => demangle(symbol).to_str_lossy().into_owned(),
    }
}

fn describe_reason(module: &Module, reason: NotRemovableReason) -> String {
    reason.describe(module, |function| function_name(module, function))
}

/// Formats `access` as in `memcpy from @a bytes 1-7 to @b bytes 1-7`.
fn describe_access(access: &PaddingAccess) -> String {
    let mut description = format!("{}{}", if access.volatile { "volatile " } else { "" }, access.kind);
    for side in access.ranges.chunk_by(|left, right| left.written == right.written) {
        let ranges: Vec<_> = side.iter().map(PaddingRange::to_string).collect();
        description += &format!(" {} {}", if side[0].written { "to" } else { "from" }, ranges.join(" or "));
    }
    description
}

fn write_accesses(out: &mut dyn Write, module: &Module, accesses: &[PaddingAccess]) -> Result<()> {
    let [bold, green, yellow] =
        [Style::new().bold(), AnsiColor::Green.on_default(), AnsiColor::Yellow.on_default()].map(style);
    for group in accesses.chunk_by(|left, right| left.function == right.function) {
        writeln!(out, "{bold}{}{bold:#}", function_name(module, group[0].function))?;
        for access in group {
            let prefix = find_location(module, access).map(|location| format!("{location}: ")).unwrap_or_default();
            write!(out, "  {prefix}{}: ", describe_access(access))?;
            match access.reason {
                None => write!(out, "{green}removable{green:#}")?,
                Some(reason) => write!(out, "{yellow}kept{yellow:#}, since {}", describe_reason(module, reason))?,
            }
            writeln!(
                out,
                "{}",
                access.remedy.map(|remedy| format!("; `{remedy}` would remove it")).unwrap_or_default()
            )?;
        }
    }
    let kept = accesses.iter().filter(|access| access.reason.is_some()).count();
    match accesses.len() {
        0 => writeln!(out, "no access lies wholly in padding")?,
        1 => writeln!(out, "\n1 access to padding: {} removable, {kept} kept", 1 - kept)?,
        all => writeln!(out, "\n{all} accesses to padding: {} removable, {kept} kept", all - kept)?,
    }
    Ok(())
}

#[derive(Serialize)]
struct Listing<'a> {
    removable: usize,
    kept: usize,
    accesses: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    function: String,
    symbol: String,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    kind: String,
    volatile: bool,
    places: Vec<RangeRow<'a>>,
    removable: bool,
    reason: Option<String>,
    remedy: Option<String>,
}

#[derive(Serialize)]
struct RangeRow<'a> {
    object: &'a str,
    offset: u64,
    size: u64,
    stride: u64,
    written: bool,
}

impl<'a> Row<'a> {
    fn new(module: &Module, access: &'a PaddingAccess) -> Self {
        let location = find_location(module, access);
        let ranges = access.ranges.iter().map(|PaddingRange { object, bytes, stride, written, .. }| RangeRow {
            object,
            offset: bytes.start,
            size: bytes.end - bytes.start,
            stride: *stride,
            written: *written,
        });
        Self {
            function: function_name(module, access.function),
            symbol: module.global_name(access.function).to_string(),
            file: location.map(|location| location.file.to_string()),
            line: location.map(|location| location.line),
            column: location.map(|location| location.column),
            kind: access.kind.to_string(),
            volatile: access.volatile,
            places: ranges.collect(),
            removable: access.reason.is_none(),
            reason: access.reason.map(|reason| describe_reason(module, reason)),
            remedy: access.remedy.map(|remedy| remedy.to_string()),
        }
    }
}
