//! Types, template parameters and template arguments.

use super::parser::Parser;
use super::{Node, NodeId, Signature};

#[rustfmt::skip]
const BUILTIN_TYPES: &[(&str, &str)] = &[
    ("v", "void"), ("w", "wchar_t"), ("b", "bool"), ("c", "char"), ("a", "signed char"), ("h", "unsigned char"),
    ("s", "short"), ("t", "unsigned short"), ("i", "int"), ("j", "unsigned int"), ("l", "long"), ("m", "unsigned long"),
    ("x", "long long"), ("y", "unsigned long long"), ("n", "__int128"), ("o", "unsigned __int128"),
    ("f", "float"), ("d", "double"), ("e", "long double"), ("g", "__float128"), ("z", "..."),
    ("Dd", "decimal64"), ("De", "decimal128"), ("Df", "decimal32"), ("Dh", "half"), ("DF16b", "std::bfloat16_t"),
    ("Di", "char32_t"), ("Ds", "char16_t"), ("Du", "char8_t"),
    ("Da", "auto"), ("Dc", "decltype(auto)"), ("Dn", "decltype(nullptr)"),
];

#[rustfmt::skip]
const QUALIFIERS: &[(&str, &str)] = &[
    ("rVK", " const volatile restrict"), ("rV", " volatile restrict"), ("rK", " const restrict"),
    ("VK", " const volatile"), ("r", " restrict"), ("V", " volatile"), ("K", " const"),
];

