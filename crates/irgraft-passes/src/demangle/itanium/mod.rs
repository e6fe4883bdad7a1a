//! A demangler for the Itanium C++ ABI, including C++20 constraints and modules.
//!
//! A symbol is parsed into a graph of [`Node`]s, in which a substitution is an edge to an earlier node. Template
//! parameters are resolved while printing, since one substitution can refer to the parameters of different templates.
//! The output follows GNU `c++filt`, except that constraints are omitted.

mod expressions;
mod names;
mod operators;
mod parser;
mod printer;
mod types;

use smallvec::SmallVec;

use super::{Detail, max_output_length};

/// The maximum depth of recursion while parsing or printing.
const MAX_NESTING_DEPTH: usize = 256;

/// An index into [`Symbol::nodes`].
type NodeId = usize;

enum Node<'a> {
    Text(&'a str),
    /// A pattern in which each `$` is replaced by the next child.
    Format(&'static str, SmallVec<NodeId, 3>),
    /// Comma-separated items.
    List(Vec<NodeId>),
    /// `scope::name`
    Nested {
        scope: NodeId,
        name: NodeId,
    },
    /// A name with an ABI tag, a module or a lambda's parameters, which [`Detail::Path`] omits.
    Tagged {
        name: NodeId,
        tag: NodeId,
    },
    /// `name<arguments>`, where `arguments` is a list.
    Template {
        name: NodeId,
        arguments: NodeId,
    },
    /// The name of a C++20 module.
    Module(NodeId),
    /// A standard substitution such as `Ss`, with the name that its constructors have.
    Abbreviation {
        text: &'static str,
        class_name: &'static str,
    },
    /// A symbol that derives from `target`, such as a thunk or a clone. `description` has `target` as a child.
    Derived {
        description: NodeId,
        target: NodeId,
    },
    /// A function. Its template `arguments` are in scope throughout.
    Encoding {
        name: NodeId,
        arguments: Option<NodeId>,
        signature: Signature,
    },
    Function(Signature),
    /// A pointer or reference. `sigil` is `*`, `&` or `&&`.
    Pointer {
        pointee: NodeId,
        sigil: &'static str,
    },
    MemberPointer {
        class: NodeId,
        member: NodeId,
    },
    /// A type followed by qualifiers.
    Qualified {
        ty: NodeId,
        qualifiers: NodeId,
    },
    Array {
        element: NodeId,
        dimension: NodeId,
    },
    TemplateParam(usize),
    /// The parameters of a lambda, in which a template parameter is `auto`.
    LambdaParams(NodeId),
    /// A template argument pack.
    Pack(Vec<NodeId>),
    PackExpansion(NodeId),
    Number(usize),
}

#[derive(Clone, Copy)]
struct Signature {
    result: Option<NodeId>,
    params: NodeId,
    qualifiers: NodeId,
}

/// A parsed symbol.
pub(super) struct Symbol<'a> {
    nodes: Vec<Node<'a>>,
    root: NodeId,
    max_output_length: usize,
}

impl<'a> Symbol<'a> {
    pub fn parse(mangled: &'a str) -> Option<Self> {
        let mut parser = parser::Parser::new(mangled.strip_prefix("_Z")?);
        let root = parser.parse_symbol()?;
        Some(Self { nodes: parser.nodes, root, max_output_length: max_output_length(mangled) })
    }

    /// Prints the name at the level `detail`. Returns `None` if it is too long or refers to itself.
    pub fn print(&self, detail: Detail) -> Option<String> {
        printer::print(self, detail)
    }
}
