//! Finds statements and their exact bytes. libclang's extents leave out the `;` and cannot be trusted around macros
//! and pragmas, so each is checked against the tokens.

use super::tree::Tree;
use crate::parsed::ParsedFile;
use crate::tokens::{TokenRole, Tokens};
use crate::{Error, Rejection};
use clang_sys::*;
use std::ops::Range;

/// A statement with all of its tokens, or the empty range before a closing brace.
pub(super) struct Statement {
    /// The statement's node, or the block's.
    pub node: usize,
    pub range: Range<usize>,
    /// The `if`, loop or `switch` that this is the whole body of, so that a second statement needs braces.
    pub body_of: Option<usize>,
}

pub(super) struct Statements<'u> {
    pub parsed: &'u ParsedFile<'u>,
    pub tree: Tree<'u>,
    pub tokens: Tokens<'u>,
    /// The nodes in statement position, outermost first.
    nodes: Vec<usize>,
}

impl<'u> Statements<'u> {
    /// Collects the statements of the functions that overlap `ranges`.
    pub fn new(parsed: &'u ParsedFile<'u>, ranges: &[Range<usize>]) -> Self {
        let tree = Tree::around(parsed, ranges);
        let roots = tree.ids().filter(|&id| tree[id].parent.is_none()).filter_map(|id| tree[id].span.clone());
        let window = roots.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or(0..0);
        let tokens = Tokens::new(parsed.unit, parsed.text(), window);
        let mut statements = Statements { parsed, tree, tokens, nodes: Vec::new() };
        let mut nodes: Vec<_> = statements.tree.ids().flat_map(|id| statements.substatements(id)).collect();
        nodes.retain(|&id| statements.tree[id].span.is_some() && !statements.is_redundant_semicolon(id));
        nodes.sort_unstable();
        statements.nodes = nodes;
        statements
    }

    /// Returns the statement to copy, which starts in `at`.
    pub fn find_original(&self, at: &Range<usize>) -> Result<Statement, Error> {
        let mut node = self.skip_case_labels(self.find_starting_in(at).ok_or_else(|| self.report_no_statement(at))?);
        // A label that a macro spells cannot be renamed, so it stays with the original, as a `case` does.
        while self.tree[node].kind() == CXCursor_LabelStmt
            && self.parsed.expansion_at(self.start(node)).is_some()
            && let Some(inner) = self.tree.children(node).last()
            && self.tree[inner].start() > self.tree[node].start()
        {
            node = inner;
        }
        self.delimit_statement(node)
    }

    /// Returns the first statement or closing brace in `to`, or after `to` if that contains no code.
    pub fn find_destination(&self, to: &Range<usize>) -> Result<Statement, Error> {
        let next = self.tokens.code_after(to.start).map_or(to.start, |token| token.range.start);
        let is_blank = self.tokens.within(&(to.start..next)).iter().all(|token| token.role == TokenRole::Comment);
        let expected = if is_blank && next >= to.end { next..next + 1 } else { to.clone() };
        let statement = self.find_starting_in(&expected);
        let brace = self.tree.ids().filter_map(|id| Some((self.closing_brace(id)?, id)));
        let brace = brace.filter(|(offset, _)| expected.contains(offset)).min();
        match (statement, brace) {
            (_, Some((offset, node))) if statement.is_none_or(|statement| offset < self.start(statement)) => {
                Ok(Statement { node, range: offset..offset, body_of: None })
            }
            (Some(statement), _) => {
                let node = self.skip_case_labels(statement);
                // Without braces only its start matters, so it may be the first of several in a macro.
                match self.body_of(node) {
                    Some(_) => self.delimit_statement(node),
                    None => self.delimit_start(node),
                }
            }
            (None, _) => Err(self.report_no_statement(to)),
        }
    }

    fn substatements(&self, id: usize) -> Vec<usize> {
        let mut children = self.tree.children(id);
        match self.tree[id].kind() {
            CXCursor_CompoundStmt => children.collect(),
            CXCursor_DoStmt => children.next().into_iter().collect(),
            CXCursor_IfStmt => {
                // The last child is a branch. The one before it is the condition, unless there is an `else`.
                let is_branch = |&child: &usize| {
                    let start = self.tree[child].start().filter(|&start| Some(start) > self.tree[id].start());
                    let previous = start.and_then(|start| self.tokens.code_before(start));
                    previous.is_some_and(|token| {
                        matches!(token.text, b")" | b"else" | b"consteval")
                            || self.parsed.expansion_at(token.range.start).is_some()
                    })
                };
                children.collect::<Vec<_>>().into_iter().rev().take(2).filter(is_branch).collect()
            }
            _ => self.trailing_statement(id).into_iter().collect(),
        }
    }

