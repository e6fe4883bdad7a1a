//! `irgraft inspect stats`

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use irgraft::Format;
use irgraft::analysis::CallGraph;
use irgraft::ir::{Global, GlobalKind, Module, Opcode};
use irgraft::passes::{Selection, pluralize};
use rayon::prelude::*;
use serde::Serialize;

use super::ViewArgs;
use super::names::{FAINT, HEADING, Name, Names, paint, printable, text_of};
use crate::files;
use crate::session::Session;

/// Count opcodes, calls and the sizes of functions, in one module or many
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  irgraft inspect stats app.bc\n  irgraft inspect stats build/ --json")]
pub struct Args {
    /// Modules, or directories to search for .ll and .bc files; `-` is standard input
    #[arg(required = true)]
    inputs: Vec<PathBuf>,

    /// List this many of the largest functions and of the callees, or with 0 all [default: 20, and all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    #[command(flatten)]
    common: ViewArgs,
}

#[derive(Serialize)]
struct Stats<'a> {
    files: Vec<&'a File>,
    total: Counts,
    opcodes: Vec<OpcodeRow>,
    largest_functions: Ranking<FunctionRow<'a>>,
    callees: Ranking<CalleeRow>,
}

#[derive(Serialize)]
struct File {
    file: String,
    format: &'static str,
    /// The compilers that `!llvm.ident` names, or else the bitcode's producer string.
    producer: Option<String>,
    llvm_version: u32,
    target: Option<String>,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize, Default, Clone, Copy)]
struct Counts {
    functions: usize,
    declarations: usize,
    variables: usize,
    blocks: usize,
    instructions: usize,
    direct_calls: usize,
    indirect_calls: usize,
}

#[derive(Serialize)]
struct OpcodeRow {
    opcode: &'static str,
    count: usize,
}

#[derive(Serialize)]
struct FunctionRow<'a> {
    #[serde(flatten)]
    name: Name,
    file: &'a str,
    instructions: usize,
    blocks: usize,
}

#[derive(Serialize)]
struct CalleeRow {
    #[serde(flatten)]
    name: Name,
    calls: usize,
}

/// The first rows of a longer list.
#[derive(Serialize)]
#[serde(transparent)]
struct Ranking<T> {
    rows: Vec<T>,
    #[serde(skip)]
    omitted_count: usize,
}

/// The statistics of one module. Symbols are demangled only if they are printed.
struct ModuleStats {
    file: File,
    /// Instruction counts, indexed by opcode.
    opcodes: Vec<usize>,
    sizes: Vec<Size>,
    calls: Vec<(Vec<u8>, usize)>,
}

struct Size {
    symbol: Vec<u8>,
    instructions: usize,
    blocks: usize,
}

pub fn run(Args { inputs, top, common }: Args, session: &Session) -> Result<ExitCode> {
    let selection = common.selection()?;
    let (modules, status) = files::process(session, &files::expand(&inputs)?, |path: &Path| {
        let input = common.read.open(path)?;
        let module = session.time_phase("read", || input.parse())?.module;
        Ok(collect_stats(&module, input.name(), input.format(), &selection))
    });
    if !modules.is_empty() {
        common.require_match(modules.iter().any(|stats| !stats.sizes.is_empty()))?;
        let top = top.or((!common.json).then_some(20)).filter(|&top| top > 0);
        common.show(&aggregate_stats(&modules, top.unwrap_or(usize::MAX)))?;
    }
    Ok(status)
}

fn producer(module: &Module) -> Option<String> {
    let mut compilers = Vec::from_iter(
        module
            .named_nodes("llvm.ident")
            .iter()
            .filter_map(|&node| Some(text_of(module.text(module.node(node).element(0).as_string()?)))),
    );
    compilers.sort_unstable();
    compilers.dedup();
    if compilers.is_empty() {
        module.producer.as_ref().map(|writer| text_of(writer))
    } else {
        Some(compilers.join("; "))
    }
}

fn collect_stats(module: &Module, file: &str, format: Format, selection: &Selection) -> ModuleStats {
    let (names, graph) = (Names::new(module), CallGraph::new(module));
    let (mut counts, mut opcodes, mut sizes) = (Counts::default(), vec![0; Opcode::ALL.len()], Vec::new());
    let mut calls = vec![0; module.global_count()];
    for function in module.functions().filter(|function| selection.includes(function.name())) {
        let instructions = function.all_insts().map(|inst| opcodes[function.opcode(inst) as usize] += 1).count();
        let blocks = function.blocks().count();
        graph.callees(function.id()).iter().for_each(|edge| calls[edge.function.index()] += edge.calls);
        counts.add(Counts { functions: 1, blocks, instructions, ..Counts::default() });
        counts.indirect_calls += graph.indirect_calls(function.id());
        sizes.push(Size { symbol: names.symbol(function.id()).to_vec(), instructions, blocks });
    }
    for global in module.globals() {
        counts.direct_calls += calls[global.index()];
        match module.global(global).kind {
            GlobalKind::Variable(_) => counts.variables += 1,
            GlobalKind::Function(_) if module.is_declaration(global) => counts.declarations += 1,
            _ => {}
        }
    }
    let called =
        |global: Global| (calls[global.index()] > 0).then(|| (names.symbol(global).to_vec(), calls[global.index()]));
    let file = File {
        file: file.to_owned(),
        format: if format == Format::Text { "text" } else { "bitcode" },
        producer: producer(module),
        llvm_version: module.features().version.major(),
        target: Some(text_of(module.triple())).filter(|triple| !triple.is_empty()),
        counts,
    };
    ModuleStats { file, opcodes, sizes, calls: module.globals().filter_map(called).collect() }
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.functions += other.functions;
        self.declarations += other.declarations;
        self.variables += other.variables;
        self.blocks += other.blocks;
        self.instructions += other.instructions;
        self.direct_calls += other.direct_calls;
        self.indirect_calls += other.indirect_calls;
    }
}

