//! The structural differences between two modules, as lines of IR.

mod labels;
mod render;

use std::collections::{HashMap, HashSet};
use std::fmt;

use irgraft_analysis::{CompareOptions, compare_modules};
use irgraft_ir::{Block, Global, Module};
use irgraft_passes::{Selection, demangle};

/// The options of [`diff`].
#[derive(Clone, Debug, Default)]
pub struct DiffOptions {
    /// Whether debug info and the source file name count.
    pub debug_info: bool,
    /// The functions to compare, with the private variables that they reference. Nothing else is then compared.
    pub functions: Option<Selection>,
}

/// The differences between two modules. It displays in the style of a unified diff.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// The changes to the module's properties, then to globals, then to types and metadata.
    pub changes: Vec<Change>,
}

/// One entity that was added, removed or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The kind of entity.
    pub kind: EntityKind,
    /// Its name in the old module, unless it was added.
    pub old_name: Option<String>,
    /// Its name in the new module, unless it was removed.
    pub new_name: Option<String>,
    /// The lines that differ, with some context.
    pub lines: Vec<DiffLine>,
}

/// The kind of entity that a [`Change`] concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntityKind {
    /// The target triple, the data layout, the source file name or the module-level assembly.
    Property,
    /// A named struct that a changed line uses.
    Type,
    /// A global variable.
    Variable,
    /// An alias or an ifunc.
    Alias,
    /// A function that neither module defines.
    Declaration,
    /// A function that either module defines.
    Function,
    /// A named metadata list, or a node that a changed line uses.
    Metadata,
}

/// One line of a [`Diff`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    /// The role of the line.
    pub kind: LineKind,
    /// The text, without a prefix or a line break.
    pub text: String,
}

/// The role of a [`DiffLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineKind {
    /// The title of a section.
    Heading,
    /// A line that both modules have.
    Context,
    /// A line that only the old module has.
    Removed,
    /// A line that only the new module has.
    Added,
    /// A placeholder for omitted lines that both modules have.
    Gap,
}

impl EntityKind {
    /// Returns the lower-case name of the kind.
    pub fn name(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Type => "type",
            Self::Variable => "variable",
            Self::Alias => "alias",
            Self::Declaration => "declaration",
            Self::Function => "function",
            Self::Metadata => "metadata",
        }
    }
}

impl LineKind {
    /// Returns the text that precedes a line of this kind.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Heading => "@@ ",
            Self::Context | Self::Gap => " ",
            Self::Removed => "-",
            Self::Added => "+",
        }
    }
}

impl Change {
    /// Returns the number of lines of the given `kind`.
    pub fn line_count(&self, kind: LineKind) -> usize {
        self.lines.iter().filter(|line| line.kind == kind).count()
    }

    /// Returns a description with demangled names, such as `new function main`.
    pub fn title(&self) -> String {
        let readable = |name: &String| {
            let demangled = String::from_utf8_lossy(&demangle(name.as_bytes())).into_owned();
            String::from_iter(
                demangled.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }),
            )
        };
        let kind = self.kind.name();
        match (self.old_name.as_ref().map(readable), self.new_name.as_ref().map(readable)) {
            (Some(old), Some(new)) if self.old_name != self.new_name => format!("{kind} {old}, now {new}"),
            (Some(name), Some(_)) => format!("{kind} {name}"),
            (Some(old), None) => format!("erased {kind} {old}"),
            (None, new) => format!("new {kind} {}", new.unwrap_or_default()),
        }
    }
}

impl Diff {
    /// Returns whether the modules are structurally equal.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Iterates over the lines of the report: a section for the module, one for each function, and one for metadata.
    pub fn lines(&self) -> impl Iterator<Item = DiffLine> {
        let title = |change: &Change| match change.kind {
            EntityKind::Function => change.title(),
            EntityKind::Metadata => "metadata".to_owned(),
            _ => "module".to_owned(),
        };
        let rank = |change: &&Change| {
            [EntityKind::Function, EntityKind::Metadata].iter().position(|&kind| kind == change.kind)
        };
        let (mut changes, mut previous_rank) = (Vec::from_iter(&self.changes), None);
        changes.sort_by_key(rank);
        changes.into_iter().flat_map(move |change| {
            let starts_section =
                previous_rank.replace(rank(&change)) != Some(rank(&change)) || change.kind == EntityKind::Function;
            let heading = starts_section.then(|| DiffLine { kind: LineKind::Heading, text: title(change) });
            heading.into_iter().chain(change.lines.iter().cloned())
        })
    }
}

