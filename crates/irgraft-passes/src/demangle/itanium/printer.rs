//! Printing of a parsed symbol. Every method returns `None` once the symbol exceeds a limit.
//!
//! A C++ declarator surrounds its name, as in `void (*name)(int)`, so each type is printed as a left and a right part.

use super::{Detail, MAX_NESTING_DEPTH, Node, NodeId, Signature, Symbol};

/// A node, with the scope that gives meaning to its template parameters.
#[derive(Clone, Copy)]
struct Scoped {
    node: NodeId,
    /// An index into [`Printer::scopes`].
    scope: Option<usize>,
}

impl Scoped {
    fn child(self, node: NodeId) -> Self {
        Self { node, ..self }
    }
}

/// The state of the innermost pack expansion.
#[derive(Clone, Copy, Default)]
struct Expansion {
    index: usize,
    /// The length of the pack, once the pattern has referred to one.
    length: Option<usize>,
}

struct Printer<'a> {
    nodes: &'a [Node<'a>],
    detail: Detail,
    output: String,
    /// The template argument lists of the functions that have been entered, each in its enclosing scope.
    scopes: Vec<Scoped>,
    expansion: Option<Expansion>,
    is_in_lambda_params: bool,
    depth: usize,
    /// The number of bytes that may still be printed. Visiting a node counts as one.
    budget: usize,
}

pub(super) fn print(symbol: &Symbol<'_>, detail: Detail) -> Option<String> {
    let mut printer = Printer {
        nodes: &symbol.nodes,
        detail,
        output: String::new(),
        scopes: Vec::new(),
        expansion: None,
        is_in_lambda_params: false,
        depth: 0,
        budget: symbol.max_output_length,
    };
    printer.print(Scoped { node: symbol.root, scope: None })?;
    Some(printer.output)
}

