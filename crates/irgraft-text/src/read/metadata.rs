//! Metadata, apart from the fields of debug-info nodes.

use irgraft_ir::{FieldType, Metadata, Node, NodeBuilder, NodeKind, NumberNames, StringId, limits, raw};

use super::error::Result;
use super::parser::Parser;

impl Parser<'_, '_> {
    /// Consumes a node reference `!N`, if one is next.
    #[inline(always)]
    pub fn parse_numbered_node(&mut self) -> Option<Node> {
        let number = self.eat_number_after(b'!')?;
        let id = if number < self.scope.dense_node_limit { number } else { self.allocate_sparse_node_id(number) };
        self.state.node_bound = self.state.node_bound.max(id + 1);
        Some(raw::numbered_node(self.context, id))
    }

    /// Allocates an id for a `number` so high that a table indexed by it would be out of proportion to the text.
    #[cold]
    fn allocate_sparse_node_id(&self, number: u32) -> u32 {
        let sparse_node_ids = &mut self.scope.deferred().sparse_node_ids;
        let next = (self.scope.dense_node_limit + sparse_node_ids.len() as u32).min(limits::MAX_ITEM_COUNT - 1);
        *sparse_node_ids.entry(number).or_insert(next)
    }

    #[inline(always)]
    pub fn parse_node(&mut self) -> Result<Node> {
        if let Some(node) = self.parse_numbered_node() { Ok(node) } else { self.parse_inline_node() }
    }

    fn parse_inline_node(&mut self) -> Result<Node> {
        let rest = self.rest();
        let expression = rest.starts_with(b"!DIExpression(").then(|| memchr::memchr(b')', rest)).flatten();
        let expression = expression.map(|close| &rest[..=close]);
        if let Some(text) = expression
            && let Some(&node) = self.state.expressions.get(text)
        {
            self.advance(text.len());
            return Ok(node);
        }
        let node = self.nested(|parser| {
            parser.with_node_builder(|parser, builder| {
                parser.parse_node_contents(builder, false).map(|()| parser.context.add_node(builder))
            })
        })?;
        // In a comment, the first `)` need not be the one that closes it.
        if let Some(text) = expression.filter(|text| !text.contains(&b';') && !text.contains(&b'/')) {
            self.state.expressions.insert(text, node);
        }
        Ok(node)
    }

    #[inline]
    pub fn with_node_builder<T>(&mut self, read: impl FnOnce(&mut Self, &mut NodeBuilder) -> Result<T>) -> Result<T> {
        let mut builder = self.state.builders.pop().unwrap_or_else(|| Box::new(NodeBuilder::new(NodeKind::Tuple)));
        let result = read(self, &mut builder);
        self.state.builders.push(builder);
        result
    }

    /// Parses a node, a string or a constant.
    #[inline(always)]
    pub fn parse_metadata(&mut self) -> Result<Metadata> {
        if let Some(node) = self.parse_numbered_node() { Ok(node.into()) } else { self.parse_unnumbered_metadata() }
    }

    fn parse_unnumbered_metadata(&mut self) -> Result<Metadata> {
        let mut ahead = self.cursor;
        if !ahead.eat(b'!') {
            return self.parse_typed_constant().map(Into::into);
        }
        if ahead.peek() != b'"' {
            return self.parse_inline_node().map(Into::into);
        }
        self.cursor = ahead;
        self.parse_interned_string().map(Into::into)
    }

    #[inline(always)]
    pub fn parse_metadata_or_null(&mut self) -> Result<Metadata> {
        if self.peek() == b'n' && self.eat_keyword("null") { Ok(Metadata::Null) } else { self.parse_metadata() }
    }

    /// `!kind !node`
    #[inline]
    pub fn parse_attachment(&mut self) -> Result<(StringId, Node)> {
        if self.rest().starts_with(b"!dbg ") {
            self.advance("!dbg".len());
            return Ok((StringId::DBG, self.parse_node()?));
        }
        let kind = self.parse_metadata_name();
        Ok((self.intern_string(&kind), self.parse_node()?))
    }

    /// `{...}`
    pub fn parse_tuple_elements(&mut self, builder: &mut NodeBuilder, distinct: bool) -> Result<()> {
        builder.reset(NodeKind::Tuple, distinct);
        self.expect(b'{')?;
        self.parse_list(b'}', |parser| parser.parse_metadata_or_null().map(|element| _ = builder.push(element)))
    }

