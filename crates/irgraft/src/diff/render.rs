//! Turning the differences between two modules into lines of IR. In each pair, index 0 is the old module.

use std::collections::{BTreeSet, HashMap, HashSet};

use bstr::ByteSlice;
use irgraft_analysis::{BodyRow, GlobalDiff, ItemPair, ModuleDiff, Outcome};
use irgraft_ir::{Global, GlobalKind, Module, Node, NodeKind, Type, Value, quoted_name, raw};
use irgraft_text::{LocalNames, Printer};

use super::labels::{Labels, rewrite_line};
use super::{Change, DiffLine, EntityKind, LineKind};

/// How many unchanged lines are shown on each side of a change in a function.
const CONTEXT_LINES: usize = 2;

/// The kind of the lines that only the old module has, and of those that only the new module has.
const SIDE_KINDS: [LineKind; 2] = [LineKind::Removed, LineKind::Added];

fn push_lines(lines: &mut Vec<DiffLine>, kind: LineKind, text: &str) {
    lines.extend(text.lines().map(|line| DiffLine { kind, text: line.to_owned() }));
}

/// Returns the change from the first of `texts` to the second, of which an empty one is absent.
fn replace_text(kind: EntityKind, name: &str, texts: [String; 2]) -> Change {
    let mut lines = Vec::new();
    SIDE_KINDS.into_iter().zip(&texts).for_each(|(kind, text)| push_lines(&mut lines, kind, text));
    let [old_name, new_name] = texts.map(|text| (!text.is_empty()).then(|| name.to_owned()));
    Change { kind, old_name, new_name, lines }
}

/// Returns the changes to the target, the source file name and the module-level assembly.
pub(super) fn render_properties(modules: [&Module; 2], debug_info: bool) -> Vec<Change> {
    let format_setting = |key: &str, value: &[u8]| {
        let mut line = Vec::from(key);
        raw::spell_string(&mut line, value);
        if value.is_empty() { String::new() } else { format!("{}\n", line.as_bstr()) }
    };
    let format_assembly = |(text, properties): (&[u8], &[irgraft_ir::AssemblyProperty])| {
        let properties = String::from_iter(properties.iter().map(|(key, value)| format!("({key}: {value:?})")));
        String::from_iter(text.lines().map(|line| format_setting(&format!("module asm{properties} "), line)))
    };
    let [old, new] = modules.map(|module| {
        let source_filename = module.source_filename.as_ref().filter(|_| debug_info).map_or(&[][..], |name| name);
        [
            ("source_filename", format_setting("source_filename = ", source_filename)),
            ("datalayout", format_setting("target datalayout = ", module.data_layout().text())),
            ("triple", format_setting("target triple = ", module.triple())),
            ("asm", module.assembly_parts().map(format_assembly).collect()),
        ]
    });
    let changed = old.into_iter().zip(new).filter(|(old, new)| old != new);
    changed.map(|((name, old), (_, new))| replace_text(EntityKind::Property, name, [old, new])).collect()
}

/// One of the two modules, with the numbers that its text has.
struct Side<'m> {
    module: &'m Module,
    printer: &'m Printer<'m>,
    unnamed_globals: HashMap<Global, usize>,
    /// The contents of each attribute group, by its number.
    groups: Vec<String>,
    /// The attribute groups and nodes that the changed lines of the current entity reference.
    mentioned: BTreeSet<String>,
}

impl<'m> Side<'m> {
    fn new(module: &'m Module, printer: &'m Printer<'m>) -> Self {
        let unnamed = module.globals_in_text_order().filter(|&global| module.global(global).name().is_none());
        let groups = printer.attribute_groups();
        let groups =
            groups.lines().filter_map(|line| Some(line.split_once_str(" = ")?.1.to_str_lossy().into_owned())).collect();
        Self { module, printer, unnamed_globals: unnamed.zip(0..).collect(), groups, mentioned: BTreeSet::new() }
    }

    fn global_name(&self, global: Global) -> String {
        self.unnamed_globals.get(&global).map_or_else(|| self.module.global_name(global).to_string(), usize::to_string)
    }

