//! `irgraft inspect def-use`

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::ir::{Function, Opcode, Type, Value};
use irgraft::text::Printer;
use rayon::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::ModuleArgs;
use super::graphviz::{Direction, DrawArgs, Edge, Fill, Graph, Node, Stroke, elide_middle};
use super::instructions::{Locals, positions, truncate_inst};
use super::names::{FAINT, LOCAL, NOTE, Name, Names, paint};
use super::sections::print_sections;
use crate::session::Session;

/// Show where each parameter and each instruction's result is used
#[derive(clap::Args)]
#[command(after_help = "Example:\n  irgraft inspect def-use app.ll -f main -o main.svg")]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

/// Above this many values, a node shows only the name and opcode, and the instruction moves to its tooltip.
const MAX_VALUES_IN_FULL: usize = 40;

#[derive(Serialize)]
struct DefUse<'a> {
    #[serde(flatten)]
    name: &'a Name,
    /// The parameters, and then every instruction.
    values: Vec<ValueRow>,
}

#[derive(Serialize)]
struct ValueRow {
    /// None for an instruction with no result.
    name: Option<String>,
    /// None for a parameter.
    opcode: Option<&'static str>,
    text: String,
    uses: SmallVec<UseRow, 2>,
}

#[derive(Serialize)]
struct UseRow {
    /// An index into the function's `values`.
    user: usize,
    operand: usize,
}

pub fn run(Args { module_args, draw }: Args, session: &Session) -> Result<()> {
    let module = module_args.read(session)?;
    let (names, printer, functions) = (Names::new(&module), Printer::new(&module), module_args.view.select(&module)?);
    let describe =
        |&function: &Function<'_>| DefUse { name: names.get(function.id()), values: build_rows(function, &printer) };
    if !draw.is_requested() {
        return print_sections(module_args.view.json, &functions, describe);
    }
    let all: Vec<_> = functions.par_iter().map(describe).collect();
    let is_small = all.iter().all(|function| function.values.len() <= MAX_VALUES_IN_FULL);
    let graphs = Vec::from_iter(all.into_iter().map(|function| function.into_graph(is_small)));
    draw.draw(&graphs, if is_small { Direction::Right } else { Direction::Down })
}

fn build_rows(function: Function<'_>, printer: &Printer<'_>) -> Vec<ValueRow> {
    let locals = Locals::new(printer, function);
    let params = function.params().map(|param| {
        let name = locals.name(param);
        let text = format!("{} {name}", function.display_type(function.type_of(param)));
        ValueRow { name: Some(name), opcode: None, text, uses: SmallVec::new() }
    });
    let insts = function.all_insts().map(|inst| ValueRow {
        name: (function.type_of(inst) != Type::VOID).then(|| locals.name(inst)),
        opcode: Some(function.opcode(inst).spelling()),
        text: locals.inst(inst),
        uses: SmallVec::new(),
    });
    let mut rows = Vec::from_iter(params.chain(insts));
    // Iterating over operands yields each value's uses in program order, which use lists do not guarantee.
    let (first_inst, positions) = (function.params().len(), positions(function));
    for (user, inst) in (first_inst..).zip(function.all_insts()) {
        for (operand, value) in function.operands(inst).enumerate() {
            match value {
                Value::Param(param) => rows[param.index()].uses.push(UseRow { user, operand }),
                Value::Inst(inst) => rows[first_inst + positions[inst.index()]].uses.push(UseRow { user, operand }),
                _ => {}
            }
        }
    }
    rows
}

impl DefUse<'_> {
    /// Builds the def-use graph, omitting instructions that have no edge.
    fn into_graph(self, in_full: bool) -> Graph {
        let mut is_user = vec![false; self.values.len()];
        self.values.iter().flat_map(|value| &value.uses).for_each(|used| is_user[used.user] = true);
        let mut graph = Graph { title: self.name.demangled.clone(), ..Graph::default() };
        let mut nodes = Vec::new();
        for (value, is_user) in self.values.iter().zip(is_user) {
            nodes.push(graph.nodes.len());
            let fill = match value.opcode {
                None => Fill::Start,
                Some(_) if value.uses.is_empty() && !is_user => continue,
                Some(_) if value.uses.is_empty() => Fill::End,
                Some(opcode) if opcode == Opcode::Phi.spelling() => Fill::Cycle(1),
                Some(_) => Fill::Plain,
            };
            let title = match (&value.name, value.opcode.filter(|_| !in_full)) {
                (Some(name), Some(opcode)) => format!("{name} = {opcode}"),
                (None, Some(opcode)) => opcode.to_owned(),
                (_, None) => elide_middle(&value.text, 48),
            };
            graph.nodes.push(Node { title, lines: Vec::new(), tooltip: value.text.clone(), fill });
        }
        for (from, value) in self.values.iter().enumerate() {
            graph.edges.extend(value.uses.iter().map(|&UseRow { user, operand }| Edge {
                from: nodes[from],
                to: nodes[user],
                label: operand.to_string(),
                stroke: if user <= from { Stroke::Back } else { Stroke::Plain },
            }));
        }
        graph
    }
}

impl Display for DefUse<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.name.heading())?;
        let opening = |operand| format!("\n      {} of ", paint(NOTE, format_args!("operand {operand}")));
        let mut openings = Vec::new();
        for value in self.values.iter().filter(|value| value.name.is_some()) {
            out.write_str("  ")?;
            paint(LOCAL, &value.text).fmt(out)?;
            if value.uses.is_empty() {
                paint(FAINT, "  [unused]").fmt(out)?;
            }
            for &UseRow { user, operand } in &value.uses {
                openings.extend((openings.len()..=operand).map(opening));
                out.write_str(&openings[operand])?;
                out.write_str(&truncate_inst(&self.values[user].text))?;
            }
            out.write_str("\n")?;
        }
        Ok(())
    }
}
