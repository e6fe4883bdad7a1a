//! `irgraft inspect tree`

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::ir::{Global, GlobalKind, Module};
use irgraft::passes::pluralize;
use irgraft::text::Printer;
use rayon::prelude::*;
use serde::Serialize;

use super::ModuleArgs;
use super::instructions::Locals;
use super::names::{FAINT, HEADING, LOCAL, Name, Names, paint, printable};
use super::tree_writer::{TreeWriter, with_is_last};
use crate::session::Session;

/// Show the module as a tree of globals, functions, blocks and opcodes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  irgraft inspect tree app.ll -f main\n  irgraft inspect tree app.bc --depth 1")]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    /// Stop at functions (1), blocks (2) or opcodes (3)
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3))]
    depth: u8,
}

#[derive(Serialize)]
struct Tree<'a> {
    module: &'a str,
    /// All but the defined functions.
    globals: Vec<GlobalRow<'a>>,
    functions: Vec<FunctionRow<'a>>,
}

#[derive(Serialize)]
struct GlobalRow<'a> {
    #[serde(flatten)]
    name: &'a Name,
    kind: &'static str,
}

#[derive(Serialize)]
struct FunctionRow<'a> {
    #[serde(flatten)]
    name: &'a Name,
    instructions: usize,
    blocks: Vec<BlockRow>,
}

#[derive(Serialize)]
struct BlockRow {
    name: String,
    opcodes: Vec<&'static str>,
}

/// Returns the name of the kind of `global`.
pub fn global_kind_name(module: &Module, global: Global) -> &'static str {
    match &module.global(global).kind {
        GlobalKind::Variable(variable) if variable.constant => "constant",
        GlobalKind::Variable(_) => "variable",
        GlobalKind::Function(_) if module.is_declaration(global) => "declaration",
        GlobalKind::Function(_) => "function",
        GlobalKind::Alias(_) => "alias",
        GlobalKind::IFunc(_) => "ifunc",
    }
}

pub fn run(Args { module_args, depth }: Args, session: &Session) -> Result<()> {
    let module = module_args.read_selected(session)?;
    let (names, printer) = (Names::new(&module), Printer::new(&module));
    let functions = module_args.view.select(&module)?.into_par_iter().map(|function| {
        let locals = Locals::new(&printer, function);
        let opcodes = |block| function.insts(block).map(|inst| function.opcode(inst).spelling());
        let row = |block| BlockRow {
            name: locals.name(block),
            opcodes: if depth > 2 { opcodes(block).collect() } else { Vec::new() },
        };
        let blocks = if depth > 1 { function.blocks().map(row).collect() } else { Vec::new() };
        FunctionRow { name: names.get(function.id()), instructions: function.all_insts().count(), blocks }
    });
    let is_listed = |global: &Global| module_args.view.functions.is_empty() && module.function(*global).is_none();
    let globals = Vec::from_iter(module.globals_in_text_order().filter(is_listed)).into_par_iter();
    let tree = Tree {
        module: &module_args.input.display().to_string(),
        globals: globals
            .map(|global| GlobalRow { name: names.get(global), kind: global_kind_name(&module, global) })
            .collect(),
        functions: functions.collect(),
    };
    module_args.view.show(&tree)
}

impl Display for Tree<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "module {}", paint(HEADING, printable(self.module)))?;
        let mut writer = TreeWriter::default();
        for (GlobalRow { name, kind }, is_last) in with_is_last(&self.globals) {
            writer.write_line(out, 0, is_last && self.functions.is_empty(), format_args!("{kind} {name}"))?;
        }
        for (function, is_last) in with_is_last(&self.functions) {
            let size = paint(FAINT, pluralize(function.instructions, "instruction"));
            writer.write_line(out, 0, is_last, format_args!("function {}  {size}", function.name.heading()))?;
            for (block, is_last) in with_is_last(&function.blocks) {
                writer.write_line(out, 1, is_last, paint(LOCAL, &block.name))?;
                with_is_last(&block.opcodes)
                    .try_for_each(|(opcode, is_last)| writer.write_line(out, 2, is_last, opcode))?;
            }
        }
        Ok(())
    }
}
