//! `irgraft inspect calls`

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::analysis::{CallEdge, CallGraph};
use irgraft::ir::{Global, Module};
use irgraft::passes::pluralize;
use serde::Serialize;

use super::ModuleArgs;
use super::call_paths::{PathArgs, PathsView, select_functions};
use super::graphviz::{Direction, DrawArgs, Edge, Fill, Graph, Node, Stroke, abbreviate_name};
use super::names::{FAINT, NOTE, Name, Names, paint};
use super::sections::print_sections;
use crate::session::Session;

/// Show the callers and callees of each function, and which functions are recursive
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  irgraft inspect calls app.bc -f 'parse_*'
  irgraft inspect calls app.bc --from main --to malloc
  irgraft inspect calls app.bc -f main --depth 3 -o calls.svg")]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    #[command(flatten)]
    draw: DrawArgs,

    /// Follow calls this many levels down from the functions that `--function` names
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,

    /// Show calls to LLVM's intrinsics too
    #[arg(long)]
    intrinsics: bool,

    /// Draw an arrow for every call, where a large picture would name much-called functions in their callers' boxes
    #[arg(long)]
    all_edges: bool,

    #[command(flatten)]
    paths: PathArgs,
}

#[derive(Serialize)]
struct FunctionRow<'a> {
    #[serde(flatten)]
    name: &'a Name,
    defined: bool,
    /// The number of the recursive strongly connected component that contains the function.
    cycle: Option<usize>,
    callees: Vec<CallRow<'a>>,
    callers: Vec<CallRow<'a>>,
    indirect_calls: usize,
}

#[derive(Serialize)]
struct CallRow<'a> {
    #[serde(flatten)]
    name: &'a Name,
    calls: usize,
}

struct CallsView<'a> {
    module: &'a Module,
    names: Names<'a>,
    graph: CallGraph,
    cycles: HashMap<Global, usize>,
    intrinsics: bool,
}

pub fn run(Args { module_args, draw, depth, intrinsics, all_edges, paths }: Args, session: &Session) -> Result<()> {
    let module = module_args.read(session)?;
    let graph = CallGraph::new(&module);
    let cycles =
        graph.cycles().zip(1..).flat_map(|(cycle, number)| cycle.iter().map(move |&id| (id, number))).collect();
    let calls = CallsView { module: &module, names: Names::new(&module), graph, cycles, intrinsics };

    let title = module_args.input.file_name().unwrap_or_default().display().to_string();
    if let Some(found) = paths.find_paths(&module, &calls.graph)? {
        if !draw.is_requested() {
            return module_args.view.show(&PathsView::new(&found, &calls.names));
        }
        let (functions, edges) = found.list_subgraph(&calls.graph);
        return draw.draw(
            &[Graph { title, ..calls.build_graph(&found.list_endpoints(), &functions, edges) }],
            Direction::Right,
        );
    }

    // `--function` may name a declaration, to list its callers.
    let (selection, has_filter) = (module_args.view.selection()?, !module_args.view.functions.is_empty());
    let roots = match has_filter {
        true => select_functions(&module, &selection),
        false => Vec::from_iter(module.functions().map(|function| function.id())),
    };
    module_args.view.require_match(!roots.is_empty())?;
    let reached = calls.reachable_functions(&roots, depth - 1);
    if !draw.is_requested() {
        return print_sections(module_args.view.json, &reached, |&function| calls.build_row(function));
    }
    let marked = if has_filter { &roots[..] } else { &[] };
    let mut graph = calls.build_graph(marked, &reached, calls.list_edges(marked, &reached));
    if draw.is_image() && !all_edges {
        fold_hubs(&mut graph);
    }
    draw.draw(&[Graph { title, ..graph }], Direction::Right)
}

/// Keeps one edge to each function with many callers, and lists it in the nodes of its other callers.
///
/// Edges to a few widely used helpers otherwise make a large call graph unreadable.
fn fold_hubs(graph: &mut Graph) {
    const MAX_UNFOLDED_EDGES: usize = 80;
    const MAX_UNFOLDED_CALLERS: usize = 2;
    if graph.edges.len() <= MAX_UNFOLDED_EDGES {
        return;
    }
    // Edges to a function that `--function` selected are never folded.
    let may_fold = |nodes: &[Node], edge: &Edge| edge.from != edge.to && !matches!(nodes[edge.to].fill, Fill::Start);
    let (mut callers, mut has_arrow) = (vec![0; graph.nodes.len()], vec![false; graph.nodes.len()]);
    graph.edges.iter().for_each(|edge| callers[edge.to] += 1);
    graph.edges.retain(|edge| {
        let is_folded = may_fold(&graph.nodes, edge)
            && callers[edge.to] > MAX_UNFOLDED_CALLERS
            && std::mem::replace(&mut has_arrow[edge.to], true);
        if is_folded {
            let line = format!("→ {} {}", graph.nodes[edge.to].title, edge.label);
            graph.nodes[edge.from].lines.push(line);
        }
        !is_folded
    });
}