impl<T: Send> Ranking<T> {
    fn new<I: Sync>(sorted: &[I], top: usize, row: impl Fn(&I) -> T + Sync + Send) -> Self {
        let (shown, rest) = sorted.split_at(top.min(sorted.len()));
        Self { rows: shown.par_iter().map(row).collect(), omitted_count: rest.len() }
    }
}

fn aggregate_stats(modules: &[ModuleStats], top: usize) -> Stats<'_> {
    let (mut total, mut calls, mut sizes) = (Counts::default(), HashMap::<&[u8], usize>::new(), Vec::new());
    for stats in modules {
        total.add(stats.file.counts);
        stats.calls.iter().for_each(|(symbol, count)| *calls.entry(symbol).or_default() += count);
        sizes.extend(stats.sizes.iter().map(|size| (stats.file.file.as_str(), size)));
    }
    let opcodes = Opcode::ALL.iter().map(|&opcode| OpcodeRow {
        opcode: opcode.spelling(),
        count: modules.iter().map(|stats| stats.opcodes[opcode as usize]).sum(),
    });
    let mut opcodes = Vec::from_iter(opcodes.filter(|row| row.count > 0));
    let mut calls = Vec::from_iter(calls);
    opcodes.sort_by_key(|row| (Reverse(row.count), row.opcode));
    sizes.sort_by_key(|(_, size)| Reverse(size.instructions));
    calls.sort_unstable_by_key(|&(symbol, count)| (Reverse(count), symbol));
    Stats {
        files: modules.iter().map(|stats| &stats.file).collect(),
        total,
        opcodes,
        largest_functions: Ranking::new(&sizes, top, |&(file, &Size { ref symbol, instructions, blocks })| {
            FunctionRow { name: Name::from_symbol(symbol), file, instructions, blocks }
        }),
        callees: Ranking::new(&calls, top, |&(symbol, calls)| CalleeRow { name: Name::from_symbol(symbol), calls }),
    }
}

impl Display for Counts {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [functions, blocks, instructions, declarations, variables] = [
            pluralize(self.functions, "function"),
            pluralize(self.blocks, "block"),
            pluralize(self.instructions, "instruction"),
            pluralize(self.declarations, "declaration"),
            pluralize(self.variables, "variable"),
        ];
        writeln!(out, "  code      {functions}, {blocks}, {instructions}")?;
        writeln!(out, "  calls     {} direct, {} indirect", self.direct_calls, self.indirect_calls)?;
        writeln!(out, "  globals   {declarations}, {variables}")
    }
}

impl Display for File {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [producer, target] = [&self.producer, &self.target].map(|text| text.as_deref().unwrap_or("not stated"));
        writeln!(out, "{}", paint(HEADING, printable(&self.file)))?;
        writeln!(out, "  producer  {}", printable(producer))?;
        writeln!(out, "  version   LLVM {} {}", self.llvm_version, self.format)?;
        write!(out, "  target    {}\n{}", printable(target), self.counts)
    }
}

impl<T> Ranking<T> {
    fn write(&self, out: &mut Formatter<'_>, title: &str, row: impl Fn(&T) -> String) -> fmt::Result {
        if !self.rows.is_empty() {
            writeln!(out, "\n{}", paint(HEADING, title))?;
        }
        self.rows.iter().try_for_each(|each| writeln!(out, "{}", row(each)))?;
        match self.omitted_count {
            0 => Ok(()),
            more => writeln!(out, "{}", paint(FAINT, format_args!("  and {more} more, which `--top 0` lists"))),
        }
    }
}

impl Display for Stats<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let has_many = self.files.len() > 1;
        self.files.iter().try_for_each(|file| file.fmt(out))?;
        if has_many {
            write!(out, "\n{}\n{}", paint(HEADING, format_args!("{} modules in all", self.files.len())), self.total)?;
        }
        if !self.opcodes.is_empty() {
            writeln!(out, "\n{}", paint(HEADING, "Opcodes"))?;
        }
        for OpcodeRow { opcode, count } in &self.opcodes {
            writeln!(out, "{count:>10} {:>5.1}%  {opcode}", 100.0 * *count as f64 / self.total.instructions as f64)?;
        }
        self.largest_functions.write(out, "Largest functions, in instructions and blocks", |row| {
            let file = if has_many { format!("  {}", paint(FAINT, printable(row.file))) } else { String::new() };
            format!("{:>10} {:>6}  {}{file}", row.instructions, row.blocks, row.name)
        })?;
        self.callees.write(out, "Direct calls, by callee", |row| format!("{:>10}  {}", row.calls, row.name))
    }
}
