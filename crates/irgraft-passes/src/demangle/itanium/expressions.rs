//! Expressions, which occur in template arguments, `decltype` and constraints.

use super::operators::OPERATORS;
use super::parser::Parser;
use super::{Node, NodeId};

/// One operand of an expression.
#[derive(Clone, Copy)]
enum Operand {
    Expression,
    Type,
    /// Expressions up to an `E`.
    Expressions,
    /// Template arguments up to an `E`.
    Arguments,
    SourceName,
}

/// The expressions that consist of a code and a fixed sequence of operands, with their patterns.
const FORMS: &[(&str, (&str, &[Operand]))] = {
    use Operand::*;
    &[
        ("cl", ("$($)", &[Expression, Expressions])),
        ("cp", ("($)($)", &[Expression, Expressions])),
        ("ix", ("$[$]", &[Expression, Expression])),
        ("qu", ("($)?($) : ($)", &[Expression, Expression, Expression])),
        ("dt", ("$.$", &[Expression, Expression])),
        ("pt", ("$->$", &[Expression, Expression])),
        ("pp_", ("++$", &[Expression])),
        ("mm_", ("--$", &[Expression])),
        ("pp", ("$++", &[Expression])),
        ("mm", ("$--", &[Expression])),
        ("tl", ("${$}", &[Type, Expressions])),
        ("il", ("{$}", &[Expressions])),
        ("di", (".$=$", &[SourceName, Expression])),
        ("dx", ("[$]=$", &[Expression, Expression])),
        ("dX", ("[$ ... $]=$", &[Expression, Expression, Expression])),
        ("dl", ("delete $", &[Expression])),
        ("da", ("delete[] $", &[Expression])),
        ("dc", ("dynamic_cast<$>($)", &[Type, Expression])),
        ("sc", ("static_cast<$>($)", &[Type, Expression])),
        ("cc", ("const_cast<$>($)", &[Type, Expression])),
        ("rc", ("reinterpret_cast<$>($)", &[Type, Expression])),
        ("ti", ("typeid ($)", &[Type])),
        ("te", ("typeid ($)", &[Expression])),
        ("st", ("sizeof ($)", &[Type])),
        ("sz", ("sizeof ($)", &[Expression])),
        ("at", ("alignof ($)", &[Type])),
        ("az", ("alignof ($)", &[Expression])),
        ("nx", ("noexcept($)", &[Expression])),
        ("sZ", ("sizeof...($)", &[Expression])),
        ("sP", ("sizeof...($)", &[Arguments])),
        ("tw", ("throw $", &[Expression])),
        ("tr", ("throw", &[])),
        ("aw", ("co_await $", &[Expression])),
        ("gs", ("::$", &[Expression])),
        ("fpT", ("this", &[])),
        ("u", ("$($)", &[SourceName, Arguments])),
    ]
};

/// The integer types whose literals need no cast, with their patterns.
const LITERAL_SUFFIXES: &[(&str, &str)] =
    &[("i", "$"), ("j", "$u"), ("l", "$l"), ("m", "$ul"), ("x", "$ll"), ("y", "$ull")];

