//! Graph output: DOT, and images rendered by Graphviz.

use std::fmt::{self, Display, Formatter, Write as _};
use std::io::{ErrorKind, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use super::names::printable;

/// The maximum number of nodes in a rendered image. DOT, text and JSON output have no limit.
const MAX_IMAGE_NODES: usize = 2500;

/// The maximum number of edges in a rendered image.
const MAX_IMAGE_EDGES: usize = 5000;

/// The options that select graph output.
#[derive(clap::Args)]
pub struct DrawArgs {
    /// Print the graph in Graphviz's DOT
    #[arg(long, conflicts_with_all = ["json", "output"])]
    dot: bool,

    /// Write a picture (.svg, .png or .pdf), for which Graphviz must be installed, or DOT (.dot or .gv)
    #[arg(short, long, value_name = "FILE", conflicts_with = "json", value_parser = clap::builder::TypedValueParser::try_map(clap::builder::PathBufValueParser::new(), GraphOutput::new))]
    output: Option<GraphOutput>,
}

#[derive(Clone)]
struct GraphOutput {
    path: PathBuf,
    /// The Graphviz output format, or `None` to write DOT.
    image_format: Option<&'static str>,
}

impl GraphOutput {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let is = |expected: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(expected));
        match ["svg", "png", "pdf"].into_iter().find(is) {
            None if !["dot", "gv"].iter().any(is) => Err("the name must end in .svg, .png, .pdf, .dot or .gv"),
            image_format => Ok(Self { path, image_format }),
        }
    }
}

/// One graph. When an image has several, each is drawn as a cluster.
#[derive(Default)]
pub struct Graph {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Default)]
pub struct Node {
    pub title: String,
    pub lines: Vec<String>,
    pub tooltip: String,
    pub fill: Fill,
}

#[derive(Default, Clone, Copy)]
pub enum Fill {
    #[default]
    Plain,
    /// An entry node.
    Start,
    /// An exit node.
    End,
    /// A node at this loop or cycle depth.
    Cycle(u32),
    /// An unreachable block or a declaration.
    Faint,
}

/// An edge between two indices into [`Graph::nodes`].
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Plain,
    Yes,
    No,
    /// A back edge.
    Back,
    /// An unwind edge, or a call to a declaration.
    Dashed,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Down,
    Right,
}

impl DrawArgs {
    pub fn is_requested(&self) -> bool {
        self.dot || self.output.is_some()
    }

    /// Returns whether the output is a rendered image rather than DOT.
    pub fn is_image(&self) -> bool {
        self.output.as_ref().is_some_and(|target| target.image_format.is_some())
    }

    pub fn draw(&self, graphs: &[Graph], direction: Direction) -> Result<()> {
        let dot = Dot { graphs, direction };
        match &self.output {
            None => return super::print(|out| Ok(write!(out, "{dot}")?)),
            Some(GraphOutput { path, image_format: Some(format) }) => render_image(&dot, format, path)?,
            Some(GraphOutput { path, image_format: None }) => irgraft::replace_file(path, |file| {
                file.write_all(dot.to_string().as_bytes()).with_context(|| format!("cannot write `{}`", path.display()))
            })?,
        }
        Ok(())
    }
}

fn render_image(dot: &Dot<'_>, format: &str, path: &Path) -> Result<()> {
    let (nodes, edges) = dot.size();
    ensure!(
        nodes <= MAX_IMAGE_NODES && edges <= MAX_IMAGE_EDGES,
        "a graph of {nodes} nodes and {edges} edges is too large to draw (the limits are {MAX_IMAGE_NODES} and \
         {MAX_IMAGE_EDGES}); narrow it with `--function`, or take the DOT with `--dot`"
    );
    irgraft::replace_file(path, |file| {
        let mut command = Command::new("dot");
        let mut graphviz = match command
            .arg(format!("-T{format}"))
            .stdin(Stdio::piped())
            .stdout(file.try_clone()?)
            .spawn()
        {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(
                    "a picture needs Graphviz, and `dot` is not on the PATH; install it, or take the DOT with `--dot`"
                )
            }
            started => started.context("cannot run Graphviz's `dot`")?,
        };
        let sent = graphviz.stdin.take().is_some_and(|mut pipe| pipe.write_all(dot.to_string().as_bytes()).is_ok());
        let status = graphviz.wait()?;
        ensure!(sent && status.success(), "Graphviz's `dot` failed to draw `{}` ({status})", path.display());
        Ok(())
    })
}

struct Dot<'a> {
    graphs: &'a [Graph],
    direction: Direction,
}

/// Escapes `text` for a DOT label or tooltip, including the HTML-like label syntax.
fn escape_label(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        printable(text).to_string().chars().try_for_each(|character| match character {
            '\\' => out.write_str("\\\\"),
            '&' | '<' | '>' | '"' | '[' | ']' => write!(out, "&#{};", u32::from(character)),
            _ => out.write_char(character),
        })
    })
}

/// Returns `text`, with its middle elided if it has more than `width` characters.
pub fn elide_middle(text: &str, width: usize) -> String {
    let count = text.chars().count();
    if count <= width {
        return text.to_owned();
    }
    let tail = width / 3;
    text.chars().take(width - tail - 1).chain(['…']).chain(text.chars().skip(count - tail)).collect()
}

