//! Constants.

use bstr::ByteSlice;
use irgraft_ir::{Const, ConstKind, Global, InlineAsm, Opcode, Type, TypeKind, limits, raw};
use num_bigint::{BigInt, Sign};

use super::cursor::Name;
use super::error::{Failure, Result};
use super::parser::{Parser, Stage};
use crate::floats;
use crate::syntax;

/// Returns whether a constant can start with `word`.
pub fn is_constant_word(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false" | b"null" | b"none" | b"undef" | b"poison" | b"zeroinitializer" | b"c" | b"asm")
        || matches!(word, b"blockaddress" | b"dso_local_equivalent" | b"no_cfi" | b"ptrauth" | b"splat")
        || matches!(word, [b'u' | b's' | b'f', b'0', b'x', ..])
        || Opcode::from_spelling(word).is_some()
}

impl<'s> Parser<'s, '_> {
    pub fn parse_typed_constant(&mut self) -> Result<Const> {
        let ty = self.parse_value_type()?;
        self.parse_constant(ty)
    }

    #[inline]
    pub fn parse_constant(&mut self, ty: Type) -> Result<Const> {
        let negative = self.peek() == b'-';
        if matches!(ty, Type::I1 | Type::I8 | Type::I16 | Type::I32 | Type::I64)
            && let Some((magnitude, end)) = self.peek_digits(negative.into())
            && !matches!(self.byte_at(end), b'.' | b'x')
        {
            self.advance(end);
            return Ok(self.context.int(ty, if negative { magnitude.wrapping_neg() } else { magnitude } as i64));
        }
        self.parse_any_constant(ty)
    }

    fn parse_any_constant(&mut self, ty: Type) -> Result<Const> {
        let start = self.at;
        if self.peek() == b'@' {
            let name = self.parse_name(b'@')?;
            return self.resolve_global_address(&name, ty, start);
        }
        let kind = self.context.type_kind(ty);
        if matches!(kind, TypeKind::Function(_) | TypeKind::Label | TypeKind::Metadata | TypeKind::Void) {
            return Err(self.invalid_type_error(ty, "the type of a constant", start));
        }
        let plain = match (self.peek(), self.peek_word()) {
            (b'0'..=b'9' | b'-' | b'+', _) | (_, [b'u' | b's' | b'f', b'0', b'x', ..]) => return self.parse_number(ty),
            (b'[' | b'{' | b'<', _) => return self.nested(|parser| parser.parse_aggregate(ty)),
            (_, b"c") => return self.parse_byte_string(ty),
            (_, b"true") => (ty == Type::I1).then_some(Const::TRUE),
            (_, b"false") => (ty == Type::I1).then_some(Const::FALSE),
            (_, b"null") => matches!(kind, TypeKind::Pointer { .. }).then(|| self.intern_const(ty, ConstKind::Zero)),
            (_, b"none") => (ty == Type::TOKEN).then(|| self.intern_const(ty, ConstKind::Zero)),
            (_, b"zeroinitializer") => Some(self.intern_const(ty, ConstKind::Zero)),
            (_, b"undef") => Some(self.intern_const(ty, ConstKind::Undef)),
            (_, b"poison") => Some(self.intern_const(ty, ConstKind::Poison)),
            _ => {
                let constant = self.nested(|parser| parser.parse_compound_constant(ty))?;
                return self.check_type(self.context.const_type(constant), ty, start).map(|()| constant);
            }
        };
        let constant = plain.ok_or_else(|| self.expected_value_error(ty))?;
        self.eat_word_in(Some);
        Ok(constant)
    }

    #[cold]
    fn expected_value_error(&self, ty: Type) -> Box<Failure> {
        self.expected(&format!("a value of type `{}`", self.context.display_type(ty)))
    }

    /// Checks that the value at `start`, whose type is `found`, has the type `expected`.
    #[inline(always)]
    pub fn check_type(&self, found: Type, expected: Type, start: usize) -> Result<()> {
        if found == expected { Ok(()) } else { Err(self.type_mismatch_error(found, expected, start)) }
    }

    #[cold]
    fn type_mismatch_error(&self, found: Type, expected: Type, start: usize) -> Box<Failure> {
        let (found, expected) = (self.context.display_type(found), self.context.display_type(expected));
        let token = self.source[self.fail_at(start, "", "").diagnostic.span].as_bstr();
        self.fail_at(
            start,
            format!("`{token}` has the type `{found}`, not `{expected}`"),
            format!("expected `{expected}`"),
        )
    }

    pub fn find_global(&self, name: &Name<'s>, start: usize) -> Result<Global> {
        let in_module = || (self.scope.stage == Stage::Fragment).then(|| self.context.find_global(name.text()))?;
        self.scope.globals.get(name).copied().or_else(in_module).ok_or_else(|| {
            self.fail_at(
                start,
                format!("`{}` is not defined", name.to_string_with_sigil('@')),
                "no global has this name",
            )
        })
    }

    fn resolve_global_address(&mut self, name: &Name<'s>, ty: Type, start: usize) -> Result<Const> {
        if self.scope.stage == Stage::Headers {
            return Ok(self.context.poison(ty));
        }
        let global = self.find_global(name, start)?;
        self.check_type(self.context.global(global).ty(), ty, start).map(|()| global.into())
    }

    /// Parses an integer of any size.
    pub fn parse_big_integer(&mut self) -> Result<BigInt> {
        let token = self.peek_name(0);
        if token.len() > limits::MAX_INTEGER_DIGITS {
            let label = format!("the limit is {} digits", limits::MAX_INTEGER_DIGITS);
            return Err(self.fail(self.at, "this number is too long", label));
        }
        let number = match token {
            _ if token.contains(&b'_') => None,
            [b'u', b'0', b'x', digits @ ..] => BigInt::parse_bytes(digits, 16),
            // The highest bit that is set is the sign.
            [b's', b'0', b'x', digits @ ..] => BigInt::parse_bytes(digits, 16)
                .map(|bits| if bits.bits() == 0 { bits } else { &bits - (BigInt::from(1) << bits.bits()) }),
            _ => BigInt::parse_bytes(token, 10),
        };
        number.inspect(|_| self.advance(token.len())).ok_or_else(|| self.expected("an integer"))
    }

    /// Returns `number` truncated to the integer type `ty`.
    pub fn intern_big_integer(&self, ty: Type, number: &BigInt) -> Const {
        let mut bytes = number.to_signed_bytes_le();
        bytes.resize(bytes.len().next_multiple_of(8), if number.sign() == Sign::Minus { 0xff } else { 0 });
        let words: Vec<u64> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        self.context.int_from_words(ty, &words, true)
    }

    fn parse_number(&mut self, ty: Type) -> Result<Const> {
        let kind = match self.context.type_kind(ty) {
            TypeKind::Int(_) | TypeKind::Byte(_) => {
                return self.parse_big_integer().map(|n| self.intern_big_integer(ty, &n));
            }
            TypeKind::Float(kind) => kind,
            _ => return Err(self.expected_value_error(ty)),
        };
        let rest = self.rest();
        let mut len = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        if rest[..len].ends_with(b"nan") && rest[len..].starts_with(b"(") {
            len = rest.find_byte(b')').map_or(len, |close| close + 1);
        }
        let literal = rest[..len].to_str().unwrap_or_default();
        let bits = floats::parse_classic(literal, kind)
            .or_else(|| {
                floats::parse_modern(literal, kind)
                    .inspect(|_| self.require_versions(syntax::MODERN_FLOAT_LITERALS, self.at))
            })
            .ok_or_else(|| self.expected_value_error(ty))?;
        self.advance(len);
        Ok(self.intern_const(ty, ConstKind::Float(bits)))
    }

    fn parse_byte_string(&mut self, ty: Type) -> Result<Const> {
        let (start, context) = (self.at, self.context);
        self.advance(1);
        let bytes = self.parse_string()?;
        match context.type_kind(ty) {
            TypeKind::Array { element: Type::I8, len } if len == bytes.len() as u64 => {
                Ok(context.constant(ty, ConstKind::Bytes(&bytes)))
            }
            TypeKind::Array { element, len }
                if len == bytes.len() as u64 && context.type_kind(element) == TypeKind::Byte(8) =>
            {
                let members: Vec<_> = bytes.iter().map(|&byte| context.int(element, byte.into())).collect();
                Ok(context.constant(ty, ConstKind::Aggregate(&members)))
            }
            _ => {
                let message = format!("this string is not of type `{}`", context.display_type(ty));
                Err(self.fail(start, message, format!("it has {} bytes", bytes.len())))
            }
        }
    }

    fn parse_aggregate(&mut self, ty: Type) -> Result<Const> {
        let (start, context) = (self.at, self.context);
        let (opens, closes): (&[u8], &[u8]) = match context.type_kind(ty) {
            TypeKind::Array { .. } => (b"[", b"]"),
            TypeKind::Vector { scalable: false, .. } => (b"<", b">"),
            TypeKind::Struct { packed: false, .. } => (b"{", b"}"),
            TypeKind::Struct { packed: true, .. } => (b"<{", b"}>"),
            _ => return Err(self.expected_value_error(ty)),
        };
        if !opens.iter().all(|&open| self.eat(open)) {
            return Err(self.expected_value_error(ty));
        }
        let mut members = Vec::new();
        self.parse_list(closes[0], |parser| {
            let start = parser.at;
            let found = parser.parse_value_type()?;
            parser.check_type(found, context.member_type(ty, members.len() as u64).unwrap_or(found), start)?;
            parser.parse_constant(found).map(|member| members.push(member))
        })?;
        closes[1..].iter().try_for_each(|&close| self.expect(close))?;
        if context.member_count(ty) != Some(members.len() as u64) {
            let message = format!("this constant is not of type `{}`", context.display_type(ty));
            return Err(self.fail(start, message, format!("it has {} members", members.len())));
        }
        Ok(if opens == b"[" && members.is_empty() {
            context.poison(ty)
        } else {
            context.constant(ty, ConstKind::Aggregate(&members))
        })
    }

    /// Parses a constant that starts with a keyword and contains other constants. The caller checks it against `ty`.
    fn parse_compound_constant(&mut self, ty: Type) -> Result<Const> {
        let kind = if self.eat_keyword("blockaddress") {
            return self.in_parentheses(|parser| parser.parse_block_address(ty));
        } else if self.eat_versioned_keyword("splat", syntax::SPLAT_KEYWORD) {
            let (start, element) = (self.at, self.in_parentheses(Self::parse_typed_constant)?);
            let TypeKind::Vector { element: expected, .. } = self.context.type_kind(ty) else {
                return Err(self.invalid_type_error(ty, "the type of a splat", start));
            };
            self.check_type(self.context.const_type(element), expected, start)?;
            self.state.constraints.splats = true;
            ConstKind::Splat(element)
        } else if self.eat_keyword("dso_local_equivalent") {
            ConstKind::DsoLocalEquivalent(self.parse_named_global(ty)?)
        } else if self.eat_keyword("no_cfi") {
            ConstKind::NoCfi(self.parse_named_global(ty)?)
        } else if self.eat_versioned_keyword("ptrauth", ConstKind::PtrAuth(&[]).versions()) {
            return self.parse_ptrauth();
        } else if Opcode::from_spelling(self.peek_word()).is_some() {
            return self.parse_const_expr();
        } else {
            return Err(self.expected_value_error(ty));
        };
        Ok(self.context.constant(ty, kind))
    }

    fn parse_named_global(&mut self, ty: Type) -> Result<Const> {
        let (start, name) = (self.at, self.parse_name(b'@')?);
        self.resolve_global_address(&name, ty, start)
    }

    fn parse_block_address(&mut self, ty: Type) -> Result<Const> {
        let (start, function) = (self.at, self.parse_name(b'@')?);
        self.expect(b',')?;
        let (label_start, label) = (self.at, self.parse_name(b'%')?);
        match self.scope.stage {
            Stage::Headers => return Ok(self.context.poison(ty)),
            Stage::Fragment => return Err(self.fail(start, "`blockaddress` is not supported outside a module", "")),
            Stage::Contents => {}
        }
        let (function, context) = (self.find_global(&function, start)?, self.context);
        let ty = context.pointer_to(Type::I8, context.global(function).address_space());
        let mut deferred = self.scope.deferred();
        let new = || (raw::new_block_address(context, function, ty), label_start);
        let (address, first_use) = deferred.block_addresses.entry((function, label)).or_insert_with(new);
        *first_use = label_start.min(*first_use);
        Ok(*address)
    }

    fn parse_ptrauth(&mut self) -> Result<Const> {
        let (start, context, mut parts) = (self.at, self.context, Vec::new());
        self.expect(b'(')?;
        self.parse_list(b')', |parser| parser.parse_typed_constant().map(|part| parts.push(part)))?;
        let is_int = |part: Const, ty| context.const_type(part) == ty && context.unsigned_value(part).is_some();
        let is_valid = |(position, &part): (usize, &Const)| match position {
            1 => is_int(part, Type::I32),
            2 => is_int(part, Type::I64),
            _ => context.address_space(context.const_type(part)).is_some(),
        };
        if !(2..=5).contains(&parts.len()) || !parts.iter().enumerate().all(is_valid) {
            let label = "expected a pointer, an `i32` key, and optionally an `i64` and further pointers";
            return Err(self.fail(start, "invalid operands for `ptrauth`", label));
        }
        self.require_versions(ConstKind::PtrAuth(&parts).versions(), start);
        let defaults = [context.i64(0), context.zero(context.byte_pointer())];
        parts.extend(defaults.iter().skip(parts.len() - 2));
        Ok(context.constant(context.const_type(parts[0]), ConstKind::PtrAuth(&parts)))
    }

    /// Parses what follows `asm`. The caller fills in the signature.
    pub fn parse_inline_asm(&mut self) -> Result<InlineAsm> {
        let [side_effect, align_stack, intel_dialect, unwind] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.eat_keyword(word));
        let text = self.parse_interned_string()?;
        self.expect(b',')?;
        let constraints = self.parse_interned_string()?;
        Ok(InlineAsm { signature: Type::VOID, text, constraints, side_effect, align_stack, intel_dialect, unwind })
    }
}