impl Parser<'_> {
    pub fn parse_expression(&mut self) -> Option<NodeId> {
        self.nest(|parser| match parser.eat_any(FORMS) {
            Some((pattern, operands)) => {
                let children: Option<Vec<_>> = operands.iter().map(|&operand| parser.parse_operand(operand)).collect();
                Some(parser.add_format(pattern, &children?))
            }
            None => parser.parse_irregular_expression(),
        })
    }

    fn parse_operand(&mut self, operand: Operand) -> Option<NodeId> {
        match operand {
            Operand::Expression => self.parse_expression(),
            Operand::Type => self.parse_type(),
            Operand::Expressions => self.parse_list("E", Self::parse_expression),
            Operand::Arguments => self.parse_list("E", Self::parse_template_argument),
            Operand::SourceName => self.parse_source_name(),
        }
    }

    fn parse_irregular_expression(&mut self) -> Option<NodeId> {
        match self.peek() {
            _ if self.eat("L") => self.parse_literal().filter(|_| self.eat("E")),
            [b'T', _] => self.parse_template_param().and_then(|param| self.parse_optional_arguments(param)),
            [b'f', b'p'] => self.parse_function_param(),
            [b'f', b'L'] if self.rest[2..].starts_with(|c: char| c.is_ascii_digit()) => self.parse_function_param(),
            [b'f', _] => self.parse_fold(),
            [b'n', b'w' | b'a'] => self.parse_new(),
            [b'r', b'q' | b'Q'] => self.parse_requires_expression(),
            _ if self.eat("sp") => self.parse_expression().map(|pattern| self.add(Node::PackExpansion(pattern))),
            _ if self.eat("sr") => self.parse_qualified_id(),
            _ if self.eat("cv") => {
                let ty = self.parse_type()?;
                let operands = if self.eat("_") { Operand::Expressions } else { Operand::Expression };
                let operands = self.parse_operand(operands)?;
                Some(self.add_format("($)($)", &[ty, operands]))
            }
            _ if self.eat("so") => {
                let (_, object) = (self.parse_type()?, self.parse_expression()?);
                self.take_while(|byte| matches!(byte, b'0'..=b'9' | b'n' | b'_' | b'p'))?;
                self.eat("E").then_some(object)
            }
            [b'0'..=b'9', _] | [b'o' | b'd', b'n'] => self.parse_base_id(),
            _ => {
                let (spelling, operand_count) = self.eat_any(OPERATORS)?;
                let (operator, first) = (self.add_text(spelling), self.parse_expression()?);
                if operand_count == 1 {
                    return Some(self.add_format("$$", &[operator, first]));
                }
                let second = self.parse_expression()?;
                Some(self.add_format("($)$($)", &[first, operator, second]))
            }
        }
    }

    /// Parses a literal between its `L` and its `E`.
    fn parse_literal(&mut self) -> Option<NodeId> {
        if self.eat("_Z") || self.eat("Z") {
            return self.parse_encoding();
        }
        if let Some(text) = self.eat_any(&[("b0", "false"), ("b1", "true"), ("Dn0", "nullptr"), ("Dn", "nullptr")]) {
            return Some(self.add_text(text));
        }
        let parse_value = |parser: &mut Self| {
            let pattern = if parser.eat("n") { "-$" } else { "$" };
            parser.wrap(pattern, |parser| parser.take_while(|&byte| byte != b'E').map(|digits| parser.add_text(digits)))
        };
        if let Some(pattern) = self.eat_any(LITERAL_SUFFIXES) {
            return self.wrap(pattern, parse_value);
        }
        let (ty, value) = (self.parse_type()?, parse_value(self)?);
        Some(self.add_format("($)$", &[ty, value]))
    }

    fn parse_function_param(&mut self) -> Option<NodeId> {
        if self.take(2)? == "fL" {
            self.take_digits()?;
            self.expect("p")?;
        }
        self.parse_qualifiers();
        let index = self.parse_index(10)?;
        let number = self.add(Node::Number(index + 1));
        Some(self.add_format("{parm#$}", &[number]))
    }

    fn parse_fold(&mut self) -> Option<NodeId> {
        let (kind, (spelling, _)) = (self.take(2)?, self.eat_any(OPERATORS)?);
        let (operator, first) = (self.add_text(spelling), self.parse_expression()?);
        Some(match kind {
            "fl" => self.add_format("(...$$)", &[operator, first]),
            "fr" => self.add_format("($$...)", &[first, operator]),
            _ => {
                let second = self.parse_expression()?;
                self.add_format("($$...$$)", &[first, operator, operator, second])
            }
        })
    }

    fn parse_new(&mut self) -> Option<NodeId> {
        self.take(2)?;
        let (placement, ty) = (self.parse_list("_", Self::parse_expression)?, self.parse_type()?);
        let initializer = match self.eat("pi") || self.eat("il") {
            true => self.wrap("($)", |parser| parser.parse_list("E", Self::parse_expression))?,
            false => self.eat("E").then(|| self.add_text(""))?,
        };
        Some(self.add_format("new ($) $$", &[placement, ty, initializer]))
    }

    fn parse_requires_expression(&mut self) -> Option<NodeId> {
        if self.take(2)? == "rQ" {
            self.parse_until("_", Self::parse_type)?;
        }
        let parse_requirement = |parser: &mut Self| match parser.take(1)? {
            "T" => parser.wrap("typename $", Self::parse_type),
            "Q" => parser.wrap("requires $", Self::parse_expression),
            "X" => {
                let expression = parser.parse_expression()?;
                parser.eat("N");
                if parser.eat("R") {
                    parser.parse_plain_name()?;
                }
                Some(expression)
            }
            _ => None,
        };
        let requirements = self.parse_list("E", parse_requirement)?;
        Some(self.add_format("requires { $ }", &[requirements]))
    }

    /// Parses an identifier with optional template arguments, neither of which becomes a substitution.
    pub fn parse_simple_id(&mut self) -> Option<NodeId> {
        self.parse_source_name().and_then(|name| self.parse_optional_arguments(name))
    }

    /// Parses the last component of a name that depends on template parameters.
    fn parse_base_id(&mut self) -> Option<NodeId> {
        match self.peek() {
            [b'0'..=b'9', _] => self.parse_simple_id(),
            _ if self.eat("dn") => {
                self.wrap("~$", if self.peek()[0].is_ascii_digit() { Self::parse_simple_id } else { Self::parse_type })
            }
            _ => {
                self.eat("on");
                self.parse_operator_name().and_then(|name| self.parse_optional_arguments(name))
            }
        }
    }

    /// Parses a qualified name that depends on template parameters, after its `sr`.
    fn parse_qualified_id(&mut self) -> Option<NodeId> {
        let starts_with_id = self.peek()[0].is_ascii_digit();
        let has_levels = self.eat("N") || starts_with_id;
        let mut scope = if self.peek()[0].is_ascii_digit() { self.parse_simple_id()? } else { self.parse_type()? };
        scope = self.parse_optional_arguments(scope)?;
        while has_levels && !self.eat("E") {
            let name = self.parse_simple_id()?;
            scope = self.add(Node::Nested { scope, name });
        }
        let name = self.parse_base_id()?;
        Some(self.add(Node::Nested { scope, name }))
    }
}
