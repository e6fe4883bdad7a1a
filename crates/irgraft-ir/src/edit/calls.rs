//! Builder methods for calls, and for debug records, which are intrinsic calls before LLVM 19.

#![allow(clippy::missing_errors_doc)]

use super::error::Result;
use super::{Args, Builder, Callee, ExpectedType, IntoCallee};
use crate::{
    AttrKind, AttrList, AttrSet, Block, Bundle, CallProperties, Context, Inst, InstDescriptor, InstProperties, Node,
    Opcode, StringId, Type, Value,
};

/// The attributes that determine how a value is passed, which must match between a call and its callee.
const ABI_ATTRIBUTES: &[AttrKind] = {
    use AttrKind::*;
    &[
        ZExt,
        SExt,
        NoExt,
        InReg,
        ByVal,
        ByRef,
        StructRet,
        InAlloca,
        Preallocated,
        Nest,
        SwiftSelf,
        SwiftAsync,
        SwiftError,
        StackAlignment,
    ]
};

impl AttrList {
    /// Returns the return and parameter attributes that affect the ABI, which every call site must repeat.
    pub fn abi_attributes(self, context: &Context) -> AttrList {
        let mut sets = smallvec::SmallVec::<_, 8>::new();
        for (position, &set) in context.attr_sets(self).iter().enumerate().skip(1) {
            let all = context.attributes(set);
            if all.iter().any(|attribute| attribute.kind().is_some_and(|kind| ABI_ATTRIBUTES.contains(&kind))) {
                let by_value = all.iter().any(|attribute| attribute.kind() == Some(AttrKind::ByVal));
                let matters = |kind| ABI_ATTRIBUTES.contains(&kind) || (by_value && kind == AttrKind::Alignment);
                let kept = Vec::from_iter(all.iter().filter(|it| it.kind().is_some_and(matters)).cloned());
                sets.resize(position, AttrSet::EMPTY);
                sets.push(context.attr_set(&kept));
            }
        }
        context.attr_list(&sets)
    }
}

/// Calls and debug records.
impl Builder<'_, '_> {
    /// Inserts a `call` of `callee` with `args`.
    pub fn call(&mut self, callee: impl IntoCallee, args: impl Args) -> Result<Inst> {
        self.with_rollback(|builder| builder.call_or_invoke(callee.into_callee(builder)?, args, None))
    }

    /// Inserts an `invoke` of `callee` with `args`, which continues at `normal` or unwinds to `unwind`.
    pub fn invoke(&mut self, callee: impl IntoCallee, args: impl Args, normal: Block, unwind: Block) -> Result<Inst> {
        self.with_rollback(|builder| builder.call_or_invoke(callee.into_callee(builder)?, args, Some([normal, unwind])))
    }

    /// Rejects `args` that cannot be passed to a function of type `signature`, and returns its return type.
    #[inline]
    pub(super) fn check_args(&self, signature: Type, args: &[Value]) -> Result<Type> {
        let parts = self.check_arity(signature, args.len())?;
        args.iter().zip(parts.params).try_for_each(|(&arg, &ty)| self.check_coercible(arg, ty).map(drop))?;
        Ok(parts.result)
    }

    fn call_or_invoke(
        &mut self,
        Callee { signature, address }: Callee,
        args: impl Args,
        successors: Option<[Block; 2]>,
    ) -> Result<Inst> {
        self.check_id(signature, "type")?;
        let param =
            |context: &Context, index: usize| context.signature(signature).and_then(|s| s.params.get(index).copied());
        let mut operands =
            args.into_values(self, |index| param(self, index).map_or(ExpectedType::Any, ExpectedType::Exact))?;
        let (result, arg_count) = (self.check_args(signature, &operands)?, operands.len() as u32);
        let typed_address = self.cast_to_pointer_to(address, signature)?;
        for (index, arg) in operands.iter_mut().enumerate() {
            *arg = param(self, index).map_or(Ok(*arg), |ty| self.coerce(*arg, ty))?;
        }

        let target = address.as_global().map(|global| self.global(global));
        let convention = target.and_then(|data| data.as_function()).map(|f| f.convention).unwrap_or_default();
        let same_type_function =
            target.filter(|data| data.value_type() == signature).and_then(|data| data.as_function());
        let attributes =
            same_type_function.map(|function| function.attributes.abi_attributes(self)).unwrap_or_default();
        let is_intrinsic = address.as_global().is_some_and(|global| self.intrinsic_name(global).is_some());
        let block = self.block();
        let funclet = if is_intrinsic { None } else { self.editor.funclet_of(block)? };
        let bundle = funclet.map(|_| Bundle { tag: StringId::FUNCLET, len: 1 });

        operands.extend(funclet.map(Value::Inst));
        operands.extend(successors.into_iter().flatten().map(Value::Block).chain([typed_address]));
        let properties = InstProperties::Call(CallProperties {
            signature,
            attributes,
            convention,
            arg_count,
            bundles: bundle.as_slice(),
        });
        let opcode = if successors.is_some() { Opcode::Invoke } else { Opcode::Call };
        self.insert(InstDescriptor::new(opcode, result).with_properties(properties), &operands)
    }

    /// Inserts a debug record for the source `variable`, or the equivalent intrinsic call before LLVM 19.
    ///
    /// `opcode` is [`Opcode::DbgValue`] if `value` is the variable's value, or [`Opcode::DbgDeclare`] if its address.
    pub fn debug_record(
        &mut self,
        opcode: Opcode,
        value: impl Into<Value>,
        variable: Node,
        expression: Node,
    ) -> Result<Inst> {
        let operands = [value.into().wrapped(), variable.into(), expression.into()];
        let descriptor = InstDescriptor::new(opcode, Type::VOID);
        self.check_descriptor(descriptor, &operands)?;
        self.check_insertion_point(opcode)?;
        if self.features().debug_records {
            return self.insert(descriptor, &operands);
        }
        let signature = self.function_type(Type::VOID, &[Type::METADATA; 3]);
        let intrinsic = self.editor.declare_function(opcode.spelling().replace("#dbg_", "llvm.dbg."), signature)?;
        // LLVM still reads the legacy signature with an offset, and a module can declare only one signature.
        let with_offset = [Type::METADATA, Type::I64, Type::METADATA, Type::METADATA];
        let declared = intrinsic.address.as_global().map(|global| (global, self.global(global).value_type()));
        match declared.filter(|&(_, ty)| ty != signature && ty == self.function_type(Type::VOID, &with_offset)) {
            Some((early, _)) => self.call(early, (operands[0], 0, operands[1], operands[2])),
            None => self.call(intrinsic, operands),
        }
    }

    /// Inserts a `#dbg_value` that assigns `value` to the source variable of `declare`.
    ///
    /// Nothing is inserted unless `declare` is a `#dbg_declare`, or its intrinsic, with an empty expression.
    pub fn debug_value(&mut self, declare: Inst, value: impl Into<Value>) -> Result<Option<Inst>> {
        self.check(declare)?;
        let record = self.view().as_debug_record(declare).filter(|record| record.0 == Opcode::DbgDeclare);
        let node = |index| record?.1.get(index)?.as_node();
        let is_empty = |expression: &Node| self.node(*expression).elements().len() == 0;
        let (Some(variable), Some(expression)) = (node(1), node(2).filter(is_empty)) else { return Ok(None) };
        let scope = self.editor.location(declare);
        let own = std::mem::replace(&mut self.location, scope);
        let record = self.debug_record(Opcode::DbgValue, value, variable, expression);
        self.location = own;
        record.map(Some)
    }
}