/// Abbreviates the demangled `name` to `width` characters, dropping argument lists first and then the prefix.
pub fn abbreviate_name(name: &str, width: usize) -> String {
    if name.chars().count() <= width {
        return name.to_owned();
    }
    let (mut kept, mut depth) = (String::new(), 0);
    for character in name.chars() {
        let follows_word = || kept.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        match character {
            '(' if !kept.is_empty() && !kept.ends_with("operator") => depth += 1,
            '<' if depth > 0 || follows_word() && !kept.ends_with("operator") => depth += 1,
            '>' | ')' if depth > 0 => depth -= 1,
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    match kept.chars().count().checked_sub(width) {
        Some(excess @ 1..) => ['…'].into_iter().chain(kept.chars().skip(excess + 1)).collect(),
        _ => kept,
    }
}

const LINE_WIDTH: usize = 88;
/// Graphviz rejects a token of 16 kB, and an escape takes up to 11 bytes.
const TOOLTIP_WIDTH: usize = 1400;

impl Display for Node {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let fill = match self.fill {
            Fill::Plain => "#e4ebf5",
            Fill::Start => "#c9ebcf",
            Fill::End => "#f6d5d5",
            Fill::Cycle(..=1) => "#fdf0c2",
            Fill::Cycle(2) => "#fbdc9b",
            Fill::Cycle(_) => "#f7c07c",
            Fill::Faint => "#f3f3f3",
        };
        // Graphviz unescapes a tooltip twice.
        let tooltip = escape_label(&elide_middle(&self.tooltip, TOOLTIP_WIDTH)).to_string().replace('\\', "\\\\");
        writeln!(out, "[tooltip=\"{tooltip}\",")?;
        writeln!(
            out,
            "    label=<<table border=\"1\" color=\"#7a8594\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"4\">"
        )?;
        writeln!(
            out,
            "    <tr><td align=\"left\" bgcolor=\"{fill}\">{} </td></tr>",
            escape_label(&elide_middle(&self.title, LINE_WIDTH))
        )?;
        if !self.lines.is_empty() {
            writeln!(
                out,
                "    <tr><td align=\"left\" balign=\"left\" bgcolor=\"white\">{}</td></tr>",
                fmt::from_fn(|out| {
                    self.lines.iter().try_for_each(|line| {
                        write!(out, "{}<br\n      />", escape_label(&elide_middle(line, LINE_WIDTH)))
                    })
                })
            )?;
        }
        out.write_str("    </table>>]")
    }
}

impl Edge {
    fn write_attributes(&self, out: &mut Formatter<'_>, label_key: &str) -> fmt::Result {
        let style = match self.stroke {
            Stroke::Plain => "color=\"#5b6573\"",
            Stroke::Yes => "color=\"#1a7f37\", fontcolor=\"#1a7f37\"",
            Stroke::No => "color=\"#c0392b\", fontcolor=\"#c0392b\"",
            Stroke::Back => "color=\"#1f5fd0\", fontcolor=\"#1f5fd0\", penwidth=1.8",
            Stroke::Dashed => "color=\"#9aa2ad\", fontcolor=\"#6b7480\", style=dashed",
        };
        match self.label.as_str() {
            "" => writeln!(out, "[{style}]"),
            label => writeln!(out, "[{style}, {label_key}=\" {}\"]", escape_label(&elide_middle(label, 24))),
        }
    }
}

impl Dot<'_> {
    /// Returns the total node count and edge count.
    fn size(&self) -> (usize, usize) {
        self.graphs.iter().fold((0, 0), |(nodes, edges), graph| (nodes + graph.nodes.len(), edges + graph.edges.len()))
    }
}

impl Display for Dot<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        const FONT: &str = "fontname=\"DejaVu Sans Mono,Menlo,Consolas,monospace\"";
        let layout = match self.direction {
            Direction::Down => "rankdir=TB, ranksep=0.3, nodesep=0.25",
            Direction::Right => "rankdir=LR, ranksep=0.6, nodesep=0.12",
        };
        writeln!(out, "digraph irgraft {{")?;
        writeln!(out, "  graph [{FONT}, fontsize=14, labelloc=t, labeljust=l, color=\"#c4cad3\", pad=0.2, {layout}]")?;
        // Label placement and full layout optimization would take minutes on a large graph.
        let (label_key, effort) = match self.size().1 {
            ..=150 => ("label", "nslimit=100"),
            151..=800 => ("xlabel", "nslimit=10"),
            _ => ("xlabel", "nslimit=1, nslimit1=2, mclimit=0.1, splines=line"),
        };
        writeln!(out, "  graph [{effort}]")?;
        writeln!(out, "  node [{FONT}, fontsize=10, shape=plain]\n  edge [{FONT}, fontsize=9, arrowsize=0.7]")?;
        let is_framed = self.graphs.len() > 1;
        for (number, graph) in self.graphs.iter().enumerate() {
            if is_framed {
                writeln!(out, "  subgraph cluster_{number} {{")?;
            }
            writeln!(out, "  label=\"{}\"", escape_label(&abbreviate_name(&graph.title, LINE_WIDTH)))?;
            graph.nodes.iter().enumerate().try_for_each(|(at, node)| writeln!(out, "  n{number}_{at} {node}"))?;
            for edge in &graph.edges {
                write!(out, "  n{number}_{} -> n{number}_{} ", edge.from, edge.to)?;
                edge.write_attributes(out, label_key)?;
            }
            if is_framed {
                writeln!(out, "  }}")?;
            }
        }
        writeln!(out, "}}")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_names_keep_their_last_part() {
        for (name, brief) in [
            ("ns::add(int, int)", "ns::add(int, int)"),
            ("std::vector<std::pair<int, int> >::push_back(int const&)", "std::vector::push_back"),
            ("ns::operator<<(std::ostream&, ns::Item<int> const&)", "ns::operator<<"),
            ("<alloc::string::String as core::fmt::Write>::write_str", "…::fmt::Write>::write_str"),
        ] {
            assert_eq!(super::abbreviate_name(name, 25), brief);
        }
    }
}
