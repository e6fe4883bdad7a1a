//! Draws the call tree as a flame graph.

use std::io::Write;

use anyhow::{Result, ensure};
use inferno::flamegraph::{Options, TextTruncateDirection};
use irgraft_profile::{CallTree, Profile, TreeNode};

use super::table::build_labels;

/// A frame with less than this fraction of the total time is not drawn, and its time stays in its caller.
const MIN_WIDTH_DIVISOR: u64 = 5000;

/// Builds inferno's input: a line for each path, with its frames separated by `;`, and its self time.
struct FoldedStacks<'a> {
    tree: &'a CallTree,
    labels: Vec<String>,
    min_time: u64,
    lines: Vec<String>,
}

impl FoldedStacks<'_> {
    /// Adds the lines of the descendants of `parent`, whose own frames are `prefix`. Returns the time that they cover.
    fn fold_children(&mut self, parent: &TreeNode, prefix: &str) -> u64 {
        let mut covered_time = 0_u64;
        let mut children = self.tree.sorted_children(parent);
        children.retain(|node| node.total_time >= self.min_time);
        children.sort_by(|left, right| self.labels[left.function].cmp(&self.labels[right.function]));
        for node in children {
            let path = format!("{prefix}{}", self.labels[node.function]);
            let self_time = node.total_time.saturating_sub(self.fold_children(node, &format!("{path};")));
            self.lines.push(format!("{path} {self_time}"));
            covered_time = covered_time.saturating_add(node.total_time);
        }
        covered_time
    }
}

/// Writes the call tree of `profile` to `output` as an interactive SVG image.
pub fn write(profile: &Profile, mut output: impl Write) -> Result<()> {
    let tree = profile.tree().expect("the profile of a flame graph has a tree");
    let labels = build_labels(profile).iter().map(|label| label.replace(';', ",")).collect();
    let min_time = (tree.children_time(tree.root()) / MIN_WIDTH_DIVISOR).max(1);
    let mut stacks = FoldedStacks { tree, labels, min_time, lines: Vec::new() };
    ensure!(stacks.fold_children(tree.root(), "") > 0, "the traces contain no timed call");

    let mut options = Options::default();
    options.title = "Time by call path".into();
    options.count_name = "ns".into();
    options.deterministic = true;
    options.text_truncate_direction = TextTruncateDirection::Right;
    // Sorting the lines as text would split the frame of `f` around that of `f2`, since `2` precedes `;`. This mode
    // reverses them instead.
    options.flame_chart = true;
    inferno::flamegraph::from_lines(&mut options, stacks.lines.iter().rev().map(String::as_str), &mut output)?;
    Ok(output.flush()?)
}
