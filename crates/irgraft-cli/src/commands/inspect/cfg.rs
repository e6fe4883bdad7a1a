//! `irgraft inspect cfg`

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::analysis::Loops;
use irgraft::ir::{Block, Field, Function, InstKind, Opcode, SourceLocation};
use irgraft::passes::pluralize;
use irgraft::text::Printer;
use rayon::prelude::*;
use serde::Serialize;

use super::ModuleArgs;
use super::graphviz::{self, Direction, DrawArgs, Fill, Graph, Node, Stroke};
use super::instructions::Locals;
use super::names::{FAINT, LOCAL, NOTE, Name, Names, paint, printable};
use super::sections::print_sections;
use crate::session::Session;

/// Show each function's blocks, the edges between them and its loops
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  irgraft inspect cfg app.ll -f main\n  irgraft inspect cfg app.ll -f main -o main.svg"
)]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    #[command(flatten)]
    draw: DrawArgs,

    /// Draw every instruction [default: in functions of up to 40 blocks]
    #[arg(long, conflicts_with = "brief")]
    full: bool,

    /// Draw only each block's name, line and callees
    #[arg(long)]
    brief: bool,
}

const MAX_BLOCKS_IN_FULL: usize = 40;

#[derive(Serialize)]
struct Cfg<'a> {
    #[serde(flatten)]
    name: &'a Name,
    blocks: Vec<BlockRow>,
}

#[derive(Serialize)]
struct BlockRow {
    name: String,
    instructions: usize,
    terminator: &'static str,
    location: Option<String>,
    reachable: bool,
    /// The header of the innermost loop that contains the block.
    loop_header: Option<String>,
    loop_depth: u32,
    successors: Vec<Successor>,
}

/// All the edges from one block to another.
#[derive(Serialize)]
struct Successor {
    block: String,
    /// The conditions under which the edge is taken: `true`, `unwind`, a case value and so on.
    labels: Vec<String>,
    is_back_edge: bool,
    #[serde(skip)]
    target: Block,
}

pub fn run(Args { module_args, draw, full, brief }: Args, session: &Session) -> Result<()> {
    let module =
        if draw.is_requested() && !brief { module_args.read(session)? } else { module_args.read_selected(session)? };
    let (names, printer, functions) = (Names::new(&module), Printer::new(&module), module_args.view.select(&module)?);
    let describe =
        |&function: &Function<'_>| Cfg { name: names.get(function.id()), blocks: build_rows(function, &printer) };
    if !draw.is_requested() {
        return print_sections(module_args.view.json, &functions, describe);
    }
    let graphs = functions.par_iter().map(|&function| {
        let cfg = describe(&function);
        let (locals, is_full) =
            (Locals::new(&printer, function), full || !brief && cfg.blocks.len() <= MAX_BLOCKS_IN_FULL);
        cfg.into_graph(function, |block| match is_full {
            true => function.insts(block).map(|inst| locals.inst(inst)).collect(),
            false => callee_names(function, block, &names),
        })
    });
    draw.draw(&graphs.collect::<Vec<_>>(), Direction::Down)
}

/// Returns a label for each successor of `block`, or an empty list if its terminator has no labelled edges.
fn edge_labels(function: Function<'_>, block: Block) -> Vec<String> {
    let Some(last) = function.terminator(block) else { return Vec::new() };
    let words: &[&str] = match function.kind(last) {
        InstKind::Switch { cases, .. } => {
            return ["default".into()].into_iter().chain(cases.map(|(case, _)| function.describe(case))).collect();
        }
        InstKind::CondBr { .. } => &["true", "false"],
        InstKind::Call(_) if function.opcode(last) == Opcode::Invoke => &["normal", "unwind"],
        InstKind::CleanupRet { .. } | InstKind::CatchSwitch { unwind: Some(_), .. } => &["unwind"],
        _ => &[],
    };
    words.iter().map(|&word| word.into()).collect()
}

fn build_rows(function: Function<'_>, printer: &Printer<'_>) -> Vec<BlockRow> {
    let (locals, tree) = (Locals::new(printer, function), function.dominators());
    let loops = Loops::new(function, &tree);
    let row = |block| {
        let (mut successors, mut indices) = (Vec::new(), HashMap::new());
        let mut labels = edge_labels(function, block).into_iter();
        for target in function.successors(block) {
            let index = *indices.entry(target).or_insert_with(|| {
                let is_back_edge = tree.contains(block) && tree.dominates(target, block);
                successors.push(Successor { block: locals.name(target), labels: Vec::new(), is_back_edge, target });
                successors.len() - 1
            });
            successors[index].labels.extend(labels.next());
        }
        BlockRow {
            name: locals.name(block),
            instructions: function.insts(block).count(),
            terminator: function.terminator(block).map_or("", |last| function.opcode(last).spelling()),
            location: first_location(function, block).map(|location| location.to_string()),
            reachable: tree.contains(block),
            loop_header: loops.innermost_loop(block).map(|enclosing| locals.name(enclosing.header())),
            loop_depth: loops.depth(block),
            successors,
        }
    };
    function.blocks().map(row).collect()
}

