//! Constant expressions, and the modifiers that they share with instructions.

use irgraft_ir::{
    Const, ConstExpr, ConstExprProperties, ConstKind, Flags, FloatPredicate, InRange, IntPredicate, Opcode, Predicate,
    Type, TypeKind,
};
use smallvec::SmallVec;

use super::error::Result;
use super::parser::Parser;

type Operands = SmallVec<Const, 4>;

impl Parser<'_, '_> {
    /// Parses the flags that `opcode` allows.
    #[inline]
    pub fn parse_flags(&mut self, opcode: Opcode) -> Flags {
        let mut flags = Flags::NONE;
        // Most instructions have no flags, and continue with an integer or pointer type.
        while !matches!(self.rest(), [b'i', b'0'..=b'9', ..] | [b'p' | b'%', ..]) {
            let start = self.at;
            let allowed = |word| Flags::from_spelling(word).filter(|&flag| opcode.allowed_flags().contains(flag));
            let Some(flag) = self.eat_word_in(allowed) else { break };
            self.require_versions(opcode.flag_versions(flag), start);
            flags |= flag;
        }
        if flags.contains(Flags::INBOUNDS) { flags.without(Flags::NUSW) } else { flags }
    }

    #[inline]
    pub fn parse_predicate(&mut self, opcode: Opcode) -> Result<Predicate> {
        match opcode {
            Opcode::ICmp => {
                self.expect_word_in("a predicate such as `eq`", IntPredicate::from_spelling).map(Into::into)
            }
            _ => self.expect_word_in("a predicate such as `oeq`", FloatPredicate::from_spelling).map(Into::into),
        }
    }

    /// Checks that `pointer` is a pointer type and, if it is typed, that it points to `pointee`.
    #[inline]
    pub fn check_pointer(&self, pointer: Type, pointee: Type, start: usize) -> Result<()> {
        if pointer == Type::PTR {
            return Ok(());
        }
        match self.context.type_kind(pointer) {
            TypeKind::Pointer { pointee: own, .. } if own.is_none_or(|own| own == pointee) => Ok(()),
            _ => {
                let (pointer, pointee) = (self.context.display_type(pointer), self.context.display_type(pointee));
                Err(self.fail(start, format!("`{pointer}` is not a pointer to `{pointee}`"), "expected such a pointer"))
            }
        }
    }

    pub fn parse_const_expr(&mut self) -> Result<Const> {
        let start = self.at;
        let with_versions = |word| Opcode::from_spelling(word).and_then(|op| Some((op, op.const_expr_versions()?)));
        let (opcode, versions) = self.expect_word_in("a constant", with_versions)?;
        self.require_versions(versions, start);
        let (flags, mut operands) = (self.parse_flags(opcode), Operands::new());
        let (ty, properties) = match opcode {
            Opcode::GetElementPtr => self.parse_const_gep(&mut operands)?,
            Opcode::ICmp | Opcode::FCmp => {
                let properties = ConstExprProperties::Compare(self.parse_predicate(opcode)?);
                (self.parse_const_operation(opcode, &mut operands)?, properties)
            }
            _ if opcode.is_cast() => {
                self.expect(b'(')?;
                operands.push(self.parse_typed_constant()?);
                self.expect_keyword("to")?;
                let ty = self.parse_value_type()?;
                self.expect(b')')?;
                (ty, ConstExprProperties::None)
            }
            _ => (self.parse_const_operation(opcode, &mut operands)?, ConstExprProperties::None),
        };
        Ok(self.intern_const(ty, ConstKind::Expr(ConstExpr { opcode, flags, operands: &operands, properties })))
    }

