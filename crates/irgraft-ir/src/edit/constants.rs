//! Checked constructors for compound constants.

use super::error::{EditError, Result, invalid};
use crate::{Const, ConstExpr, ConstExprProperties, ConstKind, Context, Flags, Opcode, Type, TypeKind, Value};

impl Context {
    /// Returns the constant struct, array or vector of type `ty` that contains `members`. Unlike
    /// [`aggregate`](Self::aggregate), which leaves a mismatch to the verifier, this reports it immediately.
    ///
    /// # Errors
    /// If `ty` is not such a type, or `members` differ from its members in number or type.
    pub fn try_aggregate(&self, ty: Type, members: &[Const]) -> Result<Const> {
        self.check_id(ty, "type")?;
        members.iter().try_for_each(|&member| self.check_const(member))?;
        match self.member_count(ty) {
            Some(count) if count == members.len() as u64 => {}
            Some(count) => {
                return invalid!("`{}` has {count} members, but {} were given", self.display_type(ty), members.len());
            }
            None => return invalid!("`{}` is not a struct, an array or a fixed vector", self.display_type(ty)),
        }
        for (index, &member) in (0..).zip(members) {
            if let Some(expected) = self.member_type(ty, index).filter(|&expected| expected != self.const_type(member))
            {
                return Err(EditError::WrongType {
                    value: format!("member {index}"),
                    found: self.display_type(self.const_type(member)).to_string(),
                    expected: format!("`{}`", self.display_type(expected)),
                });
            }
        }
        Ok(self.constant(ty, ConstKind::Aggregate(members)))
    }

    /// Returns the constant `getelementptr` of `base` with the source element type `source`, without `inbounds`.
    ///
    /// # Errors
    /// If `base` is not a pointer, or one of `indices` does not select a member.
    #[doc(alias = "getGetElementPtr")]
    pub fn const_gep(&self, source: Type, base: impl Into<Const>, indices: &[i64]) -> Result<Const> {
        let base = base.into();
        self.check_const(base)?;
        let Some(address_space) = self.address_space(self.const_type(base)) else {
            return invalid!(
                "the base of `getelementptr` has type `{}`, but a pointer is needed",
                self.display_type(self.const_type(base))
            );
        };
        let mut indices: Vec<Value> = indices.iter().map(|&index| self.i64(index).into()).collect();
        let element = self.resolve_gep_indices(source, &mut indices)?;
        let base = self.const_pointer_cast(base, self.pointer_to(source, address_space));
        let operands: Vec<_> = [base].into_iter().chain(indices.into_iter().filter_map(Value::as_const)).collect();
        let properties = ConstExprProperties::Gep { source, in_range: None };
        let expression =
            ConstExpr { opcode: Opcode::GetElementPtr, flags: Flags::NONE, operands: &operands, properties };
        Ok(self.constant(self.pointer_to(element, address_space), ConstKind::Expr(expression)))
    }

    /// Returns the type that `indices` select in `source`, and converts each struct index to the required `i32`.
    pub(super) fn resolve_gep_indices(&self, source: Type, indices: &mut [Value]) -> Result<Type> {
        self.check_id(source, "type")?;
        if self.layout_of(source).is_none() && !matches!(self.type_kind(source), TypeKind::Vector { .. }) {
            return invalid!("the `getelementptr` source element type `{}` has no size", self.display_type(source));
        }
        let mut element = source;
        for (position, index) in indices.iter_mut().enumerate().skip(1) {
            let number = index.as_const().and_then(|index| self.signed_value(index));
            if let (TypeKind::Struct { .. }, Some(Ok(field))) = (self.type_kind(element), number.map(i32::try_from)) {
                *index = self.i32(field).into();
            }
            let Some(member) = self.gep_step(element, index.as_const()) else {
                let (number, source) =
                    (number.map_or(String::new(), |number| format!(" {number}")), self.display_type(source));
                return invalid!(
                    "invalid `getelementptr` index{number} at position {position} for source element type `{source}`"
                );
            };
            element = member;
        }
        Ok(element)
    }
}
