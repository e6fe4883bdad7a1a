//! `call`, `invoke` and `callbr`.

use irgraft_ir::{
    AttrSet, Bundle, CallProperties, ConstKind, Flags, FunctionData, Global, GlobalData, GlobalKind, InlineAsm,
    InstDescriptor, InstProperties, Opcode, Signature, Type, Value, raw,
};
use smallvec::SmallVec;

use super::attributes::AttrPosition;
use super::cursor::Name;
use super::error::Result;
use super::parser::Parser;
use super::types::Types;

/// An unresolved callee. Its type may depend on the arguments, so it is resolved after them.
enum Callee<'s> {
    Global(Name<'s>),
    Local(Name<'s>),
    Assembly(InlineAsm),
    /// Any other constant, which has only been skipped.
    Constant,
}

impl<'s> Parser<'s, '_> {
    /// Parses a call with a tail-call marker, the only instruction that does not start with its opcode.
    pub fn parse_tail_call(&mut self) -> Result<InstDescriptor<'static>> {
        let tail = |word: &[u8]| Flags::from_spelling(word).filter(|_| word.ends_with(b"tail"));
        let flags = self.expect_word_in("an instruction", tail)?;
        self.expect_keyword("call")?;
        self.parse_call(Opcode::Call, flags)
    }

    pub fn parse_call(&mut self, opcode: Opcode, tail: Flags) -> Result<InstDescriptor<'static>> {
        let (mut flags, mut convention, mut space) = (tail, Default::default(), None);
        let mut sets = SmallVec::<AttrSet, 12>::from([AttrSet::EMPTY; 2]);
        if !matches!(
            self.rest(),
            [b'v', b'o', b'i', b'd', b' ', ..] | [b'p', b't', b'r', b' ', ..] | [b'i', b'0'..=b'9', ..]
        ) {
            (flags, convention) = (tail | self.parse_flags(opcode), self.parse_calling_convention()?);
            (sets[1], space) = (self.parse_value_attributes()?, self.parse_address_space()?);
        }
        let (type_start, specified) = (self.at, self.parse_type_or_void()?);
        let (callee_start, callee) = (self.at, self.parse_callee()?);
        let (mut params, known) = (Types::new(), self.context.signature(specified));
        let forwards_varargs = self.parse_params(|parser| {
            let (start, ty) = (parser.at, parser.parse_value_type()?);
            if let Some(&expected) = known.and_then(|known| known.params.get(params.len())) {
                parser.check_type(ty, expected, start)?;
            }
            params.push(ty);
            sets.push(if ty == Type::METADATA { AttrSet::EMPTY } else { parser.parse_value_attributes()? });
            parser.parse_operand(ty)
        })?;
        if forwards_varargs != (flags.contains(Flags::MUSTTAIL) && self.is_in_variadic_function()) {
            let label = "a `musttail` call in a variadic function ends in `...`, and no other does";
            return Err(self.fail(callee_start, "invalid or missing `...` in the argument list", label));
        }
        let (signature, ty) = match known {
            Some(known)
                if params.len() == known.params.len() || (known.variadic && params.len() > known.params.len()) =>
            {
                (specified, known.result)
            }
            Some(known) => {
                let message = format!("wrong number of arguments for `{}`", self.context.display_type(specified));
                return Err(self.fail(
                    callee_start,
                    message,
                    format!("expected {}, found {}", known.params.len(), params.len()),
                ));
            }
            None => (
                self.intern_signature(Signature { result: specified, params: &params, variadic: false }, type_start)?,
                specified,
            ),
        };
        sets[0] = self.parse_attributes(AttrPosition::Call)?;
        self.parse_bundles()?;
        if opcode != Opcode::Call {
            self.expect_keyword("to")?;
            self.parse_successor()?;
            if opcode == Opcode::Invoke {
                self.expect_keyword("unwind").and_then(|()| self.parse_successor())?
            } else {
                self.parse_successor_list()?
            }
        }
        let space = space.unwrap_or(self.context.data_layout().program_address_space());
        let callee = self.resolve_callee(callee, signature, space, callee_start)?;
        self.state.operands.push(callee);
        let (attributes, arg_count) = (self.intern_attr_list(&sets), params.len() as u32);
        let properties =
            InstProperties::Call(CallProperties { signature, attributes, convention, arg_count, bundles: &[] });
        Ok(InstDescriptor { opcode, ty, flags, properties })
    }

    fn is_in_variadic_function(&self) -> bool {
        let own = self.function.and_then(|function| self.context.signature(self.context.global(function).value_type()));
        own.is_some_and(|own| own.variadic)
    }

    #[inline]
    fn parse_callee(&mut self) -> Result<Callee<'s>> {
        Ok(match self.peek() {
            b'@' => Callee::Global(self.parse_name(b'@')?),
            b'%' => Callee::Local(self.parse_local_name()?),
            _ if self.eat_keyword("asm") => Callee::Assembly(self.parse_inline_asm()?),
            _ => {
                let word = self.peek_word();
                if !super::constants::is_constant_word(word) {
                    return Err(self.expected("a function to call"));
                }
                // Up to the `(` of the arguments, or of the constant's own operands.
                while self.peek() != b'(' && !self.is_done() {
                    if self.next_token() == b"inrange" {
                        self.skip_parenthesized()?;
                    }
                }
                if Opcode::from_spelling(word).is_some() || matches!(word, b"blockaddress" | b"ptrauth") {
                    self.skip_parenthesized()?;
                }
                Callee::Constant
            }
        })
    }

    #[inline]
    fn resolve_callee(&mut self, callee: Callee<'s>, signature: Type, space: u32, start: usize) -> Result<Value> {
        let ty = self.pointer_to(signature, space);
        match callee {
            Callee::Global(name) => {
                let global = match self.scope.globals.get(&name) {
                    Some(&global) => global,
                    None if name.text().starts_with(b"llvm.") => self.declare_intrinsic(&name, signature, start),
                    None => self.find_global(&name, start)?,
                };
                self.check_type(self.context.global(global).ty(), ty, start).map(|()| global.into())
            }
            Callee::Local(name) => self.resolve_local(name, ty, start),
            Callee::Assembly(asm) => {
                let ty = self.pointer_to(signature, 0);
                Ok(self.intern_const(ty, ConstKind::InlineAsm(InlineAsm { signature, ..asm })).into())
            }
            Callee::Constant => {
                let end = std::mem::replace(&mut self.at, start);
                let constant = self.parse_constant(ty)?;
                self.expect(b'(')?;
                self.at = end;
                Ok(constant.into())
            }
        }
    }

    #[cold]
    fn declare_intrinsic(&mut self, name: &Name<'s>, signature: Type, start: usize) -> Global {
        let (context, name) = (self.context, self.context.intern_string(name.text()));
        let declare = || {
            let data = GlobalData::new(name, signature, GlobalKind::Function(FunctionData::default()));
            let data = data.in_address_space(context.data_layout().program_address_space());
            (raw::add_pending_global(context, data, u64::MAX), start)
        };
        let mut deferred = self.scope.deferred();
        let (global, last_call) = deferred.intrinsics.entry((name, signature)).or_insert_with(declare);
        *last_call = start.max(*last_call);
        *global
    }

    #[inline]
    fn parse_bundles(&mut self) -> Result<()> {
        self.state.bundles.clear();
        if !self.eat(b'[') {
            return Ok(());
        }
        if self.peek() == b']' {
            return Err(self.expected("an operand bundle"));
        }
        self.parse_list(b']', |parser| {
            let (tag, first) = (parser.parse_interned_string()?, parser.state.operands.len());
            parser.expect(b'(')?;
            parser.parse_list(b')', |parser| parser.parse_typed_operand().map(drop))?;
            parser.state.bundles.push(Bundle { tag, len: (parser.state.operands.len() - first) as u32 });
            Ok(())
        })
    }
}
