//! Variables, aliases, ifuncs and functions.
//!
//! Each is parsed in two phases. Its header gives its name and type, and depends on no other global. The rest is parsed
//! once all globals have ids, so there are no forward references to resolve.

use std::ops::Range;

use irgraft_ir::{
    Align, AttrKind, AttrSet, Attribute, CodeModel, Comdat, Const, DllStorage, FunctionData, GlobalData, GlobalKind,
    Linkage, Opcode, Signature, StringId, ThreadLocalMode, Type, TypeKind, UnnamedAddr, VariableData, Visibility,
};

use super::attributes::AttrPosition;
use super::cursor::Name;
use super::error::Result;
use super::parser::Parser;
use super::types::Types;

/// The result of the first phase for one global.
pub struct GlobalHeader<'s> {
    pub name: Name<'s>,
    pub name_span: Range<usize>,
    /// The offset at which the second phase starts.
    pub rest: usize,
    /// Whether a body or an initializer follows.
    pub is_definition: bool,
    /// The offset of the attachments that directly follow `declare`.
    leading_attachments: Option<usize>,
    /// The names of a definition's parameters, each with its offset.
    pub params: Vec<(Option<Name<'s>>, usize)>,
}

/// The linkage and visibility keywords that every global starts with.
struct LinkagePrefix {
    linkage: Option<Linkage>,
    dso_local: bool,
    visibility: Visibility,
    dll_storage: Option<DllStorage>,
}