    #[inline]
    fn parse_node_contents(&mut self, builder: &mut NodeBuilder, distinct: bool) -> Result<()> {
        let start = self.at;
        if self.peek() != b'!' {
            return Err(self.expected("a metadata node"));
        }
        if self.eat_text("!DILocation(") {
            return self.parse_fields(NodeKind::Location, builder.reset(NodeKind::Location, distinct), distinct, start);
        }
        let name = self.peek_name(1);
        self.advance(1 + name.len());
        if name.is_empty() {
            return self.parse_tuple_elements(builder, distinct);
        }
        self.expect(b'(')?;
        let kind = NodeKind::from_spelling(name).unwrap_or(NodeKind::Unknown);
        self.require_versions(kind.versions(), start);
        builder.reset(kind, distinct);
        match kind {
            NodeKind::Expression => {
                let mut remaining_operands = 0;
                return self.parse_list(b')', |parser| {
                    parser.parse_operation(&mut remaining_operands).map(|op| _ = builder.push(op))
                });
            }
            NodeKind::Unknown if name == b"DIArgList" => {
                return Err(self.fail_at(
                    start,
                    "`!DIArgList` is not a node",
                    "only an operand in a function can be one",
                ));
            }
            NodeKind::Unknown => {
                self.warn_unknown("kind of debug-info node", name, start);
                builder.push_extra(self.intern_string(name), Metadata::Null);
            }
            _ => {}
        }
        self.parse_fields(kind, builder, distinct, start)
    }

    /// Parses one element of a `!DIExpression`, which is an operation if `remaining_operands` is zero.
    fn parse_operation(&mut self, remaining_operands: &mut usize) -> Result<Metadata> {
        let encodings = FieldType::Encoding.names().filter(|names| self.rest().starts_with(names.prefix.as_bytes()));
        let (start, element) =
            (self.at, self.parse_enumerator(encodings.unwrap_or(NumberNames::OPERATIONS), u64::MAX)?);
        *remaining_operands = match (element, *remaining_operands) {
            // An operation constrains the version even if it is written as a number.
            (Metadata::Int(number), 0) if NumberNames::OPERATIONS.name(number).is_some() => {
                self.require_versions(NumberNames::OPERATIONS.versions(number), start);
                NumberNames::operand_count(number)
            }
            (_, count) => count.wrapping_sub(1),
        };
        Ok(element)
    }

    /// `!name = !{...}`
    pub fn parse_named_metadata(&mut self) -> Result<(StringId, Vec<Node>)> {
        if !self.at_metadata_name() {
            return Err(self.expected("a name or a number after `!`"));
        }
        let (name, mut nodes) = (self.parse_metadata_name(), Vec::new());
        b"=!{".iter().try_for_each(|&punctuation| self.expect(punctuation))?;
        self.parse_list(b'}', |parser| match parser.parse_numbered_node() {
            None if !parser.at_keyword("!DIExpression") => Err(parser.expected("a numbered node")),
            numbered => numbered.map_or_else(|| parser.parse_inline_node(), Ok).map(|node| nodes.push(node)),
        })?;
        self.finish().map(|()| (self.intern_string(&name), nodes))
    }

    /// Parses a sequence of numbered nodes. Summary entries and use-list orders among them are derived data, and are dropped.
    pub fn parse_node_definitions(&mut self) -> Result<()> {
        self.with_node_builder(|parser, builder| {
            loop {
                if let Some(node) = parser.parse_numbered_node() {
                    parser.expect(b'=')?;
                    let distinct = parser.eat_keyword("distinct");
                    parser.parse_node_contents(builder, distinct)?;
                    parser.state.nodes.push(parser.context, node, builder);
                } else if parser.eat_number_after(b'^').is_some() {
                    parser.parse_summary_entry()?;
                } else if !parser.parse_use_list_order()? {
                    return parser.finish();
                }
            }
        })
    }

    fn parse_summary_entry(&mut self) -> Result<()> {
        self.state.has_summary = true;
        self.expect(b'=')?;
        self.expect_word_in("a kind of summary entry", |word| word.first())?;
        self.expect(b':')?;
        if self.peek() == b'(' { self.skip_parenthesized().map(drop) } else { self.parse_unsigned(u64::MAX).map(drop) }
    }
}
