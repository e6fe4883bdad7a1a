//! Types.

use irgraft_ir::{FloatKind, LlvmVersion, Signature, StructName, Type, TypeKind, limits, raw};
use smallvec::SmallVec;

use super::cursor::Name;
use super::error::{Failure, Result};
use super::parser::{Parser, Stage};
use super::version_inference::{Pointers, TYPED_POINTERS};
use crate::syntax;

pub type Types = SmallVec<Type, 12>;

/// Returns the type that the single keyword `word` denotes.
fn parse_keyword_type(word: &[u8]) -> Option<TypeKind<'static>> {
    let width = |digits: &[u8]| {
        let append = |bits: u32, &digit| Some(bits.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?));
        digits.iter().try_fold(0, append)
    };
    Some(match word {
        b"void" => TypeKind::Void,
        b"label" => TypeKind::Label,
        b"metadata" => TypeKind::Metadata,
        b"token" => TypeKind::Token,
        b"x86_mmx" => TypeKind::X86Mmx,
        b"x86_amx" => TypeKind::X86Amx,
        [b'i', b'0'..=b'9', ..] => TypeKind::Int(width(&word[1..])?),
        [b'b', b'0'..=b'9', ..] => TypeKind::Byte(width(&word[1..])?),
        _ => TypeKind::Float(FloatKind::from_spelling(word)?),
    })
}

/// Returns whether a type can start with `word`.
pub fn is_type_word(word: &[u8]) -> bool {
    matches!(word, b"ptr" | b"target") || parse_keyword_type(word).is_some()
}

impl Parser<'_, '_> {
    /// Parses any type except `void`.
    #[inline]
    pub fn parse_value_type(&mut self) -> Result<Type> {
        let start = self.at;
        match self.parse_type_or_void()? {
            Type::VOID => {
                Err(self.fail(start, "no value has the type `void`", "only a function's result can be `void`"))
            }
            ty => Ok(ty),
        }
    }

    #[inline]
    pub fn parse_type_or_void(&mut self) -> Result<Type> {
        // Fast path for the most common types, where the next bytes show that no suffix follows.
        let (ty, after) = match self.rest() {
            [b'p', b't', b'r', after @ ..] if self.scope.pointers == Pointers::Opaque => {
                self.state.constraints.require_same_meaning_since(syntax::OPAQUE_POINTERS.first);
                (Type::PTR, after)
            }
            [b'i', b'3', b'2', after @ ..] => (Type::I32, after),
            [b'i', b'6', b'4', after @ ..] => (Type::I64, after),
            [b'i', b'1', b'6', after @ ..] => (Type::I16, after),
            [b'i', b'8', after @ ..] => (Type::I8, after),
            [b'i', b'1', after @ ..] => (Type::I1, after),
            [b'v', b'o', b'i', b'd', after @ ..] => (Type::VOID, after),
            _ => return self.parse_any_type(),
        };
        let len = self.rest().len() - after.len();
        match after {
            [b' ', b'%' | b'@' | b'0'..=b'9' | b'-' | b'[' | b'b'..=b'z', ..] => self.at += len + 1,
            [b',' | b')', ..] => self.at += len,
            _ => return self.parse_any_type(),
        }
        Ok(ty)
    }

    fn parse_any_type(&mut self) -> Result<Type> {
        let (start, depth) = (self.at, self.depth);
        let outer_max_depth = std::mem::replace(&mut self.max_depth, depth);
        let mut ty = self.parse_base_type()?;
        loop {
            ty = match self.peek() {
                b'*' => self.parse_typed_pointer(ty, 0, start)?,
                b'a' if let Some(space) = self.parse_address_space()? => self.parse_typed_pointer(ty, space, start)?,
                b'(' => self.nested(|parser| parser.parse_function_type(ty, start))?,
                _ => break,
            };
            self.check_depth(self.max_depth + 1)?;
        }
        self.max_depth = self.max_depth.max(outer_max_depth);
        Ok(ty)
    }

