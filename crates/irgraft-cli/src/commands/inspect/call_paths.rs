//! `irgraft inspect calls --from A --to B`

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anyhow::{Result, ensure};
use irgraft::analysis::CallGraph;
use irgraft::ir::{Global, GlobalKind, Module};
use irgraft::passes::Selection;
use rayon::prelude::*;
use serde::Serialize;

use super::names::{FAINT, Name, Names, paint};
use super::parse_globs;

/// The options that select call paths.
#[derive(clap::Args)]
pub struct PathArgs {
    /// Show the chains of direct calls that start at a function whose plain or demangled name matches
    #[arg(long, value_name = "GLOB", requires = "to", conflicts_with_all = ["functions", "depth"])]
    from: Option<String>,

    /// The functions at which those chains end
    #[arg(long, value_name = "GLOB", requires = "from")]
    to: Option<String>,

    /// Show only this many chains, the shortest first
    #[arg(long, value_name = "N", default_value_t = 20, requires = "from", value_parser = clap::value_parser!(u32).range(1..))]
    max_paths: u32,
}

/// The shortest call paths.
pub struct FoundPaths {
    paths: Vec<Vec<Global>>,
    /// Whether there are more than `--max-paths`.
    is_truncated: bool,
}

#[derive(Serialize)]
pub struct PathsView<'a> {
    paths: Vec<Vec<&'a Name>>,
    truncated: bool,
}

/// Returns the function that a call to `global` executes: `global` itself, or the target of an alias.
fn resolve_function(module: &Module, global: Global) -> Option<Global> {
    let get_aliasee = |&alias: &Global| match module.global(alias).kind {
        GlobalKind::Alias(aliasee) => module.strip_const_casts(aliasee).as_global(),
        _ => None,
    };
    // The limit ends a cycle of aliases, which an unverified module may have.
    let target = std::iter::successors(Some(global), get_aliasee).take(module.global_count()).last()?;
    module.global(target).as_function().is_some().then_some(target)
}

/// Returns, in module order, the functions that `selection` includes by their own name or by that of an alias.
pub fn select_functions(module: &Module, selection: &Selection) -> Vec<Global> {
    let select =
        |global: Global| resolve_function(module, global).filter(|_| selection.includes(module.global_name(global)));
    let selected: HashSet<Global> = Vec::from_iter(module.globals()).into_par_iter().filter_map(select).collect();
    module.globals().filter(|global| selected.contains(global)).collect()
}

fn find_functions(module: &Module, glob: &String) -> Result<Vec<Global>> {
    let selection = parse_globs(std::slice::from_ref(glob))?.unwrap_or_default();
    let functions = select_functions(module, &selection);
    ensure!(!functions.is_empty(), "no function matches `{glob}`");
    Ok(functions)
}

impl PathArgs {
    /// Returns the paths in `graph`, the call graph of `module`, or `None` if `--from` was not given.
    pub fn find_paths(&self, module: &Module, graph: &CallGraph) -> Result<Option<FoundPaths>> {
        let (Some(from), Some(to)) = (&self.from, &self.to) else { return Ok(None) };
        let (sources, targets) = (find_functions(module, from)?, find_functions(module, to)?);
        let mut search = graph.find_paths(&sources, &targets);
        let paths = search.by_ref().take(self.max_paths as usize).collect();
        Ok(Some(FoundPaths { paths, is_truncated: search.next().is_some() }))
    }
}

impl FoundPaths {
    /// Returns the first and the last function of each path.
    pub fn list_endpoints(&self) -> Vec<Global> {
        self.paths.iter().flat_map(|path| path.first().into_iter().chain(path.last())).copied().collect()
    }

    /// Returns the functions on the paths, and the caller, the callee and the call count of each distinct edge.
    pub fn list_subgraph(&self, graph: &CallGraph) -> (Vec<Global>, Vec<(Global, Global, usize)>) {
        let mut seen = HashSet::new();
        let edges = self.paths.iter().flat_map(|path| path.array_windows()).filter(|&&edge| seen.insert(edge));
        let count_calls =
            |from, to| graph.callees(from).iter().find(|edge| edge.function == to).map_or(0, |edge| edge.calls);
        (self.paths.concat(), edges.map(|&[from, to]| (from, to, count_calls(from, to))).collect())
    }
}

impl<'a> PathsView<'a> {
    pub fn new(found: &FoundPaths, names: &'a Names<'_>) -> Self {
        let paths = found.paths.iter().map(|path| path.iter().map(|&function| names.get(function)).collect()).collect();
        Self { paths, truncated: found.is_truncated }
    }
}

impl Display for PathsView<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let arrow = format!(" {} ", paint(FAINT, "→"));
        for path in &self.paths {
            writeln!(out, "{}", Vec::from_iter(path.iter().map(ToString::to_string)).join(&arrow))?;
        }
        match self.truncated {
            true => writeln!(out, "{}", paint(FAINT, "and more, which a larger `--max-paths` lists")),
            false if self.paths.is_empty() => writeln!(out, "no path of direct calls"),
            false => Ok(()),
        }
    }
}
