//! `irgraft inspect uses`

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Formatter};

use anyhow::{Result, bail};
use irgraft::ir::{Function, Global, GlobalUse, Module, Use, Value};
use irgraft::passes::{Selection, pluralize};
use irgraft::text::Printer;
use rayon::prelude::*;
use serde::Serialize;

use super::ModuleArgs;
use super::instructions::{Locals, positions, truncate_inst};
use super::names::{FAINT, HEADING, LOCAL, NOTE, Name, Names, paint, printable, text_of, unnamed_globals};
use super::tree::global_kind_name;
use crate::session::Session;

/// Show who uses a global, or a function's value or block, and as which operand
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  irgraft inspect uses app.ll @malloc\n  irgraft inspect uses app.ll %5 -f main")]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    /// `@global` or `%value`, as the IR spells it or without quotes; a global may be given by its demangled name
    value: std::ffi::OsString,
}

#[derive(Serialize)]
struct Uses<'a> {
    value: String,
    functions: Vec<FunctionUses<'a>>,
    /// The globals whose initializer, aliasee, resolver or personality references the value.
    globals: Vec<GlobalUser<'a>>,
    metadata: Vec<String>,
}

#[derive(Serialize)]
struct FunctionUses<'a> {
    #[serde(flatten)]
    name: &'a Name,
    /// The instruction that defines a local value.
    definition: Option<String>,
    uses: Vec<UseRow>,
}

#[derive(Serialize)]
struct UseRow {
    block: String,
    instruction: String,
    operand: usize,
    /// Whether the value is nested in a constant operand.
    in_constant: bool,
    location: Option<String>,
}

#[derive(Serialize)]
struct GlobalUser<'a> {
    #[serde(flatten)]
    name: &'a Name,
    kind: &'static str,
}

struct UseFinder<'a> {
    module: &'a Module,
    names: &'a Names<'a>,
    printer: &'a Printer<'a>,
    functions: Vec<Function<'a>>,
}

pub fn run(Args { module_args, value }: Args, session: &Session) -> Result<()> {
    let module = module_args.read(session)?;
    let (names, printer) = (&Names::new(&module), &Printer::new(&module));
    let finder = UseFinder { module: &module, names, printer, functions: module_args.view.select(&module)? };
    let uses = match value.as_encoded_bytes() {
        [b'%', name @ ..] => finder.find_local_uses(&unquote(name))?,
        [b'@', name @ ..] | name => {
            finder.find_global_uses(finder.find_global(name)?, module_args.view.functions.is_empty())
        }
    };
    module_args.view.show(&uses)
}

/// Removes the quotes and escapes from `spelling`. An unquoted name is returned unchanged.
fn unquote(spelling: &[u8]) -> Vec<u8> {
    let [b'"', inner @ .., b'"'] = spelling else { return spelling.to_vec() };
    let (mut name, mut rest) = (Vec::new(), inner);
    while let Some((&first, after)) = rest.split_first() {
        let hex_escape = || u8::from_str_radix(str::from_utf8(after.get(..2)?).ok()?, 16).ok();
        let (byte, extra) = match (first, after) {
            (b'\\', [b'\\', ..]) => (first, 1),
            (b'\\', _) if let Some(byte) = hex_escape() => (byte, 2),
            _ => (first, 0),
        };
        name.push(byte);
        rest = &after[extra..];
    }
    name
}

impl<'a> UseFinder<'a> {
    fn find_global(&self, spelling: &[u8]) -> Result<Global> {
        let module = self.module;
        let numbered = || unnamed_globals(module).nth(str::from_utf8(spelling).ok()?.parse().ok()?);
        if let Some(global) = numbered().or_else(|| module.find_global(unquote(spelling))) {
            return Ok(global);
        }
        let name = text_of(spelling);
        let literal = String::from_iter(name.chars().flat_map(|character| ['\\', character]));
        let selection = Selection::new([literal.as_str()], []).map_err(anyhow::Error::from_boxed)?;
        let name = printable(&name);
        match Vec::from_iter(module.globals().filter(|&global| selection.includes(module.global_name(global))))[..] {
            [] => bail!("there is no global `@{name}`"),
            [global] => Ok(global),
            ref many => {
                let choice =
                    |&global: &Global| format!("\n{}  {}", module.describe_global(global), self.names.get(global));
                bail!("`{name}` may be any of these; give one symbol:{}", String::from_iter(many.iter().map(choice)))
            }
        }
    }