    /// Parses a type that a parameter list follows, and leaves that list unparsed.
    pub fn parse_return_type(&mut self) -> Result<Type> {
        let (start, mut ty) = (self.at, self.parse_base_type()?);
        loop {
            let address_space = self.parse_address_space()?;
            if address_space.is_none() && self.peek() != b'*' {
                return Ok(ty);
            }
            ty = self.parse_typed_pointer(ty, address_space.unwrap_or(0), start)?;
        }
    }

    fn parse_base_type(&mut self) -> Result<Type> {
        let start = self.at;
        match self.peek() {
            b'%' => self.parse_named_type(),
            b'{' | b'<' | b'[' => self.nested(Self::parse_bracketed_type),
            _ if self.eat_keyword("ptr") => {
                if self.scope.pointers == Pointers::Typed {
                    return Err(self.pointer_kind_error(start));
                }
                self.state.constraints.require_same_meaning_since(syntax::OPAQUE_POINTERS.first);
                let space = self.parse_address_space()?.unwrap_or(0);
                if self.peek() == b'*' {
                    return Err(self.fail(self.at, "`ptr*` is not a type", "a pointer to a pointer is `ptr` too"));
                }
                Ok(self.context.pointer_to(Type::I8, space))
            }
            _ if self.eat_keyword("target") => {
                let ty = self.nested(Self::parse_target_type)?;
                self.require_versions(self.context.type_kind(ty).versions(), start);
                Ok(ty)
            }
            _ => self.parse_word_type(),
        }
    }

    fn parse_word_type(&mut self) -> Result<Type> {
        let start = self.at;
        let kind = self.expect_word_in("a type", parse_keyword_type)?;
        match kind {
            TypeKind::Metadata => return Ok(Type::METADATA),
            TypeKind::Int(bits) | TypeKind::Byte(bits) if !(1..=limits::MAX_INTEGER_BITS).contains(&bits) => {
                let label = format!("it must be from 1 to {} bits", limits::MAX_INTEGER_BITS);
                return Err(self.fail(start, format!("bit width {bits} is out of range"), label));
            }
            _ => self.require_versions(kind.versions(), start),
        }
        Ok(self.intern_type(kind))
    }

    fn parse_named_type(&mut self) -> Result<Type> {
        let start = self.at;
        let name = self.parse_name(b'%')?;
        if let Some(&(ty, levels)) = self.scope.types.get(&name) {
            self.check_depth(self.depth + levels)?;
            return Ok(ty);
        }
        let context = self.context;
        let has_name = |&ty: &Type| match (context.struct_name(ty), &name) {
            (Some(StructName::Named(own)), Name::Text(text)) => context.text(own) == &**text,
            (Some(StructName::Numbered(own)), &Name::Number(number)) => own == number,
            _ => false,
        };
        let known = if self.scope.stage == Stage::Fragment { context.named_structs() } else { &[] };
        let undefined = || {
            self.fail(start, format!("the type `{}` is not defined", name.to_string_with_sigil('%')), "expected a type")
        };
        known.iter().copied().find(has_name).ok_or_else(undefined)
    }

    /// Creates the error that ends an attempt which assumed the other kind of pointer.
    fn pointer_kind_error(&self, start: usize) -> Box<Failure> {
        let mut failure = self.fail(start, "typed and opaque pointers are mixed", "");
        failure.is_pointer_kind_mismatch = true;
        failure
    }

    fn parse_typed_pointer(&mut self, pointee: Type, address_space: u32, start: usize) -> Result<Type> {
        self.expect(b'*')?;
        if matches!(pointee, Type::VOID | Type::LABEL | Type::METADATA | Type::TOKEN) {
            let message = format!("there is no pointer to `{}`", self.context.display_type(pointee));
            return Err(self.fail(start, message, "use `ptr`, or `i8*` with typed pointers"));
        }
        match self.scope.pointers {
            Pointers::Opaque => Err(self.pointer_kind_error(start)),
            Pointers::Typed => {
                self.require_versions(TYPED_POINTERS, start);
                Ok(self.pointer_to(pointee, address_space))
            }
            Pointers::Either => {
                self.state
                    .constraints
                    .require_same_meaning_since(LlvmVersion::nearest(TYPED_POINTERS.last.major() + 1));
                Ok(self.pointer_to(pointee, address_space))
            }
        }
    }

