//! `irgraft inspect layout`

mod json;
mod map;
mod text;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use irgraft::analysis::{LayoutId, Layouts, Member, MemberKind, NamedLayout};
use irgraft::ir::{Field, Function, InstKind};

use super::{ViewArgs, print, print_json};
use crate::session::Session;

/// Each struct's fields and holes, sorted by padding, and a smaller field order
#[derive(clap::Args)]
#[command(after_help = "\
With --function, it shows the types of those functions' local variables.

Examples:
  irgraft inspect layout app.bc --summary
  irgraft inspect layout app.bc item")]
pub struct Args {
    /// Text, bitcode, or an object file with bitcode in it; `-` is standard input
    input: PathBuf,

    /// One type, with its nested members: `item`, `struct item`, `ns::Item`, a typedef, or `%struct.item`
    #[arg(value_name = "TYPE")]
    name: Option<String>,

    /// Print one line per type
    #[arg(long, conflicts_with = "json")]
    summary: bool,

    /// Show IR's own structs, even where there is debug info
    #[arg(long)]
    ir: bool,

    #[command(flatten)]
    common: ViewArgs,
}

pub fn run(args: Args, session: &Session) -> Result<()> {
    let input = args.common.read.open(&args.input)?;
    let module = session.read(&input)?;
    let mut layouts = Layouts::new(&module);
    let is_selected = |record: &NamedLayout| args.name.as_ref().is_none_or(|name| record.has_name(name));
    let mut records = if args.ir { Vec::new() } else { layouts.debug_records() };
    records.retain(is_selected);
    if records.is_empty() {
        records = layouts.ir_records();
        records.retain(is_selected);
    }
    if let Some(name) = &args.name {
        let hint = "`--summary` lists those that it has";
        ensure!(
            !records.is_empty(),
            "`{}` has no complete struct, class or union called `{name}`; {hint}",
            input.name()
        );
    }
    if !args.common.functions.is_empty() {
        let functions = args.common.select(&module)?;
        let used: HashSet<_> =
            functions.into_iter().flat_map(|function| list_local_types(&mut layouts, function)).collect();
        // By name, since each compile unit has a copy of a type.
        let names: HashSet<_> = used.into_iter().map(|layout| layouts.type_name(layout)).collect();
        records.retain(|record| names.contains(&layouts.type_name(record.layout)));
    }

    let nested = args.name.is_some();
    if args.common.json {
        print_json(&json::build_listing(&layouts, &records, nested))
    } else if args.summary {
        print(|out| Ok(text::write_summary(out, &layouts, &records)?))
    } else {
        print(|out| Ok(text::write_details(out, &layouts, &records, nested)?))
    }
}

/// Returns the types of the stack slots and source variables of `function`, with arrays replaced by their elements.
fn list_local_types(layouts: &mut Layouts<'_>, function: Function<'_>) -> Vec<LayoutId> {
    let mut types = Vec::new();
    for inst in function.blocks().flat_map(|block| function.insts_and_records(block)) {
        if let InstKind::Alloca { allocated, .. } = function.kind(inst) {
            types.push(layouts.of_type(allocated));
        }
        let variable = function.as_debug_record(inst).and_then(|(_, operands)| operands.get(1)?.as_node());
        types.extend(
            variable.and_then(|node| function.node(node).node(Field::Type)).map(|ty| layouts.of_debug_type(ty)),
        );
    }
    types.into_iter().map(|ty| layouts.element(ty)).collect()
}

/// Returns the display name of `member`: its name, the type of a base, or else `position`.
fn member_name(layouts: &Layouts<'_>, member: &Member<'_>, position: usize) -> String {
    match (member.name, member.kind) {
        (Some(name), _) => name.to_string(),
        (None, MemberKind::Base | MemberKind::VirtualBase) => layouts.declared_type(member),
        (None, _) => format!("#{position}"),
    }
}
