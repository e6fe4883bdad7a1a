//! Encodings and names.

use super::operators::OPERATORS;
use super::parser::Parser;
use super::{Node, NodeId, Signature};

/// The special names that describe a type.
const TYPE_PREFIXES: &[(&str, &str)] =
    &[("TV", "vtable for $"), ("TT", "VTT for $"), ("TI", "typeinfo for $"), ("TS", "typeinfo name for $")];

/// The special names that describe a variable.
const VARIABLE_PREFIXES: &[(&str, &str)] =
    &[("GV", "guard variable for $"), ("TW", "TLS wrapper function for $"), ("TH", "TLS init function for $")];

/// The special names that describe a function, each with the number of offsets that precede it.
const THUNK_PREFIXES: &[(&str, (&str, usize))] = &[
    ("Th", ("non-virtual thunk to $", 1)),
    ("Tv", ("virtual thunk to $", 2)),
    ("GTt", ("transaction clone for $", 0)),
    ("GTn", ("non-transaction clone for $", 0)),
];

const ABBREVIATIONS: &[(&str, (&str, &str))] = &[
    ("Sa", ("std::allocator", "allocator")),
    ("Sb", ("std::basic_string", "basic_string")),
    ("Ss", ("std::string", "basic_string")),
    ("Si", ("std::istream", "basic_istream")),
    ("So", ("std::ostream", "basic_ostream")),
    ("Sd", ("std::iostream", "basic_iostream")),
];

/// What the name of a function says about its signature.
#[derive(Default)]
pub(super) struct NameTraits {
    /// The innermost template arguments.
    arguments: Option<NodeId>,
    ends_with_arguments: bool,
    /// Whether it names a constructor, a destructor or a conversion operator.
    lacks_result: bool,
    /// The qualifiers of a member function.
    qualifiers: Option<NodeId>,
}