    #[inline]
    pub fn pointer_to(&mut self, pointee: Type, address_space: u32) -> Type {
        match (self.context.features().typed_pointers.then_some(pointee), address_space) {
            (None, 0) => Type::PTR,
            (pointee, _) => self.intern_type(TypeKind::Pointer { address_space, pointee }),
        }
    }

    /// Parses an optional `addrspace(N)`.
    #[inline]
    pub fn parse_address_space(&mut self) -> Result<Option<u32>> {
        if self.eat_keyword("addrspace") {
            self.in_parentheses(Self::parse_address_space_number).map(Some)
        } else {
            Ok(None)
        }
    }

    fn parse_address_space_number(&mut self) -> Result<u32> {
        let (start, layout) = (self.at, self.context.data_layout());
        if self.peek() != b'"' {
            return Ok(self.parse_unsigned(limits::MAX_ADDRESS_SPACE.into())? as u32);
        }
        self.require_versions(syntax::SYMBOLIC_ADDRESS_SPACES, start);
        match &*self.parse_string()? {
            b"A" => Ok(layout.alloca_address_space()),
            b"G" => Ok(layout.globals_address_space()),
            b"P" => Ok(layout.program_address_space()),
            name => named_address_space(layout.text(), name).ok_or_else(|| {
                self.fail(start, "no address space has this name", "expected \"A\", \"G\", \"P\" or a number")
            }),
        }
    }