impl Printer<'_> {
    fn consume_budget(&mut self, amount: usize) -> Option<()> {
        self.budget.checked_sub(amount).map(|rest| self.budget = rest)
    }

    fn write(&mut self, text: &str) -> Option<()> {
        self.consume_budget(text.len()).map(|()| self.output.push_str(text))
    }

    fn nest(&mut self, print: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.consume_budget(1).filter(|()| self.depth < MAX_NESTING_DEPTH)?;
        self.depth += 1;
        print(self).map(|()| self.depth -= 1)
    }

    /// Replaces a template parameter with its argument, or with the current element if that is a pack being expanded.
    fn resolve(&mut self, mut item: Scoped) -> Scoped {
        while let Node::TemplateParam(index) = self.nodes[item.node]
            && !self.is_in_lambda_params
            && let Some(list) = item.scope.map(|scope| self.scopes[scope])
            && let Node::List(arguments) = &self.nodes[list.node]
            && let Some(&argument) = arguments.get(index)
        {
            item = list.child(argument);
            if let (Node::Pack(elements), Some(expansion)) = (&self.nodes[argument], &mut self.expansion) {
                expansion.length.get_or_insert(elements.len());
                item.node = elements.get(expansion.index).copied().unwrap_or(argument);
            }
        }
        item
    }

    /// Returns the pointee and sigil of a pointer or reference, after collapsing references to references.
    fn collapse_references(&mut self, mut pointee: Scoped, mut sigil: &'static str) -> Option<(Scoped, &'static str)> {
        loop {
            self.consume_budget(1)?;
            pointee = self.resolve(pointee);
            match self.nodes[pointee.node] {
                Node::Pointer { pointee: inner, sigil: inner_sigil } if sigil != "*" && inner_sigil != "*" => {
                    (pointee, sigil) = (pointee.child(inner), sigil.min(inner_sigil));
                }
                _ => return Some((pointee, sigil)),
            }
        }
    }

    /// Returns the parenthesis that a pointer to `ty` needs before its sigil, if `ty` is an array or a function.
    fn find_opening(&mut self, ty: Scoped) -> Option<&'static str> {
        let mut ty = self.resolve(ty);
        while let Node::Qualified { ty: inner, .. } = self.nodes[ty.node] {
            self.consume_budget(1)?;
            ty = self.resolve(ty.child(inner));
        }
        match self.nodes[ty.node] {
            Node::Array { .. } => Some(" ("),
            Node::Function(_) => Some("("),
            _ => None,
        }
    }

    fn print(&mut self, item: Scoped) -> Option<()> {
        self.print_left(item)?;
        self.print_right(item)
    }

    /// Prints `count` items with commas between them, but none for an item that prints nothing.
    fn print_separated(
        &mut self,
        count: usize,
        mut print_item: impl FnMut(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let start = self.output.len();
        for index in 0..count {
            let previous_end = self.output.len();
            self.write(if previous_end > start { ", " } else { "" })?;
            let item_start = self.output.len();
            print_item(self, index)?;
            if self.output.len() == item_start {
                self.output.truncate(previous_end);
            }
        }
        Some(())
    }

    fn print_expansion(&mut self, pattern: Scoped) -> Option<()> {
        // A trial run finds the length of the pack.
        let (outer, start) = (self.expansion.replace(Expansion::default()), self.output.len());
        self.print(pattern)?;
        match self.expansion?.length {
            None => self.write("...")?,
            Some(1) => {}
            length @ Some(count) => {
                self.output.truncate(start);
                self.print_separated(count, |printer, index| {
                    printer.expansion = Some(Expansion { index, length });
                    printer.print(pattern)
                })?;
            }
        }
        self.expansion = outer;
        Some(())
    }

    /// Prints the left part of the result type of `signature`, and the space that separates it from what follows.
    fn print_result(&mut self, function: Scoped, signature: Signature) -> Option<()> {
        let Some(result) = signature.result else { return Some(()) };
        self.print_left(function.child(result))?;
        let is_open = self.output.trim_end_matches(['*', '&']).ends_with('(');
        self.write(if is_open { "" } else { " " })
    }

    fn print_parameters(&mut self, function: Scoped, signature: Signature) -> Option<()> {
        self.write("(")?;
        self.print(function.child(signature.params))?;
        self.write(")")?;
        self.print(function.child(signature.qualifiers))?;
        signature.result.map_or(Some(()), |result| self.print_right(function.child(result)))
    }

    fn print_encoding(
        &mut self,
        mut item: Scoped,
        name: NodeId,
        arguments: Option<NodeId>,
        mut signature: Signature,
    ) -> Option<()> {
        if let Some(arguments) = arguments {
            self.scopes.push(item.child(arguments));
            item.scope = Some(self.scopes.len() - 1);
        }
        let is_outermost = self.depth == 1;
        signature.result = signature.result.filter(|_| self.detail == Detail::Full);
        let outer_state = (self.expansion.take(), std::mem::take(&mut self.is_in_lambda_params));
        self.print_result(item, signature)?;
        self.print(item.child(name))?;
        if self.detail >= Detail::Parameters || (self.detail == Detail::TemplateArguments && !is_outermost) {
            self.print_parameters(item, signature)?;
        }
        (self.expansion, self.is_in_lambda_params) = outer_state;
        Some(())
    }

    /// Prints all of `item` except for the part of a declarator that follows the name.
    fn print_left(&mut self, item: Scoped) -> Option<()> {
        let (item, nodes) = (self.resolve(item), self.nodes);
        self.nest(|printer| match nodes[item.node] {
            Node::Text(text) | Node::Abbreviation { text, .. } => printer.write(text),
            Node::Number(number) => printer.write(itoa::Buffer::new().format(number)),
            Node::TemplateParam(index) => printer.write(&format!("auto:{}", index + 1)),
            Node::Format(pattern, ref children) => pattern.split('$').enumerate().try_for_each(|(index, text)| {
                printer.write(text)?;
                children.get(index).map_or(Some(()), |&child| printer.print(item.child(child)))
            }),
            Node::List(ref items) | Node::Pack(ref items) => {
                printer.print_separated(items.len(), |printer, index| printer.print(item.child(items[index])))
            }
            Node::PackExpansion(pattern) => printer.print_expansion(item.child(pattern)),
            Node::Nested { scope, name } => {
                printer.print(item.child(scope))?;
                printer.write("::")?;
                printer.print(item.child(name))
            }
            Node::Tagged { name, .. } | Node::Template { name, .. } | Node::Derived { target: name, .. }
                if printer.detail == Detail::Path =>
            {
                printer.print(item.child(name))
            }
            Node::Module(name) | Node::Derived { description: name, .. } => printer.print(item.child(name)),
            Node::Tagged { name, tag } => printer.print(item.child(name)).and_then(|()| printer.print(item.child(tag))),
            Node::Template { name, arguments } => {
                printer.print(item.child(name))?;
                printer.write(if printer.output.ends_with('<') { " <" } else { "<" })?;
                printer.print(item.child(arguments))?;
                printer.write(if printer.output.ends_with('>') { " >" } else { ">" })
            }
            Node::LambdaParams(params) => {
                let was_in_params = std::mem::replace(&mut printer.is_in_lambda_params, true);
                printer.write("(")?;
                printer.print(item.child(params))?;
                printer.is_in_lambda_params = was_in_params;
                printer.write(")")
            }
            Node::Encoding { name, arguments, signature } => printer.print_encoding(item, name, arguments, signature),
            Node::Function(signature) => printer.print_result(item, signature),
            Node::Array { element, .. } => printer.print_left(item.child(element)),
            Node::Qualified { ty, qualifiers } => {
                printer.print_left(item.child(ty))?;
                // `const T` adds nothing if `T` is already `const`.
                match nodes[qualifiers] {
                    Node::Text(text) if printer.output.ends_with(text) => Some(()),
                    _ => printer.print(item.child(qualifiers)),
                }
            }
            Node::Pointer { pointee, sigil } => {
                let (pointee, sigil) = printer.collapse_references(item.child(pointee), sigil)?;
                printer.print_left(pointee)?;
                let opening = printer.find_opening(pointee);
                printer.write(opening.unwrap_or_default())?;
                printer.write(sigil)
            }
            Node::MemberPointer { class, member } => {
                printer.print_left(item.child(member))?;
                let opening = printer.find_opening(item.child(member));
                printer.write(opening.unwrap_or(" "))?;
                printer.print(item.child(class))?;
                printer.write("::*")
            }
        })
    }

    fn print_pointee_right(&mut self, pointee: Scoped) -> Option<()> {
        if self.find_opening(pointee).is_some() {
            self.write(")")?;
        }
        self.print_right(pointee)
    }

    /// Prints the part of a declarator that follows the name.
    fn print_right(&mut self, item: Scoped) -> Option<()> {
        let (item, nodes) = (self.resolve(item), self.nodes);
        match nodes[item.node] {
            Node::Function(signature) => self.nest(|printer| printer.print_parameters(item, signature)),
            Node::Qualified { ty, .. } => self.nest(|printer| printer.print_right(item.child(ty))),
            Node::MemberPointer { member, .. } => self.nest(|printer| printer.print_pointee_right(item.child(member))),
            Node::Pointer { pointee, sigil } => {
                let (pointee, _) = self.collapse_references(item.child(pointee), sigil)?;
                self.nest(|printer| printer.print_pointee_right(pointee))
            }
            Node::Array { element, dimension } => self.nest(|printer| {
                printer.write(if printer.output.ends_with(']') { "[" } else { " [" })?;
                printer.print(item.child(dimension))?;
                printer.write("]")?;
                printer.print_right(item.child(element))
            }),
            _ => Some(()),
        }
    }
}
