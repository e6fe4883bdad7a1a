//! Constants. A valid constant is checked only once.

use std::sync::atomic::Ordering::Relaxed;

use irgraft_ir::{
    Const, ConstExpr, ConstExprProperties, ConstKind, Global, InstDescriptor, InstProperties, Linkage, Opcode, Type,
    TypeKind,
};
use smallvec::SmallVec;

use super::checker::SharedState;
use super::operations::Operand;
use super::types::TypeProperties;
use super::versioned_rules::VersionedRule;
use super::violation::CheckResult;

const SPECIAL_LISTS: [&str; 4] = ["llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors"];

impl SharedState<'_> {
    /// Checks a constant that is used as a value, and not called.
    #[inline]
    pub fn check_const(&self, constant: Const) -> CheckResult {
        match (constant.index(), constant.as_global()) {
            (Some(index), _) => {
                let passed = self.verified_constants.get(index);
                if !passed.is_some_and(|passed| passed.load(Relaxed)) {
                    self.check_new_const(constant)?;
                    passed.inspect(|passed| passed.store(true, Relaxed));
                }
            }
            (_, Some(global)) => {
                self.check_not_erased(global)?;
                let is_special = || SPECIAL_LISTS.iter().any(|name| self.global_name(global) == name);
                ensure!(
                    self.global(global).linkage != Linkage::Appending
                        || !self.enforces(VersionedRule::ReservedListUnused)
                        || !is_special(),
                    "`{}` is used as a value",
                    self.describe_global(global),
                    label("the variable is reserved for LLVM")
                );
                ensure!(
                    self.intrinsic(global).is_none(),
                    "the address of `{}` is taken",
                    self.describe_global(global),
                    label("an intrinsic can only be called")
                );
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    pub fn check_not_erased(&self, global: Global) -> CheckResult {
        ensure!(!self.global(global).is_erased(), "`{}` is used, but has been erased", self.describe_global(global));
        Ok(())
    }

    #[inline(never)]
    fn check_new_const(&self, constant: Const) -> CheckResult {
        let ty = self.const_type(constant);
        self.check_type(ty)?;
        self.const_operands(constant).iter().try_for_each(|&operand| self.check_const(operand))?;
        let kind = self.type_kind(ty);
        let is_valid = match self.const_kind(constant) {
            ConstKind::Int(_) | ConstKind::WideInt(_) => self.is_scalar(ty, TypeProperties::INT | TypeProperties::BYTE),
            ConstKind::Float(_) => self.is_scalar(ty, TypeProperties::FLOAT),
            ConstKind::Zero if self.is(ty, TypeProperties::NO_ZERO) => false,
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => {
                self.is_first_class(ty) && !matches!(kind, TypeKind::Label | TypeKind::Metadata)
            }
            ConstKind::Bytes(bytes) => {
                let is_byte = |element| self.bits_of(element) == Some(8);
                matches!(kind, TypeKind::Array { element, len } if len == bytes.len() as u64 && is_byte(element))
            }
            ConstKind::Aggregate(members) => return self.check_members(ty, members),
            ConstKind::Splat(element) => {
                self.is(ty, TypeProperties::VECTOR) && self.scalar_type(ty) == self.const_type(element)
            }
            ConstKind::Expr(expr) => {
                self.check_expr(ty, expr)?;
                return self.check_version(
                    format_args!("this `{}` constant expression", expr.opcode),
                    ConstKind::Expr(expr).versions(),
                );
            }
            ConstKind::BlockAddress(address) => {
                let (global, index) = self.block_address_target(address);
                let name = || self.describe_global(global);
                let Some((function, block)) = self.function(global).and_then(|f| Some((f, f.block_at(index)?))) else {
                    fail!("a `blockaddress` names a block that is not in `{}`", name())
                };
                ensure!(block != function.entry(), "the address of the entry block of `{}` is taken", name());
                self.address_space(ty) == Some(self.global(global).address_space())
            }
            ConstKind::DsoLocalEquivalent(target) | ConstKind::NoCfi(target) => {
                ensure!(
                    self.strip_const_casts(target).as_global().is_some(),
                    "`dso_local_equivalent` and `no_cfi` need a global"
                );
                self.is_scalar(ty, TypeProperties::POINTER)
            }
            ConstKind::PtrAuth(operands) => {
                self.check_signed_pointer(ty, operands)?;
                return self.check_version("this `ptrauth` constant", ConstKind::PtrAuth(operands).versions());
            }
            ConstKind::InlineAsm(_) => fail!("inline assembly can only be called"),
            _ => true,
        };
        ensure!(is_valid, "this kind of constant cannot have type {}", self.quote_type(ty));
        Ok(())
    }

    fn check_members(&self, ty: Type, members: &[Const]) -> CheckResult {
        ensure!(
            self.member_count(ty) == Some(members.len() as u64),
            "a constant of type {} cannot have {} members",
            self.quote_type(ty),
            members.len()
        );
        for (index, &member) in members.iter().enumerate() {
            let found = self.const_type(member);
            ensure!(
                self.member_type(ty, index as u64) == Some(found),
                "member {index} of a constant does not match {}",
                self.quote_type(ty),
                label("it is {}", self.quote_type(found))
            );
        }
        Ok(())
    }

    fn check_expr(
        &self,
        ty: Type,
        ConstExpr { opcode, flags, mut operands, properties }: ConstExpr<'_>,
    ) -> CheckResult {
        let path: Vec<u32>;
        let properties = match (properties, opcode) {
            (ConstExprProperties::Compare(predicate), _) => InstProperties::Compare(predicate),
            (ConstExprProperties::Gep { source, .. }, _) => InstProperties::Gep(source),
            (_, Opcode::ExtractValue | Opcode::InsertValue) => {
                let values = if opcode == Opcode::InsertValue { 2 } else { 1 };
                let indices = operands.split_off(values..).unwrap_or_default();
                path = indices.iter().map(|&index| self.unsigned_value(index).map_or(u32::MAX, |n| n as u32)).collect();
                InstProperties::Indices(&path)
            }
            _ => InstProperties::None,
        };
        let descriptor = InstDescriptor { opcode, ty, flags, properties };
        let operands: SmallVec<_, 4> =
            operands.iter().map(|&operand| Operand { ty: self.const_type(operand), constant: Some(operand) }).collect();
        let status = self.check_descriptor(descriptor).and_then(|()| self.check_operation(descriptor, &operands));
        status.map_err(|violation| violation.within("in a constant expression"))
    }

    fn check_signed_pointer(&self, ty: Type, operands: &[Const]) -> CheckResult {
        let is_int = |operand, ty| self.const_type(operand) == ty && self.unsigned_value(operand).is_some();
        let is_pointer = |&operand: &Const| self.is_scalar(self.const_type(operand), TypeProperties::POINTER);
        let is_valid = operands.iter().enumerate().all(|(position, operand)| match position {
            0 => is_pointer(operand) && self.const_type(*operand) == ty,
            1 => is_int(*operand, Type::I32),
            2 => is_int(*operand, Type::I64),
            _ => is_pointer(operand),
        });
        ensure!(
            is_valid && operands.len() >= 2,
            "`ptrauth` takes a pointer of its own type, an `i32` key, an `i64` discriminator and then pointers"
        );
        Ok(())
    }
}