    /// Parses the operands of `opcode`, and returns its result type.
    fn parse_const_operation(&mut self, opcode: Opcode, operands: &mut Operands) -> Result<Type> {
        use Opcode::*;
        let (start, context, mut indices) = (self.at, self.context, Vec::new());
        self.expect(b'(')?;
        self.parse_list(b')', |parser| match opcode {
            ExtractValue | InsertValue if parser.peek().is_ascii_digit() => {
                parser.parse_u32().map(|at| indices.push(at))
            }
            _ => parser.parse_typed_constant().map(|operand| operands.push(operand)),
        })?;
        let types: Vec<Type> = operands.iter().map(|&operand| context.const_type(operand)).collect();
        let member = |aggregate| context.indexed_type(aggregate, &indices).filter(|_| !indices.is_empty());
        let element = |vector| Some(context.scalar_type(vector)).filter(|&element| element != vector);
        let ty = match (opcode, &*types) {
            (FNeg, &[ty]) => Some(ty),
            (ICmp | FCmp, &[left, right]) if left == right => Some(context.compare_type(left)),
            (_, &[left, right]) if opcode.is_binary() && left == right => Some(left),
            (Select, &[_, left, right]) if left == right => Some(left),
            (ExtractElement, &[vector, _]) => element(vector),
            (InsertElement, &[vector, new, _]) if element(vector) == Some(new) => Some(vector),
            (ShuffleVector, &[left, right, mask]) if left == right => context.shuffle_type(left, mask),
            (ExtractValue, &[aggregate]) => member(aggregate),
            (InsertValue, &[aggregate, new]) if member(aggregate) == Some(new) => Some(aggregate),
            _ => None,
        };
        operands.extend(indices.iter().map(|&index| context.i32(index as i32)));
        ty.ok_or_else(|| self.fail(start, format!("invalid operands for `{opcode}`"), "wrong number or types"))
    }

    fn parse_const_gep(&mut self, operands: &mut Operands) -> Result<(Type, ConstExprProperties)> {
        let (start, context, mut in_range) = (self.at, self.context, None);
        if self.eat_versioned_keyword("inrange", InRange::Offsets(0, 1).versions()) {
            let (first, end) = self.parse_offset_range()?;
            in_range = Some(InRange::Offsets(first, end));
        }
        self.expect(b'(')?;
        let source = self.parse_value_type()?;
        while self.eat(b',') {
            if in_range.is_none() && !operands.is_empty() && self.at_keyword("inrange") {
                self.require_versions(InRange::Index(0).versions(), self.at);
                self.next_token();
                in_range = Some(InRange::Index(operands.len() as u32 - 1));
            }
            operands.push(self.parse_typed_constant()?);
        }
        let base = operands.first().map(|&base| context.const_type(base)).ok_or_else(|| self.expected("`,`"))?;
        self.expect(b')')?;
        let indices = operands[1..].iter().map(|&index| (context.const_type(index), Some(index)));
        Ok((self.compute_gep_type(source, base, indices, start)?, ConstExprProperties::Gep { source, in_range }))
    }

    #[inline]
    pub fn compute_gep_type(
        &self,
        source: Type,
        base: Type,
        indices: impl Iterator<Item = (Type, Option<Const>)>,
        start: usize,
    ) -> Result<Type> {
        self.check_pointer(self.context.scalar_type(base), source, start)?;
        self.context.gep_type(source, base, indices).ok_or_else(|| {
            let message = format!(
                "invalid `getelementptr` indices for source element type `{}`",
                self.context.display_type(source)
            );
            self.fail(start, message, "a struct is indexed by the `i32` constant of one of its fields")
        })
    }

    /// Parses `(first, end)`, where `first < end`.
    pub fn parse_offset_range(&mut self) -> Result<(i64, i64)> {
        let start = self.at;
        let (first, (), end) = self.in_parentheses(|p| Ok((p.parse_i64()?, p.expect(b',')?, p.parse_i64()?)))?;
        if first < end {
            Ok((first, end))
        } else {
            Err(self.fail(
                start,
                format!("the range ({first}, {end}) is empty"),
                "the end must be greater than the start",
            ))
        }
    }
}