impl Parser<'_> {
    /// Parses everything after `_Z`, including suffixes such as `.cold`.
    pub fn parse_symbol(&mut self) -> Option<NodeId> {
        let mut symbol = if self.eat("GI") {
            let module = self.parse_module(None)??;
            self.add_format("initializer for module $", &[module])
        } else {
            self.parse_encoding()?
        };
        while !self.rest.is_empty() {
            // A number after a dot belongs to the suffix before it, as in `.part.0`.
            let starts_suffix =
                |&(offset, _): &(usize, _)| !self.rest[offset + 1..].starts_with(|c: char| c.is_ascii_digit());
            let end = self.rest.match_indices('.').skip(1).find(starts_suffix).map_or(self.rest.len(), |found| found.0);
            let suffix = self.take(end).filter(|suffix| suffix.starts_with('.'))?;
            let suffix = self.add_text(suffix);
            symbol = self.add_derived("$ [clone $]", &[symbol, suffix], symbol);
        }
        Some(symbol)
    }

    fn add_derived(&mut self, pattern: &'static str, children: &[NodeId], target: NodeId) -> NodeId {
        let description = self.add_format(pattern, children);
        self.add(Node::Derived { description, target })
    }

    fn skip_offsets(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| {
            self.eat("n");
            self.take_digits()?;
            self.expect("_")
        })
    }

    fn parse_special_name(&mut self) -> Option<NodeId> {
        let (pattern, target) = if let Some(pattern) = self.eat_any(TYPE_PREFIXES) {
            return self.wrap(pattern, Self::parse_type);
        } else if let Some(pattern) = self.eat_any(VARIABLE_PREFIXES) {
            (pattern, self.parse_plain_name()?)
        } else if let Some((pattern, offset_count)) = self.eat_any(THUNK_PREFIXES) {
            self.skip_offsets(offset_count)?;
            (pattern, self.parse_encoding()?)
        } else if self.eat("Tc") {
            for _ in 0..2 {
                let offset_count = self.eat_any(&[("h", 1), ("v", 2)])?;
                self.skip_offsets(offset_count)?;
            }
            ("covariant return thunk to $", self.parse_encoding()?)
        } else if self.eat("TC") {
            let derived = self.parse_type()?;
            self.skip_offsets(1)?;
            let base = self.parse_type()?;
            return Some(self.add_format("construction vtable for $-in-$", &[base, derived]));
        } else if self.eat("TA") {
            return self.wrap("template parameter object for $", Self::parse_template_argument);
        } else {
            self.expect("GR")?;
            let (name, index) = (self.parse_plain_name()?, self.parse_index(36)?);
            let index = self.add(Node::Number(index));
            return Some(self.add_format("reference temporary #$ for $", &[index, name]));
        };
        Some(self.add_derived(pattern, &[target], target))
    }

    pub fn parse_encoding(&mut self) -> Option<NodeId> {
        self.nest(|parser| {
            if matches!(parser.peek(), [b'T' | b'G', _]) {
                return parser.parse_special_name();
            }
            let mut traits = NameTraits::default();
            let name = parser.parse_name(&mut traits)?;
            if matches!(parser.peek(), [0 | b'E' | b'.', _]) {
                return Some(name);
            }
            if parser.eat("Ua9enable_if") {
                parser.parse_template_arguments()?;
            }
            let result =
                if traits.ends_with_arguments && !traits.lacks_result { Some(parser.parse_type()?) } else { None };
            let params = parser.parse_parameter_types()?;
            parser.skip_requires_clause()?;
            let qualifiers = traits.qualifiers.unwrap_or_else(|| parser.add_text(""));
            Some(parser.add(Node::Encoding {
                name,
                arguments: traits.arguments,
                signature: Signature { result, params, qualifiers },
            }))
        })
    }

    /// Parses a name that is not that of a function.
    pub fn parse_plain_name(&mut self) -> Option<NodeId> {
        self.parse_name(&mut NameTraits::default())
    }

    fn parse_name(&mut self, traits: &mut NameTraits) -> Option<NodeId> {
        self.nest(|parser| {
            if parser.eat("N") {
                return parser.parse_nested_name(traits);
            }
            if parser.eat("Z") {
                return parser.parse_local_name(traits);
            }
            let scope = parser.eat("St").then(|| parser.add_text("std"));
            let substitution = if parser.peek()[0] == b'S' { Some(parser.parse_substitution()?) } else { None };
            let name = match substitution {
                Some(name) if !parser.is_module(name) => name,
                module => {
                    let name = parser.parse_unqualified_name(scope, module, traits)?;
                    if parser.peek()[0] == b'I' { parser.add_substitution(name) } else { name }
                }
            };
            if parser.peek()[0] == b'I' { parser.parse_name_arguments(name, traits) } else { Some(name) }
        })
    }

    fn parse_name_arguments(&mut self, name: NodeId, traits: &mut NameTraits) -> Option<NodeId> {
        let arguments = self.parse_template_arguments()?;
        (traits.arguments, traits.ends_with_arguments) = (Some(arguments), true);
        Some(self.add(Node::Template { name, arguments }))
    }

    fn parse_nested_name(&mut self, traits: &mut NameTraits) -> Option<NodeId> {
        // `H` marks an explicit object parameter, which is printed like any other.
        self.eat("H");
        let qualifiers = self.parse_qualifiers();
        let reference = self.eat_any(&[("R", "$ &"), ("O", "$ &&")]).unwrap_or("$");
        traits.qualifiers = Some(self.add_format(reference, &[qualifiers]));
        let (mut prefix, mut module) = (None, None);
        loop {
            let component = match self.peek() {
                [b'S', _] => {
                    let name = if self.eat("St") { self.add_text("std") } else { self.parse_substitution()? };
                    *(if self.is_module(name) { &mut module } else { &mut prefix }) = Some(name);
                    self.eat("M");
                    if self.eat("E") {
                        return prefix;
                    }
                    continue;
                }
                [b'T', _] => self.parse_template_param()?,
                [b'D', b't' | b'T'] => self.parse_decltype()?,
                [b'I', _] => self.parse_name_arguments(prefix?, traits)?,
                _ => self.parse_unqualified_name(prefix, module.take(), traits)?,
            };
            if self.eat("E") {
                return Some(component);
            }
            prefix = Some(self.add_substitution(component));
            self.eat("M");
        }
    }

    fn parse_local_name(&mut self, traits: &mut NameTraits) -> Option<NodeId> {
        let mut scope = self.parse_encoding()?;
        self.expect("E")?;
        if let Node::Encoding { arguments, signature, .. } = &mut self.nodes[scope] {
            (traits.arguments, signature.result) = (*arguments, None);
        }
        if matches!(self.peek(), [b'd', b'_' | b'0'..=b'9']) {
            self.eat("d");
            let number = self.parse_ordinal()?;
            let name = self.add_format("{default arg#$}", &[number]);
            scope = self.add(Node::Nested { scope, name });
        }
        let is_string = !self.peek()[1].is_ascii_alphabetic() || self.peek()[1] == b'E';
        let name = if is_string && self.eat("s") { self.add_text("string literal") } else { self.parse_name(traits)? };
        // The discriminator distinguishes local entities of the same name.
        if self.eat("__") {
            self.parse_index(10)?;
        } else if matches!(self.peek(), [b'_', b'0'..=b'9']) {
            self.take(2)?;
        }
        Some(self.add(Node::Nested { scope, name }))
    }

    /// Parses the index of an unnamed entity, which is printed counting from 1.
    fn parse_ordinal(&mut self) -> Option<NodeId> {
        let index = self.parse_index(10)?;
        Some(self.add(Node::Number(index + 1)))
    }

    pub fn is_module(&self, node: NodeId) -> bool {
        matches!(self.nodes[node], Node::Module(_))
    }

    /// Parses any further components of the name of `module`.
    fn parse_module(&mut self, mut module: Option<NodeId>) -> Option<Option<NodeId>> {
        while let Some(pattern) = self.eat_any(&[("WP", "$:$"), ("W", "$.$")]) {
            let component = self.parse_source_name()?;
            let name = module.map_or(component, |parent| self.add_format(pattern, &[parent, component]));
            let node = self.add(Node::Module(name));
            module = Some(self.add_substitution(node));
        }
        Some(module)
    }

    pub fn parse_source_name(&mut self) -> Option<NodeId> {
        let length = self.take_digits()?.parse().ok().filter(|&length| length > 0)?;
        let name = self.take(length)?;
        Some(self.add_text(if name.starts_with("_GLOBAL__N") { "(anonymous namespace)" } else { name }))
    }

    fn parse_unqualified_name(
        &mut self,
        scope: Option<NodeId>,
        module: Option<NodeId>,
        traits: &mut NameTraits,
    ) -> Option<NodeId> {
        let module = self.parse_module(module)?;
        // These mark a constrained friend and internal linkage.
        self.eat("F");
        self.eat("L");
        traits.ends_with_arguments = false;
        traits.lacks_result = matches!(self.peek(), [b'C', _] | [b'D', b'0'..=b'9'] | [b'c', b'v']);
        let mut name = match self.peek() {
            [b'0'..=b'9', _] => self.parse_source_name()?,
            [b'U', _] => self.parse_unnamed_type()?,
            _ if self.eat("DC") => self.wrap("[$]", |parser| parser.parse_list("E", Self::parse_source_name))?,
            [b'C' | b'D', _] => self.parse_structor_name(scope?)?,
            _ => self.parse_operator_name()?,
        };
        if let Some(module) = module {
            let tag = self.add_format("@$", &[module]);
            name = self.add(Node::Tagged { name, tag });
        }
        name = self.parse_abi_tags(name)?;
        Some(scope.map_or(name, |scope| self.add(Node::Nested { scope, name })))
    }

    fn parse_abi_tags(&mut self, mut name: NodeId) -> Option<NodeId> {
        while self.eat("B") {
            let tag = self.wrap("[abi:$]", Self::parse_source_name)?;
            name = self.add(Node::Tagged { name, tag });
        }
        Some(name)
    }

    /// Parses the name of a constructor or destructor of `class`.
    fn parse_structor_name(&mut self, mut class: NodeId) -> Option<NodeId> {
        let (pattern, is_inherited) =
            self.eat_any(&[("CI", ("$", true)), ("C", ("$", false)), ("D", ("~$", false))])?;
        self.take(1).filter(|variant| matches!(variant.as_bytes(), [b'0'..=b'5']))?;
        if is_inherited {
            self.parse_type()?;
        }
        while let Node::Nested { name, .. } | Node::Tagged { name, .. } | Node::Template { name, .. } =
            self.nodes[class]
        {
            class = name;
        }
        if let Node::Abbreviation { class_name, .. } = self.nodes[class] {
            class = self.add_text(class_name);
        }
        Some(self.add_format(pattern, &[class]))
    }

    pub fn parse_operator_name(&mut self) -> Option<NodeId> {
        if self.eat("cv") {
            let was_in_conversion = std::mem::replace(&mut self.is_in_conversion, true);
            let name = self.wrap("operator $", Self::parse_type);
            self.is_in_conversion = was_in_conversion;
            return name;
        }
        if self.eat("li") {
            return self.wrap("operator\"\" $", Self::parse_source_name);
        }
        let (spelling, _) = self.eat_any(OPERATORS)?;
        let spelling = self.add_text(spelling);
        Some(self.add_format("operator$", &[spelling]))
    }

    pub fn parse_unnamed_type(&mut self) -> Option<NodeId> {
        if self.eat("Ut") {
            return self.wrap("{unnamed type#$}", Self::parse_ordinal);
        }
        if self.eat("Ub") {
            return self.wrap("{block#$}", Self::parse_ordinal);
        }
        self.expect("Ul")?;
        while self.is_at_param_declaration() {
            self.skip_param_declaration()?;
        }
        self.skip_requires_clause()?;
        let params = self.parse_parameter_types()?;
        self.skip_requires_clause()?;
        self.expect("E")?;
        let (name, params) = (self.add_text("{lambda"), self.add(Node::LambdaParams(params)));
        let (name, number) = (self.add(Node::Tagged { name, tag: params }), self.parse_ordinal()?);
        Some(self.add_format("$#$}", &[name, number]))
    }

    pub fn parse_substitution(&mut self) -> Option<NodeId> {
        if let Some((text, class_name)) = self.eat_any(ABBREVIATIONS) {
            let abbreviation = self.add(Node::Abbreviation { text, class_name });
            let tagged = self.parse_abi_tags(abbreviation)?;
            return Some(if tagged == abbreviation { tagged } else { self.add_substitution(tagged) });
        }
        self.expect("S")?;
        let index = self.parse_index(36)?;
        self.substitutions.get(index).copied()
    }

    /// Parses a class name that starts with a reference to `module`.
    pub fn parse_name_in_module(&mut self, module: NodeId) -> Option<NodeId> {
        let name = self.parse_unqualified_name(None, Some(module), &mut NameTraits::default())?;
        if self.peek()[0] == b'I' {
            self.add_substitution(name);
        }
        self.parse_optional_arguments(name)
    }
}
