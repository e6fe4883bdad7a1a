//! The syntax tree of a file's own code.

use crate::clang::Cursor;
use crate::parsed::ParsedFile;
use crate::{Error, Position, Source};
use serde::Serialize;
use std::{fmt, io};

/// A syntax tree, stored as a list of nodes in preorder.
///
/// It displays as one indented line per node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxTree {
    nodes: Vec<Node>,
}

/// A declaration, statement, expression, reference or attribute.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// The number of ancestors of the node.
    #[serde(skip)]
    pub depth: usize,
    /// libclang's name for the cursor kind, such as `IfStmt`. An implicit conversion is an `UnexposedExpr`.
    pub kind: String,
    /// The declared or referenced name, or the spelling of a literal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The spelling of the node's type, if it has one.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub ty: Option<String>,
    /// The position of the first byte. A node that a macro produces spans the whole macro invocation.
    pub start: Position,
    /// The position after the last byte. Most statements end before their `;`.
    pub end: Position,
}

impl Source {
    /// Returns the tree of the main file without its headers, or only of the functions named `function`.
    pub fn syntax_tree(&self, function: Option<&str>) -> Result<SyntaxTree, Error> {
        let unit = self.parse()?;
        let parsed = ParsedFile::new_checked(self, &unit)?;
        let roots = function.map_or_else(|| Ok(parsed.declarations.clone()), |name| parsed.find_functions(name))?;
        let mut nodes = Vec::new();
        let mut foreign_depth = usize::MAX;
        for (cursor, depth) in Cursor::walk(roots) {
            if depth > foreign_depth {
                continue;
            }
            let span = parsed.span(cursor);
            foreign_depth = if span.is_some() { usize::MAX } else { depth };
            let Some(span) = span else { continue };
            if depth > SyntaxTree::MAX_DEPTH {
                return Err(Error::TooDeep {
                    location: parsed.location_at(span.start),
                    max_depth: SyntaxTree::MAX_DEPTH,
                });
            }
            let kind = cursor.kind_name();
            let name = match cursor.name() {
                name if !name.is_empty() => Some(name),
                _ if kind.ends_with("Literal") && parsed.expansion_at(span.start).is_none() => {
                    Some(String::from_utf8_lossy(&self.text()[span.clone()]).into_owned())
                }
                _ => None,
            };
            nodes.push(Node {
                depth,
                kind,
                name,
                ty: cursor.ty().map(|ty| ty.spelling()),
                start: parsed.lines.position(span.start),
                end: parsed.lines.position(span.end),
            });
        }
        Ok(SyntaxTree { nodes })
    }
}

impl SyntaxTree {
    /// The maximum depth of a tree. The size of the indented output is quadratic in the depth.
    pub const MAX_DEPTH: usize = 10_000;

    /// Returns every node, in preorder.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Writes to `out` a JSON array of the top-level nodes, in which each node has its `children`.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        // Nesting by hand, since serde would recurse as deep as the tree.
        out.write_all(b"[")?;
        for (index, node) in self.nodes.iter().enumerate() {
            let object = serde_json::to_string(node)?;
            write!(out, "{},\"children\":[", object.strip_suffix('}').unwrap_or(&object))?;
            let next_depth = self.nodes.get(index + 1).map(|next| next.depth);
            for _ in next_depth.unwrap_or(0)..=node.depth {
                out.write_all(b"]}")?;
            }
            if next_depth.is_some_and(|depth| depth <= node.depth) {
                out.write_all(b",")?;
            }
        }
        out.write_all(b"]\n")
    }
}

impl fmt::Display for SyntaxTree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for node in &self.nodes {
            write!(f, "{:1$}{2}", "", 2 * node.depth, node.kind)?;
            node.name.iter().try_for_each(|name| write!(f, " {name}"))?;
            node.ty.iter().try_for_each(|ty| write!(f, " '{ty}'"))?;
            writeln!(f, " <{}-{}>", node.start, node.end)?;
        }
        Ok(())
    }
}