    fn global_reference(&self, global: Global) -> String {
        self.unnamed_globals
            .get(&global)
            .map_or_else(|| quoted_name('@', self.module.global_name(global)), |number| format!("@{number}"))
    }

    fn node_reference(&self, node: Node) -> Option<String> {
        self.printer.node_number(node).map(|number| format!("!{number}"))
    }

    /// Returns the first line of the definition of `global`.
    fn format_header(&self, global: Global) -> String {
        self.printer
            .global(global)
            .lines()
            .find(|line| !line.starts_with(b";"))
            .unwrap_or_default()
            .to_str_lossy()
            .into_owned()
    }

    fn format_struct(&self, ty: Type) -> Option<String> {
        let mut body = Vec::new();
        raw::spell_type_kind(&mut body, self.module, self.module.type_kind(ty));
        self.module.struct_name(ty).map(|_| format!("{} = type {}", self.module.display_type(ty), body.as_bstr()))
    }
}

struct Renderer<'m> {
    sides: [Side<'m>; 2],
    debug_info: bool,
    global_labels: Labels,
    group_labels: Labels,
    node_labels: Labels,
    /// The labels of the locals of the current function.
    local_labels: Labels,
    /// The attribute groups of each side whose definitions have been printed.
    printed_groups: HashSet<(usize, String)>,
    /// The references to nodes in the changed lines of each side so far.
    mentioned_nodes: [HashSet<String>; 2],
}

