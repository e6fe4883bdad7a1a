//! The parser's state and its lexical primitives. Every `parse_` method returns `None` for malformed input.

use super::{MAX_NESTING_DEPTH, Node, NodeId};

pub(super) struct Parser<'a> {
    /// The input that has not been consumed.
    pub rest: &'a str,
    pub nodes: Vec<Node<'a>>,
    /// The nodes that `S_`, `S0_` and so on refer to.
    pub substitutions: Vec<NodeId>,
    /// Whether a conversion operator's type is being parsed, so that template arguments belong to the operator.
    pub is_in_conversion: bool,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, nodes: Vec::new(), substitutions: Vec::new(), is_in_conversion: false, depth: 0 }
    }

    /// Returns the next two bytes, with zeros past the end.
    pub fn peek(&self) -> [u8; 2] {
        [0, 1].map(|index| self.rest.as_bytes().get(index).copied().unwrap_or(0))
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    /// Consumes the first key of `table` that the input starts with, and returns its value.
    pub fn eat_any<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|entry| self.eat(entry.0)).map(|entry| entry.1)
    }

    pub fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        Some(taken)
    }

    pub fn take_while(&mut self, predicate: impl Fn(&u8) -> bool) -> Option<&'a str> {
        self.take(self.rest.bytes().take_while(predicate).count())
    }

    pub fn take_digits(&mut self) -> Option<&'a str> {
        self.take_while(u8::is_ascii_digit)
    }

    /// Parses `_` as 0, and a number `n` in base `radix` followed by `_` as `n + 1`.
    pub fn parse_index(&mut self, radix: u32) -> Option<usize> {
        let digits = self.take_while(|&byte| char::from(byte).is_digit(radix))?;
        self.expect("_")?;
        if digits.is_empty() { Some(0) } else { usize::from(u16::from_str_radix(digits, radix).ok()?).checked_add(1) }
    }

    /// Runs `parse` one level deeper. Every cycle of the grammar passes through this method.
    pub fn nest<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth < MAX_NESTING_DEPTH { parse(self) } else { None };
        self.depth -= 1;
        result
    }

    /// Parses items up to and including `terminator`.
    pub fn parse_until(&mut self, terminator: &str, parse: fn(&mut Self) -> Option<NodeId>) -> Option<Vec<NodeId>> {
        let mut items = Vec::new();
        while !self.eat(terminator) {
            items.push(parse(self)?);
        }
        Some(items)
    }

    /// Parses a comma-separated list up to and including `terminator`.
    pub fn parse_list(&mut self, terminator: &str, parse: fn(&mut Self) -> Option<NodeId>) -> Option<NodeId> {
        let items = self.parse_until(terminator, parse)?;
        Some(self.add(Node::List(items)))
    }

    pub fn add(&mut self, node: Node<'a>) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn add_text(&mut self, text: &'a str) -> NodeId {
        self.add(Node::Text(text))
    }

    pub fn add_format(&mut self, pattern: &'static str, children: &[NodeId]) -> NodeId {
        self.add(Node::Format(pattern, children.into()))
    }

    /// Parses one item with `parse`, and puts it in `pattern`.
    pub fn wrap(&mut self, pattern: &'static str, parse: fn(&mut Self) -> Option<NodeId>) -> Option<NodeId> {
        let child = parse(self)?;
        Some(self.add_format(pattern, &[child]))
    }

    pub fn add_substitution(&mut self, node: NodeId) -> NodeId {
        self.substitutions.push(node);
        node
    }
}