    fn find_local_uses(&self, name: &[u8]) -> Result<Uses<'a>> {
        let value = format!("%{}", text_of(name));
        let found = self.functions.par_iter().filter_map(|&function| {
            let local = function.find_local(name)?;
            Some(self.describe_uses(function, local, function.uses(local)))
        });
        let functions: Vec<_> = found.collect();
        match self.functions[..] {
            _ if !functions.is_empty() => Ok(Uses { value, functions, globals: Vec::new(), metadata: Vec::new() }),
            [only] => bail!("there is no `{}` in `{}`", printable(&value), self.names.get(only.id())),
            _ => bail!("there is no `{}` in any of {}", printable(&value), pluralize(self.functions.len(), "function")),
        }
    }

    fn find_global_uses(&self, global: Global, everywhere: bool) -> Uses<'a> {
        let (mut operands, mut users, mut nodes) = (HashMap::<_, Vec<_>>::new(), HashSet::new(), HashSet::new());
        for used in self.module.uses_of_global(global) {
            match used {
                GlobalUse::Operand(function, operand) => operands.entry(function).or_default().push(operand),
                GlobalUse::Global(user) if everywhere => _ = users.insert(user),
                GlobalUse::Node(node) if everywhere => _ = nodes.insert(node),
                _ => {}
            }
        }
        let functions = self.functions.par_iter().filter_map(|&function| {
            Some(self.describe_uses(function, global.into(), operands.get(&function.id())?.iter().copied()))
        });
        let users = self.module.globals_in_text_order().filter(|user| users.contains(user));
        let mut nodes =
            Vec::from_iter(nodes.into_iter().filter_map(|node| Some((self.printer.node_number(node)?, node))));
        nodes.sort_unstable_by_key(|&(number, _)| number);
        Uses {
            value: format!("@{}", self.names.get(global).name),
            functions: functions.collect(),
            globals: users
                .map(|id| GlobalUser { name: self.names.get(id), kind: global_kind_name(self.module, id) })
                .collect(),
            metadata: nodes.iter().map(|&(_, node)| text_of(self.printer.node(node).trim_ascii())).collect(),
        }
    }

    /// Describes the `uses` of `value` in `function`, in program order.
    fn describe_uses(&self, function: Function<'a>, value: Value, uses: impl Iterator<Item = Use>) -> FunctionUses<'a> {
        let locals = Locals::new(self.printer, function);
        let positions = positions(function);
        let mut uses = Vec::from_iter(uses);
        uses.sort_unstable_by_key(|used| (positions[used.user.index()], used.operand));
        let mut texts = HashMap::new();
        let row = |Use { user, operand }| UseRow {
            block: function.block_of(user).map(|block| locals.name(block)).unwrap_or_default(),
            instruction: texts.entry(user).or_insert_with(|| truncate_inst(&locals.inst(user)).into_owned()).clone(),
            operand,
            in_constant: function.operands(user).at(operand) != value,
            location: function
                .source_location(user)
                .filter(|location| location.line > 0)
                .map(|location| location.to_string()),
        };
        let definition = value.as_inst().map(|inst| locals.inst(inst));
        FunctionUses { name: self.names.get(function.id()), definition, uses: uses.into_iter().map(row).collect() }
    }
}

impl Display for Uses<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let count = self.functions.iter().map(|function| function.uses.len()).sum::<usize>() + self.globals.len();
        writeln!(out, "{} has {}", paint(HEADING, printable(&self.value)), pluralize(count, "use"))?;
        for function in &self.functions {
            writeln!(out, "\nin {}", function.name.heading())?;
            function.definition.iter().try_for_each(|definition| writeln!(out, "  defined by {definition}"))?;
            let width = function.uses.iter().map(|row| row.block.len()).max().unwrap_or(0).min(24);
            for UseRow { block, instruction, operand, in_constant, location } in &function.uses {
                let role = paint(NOTE, format!("{}operand {operand}", if *in_constant { "inside " } else { "" }));
                write!(out, "  {:width$}  {role} of {instruction}", paint(LOCAL, block))?;
                location.iter().try_for_each(|location| write!(out, "  {}", paint(FAINT, printable(location))))?;
                writeln!(out)?;
            }
        }
        if !self.globals.is_empty() || !self.metadata.is_empty() {
            writeln!(out)?;
        }
        self.globals
            .iter()
            .try_for_each(|GlobalUser { name, kind }| writeln!(out, "in the {kind} {}", name.heading()))?;
        self.metadata.iter().try_for_each(|node| writeln!(out, "named by {node}"))
    }
}