    /// Parses a type and checks it with `allows`. `role` describes its use in the error message.
    fn parse_type_for(&mut self, role: &str, allows: impl FnOnce(TypeKind<'_>) -> bool) -> Result<Type> {
        let start = self.at;
        let ty = self.parse_type_or_void()?;
        if allows(self.context.type_kind(ty)) { Ok(ty) } else { Err(self.invalid_type_error(ty, role, start)) }
    }

    #[cold]
    pub fn invalid_type_error(&self, ty: Type, role: &str, start: usize) -> Box<Failure> {
        self.fail(start, format!("`{}` cannot be {role}", self.context.display_type(ty)), "not allowed here")
    }

    pub fn parse_param_type(&mut self) -> Result<Type> {
        self.parse_type_for("a parameter", |kind| !matches!(kind, TypeKind::Void | TypeKind::Function(_)))
    }

    /// Interns the function type `signature`, whose return type is at offset `start`.
    pub fn intern_signature(&mut self, signature: Signature<'_>, start: usize) -> Result<Type> {
        if matches!(
            self.context.type_kind(signature.result),
            TypeKind::Function(_) | TypeKind::Label | TypeKind::Metadata
        ) {
            return Err(self.invalid_type_error(signature.result, "a function's result", start));
        }
        Ok(self.intern_type(TypeKind::Function(signature)))
    }

    /// Parses a parenthesized list of `param`, and returns whether it ends in `...`.
    #[inline]
    pub fn parse_params(&mut self, mut param: impl FnMut(&mut Self) -> Result<()>) -> Result<bool> {
        let mut variadic = false;
        self.expect(b'(')?;
        self.parse_list(b')', |parser| {
            variadic = parser.eat_text("...");
            match variadic {
                true if parser.peek() != b')' => Err(parser.expected("`)` after `...`")),
                true => Ok(()),
                false => param(parser),
            }
        })?;
        Ok(variadic)
    }

    fn parse_function_type(&mut self, result: Type, start: usize) -> Result<Type> {
        let mut params = Types::new();
        let variadic = self.parse_params(|parser| parser.parse_param_type().map(|param| params.push(param)))?;
        self.intern_signature(Signature { result, params: &params, variadic }, start)
    }

    pub fn at_struct(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.eat(b'<');
        ahead.peek() == b'{'
    }

    /// Parses a struct body, and returns its fields and whether it is packed.
    fn parse_struct_body(&mut self) -> Result<(Types, bool)> {
        let (mut fields, packed) = (Types::new(), self.eat(b'<'));
        self.expect(b'{')?;
        self.parse_list(b'}', |parser| {
            parser.parse_type_for("a field", can_be_member).map(|field| fields.push(field))
        })?;
        if packed {
            self.expect(b'>')?;
        }
        Ok((fields, packed))
    }

    fn parse_bracketed_type(&mut self) -> Result<Type> {
        if self.at_struct() {
            let (fields, packed) = self.parse_struct_body()?;
            return Ok(self.intern_type(TypeKind::Struct { fields: &fields, packed }));
        }
        let is_array = self.peek() == b'[';
        self.advance(1);
        let scalable = !is_array && self.eat_keyword("vscale");
        if scalable {
            self.expect_keyword("x")?;
        }
        let start = self.at;
        let len = self.parse_unsigned(if is_array { u64::MAX } else { u32::MAX.into() })?;
        self.expect_keyword("x")?;
        let kind = if is_array {
            let element =
                self.parse_type_for("an array's element", |kind| can_be_member(kind) && kind != TypeKind::X86Amx)?;
            TypeKind::Array { element, len }
        } else if len == 0 {
            return Err(self.fail_at(start, "a vector cannot be empty", "expected 1 or more"));
        } else {
            use TypeKind::*;
            let is_scalar =
                |kind: TypeKind<'_>| matches!(kind, Int(_) | Byte(_) | Float(_) | Pointer { .. } | Target { .. });
            Vector { element: self.parse_type_for("a vector's element", is_scalar)?, len: len as u32, scalable }
        };
        self.expect(if is_array { b']' } else { b'>' })?;
        Ok(self.intern_type(kind))
    }

    fn parse_target_type(&mut self) -> Result<Type> {
        let (mut types, mut ints) = (Types::new(), Vec::new());
        self.expect(b'(')?;
        let name = self.parse_interned_string()?;
        while self.eat(b',') {
            if ints.is_empty() && !self.peek().is_ascii_digit() {
                types.push(self.parse_type_or_void()?);
            } else {
                ints.push(self.parse_u32()?);
            }
        }
        self.expect(b')')?;
        Ok(self.intern_type(TypeKind::Target { name, types: &types, ints: &ints }))
    }

    /// Parses what follows `type` in the definition of the named struct `ty`.
    pub fn parse_struct_definition(&mut self, ty: Type) -> Result<()> {
        if !self.eat_keyword("opaque") {
            let (fields, packed) = self.parse_struct_body()?;
            raw::set_struct_body(self.context, ty, &fields, packed);
        }
        self.finish()
    }

    /// Parses what follows `type` in a type alias, and returns the type with its nesting depth.
    pub fn parse_type_alias(&mut self) -> Result<(Type, u32)> {
        let start = self.at;
        let ty = self.parse_value_type()?;
        // Each use is expanded, so aliases of aliases could make the output grow exponentially.
        let mut parts = vec![ty];
        for index in 0..limits::MAX_TYPE_ALIAS_SIZE {
            match parts.get(index) {
                None => return self.finish().map(|()| (ty, self.max_depth)),
                Some(&part) if self.context.struct_name(part).is_none() => parts.extend(self.context.subtypes(part)),
                Some(_) => {}
            }
        }
        let label = format!("the limit is {} parts; make it a named struct", limits::MAX_TYPE_ALIAS_SIZE);
        Err(self.fail(start, "this type alias is too large", label))
    }
}

fn can_be_member(kind: TypeKind<'_>) -> bool {
    !matches!(kind, TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Token | TypeKind::Function(_))
}

/// Returns the number of the address space that `layout` calls `name`, as in `p2(name):32:32`.
fn named_address_space(layout: &[u8], name: &[u8]) -> Option<u32> {
    use bstr::ByteSlice;
    let named = [b"(", name, b")"].concat();
    let (header, _) = layout.split_str("-").find_map(|part| part.split_once_str(&named))?;
    Some(header.trim_start_with(char::is_alphabetic).to_str().ok()?.parse().unwrap_or(0))
}
