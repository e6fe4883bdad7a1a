//! `irgraft inspect globals`

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::analysis::{SourceVariable, VariableAccesses, find_variable_accesses};
use irgraft::ir::{Global, Module};
use irgraft::passes::pluralize;
use serde::Serialize;

use super::ModuleArgs;
use super::names::{FAINT, NOTE, Name, Names, paint, printable, text_of};
use crate::session::Session;

/// List the mutable global variables, with their sizes, readers and writers
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  irgraft inspect globals app.ll\n  irgraft inspect globals app.ll -f 'parse_*' --json"
)]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,
}

#[derive(Serialize)]
struct Variables<'a> {
    /// The size in bytes of the variables that the module defines.
    total_size: u64,
    globals: Vec<Variable<'a>>,
}

#[derive(Serialize)]
struct Variable<'a> {
    #[serde(flatten)]
    name: &'a Name,
    /// The size in bytes, unless the type is incomplete.
    size: Option<u64>,
    location: Option<String>,
    is_declaration: bool,
    is_thread_local: bool,
    section: Option<String>,
    readers: Vec<&'a Name>,
    writers: Vec<&'a Name>,
    /// The functions and globals through which other code may access the variable.
    address_takers: Vec<&'a Name>,
}

impl<'a> Variable<'a> {
    fn new(module: &Module, names: &'a Names<'_>, accesses: &VariableAccesses) -> Self {
        let (global, data) = (accesses.variable, module.global(accesses.variable));
        let get_names = |users: &[Global]| users.iter().map(|&user| names.get(user)).collect();
        let location = SourceVariable::from_global(module, global).and_then(SourceVariable::location);
        Self {
            name: names.get(global),
            size: module.layout_of(data.value_type()).map(|layout| layout.size),
            location: location.map(|location| location.to_string()),
            is_declaration: module.is_declaration(global),
            is_thread_local: data.thread_local.is_some(),
            section: data.section.map(|section| text_of(module.text(section))),
            readers: get_names(&accesses.readers),
            writers: get_names(&accesses.writers),
            address_takers: get_names(&accesses.address_takers),
        }
    }
}

pub fn run(Args { module_args }: Args, session: &Session) -> Result<()> {
    let module = module_args.read(session)?;
    let names = Names::new(&module);
    let functions: HashSet<_> = module_args.view.select(&module)?.iter().map(|function| function.id()).collect();
    let is_selected = |accesses: &&VariableAccesses| {
        let mut users = [&accesses.readers, &accesses.writers, &accesses.address_takers].into_iter().flatten();
        module_args.view.functions.is_empty() || users.any(|user| functions.contains(user))
    };
    let all_accesses = find_variable_accesses(&module);
    let globals: Vec<_> =
        all_accesses.iter().filter(is_selected).map(|accesses| Variable::new(&module, &names, accesses)).collect();
    let sizes = globals.iter().filter(|variable| !variable.is_declaration).filter_map(|variable| variable.size);
    module_args.view.show(&Variables { total_size: sizes.fold(0, u64::saturating_add), globals })
}

impl Display for Variable<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.name.heading())?;
        self.size.iter().try_for_each(|&size| write!(out, "  {}", pluralize(size as usize, "byte")))?;
        let flags = [(self.is_declaration, "declared only"), (self.is_thread_local, "thread-local")];
        flags.iter().filter(|flag| flag.0).try_for_each(|flag| write!(out, "  {}", paint(NOTE, flag.1)))?;
        self.section.iter().try_for_each(|section| write!(out, "  in section {}", paint(NOTE, printable(section))))?;
        self.location.iter().try_for_each(|location| write!(out, "  {}", paint(FAINT, printable(location))))?;
        writeln!(out)?;
        let lists =
            [("read by", &self.readers), ("written by", &self.writers), ("address taken by", &self.address_takers)];
        for (label, users) in lists.into_iter().filter(|(_, users)| !users.is_empty()) {
            writeln!(out, "  {label} {}", Vec::from_iter(users.iter().map(ToString::to_string)).join(", "))?;
        }
        Ok(())
    }
}

impl Display for Variables<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.globals.iter().try_for_each(|variable| variable.fmt(out))?;
        let (count, size) =
            (pluralize(self.globals.len(), "mutable global"), pluralize(self.total_size as usize, "byte"));
        writeln!(out, "{count}, {size}")
    }
}