    /// Returns the substatement that the statement `id` ends with.
    fn trailing_statement(&self, id: usize) -> Option<usize> {
        let has_one = self.is_prefix(id)
            || matches!(
                self.tree[id].kind(),
                CXCursor_IfStmt
                    | CXCursor_WhileStmt
                    | CXCursor_ForStmt
                    | CXCursor_CXXForRangeStmt
                    | CXCursor_SwitchStmt
            );
        has_one.then(|| self.tree.children(id).last())?
    }

    /// Whether a node only puts a label, `case`, attribute or pragma before a statement.
    fn is_prefix(&self, id: usize) -> bool {
        matches!(self.tree[id].kind(), CXCursor_LabelStmt | CXCursor_CaseStmt | CXCursor_DefaultStmt)
            || self.is_attributed(id)
    }

    /// libclang has no kind for an attributed statement, nor for a coroutine's body or `co_return`.
    fn is_attributed(&self, id: usize) -> bool {
        let node = &self.tree[id];
        node.kind() == CXCursor_UnexposedStmt
            && self.tree.children(id).count() == 1
            && node.start().is_some_and(|start| self.parsed.word_at(start) != "co_return")
    }

    /// Whether the node `id` is the redundant `;` after a macro that expands to a complete statement.
    fn is_redundant_semicolon(&self, id: usize) -> bool {
        let previous = self.tree[id].start().and_then(|start| self.tokens.code_before(start));
        self.tree[id].kind() == CXCursor_NullStmt
            && previous.is_some_and(|token| {
                self.parsed.expansion_at(token.range.start).is_some() && self.follows_node(id, token.range.start)
            })
    }

    /// Whether the sibling before a node reaches past `offset`.
    fn follows_node(&self, id: usize, offset: usize) -> bool {
        let parent = self.tree[id].parent;
        let mut earlier = std::iter::once(id - 1).chain(self.tree.ancestors(id - 1)).take_while(|&n| Some(n) != parent);
        earlier.any(|node| self.tree[node].span.as_ref().is_some_and(|span| span.end > offset))
    }

    fn closing_brace(&self, id: usize) -> Option<usize> {
        let node = &self.tree[id];
        // A statement at the end of `({ ... })` would become its value.
        let is_value = node.parent.is_some_and(|parent| self.tree[parent].kind() == CXCursor_StmtExpr);
        let span = node.span.as_ref().filter(|_| node.kind() == CXCursor_CompoundStmt && !is_value)?;
        let brace = self.tokens.code_before(span.end)?.range.start;
        self.parsed.expansion_at(brace).is_none().then_some(brace)
    }

    fn find_starting_in(&self, bytes: &Range<usize>) -> Option<usize> {
        let starts =
            |&id: &usize| self.tree[id].start().into_iter().chain([self.start(id)]).any(|s| bytes.contains(&s));
        let mut node = self.nodes.iter().copied().find(starts)?;
        while let Some(parent) = self.tree[node].parent.filter(|&parent| self.is_attributed(parent)) {
            node = parent;
        }
        Some(node)
    }

    fn report_no_statement(&self, bytes: &Range<usize>) -> Error {
        let first = self.tokens.within(bytes).first().map_or(bytes.start, |token| token.range.start);
        let starts = || self.nodes.iter().map(|&id| self.start(id));
        let nearest = [starts().filter(|&start| start < first).max(), starts().filter(|&start| start > first).min()];
        let nearest = nearest.into_iter().flatten().map(|start| self.parsed.lines.position(start)).collect();
        self.parsed.reject_macro(first).unwrap_or_else(|| self.parsed.reject(first, Rejection::NoStatement { nearest }))
    }

    fn skip_case_labels(&self, node: usize) -> usize {
        let chain = std::iter::successors(Some(node), |&id| self.trailing_statement(id).filter(|_| self.is_prefix(id)));
        let last_case =
            chain.filter(|&id| matches!(self.tree[id].kind(), CXCursor_CaseStmt | CXCursor_DefaultStmt)).last();
        last_case.and_then(|case| self.trailing_statement(case)).unwrap_or(node)
    }

    fn body_of(&self, node: usize) -> Option<usize> {
        let container = self.tree.ancestors(node).find(|&ancestor| !self.is_prefix(ancestor));
        container.filter(|&container| self.tree[container].kind() != CXCursor_CompoundStmt)
    }

