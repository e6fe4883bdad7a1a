//! Local definitions and instruction operands.

use irgraft_ir::raw::BodyWriter;
use irgraft_ir::{Metadata, MetadataValue, Type, Value};

use super::cursor::Name;
use super::error::{Failure, Result};
use super::locals::Local;
use super::parser::Parser;

impl<'s> Parser<'s, '_> {
    #[inline(always)]
    pub fn parse_local_name(&mut self) -> Result<Name<'s>> {
        match self.eat_number_after(b'%') {
            Some(number) => Ok(Name::Number(number)),
            None => self.parse_name(b'%'),
        }
    }

    /// Resolves the local `name`, used at `start` with type `ty`. It may be a forward reference.
    #[inline(always)]
    pub fn resolve_local(&mut self, name: Name<'s>, ty: Type, start: usize) -> Result<Value> {
        let state = &mut *self.state;
        let local = match state.locals.slot(name) {
            &mut Some(local) => local,
            vacant => {
                let value =
                    if ty == Type::LABEL { state.body.new_block().into() } else { state.body.reserve(ty).into() };
                *vacant = Some(Local { value, ty, forward_use_offset: (start as u32).try_into().ok() });
                state.locals.forward_reference_count += 1;
                return Ok(value);
            }
        };
        self.check_type(local.ty, ty, start).map(|()| local.value)
    }

    /// Defines the local at `start`. Without a `name` it takes the next number.
    ///
    /// `define` returns its value, and is given the parsed operands and the value that a forward reference has reserved.
    #[inline(always)]
    pub fn define_local(
        &mut self,
        name: Option<Name<'s>>,
        ty: Type,
        start: usize,
        define: impl FnOnce(&mut BodyWriter, &[Value], Option<Value>) -> Value,
    ) -> Result<Value> {
        let state = &mut *self.state;
        let next = state.locals.next_number;
        let name =
            name.filter(|name| !matches!(name, Name::Text(text) if text.is_empty())).unwrap_or(Name::Number(next));
        let text = match &name {
            &Name::Number(number) => {
                if number != next {
                    self.skip_numbers(number, start)?;
                }
                self.state.locals.next_number = number.saturating_add(1);
                None
            }
            Name::Text(text) => Some(text.clone()),
        };
        let state = &mut *self.state;
        let slot = state.locals.slot(name);
        let reserved = match *slot {
            None => None,
            Some(local) if local.forward_use_offset.is_some() && local.ty == ty => Some(local.value),
            Some(local) => return Err(self.local_conflict_error(local, ty, start)),
        };
        let value = define(&mut state.body, &state.operands, reserved);
        *slot = Some(Local { value, ty, forward_use_offset: None });
        state.locals.forward_reference_count -= usize::from(reserved.is_some());
        if let Some(text) = text {
            state.body.set_name(value, &text);
        }
        Ok(value)
    }

    #[cold]
    fn skip_numbers(&mut self, number: u32, start: usize) -> Result<()> {
        let next = self.state.locals.next_number;
        if number < next {
            return Err(self.fail_at(
                start,
                format!("`%{number}` is out of order"),
                format!("expected `%{next}` or higher"),
            ));
        }
        self.state.locals.has_gaps = true;
        Ok(())
    }

    #[cold]
    fn local_conflict_error(&self, known: Local, ty: Type, start: usize) -> Box<Failure> {
        match known.forward_use_offset.map(|used| self.check_type(ty, known.ty, used.get() as usize)) {
            Some(Err(failure)) => failure,
            _ => self.redefinition_error(start),
        }
    }

    /// Checks that every forward reference has been resolved.
    pub fn check_locals(&self) -> Result<()> {
        let forward_reference_count =
            || self.state.locals.all().filter_map(|(name, local)| Some((local.forward_use_offset?.get(), name)));
        match (self.state.locals.forward_reference_count > 0)
            .then(|| forward_reference_count().min_by_key(|local| local.0))
            .flatten()
        {
            Some((start, name)) => {
                let message = format!("`{}` is not defined", name.to_string_with_sigil('%'));
                Err(self.fail_at(start as usize, message, "no value or block of this function has this name"))
            }
            None => Ok(()),
        }
    }

    /// Parses a value of type `ty`.
    #[inline(always)]
    pub fn parse_value(&mut self, ty: Type) -> Result<Value> {
        if self.peek() == b'%' && ty != Type::METADATA {
            let (start, name) = (self.at, self.parse_local_name()?);
            return self.resolve_local(name, ty, start);
        }
        self.parse_non_local_value(ty)
    }

    fn parse_non_local_value(&mut self, ty: Type) -> Result<Value> {
        if ty == Type::METADATA { self.parse_metadata_value() } else { self.parse_constant(ty).map(Value::Const) }
    }

    /// Parses a value of type `ty` and appends it to the instruction's operands.
    #[inline]
    pub fn parse_operand(&mut self, ty: Type) -> Result<()> {
        let value = self.parse_value(ty)?;
        self.state.operands.push(value);
        Ok(())
    }

    /// Parses a type and a value, appends the value to the instruction's operands, and returns the type.
    #[inline]
    pub fn parse_typed_operand(&mut self) -> Result<Type> {
        let ty = self.parse_value_type()?;
        self.parse_operand(ty).map(|()| ty)
    }

    /// Parses `label %block` and appends the block to the instruction's operands.
    #[inline]
    pub fn parse_successor(&mut self) -> Result<()> {
        self.expect_keyword("label")?;
        self.parse_operand(Type::LABEL)
    }

    /// Parses the value after the type `metadata`.
    pub fn parse_metadata_value(&mut self) -> Result<Value> {
        if self.peek() != b'!' {
            return self.parse_wrappable_value().map(Value::wrapped);
        }
        if self.byte_at(3) == b'A' && self.eat_keyword("!DIArgList") {
            let mut values = smallvec::SmallVec::<Value, 4>::new();
            self.expect(b'(')?;
            self.parse_list(b')', |parser| parser.parse_wrappable_value().map(|value| values.push(value)))?;
            return Ok(Value::Metadata(MetadataValue::ArgList(self.state.body.arg_list(&values))));
        }
        match self.parse_metadata()? {
            Metadata::String(text) => Ok(Value::Metadata(MetadataValue::String(text))),
            other => other.as_node().map(Value::from).ok_or_else(|| self.expected("metadata")),
        }
    }

    fn parse_wrappable_value(&mut self) -> Result<Value> {
        match (self.at, self.parse_value_type()?) {
            (start, ty @ (Type::METADATA | Type::LABEL)) => {
                Err(self.invalid_type_error(ty, "wrapped in metadata", start))
            }
            (_, ty) => self.parse_value(ty),
        }
    }
}
