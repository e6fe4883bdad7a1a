//! Prints a profile as a table, as a tree or as JSON.

use std::cmp::Reverse;
use std::io::{self, Write};

use irgraft_profile::{CallTree, FunctionProfile, Profile, Times, TreeNode};
use rustc_hash::FxHashMap;
use serde_json::json;

/// The column by which functions are sorted.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SortKey {
    Total,
    #[value(name = "self")]
    SelfTime,
    Calls,
}

/// One line of the output.
struct Row {
    /// The index of the function in the profile.
    function: usize,
    /// The number of callers above it in the tree.
    depth: usize,
    calls: u64,
    times: Option<Times>,
}

/// The rows that a report shows.
pub struct View<'a> {
    profile: &'a Profile,
    function_rows: Vec<Row>,
    tree_rows: Option<Vec<Row>>,
}

/// Returns the label of each function of `profile`: its name, with its file if another has the same name.
///
/// Control characters are replaced, since they would act on a terminal and are not allowed in XML.
pub fn build_labels(profile: &Profile) -> Vec<String> {
    let mut name_counts = FxHashMap::<&str, usize>::default();
    profile.functions().iter().for_each(|function| *name_counts.entry(&function.name).or_default() += 1);
    let build_label = |FunctionProfile { name, file, .. }: &FunctionProfile| {
        let shows_file = name_counts[name.as_str()] > 1 && !file.is_empty();
        if shows_file { format!("{name}  ({file})") } else { name.clone() }.replace(char::is_control, "?")
    };
    profile.functions().iter().map(build_label).collect()
}

fn format_duration(nanoseconds: u64) -> String {
    match nanoseconds {
        ..1_000 => format!("{nanoseconds} ns"),
        1_000..1_000_000 => format!("{:.2} us", nanoseconds as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{:.2} ms", nanoseconds as f64 / 1e6),
        _ => format!("{:.3} s ", nanoseconds as f64 / 1e9),
    }
}

/// Appends a row for each of the first `limit` children of `parent`, each followed by those of its own children.
fn append_tree_rows(tree: &CallTree, parent: &TreeNode, depth: usize, limit: usize, rows: &mut Vec<Row>) {
    for node in tree.sorted_children(parent).into_iter().take(limit) {
        let self_time = node.total_time.saturating_sub(tree.children_time(node));
        let times = Some(Times { total_time: node.total_time, self_time });
        rows.push(Row { function: node.function, depth, calls: node.calls, times });
        append_tree_rows(tree, node, depth + 1, limit, rows);
    }
}

impl<'a> View<'a> {
    /// Selects the functions whose symbols pass `includes`, sorts them by `sort_key`, and keeps the first `top`.
    pub fn new(profile: &'a Profile, sort_key: SortKey, top: Option<usize>, includes: impl Fn(&[u8]) -> bool) -> Self {
        let limit = top.unwrap_or(usize::MAX);
        let mut functions: Vec<_> = profile.functions().iter().enumerate().collect();
        functions.retain(|(_, function)| includes(&function.symbol));
        functions.sort_by_key(|&(_, function)| {
            let times = function.times.unwrap_or_default();
            let value = match sort_key {
                SortKey::Total => times.total_time,
                SortKey::SelfTime => times.self_time,
                SortKey::Calls => function.calls,
            };
            (Reverse(value), Reverse(function.calls), &function.name, &function.file)
        });
        let to_row = |(function, &FunctionProfile { calls, times, .. })| Row { function, depth: 0, calls, times };
        let tree_rows = profile.tree().map(|tree| {
            let mut rows = Vec::new();
            append_tree_rows(tree, tree.root(), 0, limit, &mut rows);
            rows
        });
        Self { profile, function_rows: functions.into_iter().take(limit).map(to_row).collect(), tree_rows }
    }

    /// Writes the tree if there is one, and otherwise the table. Without times, the table is that of `count-calls`.
    pub fn write_text(&self, output: &mut impl Write) -> io::Result<()> {
        let (labels, rows) = (build_labels(self.profile), self.tree_rows.as_ref().unwrap_or(&self.function_rows));
        let has_times = rows.iter().any(|row| row.times.is_some());
        let format_times =
            |total: &str, own: &str| if has_times { format!("{total:>12}{own:>12}") } else { String::new() };
        writeln!(output, "{:>12}{}  function", "calls", format_times("total", "self"))?;
        for row in rows {
            let durations = row.times.map(|times| [times.total_time, times.self_time].map(format_duration));
            let times = durations.map_or_else(|| format_times("-", "-"), |[total, own]| format_times(&total, &own));
            writeln!(
                output,
                "{:>12}{times}  {:indent$}{}",
                row.calls,
                "",
                labels[row.function],
                indent = 2 * row.depth
            )?;
        }
        Ok(())
    }

    /// Writes one JSON object, which includes `warnings`.
    pub fn write_json(&self, output: &mut impl Write, warnings: &[String]) -> io::Result<()> {
        let to_json = |row: &Row| {
            let function = &self.profile.functions()[row.function];
            json!({
                "name": function.name,
                "file": Some(&function.file).filter(|file| !file.is_empty()),
                "line": Some(function.line).filter(|&line| line != 0),
                "calls": row.calls,
                "total_ns": row.times.map(|times| times.total_time),
                "self_ns": row.times.map(|times| times.self_time),
            })
        };
        let mut report =
            json!({ "functions": Vec::from_iter(self.function_rows.iter().map(to_json)), "warnings": warnings });
        if let Some(rows) = &self.tree_rows {
            let to_node = |row: &Row| {
                let mut node = to_json(row);
                node["depth"] = row.depth.into();
                node
            };
            report["tree"] = rows.iter().map(to_node).collect();
        }
        serde_json::to_writer_pretty(&mut *output, &report)?;
        writeln!(output)
    }
}