impl CallsView<'_> {
    fn callees(&self, function: Global) -> impl Iterator<Item = &CallEdge> {
        let is_shown = |edge: &&CallEdge| self.intrinsics || self.module.intrinsic_name(edge.function).is_none();
        self.graph.callees(function).iter().filter(is_shown)
    }

    /// Returns `roots` and the defined functions at most `levels` calls below them, in breadth-first order.
    fn reachable_functions(&self, roots: &[Global], levels: u32) -> Vec<Global> {
        let mut seen: HashSet<_> = roots.iter().copied().collect();
        let (mut reached, mut next) = (Vec::from_iter(roots.iter().map(|&function| (function, 0))), 0);
        while let Some(&(function, level)) = reached.get(next).filter(|&&(_, level)| level < levels) {
            let callees = self.callees(function).map(|edge| edge.function);
            let unvisited = callees.filter(|&callee| !self.module.is_declaration(callee) && seen.insert(callee));
            reached.extend(unvisited.map(|callee| (callee, level + 1)));
            next += 1;
        }
        reached.into_iter().map(|(function, _)| function).collect()
    }

    fn build_row(&self, function: Global) -> FunctionRow<'_> {
        let row = |edge: &CallEdge| CallRow { name: self.names.get(edge.function), calls: edge.calls };
        FunctionRow {
            name: self.names.get(function),
            defined: !self.module.is_declaration(function),
            cycle: self.cycles.get(&function).copied(),
            callees: self.callees(function).map(row).collect(),
            callers: self.graph.callers(function).iter().map(row).collect(),
            indirect_calls: self.graph.indirect_calls(function),
        }
    }

    /// Returns the caller, the callee and the count of the calls made by `reached` and of those made to `marked`.
    fn list_edges(&self, marked: &[Global], reached: &[Global]) -> Vec<(Global, Global, usize)> {
        let is_reached = HashSet::<&Global>::from_iter(reached);
        let outgoing = reached.iter().flat_map(|&from| self.callees(from).map(move |to| (from, to.function, to.calls)));
        let incoming =
            marked.iter().flat_map(|&to| self.graph.callers(to).iter().map(move |c| (c.function, to, c.calls)));
        outgoing.chain(incoming.filter(|(from, ..)| !is_reached.contains(from))).collect()
    }

    /// Builds the graph of `functions` and `edges`, in which `marked` are highlighted.
    fn build_graph(&self, marked: &[Global], functions: &[Global], edges: Vec<(Global, Global, usize)>) -> Graph {
        let is_marked = HashSet::<&Global>::from_iter(marked);
        let (mut nodes, mut positions) = (Vec::new(), HashMap::new());
        let mut position = |function: Global| {
            *positions.entry(function).or_insert_with(|| {
                let fill = match function {
                    _ if is_marked.contains(&function) => Fill::Start,
                    _ if self.cycles.contains_key(&function) => Fill::Cycle(2),
                    _ if self.module.is_declaration(function) => Fill::Faint,
                    _ => Fill::Plain,
                };
                let name = &self.names.get(function).demangled;
                nodes.push(Node { title: abbreviate_name(name, 48), lines: Vec::new(), tooltip: name.clone(), fill });
                nodes.len() - 1
            })
        };
        functions.iter().for_each(|&function| _ = position(function));
        let edge = |(from, to, calls): (Global, Global, usize)| {
            let stroke = match self.cycles.get(&from) {
                Some(cycle) if self.cycles.get(&to) == Some(cycle) => Stroke::Back,
                _ if self.module.is_declaration(to) && !is_marked.contains(&to) => Stroke::Dashed,
                _ => Stroke::Plain,
            };
            let label = if calls > 1 { format!("×{calls}") } else { String::new() };
            Edge { from: position(from), to: position(to), label, stroke }
        };
        let edges = edges.into_iter().map(edge).collect();
        Graph { nodes, edges, ..Graph::default() }
    }
}

impl Display for FunctionRow<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.name.heading().fmt(out)?;
        match self.cycle {
            Some(cycle) => writeln!(out, "  {}", paint(NOTE, format_args!("[recursive, cycle {cycle}]"))),
            None if !self.defined => writeln!(out, "  {}", paint(NOTE, "[declared]")),
            None => writeln!(out),
        }?;
        for (verb, rows) in [("calls    ", &self.callees), ("called by", &self.callers)] {
            for CallRow { name, calls } in rows {
                match calls {
                    1 => writeln!(out, "  {} {name}", paint(FAINT, verb)),
                    _ => writeln!(out, "  {} {name} ×{calls}", paint(FAINT, verb)),
                }?;
            }
        }
        match self.indirect_calls {
            0 => Ok(()),
            count => writeln!(out, "  {} {}", paint(FAINT, "makes    "), pluralize(count, "indirect call")),
        }
    }
}
