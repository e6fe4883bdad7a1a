//! Instructions other than calls. Each parser leaves the operands in the state, and returns the descriptor.

use irgraft_ir::{
    Access, Align, Flags, InstDescriptor, InstProperties, Opcode, Ordering, RmwOp, StringId, Type, TypeKind,
};

use super::error::Result;
use super::parser::Parser;

impl Parser<'_, '_> {
    /// Parses an instruction of a function whose return type is `result`.
    #[inline(always)]
    pub fn parse_instruction(&mut self, result: Type) -> Result<InstDescriptor<'static>> {
        use Opcode::*;
        let start = self.at;
        let Some(opcode) = self.eat_word_in(Opcode::from_spelling) else { return self.parse_tail_call() };
        self.require_versions(opcode.versions(), start);
        let mut descriptor = InstDescriptor::new(opcode, Type::VOID);
        match opcode {
            Load | Store => return self.parse_load_or_store(opcode),
            Call | Invoke | CallBr => return self.parse_call(opcode, Flags::NONE),
            Br if self.at_keyword("label") => self.parse_successor()?,
            Br => {
                let (start, ty) = (self.at, self.parse_typed_operand()?);
                self.check_type(ty, Type::I1, start)?;
                self.parse_next_successor()?;
                self.parse_next_successor()?;
            }
            Ret => {
                let (start, ty) = (self.at, self.parse_type_or_void()?);
                if ty != result {
                    let message = format!("this function returns `{}`", self.context.display_type(result));
                    return Err(self.fail(start, message, format!("found `{}`", self.context.display_type(ty))));
                }
                if ty != Type::VOID {
                    self.parse_operand(ty)?;
                }
            }
            GetElementPtr => return self.parse_gep(),
            Alloca => return self.parse_alloca(),
            Phi => {
                (descriptor.flags, descriptor.ty) = (self.parse_flags(opcode), self.parse_value_type()?);
                let mut more = self.peek() == b'[';
                while more {
                    self.expect(b'[')?;
                    self.parse_operand(descriptor.ty)?;
                    self.expect(b',')?;
                    self.parse_operand(Type::LABEL)?;
                    self.expect(b']')?;
                    more = self.eat_operand_comma();
                }
            }
            ICmp | FCmp => {
                (descriptor.flags, descriptor.properties) =
                    (self.parse_flags(opcode), InstProperties::Compare(self.parse_predicate(opcode)?));
                descriptor.ty = self.context.compare_type(self.parse_two_operands()?);
            }
            _ if opcode.is_binary() => {
                (descriptor.flags, descriptor.ty) = (self.parse_flags(opcode), self.parse_two_operands()?)
            }
            _ if opcode.is_cast() => {
                descriptor.flags = self.parse_flags(opcode);
                self.parse_typed_operand()?;
                self.expect_keyword("to")?;
                descriptor.ty = self.parse_value_type()?;
            }
            _ => return self.parse_uncommon_instruction(descriptor, start),
        }
        Ok(descriptor)
    }

    fn parse_uncommon_instruction(
        &mut self,
        mut descriptor: InstDescriptor<'static>,
        start: usize,
    ) -> Result<InstDescriptor<'static>> {
        use Opcode::*;
        let (opcode, context) = (descriptor.opcode, self.context);
        let ty = match opcode {
            Unreachable => Some(Type::VOID),
            Resume => self.parse_typed_operand().map(|_| Some(Type::VOID))?,
            Switch => self.parse_switch().map(|()| Some(Type::VOID))?,
            IndirectBr => {
                self.parse_typed_operand()?;
                self.expect(b',')?;
                self.parse_successor_list().map(|()| Some(Type::VOID))?
            }
            FNeg | Freeze => {
                descriptor.flags = self.parse_flags(opcode);
                Some(self.parse_typed_operand()?)
            }
            Select => {
                descriptor.flags = self.parse_flags(opcode);
                let [_, left, right] = self.parse_typed_operands()?;
                (left == right).then_some(left)
            }
            VaArg => {
                self.parse_typed_operand()?;
                self.expect(b',')?;
                Some(self.parse_value_type()?)
            }
            ExtractElement => self.parse_typed_operands().map(|[vector, _]| Some(context.scalar_type(vector)))?,
            InsertElement => self.parse_typed_operands().map(|[vector, _, _]| Some(vector))?,
            ShuffleVector => self.parse_typed_operands().map(|[vector, _, mask]| context.shuffle_type(vector, mask))?,
            ExtractValue | InsertValue => {
                let aggregate = self.parse_typed_operand()?;
                let inserted = if opcode == InsertValue {
                    self.expect(b',').and_then(|()| self.parse_typed_operand()).map(Some)?
                } else {
                    None
                };
                self.state.indices.clear();
                while self.eat_operand_comma() {
                    let index = self.parse_u32()?;
                    self.state.indices.push(index);
                }
                descriptor.properties = InstProperties::Indices(&[]);
                let member =
                    context.indexed_type(aggregate, &self.state.indices).filter(|_| !self.state.indices.is_empty());
                if inserted.is_some() { (member == inserted).then_some(aggregate) } else { member }
            }
            Fence | CmpXchg | AtomicRmw => return self.parse_atomic(opcode),
            _ => return self.parse_exception_handling(descriptor),
        };
        let type_mismatch = || self.fail(start, format!("invalid operands for `{opcode}`"), "wrong types or indices");
        Ok(InstDescriptor { ty: ty.ok_or_else(type_mismatch)?, ..descriptor })
    }

    /// Consumes a comma, unless a metadata attachment follows it.
    #[inline(always)]
    fn eat_operand_comma(&mut self) -> bool {
        let start = self.at;
        let more = self.eat(b',') && self.peek() != b'!';
        if !more {
            self.at = start;
        }
        more
    }

    /// `T left, right`
    #[inline]
    fn parse_two_operands(&mut self) -> Result<Type> {
        let ty = self.parse_typed_operand()?;
        self.expect(b',')?;
        self.parse_operand(ty).map(|()| ty)
    }

    fn parse_typed_operands<const COUNT: usize>(&mut self) -> Result<[Type; COUNT]> {
        let mut types = [self.parse_typed_operand()?; COUNT];
        for ty in &mut types[1..] {
            self.expect(b',')?;
            *ty = self.parse_typed_operand()?;
        }
        Ok(types)
    }

    #[inline]
    fn parse_next_successor(&mut self) -> Result<()> {
        self.expect(b',')?;
        self.parse_successor()
    }

    /// `[label %a, label %b]`
    pub fn parse_successor_list(&mut self) -> Result<()> {
        self.expect(b'[')?;
        self.parse_list(b']', Self::parse_successor)
    }

    fn parse_switch(&mut self) -> Result<()> {
        let ty = self.parse_typed_operand()?;
        self.parse_next_successor()?;
        self.expect(b'[')?;
        while !self.eat(b']') {
            let (start, case) = (self.at, self.parse_typed_constant()?);
            self.check_type(self.context.const_type(case), ty, start)?;
            self.state.operands.push(case.into());
            self.parse_next_successor()?;
        }
        Ok(())
    }

    #[inline]
    fn parse_gep(&mut self) -> Result<InstDescriptor<'static>> {
        let (flags, start, source) = (self.parse_flags(Opcode::GetElementPtr), self.at, self.parse_value_type()?);
        self.expect(b',')?;
        let (base, mut types) = (self.parse_typed_operand()?, smallvec::SmallVec::<Type, 8>::new());
        while self.eat_operand_comma() {
            types.push(self.parse_typed_operand()?);
        }
        let indices = types.iter().zip(&self.state.operands[1..]).map(|(&ty, index)| (ty, index.as_const()));
        let ty = self.compute_gep_type(source, base, indices, start)?;
        Ok(InstDescriptor { opcode: Opcode::GetElementPtr, ty, flags, properties: InstProperties::Gep(source) })
    }

    fn parse_alloca(&mut self) -> Result<InstDescriptor<'static>> {
        let (flags, allocated) = (self.parse_flags(Opcode::Alloca), self.parse_value_type()?);
        let (mut align, mut space) = (None, None);
        while space.is_none() && self.eat_operand_comma() {
            if align.is_none() && self.eat_keyword("align") {
                align = Some(self.parse_alignment()?);
            } else if let Some(number) = self.parse_address_space()? {
                space = Some(number);
            } else if align.is_none() && self.state.operands.is_empty() {
                self.parse_typed_operand()?;
            } else {
                return Err(self.expected("`align`, `addrspace` or metadata"));
            }
        }
        if self.state.operands.is_empty() {
            self.state.operands.push(self.context.i32(1).into());
        }
        let ty = self.pointer_to(allocated, space.unwrap_or(0));
        Ok(InstDescriptor {
            opcode: Opcode::Alloca,
            ty,
            flags,
            properties: InstProperties::Alloca { allocated, align },
        })
    }

    /// Parses an optional `, align N`.
    #[inline(always)]
    fn parse_trailing_alignment(&mut self) -> Result<Option<Align>> {
        if !self.eat_text(", align ") {
            if !self.eat_operand_comma() {
                return Ok(None);
            }
            self.expect_keyword("align")?;
        }
        self.parse_alignment().map(Some)
    }

    fn parse_ordering(&mut self) -> Result<Ordering> {
        self.expect_word_in("an ordering such as `seq_cst`", Ordering::from_spelling)
    }

    fn parse_scope_and_ordering(&mut self) -> Result<Access> {
        let scope = if self.eat_keyword("syncscope") {
            self.in_parentheses(Self::parse_interned_string)?
        } else {
            StringId::EMPTY
        };
        Ok(Access { align: None, ordering: Some(self.parse_ordering()?), scope })
    }

    #[inline]
    fn parse_load_or_store(&mut self, opcode: Opcode) -> Result<InstDescriptor<'static>> {
        let (atomic, flags) = (self.eat_keyword("atomic"), self.parse_flags(opcode));
        let ty = self.parse_value_type()?;
        if opcode == Opcode::Store {
            self.parse_operand(ty)?;
        }
        self.expect(b',')?;
        let (start, pointer) = (self.at, self.parse_typed_operand()?);
        self.check_pointer(pointer, ty, start)?;
        let mut access = if atomic { self.parse_scope_and_ordering()? } else { Access::plain(None) };
        access.align = self.parse_trailing_alignment()?;
        if atomic && access.align.is_none() {
            return Err(self.fail(
                start,
                format!("an atomic `{opcode}` must specify its alignment"),
                "add `, align N`",
            ));
        }
        Ok(InstDescriptor {
            opcode,
            ty: if opcode == Opcode::Load { ty } else { Type::VOID },
            flags,
            properties: InstProperties::Access(access),
        })
    }

    fn parse_atomic(&mut self, opcode: Opcode) -> Result<InstDescriptor<'static>> {
        let (flags, start) = (self.parse_flags(opcode), self.at);
        let (ty, properties) = match opcode {
            Opcode::Fence => (Type::VOID, InstProperties::Access(self.parse_scope_and_ordering()?)),
            Opcode::CmpXchg => {
                let [pointer, ty, _] = self.parse_typed_operands()?;
                self.check_pointer(pointer, ty, start)?;
                let (access, failure, align) =
                    (self.parse_scope_and_ordering()?, self.parse_ordering()?, self.parse_trailing_alignment()?);
                (self.context.cmpxchg_type(ty), InstProperties::CmpXchg(Access { align, ..access }, failure))
            }
            _ => {
                let operation = self.expect_word_in("an operation such as `add`", RmwOp::from_spelling)?;
                self.require_versions(operation.versions(), start);
                let [pointer, ty] = self.parse_typed_operands()?;
                self.check_pointer(pointer, ty, start)?;
                let (access, align) = (self.parse_scope_and_ordering()?, self.parse_trailing_alignment()?);
                (ty, InstProperties::AtomicRmw(Access { align, ..access }, operation))
            }
        };
        Ok(InstDescriptor { opcode, ty, flags, properties })
    }

    /// Parses `unwind to caller` or `unwind label %block`, and returns whether it unwinds to the caller.
    fn parse_unwind_destination(&mut self) -> Result<bool> {
        self.expect_keyword("unwind")?;
        if self.eat_keyword("to") {
            self.expect_keyword("caller").map(|()| true)
        } else {
            self.parse_successor().map(|()| false)
        }
    }

    fn parse_exception_handling(&mut self, mut descriptor: InstDescriptor<'static>) -> Result<InstDescriptor<'static>> {
        if descriptor.opcode == Opcode::LandingPad {
            (descriptor.ty, descriptor.flags) = (self.parse_value_type()?, self.parse_flags(descriptor.opcode));
            while let Some(word) = self.eat_word_in(|word| matches!(word, b"catch" | b"filter").then_some(word)) {
                let (start, clause) = (self.at, self.parse_typed_constant()?);
                let is_array =
                    matches!(self.context.type_kind(self.context.const_type(clause)), TypeKind::Array { .. });
                if is_array != (word == b"filter") {
                    return Err(self.fail(start, "a `filter` takes an array, and a `catch` does not", "wrong type"));
                }
                self.state.operands.push(clause.into());
            }
            return Ok(descriptor);
        }
        let returns = matches!(descriptor.opcode, Opcode::CleanupRet | Opcode::CatchRet);
        self.expect_keyword(if returns { "from" } else { "within" })?;
        self.parse_operand(Type::TOKEN)?;
        match descriptor.opcode {
            Opcode::CleanupRet => _ = self.parse_unwind_destination()?,
            Opcode::CatchRet => self.expect_keyword("to").and_then(|()| self.parse_successor())?,
            Opcode::CatchSwitch => {
                self.parse_successor_list()?;
                let unwinds_to_caller = self.parse_unwind_destination()?;
                self.state.operands[1..].rotate_right(usize::from(!unwinds_to_caller));
                descriptor.properties = InstProperties::CatchSwitch { unwinds_to_caller };
            }
            _ => {
                self.expect(b'[')?;
                self.parse_list(b']', |parser| parser.parse_typed_operand().map(drop))?;
                self.state.operands.rotate_left(1);
            }
        }
        Ok(InstDescriptor { ty: if returns { Type::VOID } else { Type::TOKEN }, ..descriptor })
    }
}