/// Returns the first source location in `block`. Inlined code is attributed to its outermost call site.
fn first_location(function: Function<'_>, block: Block) -> Option<SourceLocation<'_>> {
    // A bound, since the module has not been verified and so may hold a cycle.
    const MAX_INLINE_DEPTH: usize = 1000;
    function.insts(block).find_map(|inst| {
        let sites = std::iter::successors(function.location(inst), |&site| function.node(site).node(Field::InlinedAt));
        function.context().source_location_of(sites.take(MAX_INLINE_DEPTH).last()?).filter(|location| location.line > 0)
    })
}

/// Returns the names of the first few functions that `block` calls.
fn callee_names(function: Function<'_>, block: Block, names: &Names<'_>) -> Vec<String> {
    const MAX_CALLEES: usize = 3;
    let targets = function.insts(block).filter_map(|inst| function.as_call(inst)?.target);
    let mut targets = targets.filter(|&target| function.intrinsic_name(target).is_none());
    let mut lines = Vec::from_iter(
        targets.by_ref().take(MAX_CALLEES).map(|id| graphviz::abbreviate_name(&names.get(id).demangled, 32)),
    );
    lines.extend(Some(targets.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")));
    lines
}

impl Cfg<'_> {
    fn into_graph(self, function: Function<'_>, lines: impl Fn(Block) -> Vec<String>) -> Graph {
        let positions: HashMap<_, _> = function.blocks().zip(0..).collect();
        let mut graph = Graph { title: self.name.demangled.clone(), ..Graph::default() };
        for (from, (block, row)) in function.blocks().zip(self.blocks).enumerate() {
            let fill = match row.loop_depth {
                _ if !row.reachable => Fill::Faint,
                _ if from == 0 => Fill::Start,
                _ if row.successors.is_empty() => Fill::End,
                0 => Fill::Plain,
                depth => Fill::Cycle(depth),
            };
            let line = first_location(function, block).map(|location| location.line);
            graph.nodes.push(Node {
                title: line.map_or(row.name.clone(), |line| format!("{}  line {line}", row.name)),
                lines: lines(block),
                tooltip: format!("{} {}", pluralize(row.instructions, "instruction"), row.location.unwrap_or_default()),
                fill,
            });
            for Successor { labels, is_back_edge, target, .. } in row.successors {
                let (label, stroke) = match labels.join(", ").as_str() {
                    "true" => ("T".into(), Stroke::Yes),
                    "false" => ("F".into(), Stroke::No),
                    "unwind" => (String::new(), Stroke::Dashed),
                    "normal" => (String::new(), Stroke::Plain),
                    cases => (cases.to_owned(), Stroke::Plain),
                };
                let stroke = if is_back_edge { Stroke::Back } else { stroke };
                graph.edges.push(graphviz::Edge { from, to: positions[&target], label, stroke });
            }
        }
        graph
    }
}

impl Display for Cfg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.name.heading())?;
        let width = self.blocks.iter().map(|block| block.name.len()).max().unwrap_or(0).min(24);
        for block in &self.blocks {
            write!(out, "  {:width$}  {}", paint(LOCAL, &block.name), block.terminator)?;
            for (position, successor) in block.successors.iter().enumerate() {
                write!(out, "{} {}", if position == 0 { " →" } else { "," }, paint(LOCAL, &successor.block))?;
                if !successor.labels.is_empty() {
                    write!(out, " ({})", successor.labels.join(", "))?;
                }
            }
            match &block.loop_header {
                Some(header) if *header == block.name => {
                    paint(NOTE, format_args!("  [loop header, depth {}]", block.loop_depth)).fmt(out)?;
                }
                Some(header) => paint(NOTE, format_args!("  [in loop {header}]")).fmt(out)?,
                None if !block.reachable => paint(NOTE, "  [unreachable]").fmt(out)?,
                None => {}
            }
            block.location.iter().try_for_each(|location| write!(out, "  {}", paint(FAINT, printable(location))))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