impl Parser<'_> {
    /// Parses any `const`, `volatile` and `restrict`.
    pub fn parse_qualifiers(&mut self) -> NodeId {
        let text = self.eat_any(QUALIFIERS).unwrap_or_default();
        self.add_text(text)
    }

    /// Parses types up to whatever ends a parameter list, which is not consumed.
    pub fn parse_parameter_types(&mut self) -> Option<NodeId> {
        let mut params = Vec::new();
        if !self.eat("v") {
            while !matches!(self.peek(), [0 | b'E' | b'Q' | b'.' | b'_', _] | [b'R' | b'O', b'E']) {
                params.push(self.parse_type()?);
            }
        }
        Some(self.add(Node::List(params)))
    }

    pub fn parse_type(&mut self) -> Option<NodeId> {
        if let Some(name) = self.eat_any(BUILTIN_TYPES) {
            return Some(self.add_text(name));
        }
        if self.eat("DF") {
            let width = self.parse_dimension()?;
            let pattern = self.eat_any(&[("_", "_Float$"), ("x", "_Float$x")])?;
            return Some(self.add_format(pattern, &[width]));
        }
        let ty = self.nest(|parser| match parser.peek() {
            [b'S', second] if second != b't' => {
                let name = parser.parse_substitution()?;
                match parser.peek() {
                    _ if parser.is_module(name) => parser.parse_name_in_module(name).map(|ty| (ty, true)),
                    [b'I', _] if !parser.is_in_conversion || !matches!(parser.nodes[name], Node::TemplateParam(_)) => {
                        parser.parse_optional_arguments(name).map(|ty| (ty, true))
                    }
                    _ => Some((name, false)),
                }
            }
            _ => parser.parse_compound_type().map(|ty| (ty, true)),
        });
        ty.map(|(ty, is_new)| if is_new { self.add_substitution(ty) } else { ty })
    }

    /// Parses a type that is neither built in nor a substitution.
    fn parse_compound_type(&mut self) -> Option<NodeId> {
        let unqualified = self.rest.trim_start_matches(['r', 'V', 'K']);
        if matches!(unqualified.as_bytes(), [b'F', ..] | [b'D', b'o' | b'O' | b'w' | b'x', ..]) {
            return self.parse_function_type();
        }
        if let Some(sigil) = self.eat_any(&[("P", "*"), ("R", "&"), ("O", "&&")]) {
            let pointee = self.parse_type()?;
            return Some(self.add(Node::Pointer { pointee, sigil }));
        }
        if let Some(pattern) = self.eat_any(&[("C", "$ _Complex"), ("G", "$ _Imaginary")]) {
            return self.wrap(pattern, Self::parse_type);
        }
        if let Some(pattern) =
            self.eat_any(&[("Ts", "$"), ("Tu", "$"), ("Te", "$"), ("Dk", "$ auto"), ("DK", "$ decltype(auto)")])
        {
            return self.wrap(pattern, Self::parse_plain_name);
        }
        if let Some(pattern) = self.eat_any(&[("DB", "_BitInt($)"), ("DU", "unsigned _BitInt($)")]) {
            return self.wrap(pattern, Self::parse_terminated_dimension);
        }
        let node = match self.peek() {
            [b'r' | b'V' | b'K', _] => Node::Qualified { qualifiers: self.parse_qualifiers(), ty: self.parse_type()? },
            [b'U', b'0'..=b'9'] => {
                self.eat("U");
                Node::Qualified { qualifiers: self.wrap(" $", Self::parse_simple_id)?, ty: self.parse_type()? }
            }
            _ if self.eat("u") => return self.parse_simple_id(),
            _ if self.eat("A") => {
                Node::Array { dimension: self.parse_terminated_dimension()?, element: self.parse_type()? }
            }
            _ if self.eat("M") => Node::MemberPointer { class: self.parse_type()?, member: self.parse_type()? },
            _ if self.eat("Dp") => Node::PackExpansion(self.parse_type()?),
            _ if self.eat("Dv") => {
                self.eat("_");
                let (length, element) = (self.parse_terminated_dimension()?, self.parse_type()?);
                return Some(self.add_format("$ __vector($)", &[element, length]));
            }
            [b'D', _] => return self.parse_decltype(),
            [b'T', _] => {
                let param = self.parse_template_param()?;
                if self.peek()[0] != b'I' || self.is_in_conversion {
                    return Some(param);
                }
                self.add_substitution(param);
                return self.parse_optional_arguments(param);
            }
            [b'N' | b'Z' | b'S' | b'W' | b'L' | b'U' | b'0'..=b'9', _] => return self.parse_plain_name(),
            _ => return None,
        };
        Some(self.add(node))
    }

    /// Parses a number or an expression, which may be empty.
    fn parse_dimension(&mut self) -> Option<NodeId> {
        match self.peek() {
            [b'0'..=b'9' | b'_', _] => self.take_digits().map(|digits| self.add_text(digits)),
            _ => self.parse_expression(),
        }
    }

    fn parse_terminated_dimension(&mut self) -> Option<NodeId> {
        self.parse_dimension().filter(|_| self.eat("_"))
    }

    fn parse_function_type(&mut self) -> Option<NodeId> {
        let qualifiers = self.parse_qualifiers();
        let exceptions = match () {
            () if self.eat("Do") => self.add_text(" noexcept"),
            () if self.eat("DO") => self.wrap(" noexcept($)", Self::parse_expression).filter(|_| self.eat("E"))?,
            () if self.eat("Dw") => self.wrap(" throw($)", |parser| parser.parse_list("E", Self::parse_type))?,
            () => self.add_text(""),
        };
        self.eat("Dx");
        self.expect("F")?;
        self.eat("Y");
        let (result, params) = (self.parse_type()?, self.parse_parameter_types()?);
        let pattern = self.eat_any(&[("E", "$$"), ("RE", "$ &$"), ("OE", "$ &&$")])?;
        let qualifiers = self.add_format(pattern, &[qualifiers, exceptions]);
        Some(self.add(Node::Function(Signature { result: Some(result), params, qualifiers })))
    }

    pub fn parse_decltype(&mut self) -> Option<NodeId> {
        self.eat_any(&[("Dt", ()), ("DT", ())])?;
        self.wrap("decltype ($)", Self::parse_expression).filter(|_| self.eat("E"))
    }

    pub fn parse_template_param(&mut self) -> Option<NodeId> {
        self.expect("T")?;
        // A parameter with a level belongs to a lambda or occurs in a constraint, so it has no argument to print.
        if self.eat("L") {
            self.parse_index(10)?;
            self.parse_index(10)?;
            return Some(self.add_text("auto"));
        }
        let index = self.parse_index(10)?;
        Some(self.add(Node::TemplateParam(index)))
    }

    pub fn is_at_param_declaration(&self) -> bool {
        matches!(self.peek(), [b'T', b'y' | b'k' | b'n' | b't' | b'p'])
    }

    /// Consumes the declaration of a template parameter, recording the substitutions that it contains.
    pub fn skip_param_declaration(&mut self) -> Option<()> {
        self.nest(|parser| match parser.take(2)? {
            "Ty" => Some(()),
            "Tk" => parser.parse_plain_name().map(drop),
            "Tn" => parser.parse_type().map(drop),
            "Tp" => parser.skip_param_declaration(),
            "Tt" => {
                while parser.is_at_param_declaration() {
                    parser.skip_param_declaration()?;
                }
                parser.skip_requires_clause()?;
                parser.expect("E")
            }
            _ => None,
        })
    }

    pub fn skip_requires_clause(&mut self) -> Option<()> {
        if self.eat("Q") { self.parse_expression().map(drop) } else { Some(()) }
    }

    /// Parses any template arguments that follow `name`.
    pub fn parse_optional_arguments(&mut self, name: NodeId) -> Option<NodeId> {
        if self.peek()[0] != b'I' {
            return Some(name);
        }
        let arguments = self.parse_template_arguments()?;
        Some(self.add(Node::Template { name, arguments }))
    }

    pub fn parse_template_arguments(&mut self) -> Option<NodeId> {
        self.expect("I")?;
        let was_in_conversion = std::mem::take(&mut self.is_in_conversion);
        let arguments = self.parse_list("E", |parser| {
            parser.parse_template_argument().filter(|_| parser.skip_requires_clause().is_some())
        });
        self.is_in_conversion = was_in_conversion;
        arguments
    }

    pub fn parse_template_argument(&mut self) -> Option<NodeId> {
        self.nest(|parser| {
            if parser.is_at_param_declaration() {
                parser.skip_param_declaration()?;
            }
            match parser.peek() {
                [b'L', _] => parser.parse_expression(),
                _ if parser.eat("X") => parser.parse_expression().filter(|_| parser.eat("E")),
                // Old versions of GCC start a pack with `I`.
                _ if parser.eat("J") || parser.eat("I") => {
                    let elements = parser.parse_until("E", Self::parse_template_argument)?;
                    Some(parser.add(Node::Pack(elements)))
                }
                _ => parser.parse_type(),
            }
        })
    }
}