impl<'s> Parser<'s, '_> {
    pub fn parse_header(&mut self) -> Result<(GlobalHeader<'s>, GlobalData)> {
        if self.peek() == b'@' { self.parse_data_header() } else { self.parse_function_header() }
    }

    fn parse_linkage_prefix(&mut self) -> Result<LinkagePrefix> {
        let (start, linkage) = (self.at, self.eat_word_in(Linkage::from_spelling));
        let dso_local = !self.eat_keyword("dso_preemptable") && self.eat_keyword("dso_local");
        let visibility = self.eat_word_in(Visibility::from_spelling).unwrap_or(Visibility::Default);
        let dll_storage = self.eat_word_in(DllStorage::from_spelling);
        if linkage.is_some_and(Linkage::is_local) && visibility != Visibility::Default {
            return Err(self.fail(start, "a local symbol must have the default visibility", "remove one of these"));
        }
        Ok(LinkagePrefix { linkage, dso_local, visibility, dll_storage })
    }

    fn parse_global_name(&mut self) -> Result<GlobalHeader<'s>> {
        let (start, name) = (self.at, self.parse_name(b'@')?);
        let name_span = self.span_from(start);
        Ok(GlobalHeader {
            name,
            name_span,
            rest: 0,
            is_definition: false,
            leading_attachments: None,
            params: Vec::new(),
        })
    }

    fn new_global(
        &self,
        header: &GlobalHeader<'_>,
        prefix: &LinkagePrefix,
        value_type: Type,
        kind: GlobalKind,
        space: u32,
    ) -> GlobalData {
        let mut data =
            GlobalData::new(self.context.intern_string(header.name.text()), value_type, kind).in_address_space(space);
        data.linkage = prefix.linkage.unwrap_or(Linkage::External);
        (data.dso_local, data.visibility, data.dll_storage) = (prefix.dso_local, prefix.visibility, prefix.dll_storage);
        data
    }

    fn parse_data_header(&mut self) -> Result<(GlobalHeader<'s>, GlobalData)> {
        let mut header = self.parse_global_name()?;
        self.expect(b'=')?;
        let prefix = self.parse_linkage_prefix()?;
        let thread_local = self.parse_thread_local()?;
        let unnamed_addr = self.eat_word_in(UnnamedAddr::from_spelling);
        let (kind, ty, space);
        if let Some(word) = self.eat_word_in(|word| matches!(word, b"alias" | b"ifunc").then_some(word)) {
            ty = self.parse_value_type()?;
            self.expect(b',')?;
            header.rest = self.at;
            let target = self.parse_alias_target()?;
            let pointer = self.context.const_type(target);
            self.check_pointer(
                pointer,
                self.context.pointee(pointer).filter(|_| word == b"ifunc").unwrap_or(ty),
                header.rest,
            )?;
            space = self.context.address_space(pointer).unwrap_or(0);
            kind = if word == b"alias" { GlobalKind::Alias(target) } else { GlobalKind::IFunc(target) };
        } else {
            let mut variable = VariableData::default();
            space = self.parse_address_space()?.unwrap_or(0);
            variable.externally_initialized = self.eat_keyword("externally_initialized");
            variable.constant = self.eat_keyword("constant");
            if !variable.constant && !self.eat_keyword("global") {
                return Err(self.expected("`global`, `constant`, `alias` or `ifunc`"));
            }
            let start = self.at;
            ty = self.parse_value_type()?;
            if matches!(
                self.context.type_kind(ty),
                TypeKind::Function(_) | TypeKind::Label | TypeKind::Metadata | TypeKind::Token
            ) {
                return Err(self.invalid_type_error(ty, "the type of a variable", start));
            }
            header.is_definition = !matches!(prefix.linkage, Some(Linkage::External | Linkage::ExternWeak));
            (header.rest, kind) = (self.at, GlobalKind::Variable(variable));
        }
        let mut data = self.new_global(&header, &prefix, ty, kind, space);
        (data.thread_local, data.unnamed_addr) = (thread_local, unnamed_addr);
        Ok((header, data))
    }

    fn parse_thread_local(&mut self) -> Result<Option<ThreadLocalMode>> {
        let mode =
            |parser: &mut Self| parser.expect_word_in("a model such as `localexec`", ThreadLocalMode::from_spelling);
        Ok(match self.eat_keyword("thread_local") {
            true if self.peek() == b'(' => Some(self.in_parentheses(mode)?),
            found => found.then_some(ThreadLocalMode::GeneralDynamic),
        })
    }

    /// Parses an aliasee or a resolver. A constant expression here is not preceded by its type.
    fn parse_alias_target(&mut self) -> Result<Const> {
        if Opcode::from_spelling(self.peek_word()).is_some() {
            self.parse_const_expr()
        } else {
            self.parse_typed_constant()
        }
    }

    fn parse_function_header(&mut self) -> Result<(GlobalHeader<'s>, GlobalData)> {
        let (is_definition, mut leading_attachments) = (self.eat_keyword("define"), None);
        if !is_definition {
            self.expect_keyword("declare")?;
            leading_attachments = self.at_metadata_name().then_some(self.at);
            self.parse_global_attachments(&mut Vec::new())?;
        }
        let (start, prefix) = (self.at, self.parse_linkage_prefix()?);
        match prefix.linkage {
            None | Some(Linkage::External) => {}
            Some(linkage) if is_definition != (linkage == Linkage::ExternWeak) => {}
            Some(linkage) => {
                let what = if is_definition { "definition" } else { "declaration" };
                return Err(self.fail_at(start, format!("a function's {what} cannot be `{linkage}`"), "wrong linkage"));
            }
        }
        let mut function = FunctionData::default();
        function.convention = self.parse_calling_convention()?;
        let mut sets = smallvec::SmallVec::<_, 12>::from([AttrSet::EMPTY, self.parse_value_attributes()?]);
        let (start, result) = (self.at, self.parse_type_or_void()?);
        let mut header = GlobalHeader { is_definition, leading_attachments, ..self.parse_global_name()? };
        let mut params = Types::new();
        let variadic = self.parse_params(|parser| {
            params.push(parser.parse_param_type()?);
            sets.push(parser.parse_value_attributes()?);
            let (start, name) = (parser.at, if parser.peek() == b'%' { Some(parser.parse_name(b'%')?) } else { None });
            header.params.extend(is_definition.then_some((name, start)));
            Ok(())
        })?;
        let ty = self.intern_signature(Signature { result, params: &params, variadic }, start)?;
        let unnamed_addr = self.eat_word_in(UnnamedAddr::from_spelling);
        let space = self.parse_address_space()?.unwrap_or(self.context.data_layout().program_address_space());
        sets[0] = self.parse_attributes(AttrPosition::Function)?;
        let align = self.take_alignment(&mut sets[0]);
        function.attributes = self.intern_attr_list(&sets);
        header.rest = self.at;
        let mut data = self.new_global(&header, &prefix, ty, GlobalKind::Function(function), space);
        (data.unnamed_addr, data.align) = (unnamed_addr, align);
        Ok((header, data))
    }

    /// Removes and returns the `align` in `set`: a function's alignment has the syntax of an attribute, but is not one.
    fn take_alignment(&mut self, set: &mut AttrSet) -> Option<Align> {
        let attributes = self.context.attributes(*set);
        let found = attributes.iter().find(|attribute| attribute.kind() == Some(AttrKind::Alignment))?;
        let &Attribute::Int(_, bytes) = found else { return None };
        self.state.attributes.extend(attributes.iter().filter(|&other| other != found).cloned());
        *set = self.take_attr_set();
        Align::new(bytes)
    }

    fn parse_global_attachments(&mut self, attachments: &mut Vec<(StringId, irgraft_ir::Node)>) -> Result<()> {
        while self.at_metadata_name() {
            attachments.push(self.parse_attachment()?);
        }
        Ok(())
    }

    /// Runs the second phase, up to a function's body.
    pub fn complete_global(&mut self, header: &GlobalHeader<'s>, data: &mut GlobalData) -> Result<()> {
        if let Some(start) = header.leading_attachments {
            self.at = start;
            self.parse_global_attachments(&mut data.attachments)?;
        }
        self.at = header.rest;
        let ty = data.value_type();
        match &mut data.kind {
            GlobalKind::Function(_) => {
                while self.parse_property(header, data)? {}
                return if header.is_definition {
                    self.parse_global_attachments(&mut data.attachments)
                } else {
                    Ok(())
                };
            }
            GlobalKind::Variable(variable) if header.is_definition => {
                variable.initializer = Some(self.parse_constant(ty)?)
            }
            GlobalKind::Variable(_) => {}
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => *target = self.parse_alias_target()?,
        }
        while self.eat(b',') {
            if self.at_metadata_name() && !matches!(data.kind, GlobalKind::Alias(_)) {
                data.attachments.push(self.parse_attachment()?);
            } else if !self.parse_property(header, data)? {
                return Err(self.expected("a property such as `align` or `section`"));
            }
        }
        if let Some(variable) = data.as_variable_mut() {
            variable.attributes = self.parse_attributes(AttrPosition::Variable)?;
        }
        Ok(())
    }

    /// Parses one property of `data`, and returns whether there was one.
    fn parse_property(&mut self, header: &GlobalHeader<'s>, data: &mut GlobalData) -> Result<bool> {
        let is_object = matches!(data.kind, GlobalKind::Variable(_) | GlobalKind::Function(_));
        let nonempty = |symbol| (symbol != StringId::EMPTY).then_some(symbol);
        let start = self.at;
        match &mut data.kind {
            _ if self.eat_keyword("partition") => data.partition = nonempty(self.parse_interned_string()?),
            _ if !is_object => return Ok(false),
            _ if self.eat_keyword("align") => data.align = Some(self.parse_alignment()?),
            _ if self.eat_keyword("section") => data.section = nonempty(self.parse_interned_string()?),
            _ if self.eat_keyword("comdat") => data.comdat = Some(self.parse_comdat(header, data.name(), start)?),
            GlobalKind::Function(f)
                if self.eat_versioned_keyword("prefalign", FunctionData::PREFERRED_ALIGN_VERSIONS) =>
            {
                f.preferred_align = Some(self.in_parentheses(Self::parse_alignment)?);
            }
            GlobalKind::Function(f) if self.eat_keyword("gc") => f.gc = nonempty(self.parse_interned_string()?),
            GlobalKind::Function(f) if self.eat_keyword("prefix") => f.prefix = Some(self.parse_typed_constant()?),
            GlobalKind::Function(f) if self.eat_keyword("prologue") => f.prologue = Some(self.parse_typed_constant()?),
            GlobalKind::Function(f) if self.eat_keyword("personality") => {
                f.personality = Some(self.parse_typed_constant()?)
            }
            GlobalKind::Variable(v) if self.eat_versioned_keyword("code_model", VariableData::CODE_MODEL_VERSIONS) => {
                let model = CodeModel::from_spelling(&self.parse_string()?);
                v.code_model = Some(model.ok_or_else(|| {
                    self.fail(start, "unknown code model", "expected `tiny`, `small`, `kernel`, `medium` or `large`")
                })?);
            }
            GlobalKind::Variable(v)
                if self.eat_versioned_keyword("no_sanitize_address", VariableData::SANITIZER_VERSIONS) =>
            {
                v.no_sanitize_address = true
            }
            GlobalKind::Variable(v)
                if self.eat_versioned_keyword("no_sanitize_hwaddress", VariableData::SANITIZER_VERSIONS) =>
            {
                v.no_sanitize_hwaddress = true
            }
            GlobalKind::Variable(v)
                if self.eat_versioned_keyword("sanitize_memtag", VariableData::SANITIZER_VERSIONS) =>
            {
                v.sanitize_memtag = true
            }
            GlobalKind::Variable(v)
                if self.eat_versioned_keyword("sanitize_address_dyninit", VariableData::SANITIZER_VERSIONS) =>
            {
                v.sanitize_address_dyninit = true;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn parse_comdat(&mut self, header: &GlobalHeader<'s>, own_name: Option<StringId>, start: usize) -> Result<Comdat> {
        let specified =
            if self.peek() == b'(' { Some(self.in_parentheses(|parser| parser.parse_name(b'$'))?) } else { None };
        let name = specified.as_ref().unwrap_or(&header.name);
        let Some(&kind) = self.scope.comdats.get(name) else {
            let message = format!("the comdat `{}` is not defined", name.to_string_with_sigil('$'));
            return Err(self.fail(start, message, "expected a line such as `$name = comdat any`"));
        };
        Ok(Comdat {
            name: own_name.filter(|_| specified.is_none()).unwrap_or_else(|| self.context.intern_string(name.text())),
            kind,
        })
    }
}