impl<'m> Renderer<'m> {
    fn new(sides: [Side<'m>; 2], differences: &ModuleDiff, debug_info: bool) -> Self {
        let [old, new] = &sides;
        let global_labels = differences
            .global_pairs
            .iter()
            .map(|&pair| (old.global_reference(pair.0), new.global_reference(pair.1)))
            .collect();
        let old_groups: HashMap<_, _> = old.groups.iter().zip(0..).collect();
        let equal_groups =
            new.groups.iter().zip(0..).filter_map(|(contents, number)| Some((old_groups.get(contents)?, number)));
        let group_labels =
            equal_groups.map(|(old, new): (&usize, usize)| (format!("#{old}"), format!("#{new}"))).collect();
        let equal_nodes = differences.outcomes.iter().filter_map(|&outcome| match outcome {
            (ItemPair::Nodes(left, right), Outcome::Equal) => old.node_reference(left).zip(new.node_reference(right)),
            _ => None,
        });
        let node_labels = equal_nodes.collect();
        let (local_labels, printed_groups, mentioned_nodes) = Default::default();
        Self {
            sides,
            debug_info,
            global_labels,
            group_labels,
            node_labels,
            local_labels,
            printed_groups,
            mentioned_nodes,
        }
    }

    /// Returns `text`, which is from the module on this `side`, with the labels of the old module.
    fn relabel(&mut self, side: usize, text: &str, is_changed: bool) -> String {
        rewrite_line(text, self.debug_info, |reference| {
            let labels = match reference.as_bytes()[0] {
                b'%' => &mut self.local_labels,
                b'@' => &mut self.global_labels,
                b'#' => &mut self.group_labels,
                _ => &mut self.node_labels,
            };
            if is_changed && reference.starts_with(['#', '!']) {
                self.sides[side].mentioned.insert(reference.to_owned());
            }
            if side == 0 { reference.to_owned() } else { labels.get_label(reference) }
        })
    }

    /// Appends the definitions of the attribute groups that the changed lines of only one side reference.
    fn push_groups(&mut self, lines: &mut Vec<DiffLine>, is_paired: bool) {
        let mentioned = [0, 1].map(|side| {
            let (groups, nodes): (Vec<_>, Vec<_>) =
                std::mem::take(&mut self.sides[side].mentioned).into_iter().partition(|text| text.starts_with('#'));
            self.mentioned_nodes[side].extend(nodes);
            Vec::from_iter(groups.into_iter().map(|group| (self.relabel(side, &group, false), group)))
        });
        for (side, groups) in mentioned.iter().enumerate() {
            for (label, reference) in groups {
                let is_relevant =
                    label.starts_with("#new") || is_paired && mentioned[1 - side].iter().all(|other| other.0 != *label);
                let contents =
                    reference[1..].parse().ok().and_then(|number: usize| self.sides[side].groups.get(number));
                if let Some(contents) =
                    contents.filter(|_| is_relevant && self.printed_groups.insert((side, label.clone())))
                {
                    push_lines(lines, SIDE_KINDS[side], &format!("attributes {label} = {contents}"));
                }
            }
        }
    }

    fn render_global(&mut self, difference: &GlobalDiff) -> Change {
        let globals = [difference.old, difference.new];
        let locals =
            [0, 1].map(|side| Some(self.sides[side].printer.locals(self.sides[side].module.function(globals[side]?)?)));
        let name_value = |side: usize, value| {
            locals[side].as_ref().map(|locals| String::from(locals.value(value))).unwrap_or_default()
        };
        self.local_labels =
            difference.body.value_pairs.iter().map(|&(old, new)| (name_value(0, old), name_value(1, new))).collect();
        if locals[0].is_none() {
            self.local_labels = Labels::identity();
        }

        let mut rows = Vec::new();
        for side in [0, 1] {
            match globals[side] {
                Some(global) if difference.has_changed_header => {
                    rows.push((side, SIDE_KINDS[side], Row::Header(global)))
                }
                Some(global) if side == 0 => rows.push((0, LineKind::Context, Row::Header(global))),
                _ => {}
            }
        }
        rows.extend(difference.body.rows.iter().map(|&row| match row {
            BodyRow::Unchanged(old, _) => (0, LineKind::Context, Row::Value(old)),
            BodyRow::Removed(old) => (0, LineKind::Removed, Row::Value(old)),
            BodyRow::Added(new) => (1, LineKind::Added, Row::Value(new)),
        }));
        match locals.each_ref().map(Option::is_some) {
            [true, true] => rows.push((0, LineKind::Context, Row::End)),
            has_body => rows
                .extend(has_body.iter().position(|&has_body| has_body).map(|side| (side, SIDE_KINDS[side], Row::End))),
        }
        rows.retain(|&(side, _, row)| !self.is_implicit_label(side, globals[side], row));

        let (mut lines, mut last_shown) = (Vec::new(), None);
        for (index, &(side, kind, row)) in rows.iter().enumerate() {
            let window = &rows[index.saturating_sub(CONTEXT_LINES)..rows.len().min(index + CONTEXT_LINES + 1)];
            if window.iter().any(|row| row.1 != LineKind::Context) {
                if last_shown.replace(index).is_some_and(|last| last + 1 < index) {
                    push_lines(&mut lines, LineKind::Gap, "...");
                }
                let text = self.format_row(side, locals[side].as_ref(), row, kind != LineKind::Context);
                push_lines(&mut lines, kind, &text);
            }
        }
        self.push_groups(&mut lines, globals.iter().all(Option::is_some));

        let kinds = [0, 1].map(|side| Some(&self.sides[side].module.global(globals[side]?).kind));
        let kind = match kinds[1].or(kinds[0]) {
            _ if locals.iter().any(Option::is_some) => EntityKind::Function,
            Some(GlobalKind::Function(_)) => EntityKind::Declaration,
            Some(GlobalKind::Variable(_)) => EntityKind::Variable,
            _ => EntityKind::Alias,
        };
        let [old_name, new_name] = [0, 1].map(|side| Some(self.sides[side].global_name(globals[side]?)));
        Change { kind, old_name, new_name, lines }
    }

    /// Returns whether `row` is the unnamed entry block of `function`, for which text has no label.
    fn is_implicit_label(&self, side: usize, function: Option<Global>, row: Row) -> bool {
        let (Row::Value(Value::Block(block)), Some(function)) =
            (row, function.and_then(|id| self.sides[side].module.function(id)))
        else {
            return false;
        };
        block == function.entry() && function.name_of(block).is_none()
    }

    fn format_row(&mut self, side: usize, locals: Option<&LocalNames<'_>>, row: Row, is_changed: bool) -> String {
        match (row, locals) {
            (Row::Header(global), _) => self.relabel(side, &self.sides[side].format_header(global), is_changed),
            (Row::Value(Value::Inst(inst)), Some(locals)) => {
                self.relabel(side, &format!("  {}", locals.inst(inst)), is_changed)
            }
            (Row::Value(block), Some(locals)) => {
                format!("{}:", &self.relabel(side, &locals.value(block).to_string(), false)[1..])
            }
            _ => "}".to_owned(),
        }
    }

    fn format_node(&mut self, side: usize, node: Node) -> String {
        self.relabel(side, self.sides[side].printer.node(node).to_str_lossy().trim_end(), false)
    }

    /// Returns the changes to named metadata, to the nodes that cause a difference, and to those that lines mention.
    fn render_metadata(&mut self, differences: &ModuleDiff) -> Vec<Change> {
        let (mut changes, mut printed) = (Vec::new(), HashSet::new());
        let on_side = |side: usize, text: String| if side == 0 { [text, String::new()] } else { [String::new(), text] };
        for entry in &differences.named_nodes {
            let side = usize::from(entry.is_added);
            let definition = self.format_node(side, entry.node);
            let contents = definition.split_once(" = ").map_or(&*definition, |parts| parts.1);
            let list = entry.list.to_string();
            printed.insert(entry.node);
            changes.push(replace_text(
                EntityKind::Metadata,
                &list,
                on_side(side, format!("!{} = !{{{contents}}}", list.escape_debug())),
            ));
        }
        let mut equal = HashSet::new();
        for &(pair, outcome) in &differences.outcomes {
            let ItemPair::Nodes(old, new) = pair else { continue };
            if outcome == Outcome::Equal {
                equal.extend([old, new]);
            } else if outcome == Outcome::Different && printed.insert(old) | printed.insert(new) {
                let name = self.sides[0].node_reference(old).unwrap_or_default();
                changes.push(replace_text(
                    EntityKind::Metadata,
                    &name,
                    [self.format_node(0, old), self.format_node(1, new)],
                ));
            }
        }
        for side in [0, 1] {
            let (module, printer) = (self.sides[side].module, self.sides[side].printer);
            let is_shown = |node: &Node| {
                !printed.contains(node) && !equal.contains(node) && module.node_kind(*node) != NodeKind::Location
            };
            let mut nodes = Vec::from_iter(
                module.all_nodes().filter(is_shown).filter_map(|node| Some((printer.node_number(node)?, node))),
            );
            nodes.retain(|(number, _)| self.mentioned_nodes[side].contains(&format!("!{number}")));
            nodes.sort_unstable_by_key(|&(number, _)| number);
            for (number, node) in nodes {
                let name = self.relabel(side, &format!("!{number}"), false);
                changes.push(replace_text(EntityKind::Metadata, &name, on_side(side, self.format_node(side, node))));
            }
        }
        changes
    }

    /// Returns a change for each pair of unequal structs whose definitions differ in text.
    fn render_structs(&self, differences: &ModuleDiff) -> impl Iterator<Item = Change> {
        differences.outcomes.iter().filter_map(|&(pair, outcome)| {
            let (ItemPair::Types(old, new), false) = (pair, outcome == Outcome::Equal) else { return None };
            let texts = [self.sides[0].format_struct(old)?, self.sides[1].format_struct(new)?];
            let name = self.sides[0].module.display_type(old).to_string();
            (texts[0] != texts[1]).then(|| replace_text(EntityKind::Type, &name[1..], texts))
        })
    }
}

/// The source of one line of a global's definition.
#[derive(Clone, Copy)]
enum Row {
    Header(Global),
    /// A block label or an instruction.
    Value(Value),
    /// The closing brace of a body.
    End,
}

/// Returns the changes that `differences` consist of.
pub(super) fn render_differences(
    modules @ [old, new]: [&Module; 2],
    differences: &ModuleDiff,
    debug_info: bool,
) -> Vec<Change> {
    let printers: [_; 2] = rayon::join(|| Printer::new(old), || Printer::new(new)).into();
    let mut renderer =
        Renderer::new([0, 1].map(|side| Side::new(modules[side], &printers[side])), differences, debug_info);
    let mut changes = Vec::from_iter(differences.globals.iter().map(|difference| renderer.render_global(difference)));
    changes.extend(renderer.render_structs(differences));
    renderer.local_labels = Labels::identity();
    changes.extend(renderer.render_metadata(differences));
    changes
}