impl fmt::Display for DiffLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.kind.prefix(), self.text)
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().enumerate().try_for_each(|(index, line)| {
            writeln!(out, "{}{line}", if index > 0 && line.kind == LineKind::Heading { "\n" } else { "" })
        })
    }
}

/// Compares `old` and `new` structurally.
///
/// The names of values, structs and private globals are not differences, nor are numbering and the order of globals.
/// Flags, attributes, linkage, initializers and metadata are.
///
/// ```
/// let old = irgraft::parse("define i32 @f(i32 %x) { %y = add i32 %x, 1  ret i32 %y }")?;
/// let renamed = irgraft::parse("define i32 @f(i32 %0) { %2 = add i32 %0, 1  ret i32 %2 }")?;
/// assert!(irgraft::diff(&old, &renamed, &Default::default()).is_empty());
///
/// let new = irgraft::parse("define i32 @f(i32 %0) { %2 = add nsw i32 %0, 1  ret i32 %2 }")?;
/// assert!(irgraft::diff(&old, &new, &Default::default()).to_string().contains("+  %y = add nsw i32 %x, 1"));
/// # Ok::<(), irgraft::Error>(())
/// ```
#[doc(alias = "llvm-diff")]
pub fn diff(old: &Module, new: &Module, options: &DiffOptions) -> Diff {
    diff_with_pairs(old, new, options, &[])
}

fn diff_with_pairs(old: &Module, new: &Module, options: &DiffOptions, known_pairs: &[(Global, Global)]) -> Diff {
    let is_selected = |module: &Module, global: Global| {
        module.global(global).as_function().is_some()
            && options.functions.iter().all(|selection| selection.includes(module.global_name(global)))
    };
    let filter = options.functions.as_ref().map(|_| &is_selected as _);
    let differences = compare_modules(old, new, CompareOptions { debug_info: options.debug_info, filter, known_pairs });
    let mut changes =
        if filter.is_none() { render::render_properties([old, new], options.debug_info) } else { Vec::new() };
    if !differences.globals.is_empty() || !differences.named_nodes.is_empty() {
        changes.extend(render::render_differences([old, new], &differences, options.debug_info));
    }
    Diff { changes }
}

/// A copy of a module, for showing how it has been edited since. Unlike [`diff`], it follows renamed globals and moved
/// bodies.
pub struct Snapshot {
    copy: Module,
    /// Maps each global of the original to that of the copy.
    globals: HashMap<Global, Global>,
    /// Maps the entry block of each function of the original, which moves with its body, to the function of the copy.
    bodies: HashMap<Block, Global>,
}

impl Snapshot {
    /// Copies `module`.
    pub fn new(module: &Module) -> Self {
        let copy = module.clone();
        let globals: HashMap<_, _> = module.globals().zip(copy.globals()).collect();
        let bodies = module.functions().map(|function| (function.entry(), globals[&function.id()])).collect();
        Self { copy, globals, bodies }
    }

    /// Returns the differences between the copy and `module`, the edited original.
    pub fn diff(&self, module: &Module, options: &DiffOptions) -> Diff {
        let by_body =
            module.functions().filter_map(|function| Some((*self.bodies.get(&function.entry())?, function.id())));
        let by_id = module.globals().filter_map(|global| Some((*self.globals.get(&global)?, global)));
        let mut paired = HashSet::new();
        let is_new_pair =
            |&(old, new): &(Global, Global)| !paired.contains(&old) && paired.insert(new) && paired.insert(old);
        diff_with_pairs(&self.copy, module, options, &Vec::from_iter(by_body.chain(by_id).filter(is_new_pair)))
    }
}
