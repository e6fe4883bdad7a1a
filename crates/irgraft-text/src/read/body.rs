//! Function bodies: blocks, result names, attachments and debug records.

use irgraft_ir::raw::{BodyWriter, FinishedBody};
use irgraft_ir::{
    Block, CallProperties, Global, InstDescriptor, InstProperties, Opcode, StringId, Type, Value, limits,
};

use super::cursor::Name;
use super::error::Result;
use super::globals::GlobalHeader;
use super::parser::{Parser, State};

impl<'s> Parser<'s, '_> {
    pub fn parse_body(&mut self, function: Global, header: &GlobalHeader<'s>) -> Result<FinishedBody> {
        let context = self.context;
        let signature =
            context.signature(context.global(function).value_type()).expect("a function has a function type");
        self.function = Some(function);
        self.state.body.begin(self.context, signature.params);
        self.state.locals.restart(self.cursor.rest().len());
        let params = self.state.body.function(context, function).params();
        for ((param, &ty), (name, start)) in params.zip(signature.params).zip(&header.params) {
            if ty == Type::LABEL {
                return Err(self.invalid_type_error(ty, "a parameter of a definition", *start));
            }
            self.define_local(name.clone(), ty, *start, |_, _, _| param.into())?;
        }
        self.expect(b'{')?;
        loop {
            let block = self.parse_block_label()?;
            while !self.parse_statement(block, signature.result)?.is_terminator() {}
            let word = if self.peek() == b'u' { self.peek_name(0) } else { b"" };
            if self.peek() == b'}' || (word == b"uselistorder" && self.byte_at(word.len()) != b':') {
                break;
            }
        }
        while self.parse_use_list_order()? {}
        self.expect(b'}')?;
        self.check_locals()?;
        if self.state.body.function(context, function).inst_count() > limits::MAX_ITEM_COUNT as usize {
            let label = format!("the limit is {} instructions", limits::MAX_ITEM_COUNT);
            return Err(self.fail_at(header.name_span.start, "function has too many instructions", label));
        }
        Ok(self.state.body.finish())
    }

    fn parse_block_label(&mut self) -> Result<Block> {
        let (start, word) = (self.at, self.peek_name(0));
        let name = if self.peek() == b'"' {
            let name = self.parse_quoted_name(start)?;
            self.expect(b':')?;
            Some(name)
        } else if !word.is_empty() && self.byte_at(word.len()) == b':' {
            let number = self.peek_digits(0).filter(|number| number.1 == word.len());
            self.advance(word.len() + 1);
            Some(number.and_then(|number| number.0.try_into().ok()).map_or(Name::Text(word.into()), Name::Number))
        } else {
            None
        };
        let block = self
            .define_local(name, Type::LABEL, start, |body, _, reserved| {
                reserved.unwrap_or_else(|| body.new_block().into())
            })?
            .as_block()
            .expect("only a block is a label");
        self.state.body.append_block(block);
        Ok(block)
    }

    /// Parses an instruction or a debug record of a function whose return type is `result`.
    #[inline(always)]
    fn parse_statement(&mut self, block: Block, result: Type) -> Result<Opcode> {
        let start = self.at;
        self.state.operands.clear();
        let opcode = if self.peek() == b'#' {
            self.parse_debug_record(block)?
        } else {
            self.parse_named_instruction(block, result)?
        };
        if self.scope.record_spans {
            let span = self.span_from(start);
            self.state.inst_spans.push(span);
        }
        Ok(opcode)
    }

    #[inline(always)]
    fn parse_named_instruction(&mut self, block: Block, result: Type) -> Result<Opcode> {
        let (start, mut name) = (self.at, None);
        if self.peek() == b'%' {
            name = Some(self.parse_local_name()?);
            self.expect(b'=')?;
        }
        let mut descriptor = self.parse_instruction(result)?;
        let State { body, bundles, indices, .. } = &mut *self.state;
        match &mut descriptor.properties {
            InstProperties::Call(CallProperties { bundles: own, .. }) => *own = bundles,
            InstProperties::Indices(own) => *own = indices,
            _ => {}
        }
        let descriptor = body.pack(descriptor);
        let define = |body: &mut BodyWriter, operands: &[Value], reserved: Option<Value>| {
            body.append(block, descriptor, operands, reserved.and_then(Value::as_inst)).into()
        };
        let value = match (descriptor.ty, name) {
            (Type::VOID, None) => define(&mut self.state.body, &self.state.operands, None),
            (Type::VOID, Some(_)) => {
                return Err(self.fail_at(start, "this instruction has no result to name", "remove this"));
            }
            (Type::LABEL | Type::METADATA, _) => {
                return Err(self.invalid_type_error(descriptor.ty, "an instruction's result", start));
            }
            (ty, name) => self.define_local(name, ty, start, define)?,
        };
        let Value::Inst(inst) = value else { unreachable!("a result is an instruction") };
        while self.eat(b',') {
            if !self.at_metadata_name() {
                return Err(self.expected("metadata such as `!dbg !1`"));
            }
            let (kind, node) = self.parse_attachment()?;
            self.state.body.attach(inst, kind, node);
        }
        Ok(descriptor.opcode)
    }

    fn parse_debug_record(&mut self, block: Block) -> Result<Opcode> {
        let (start, word) = (self.at, &self.rest()[..1 + self.peek_name(1).len()]);
        let opcode = Opcode::from_spelling(word).ok_or_else(|| self.expected("a debug record such as `#dbg_value`"))?;
        self.require_versions(opcode.versions(), start);
        self.state.constraints.debug_records = true;
        self.advance(word.len());
        self.expect(b'(')?;
        let count = match opcode {
            Opcode::DbgLabel => 1,
            Opcode::DbgAssign => 6,
            _ => 3,
        };
        for position in 0..count {
            // The value, and the address of an assignment, are the only operands that need not be nodes.
            let is_value = opcode != Opcode::DbgLabel && matches!(position, 0 | 4);
            let operand = if is_value { self.parse_metadata_value()? } else { self.parse_node()?.into() };
            self.state.operands.push(operand);
            self.expect(b',')?;
        }
        let location = self.parse_node()?;
        self.expect(b')')?;
        let State { body, operands, .. } = &mut *self.state;
        let descriptor = body.pack(InstDescriptor::new(opcode, Type::VOID));
        let record = body.append(block, descriptor, operands, None);
        body.attach(record, StringId::DBG, location);
        Ok(opcode)
    }
}