    /// Returns the start offset of `node`, including the pragmas, attributes and empty macros that its extent omits.
    fn start(&self, node: usize) -> usize {
        let mut start = self.tree[node].start().unwrap_or(0);
        let block = self.tree[node].parent.filter(|&parent| self.tree[parent].kind() == CXCursor_CompoundStmt);
        while let Some(token) = self.tokens.before(start).find(|token| token.role != TokenRole::Comment) {
            let lead = match self.parsed.expansion_at(token.range.start) {
                _ if token.role != TokenRole::Code => None,
                Some(expansion) => Some(expansion.start).filter(|&lead| {
                    let is_loose = block.is_some_and(|block| self.tree[block].start() < Some(lead));
                    is_loose && !self.tokens.starts_line(start) && !self.follows_node(node, lead)
                }),
                None if token.text == b"]" => self.opening_bracket(start),
                None if token.text == b"__extension__" => Some(token.range.start),
                None => None,
            };
            let Some(lead) = lead else { break };
            start = lead;
        }
        self.tokens.include_pragmas(start)
    }

    /// Returns the start of the `[[...]]` that ends before `offset`.
    fn opening_bracket(&self, offset: usize) -> Option<usize> {
        let mut depth = 0;
        let opening = self.tokens.before(offset).filter(|token| token.role == TokenRole::Code).find(|token| {
            depth += i32::from(token.text == b"]") - i32::from(token.text == b"[");
            depth == 0
        });
        opening.map(|token| token.range.start)
    }

    /// Returns the end offset of `node`, including its `;`.
    fn end(&self, node: usize) -> Result<usize, Error> {
        let last = std::iter::successors(Some(node), |&id| self.trailing_statement(id)).last().unwrap_or(node);
        let ends = [node, last].into_iter().filter_map(|id| self.tree[id].span.as_ref().map(|span| span.end));
        let mut end = ends.max().unwrap_or(0);
        let ends_in_macro = self.parsed.expansion_at(end.saturating_sub(1)).is_some();
        let is_complete = matches!(
            self.tree[last].kind(),
            CXCursor_CompoundStmt | CXCursor_DeclStmt | CXCursor_NullStmt | CXCursor_CXXTryStmt
        );
        if is_complete && !ends_in_macro {
            return Ok(end);
        }

        // The extent can stop short, as when a macro expands to the name of another whose arguments follow.
        let next_node = (self.tree[node].end..self.tree.ids().end).find_map(|id| self.tree[id].start());
        let mut depth = 0;
        for token in self.tokens.after(end).filter(|token| token.role == TokenRole::Code) {
            match token.text {
                b";" if depth == 0 => return Ok(token.range.end),
                // A macro that expands to nothing, as in `return NO_VALUE;`.
                _ if !ends_in_macro
                    && self.parsed.expansion_at(token.range.start).is_some()
                    && next_node.is_none_or(|next| next > token.range.start) =>
                {
                    continue;
                }
                b"(" if depth > 0 || next_node != Some(token.range.start) => depth += 1,
                b")" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                _ => break,
            }
            end = token.range.end;
        }
        if ends_in_macro {
            return Ok(end);
        }
        let next = self.tokens.code_after(end).map_or(end, |token| token.range.start);
        Err(self.parsed.reject_macro(next).unwrap_or_else(|| self.parsed.reject(end, Rejection::ParsesDifferently)))
    }

    fn delimit_statement(&self, node: usize) -> Result<Statement, Error> {
        let statement = self.delimit_start(node)?;
        let range = statement.range.start..self.end(node)?;
        let tree = &self.tree;
        let later = (tree[node].end..tree.ids().end).filter(|&id| tree[id].kind() != CXCursor_NullStmt);
        let closed =
            tree.ancestors(node).filter(|&id| matches!(tree[id].kind(), CXCursor_CompoundStmt | CXCursor_DoStmt));
        let closings = closed.filter_map(|id| tree[id].span.as_ref()?.end.checked_sub(1));
        let mut foreign =
            later.filter_map(|id| tree[id].start()).chain(closings).filter(|offset| range.contains(offset));
        if let Some(rejection) = foreign.find_map(|offset| self.parsed.reject_macro(offset)) {
            return Err(rejection);
        }
        if let Some(unmatched) = self.tokens.unbalanced(&range).first() {
            let directive = unmatched.name().to_owned();
            return Err(self.parsed.reject(unmatched.range.start, Rejection::UnbalancedConditional { directive }));
        }
        Ok(Statement { range, ..statement })
    }

    /// Returns the first byte of the statement `node`. Fails if that is in a macro that also produces preceding code.
    fn delimit_start(&self, node: usize) -> Result<Statement, Error> {
        let start = self.start(node);
        let parent_start = self.tree[node].parent.and_then(|parent| self.tree[parent].start());
        let is_shared = parent_start >= Some(start) || self.follows_node(node, start);
        match self.parsed.reject_macro(start) {
            Some(rejection) if is_shared => Err(rejection),
            _ if self.tree[node].span.is_none() => Err(self
                .parsed
                .reject(parent_start.unwrap_or(0), Rejection::Directive { directive: "include".to_owned() })),
            _ => Ok(Statement { node, range: start..start + 1, body_of: self.body_of(node) }),
        }
    }
}
