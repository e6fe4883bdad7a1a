//! Constants with typed pointers.

use irgraft_ir::{Const, ConstExpr, ConstExprProperties, ConstKind, Context, InlineAsm, Opcode, Type};

use super::types::{is_pointer, with_pointee};

/// Returns the operand of `constant` if that is a `bitcast` that changes only the pointee type, else `constant`.
#[inline]
pub fn strip_bitcast(context: &Context, constant: Const) -> Const {
    let ConstKind::Expr(ConstExpr { opcode: Opcode::BitCast, operands: &[operand], .. }) = context.const_kind(constant)
    else {
        return constant;
    };
    let (from, to) = (context.const_type(operand), context.const_type(constant));
    if is_pointer(context, from) && context.compare_type(from) == context.compare_type(to) { operand } else { constant }
}

/// Returns `constant` with the type `ty`, which differs at most in the pointee, using at most one cast.
pub fn cast_constant(context: &Context, constant: Const, ty: Type) -> Const {
    let constant = strip_bitcast(context, constant);
    match context.const_kind(constant) {
        _ if context.const_type(constant) == ty => constant,
        kind @ (ConstKind::Zero | ConstKind::Undef | ConstKind::Poison) => context.constant(ty, kind),
        ConstKind::Expr(ConstExpr {
            opcode: opcode @ (Opcode::IntToPtr | Opcode::AddrSpaceCast),
            operands: &[operand],
            ..
        }) => context.const_cast(opcode, operand, ty),
        ConstKind::InlineAsm(assembly) => {
            let signature = context.pointee(ty).unwrap_or(assembly.signature);
            context.constant(ty, ConstKind::InlineAsm(InlineAsm { signature, ..assembly }))
        }
        _ => context.const_cast(Opcode::BitCast, constant, ty),
    }
}

/// Makes the imported `constant` valid, given that its pointer operands are `i8*`. A pointer result is `i8*` too.
pub fn type_constant(context: &Context, constant: Const) -> Const {
    let ty = context.const_type(constant);
    let typed = match context.const_kind(constant) {
        ConstKind::Global(_) => constant,
        ConstKind::Expr(expr @ ConstExpr { properties: ConstExprProperties::Gep { source, .. }, .. }) => {
            let mut operands = expr.operands.to_vec();
            let base_type = with_pointee(context, context.const_type(operands[0]), source);
            operands[0] = cast_constant(context, operands[0], base_type);
            let indices = operands[1..].iter().map(|&index| (context.const_type(index), Some(index)));
            let result_type = context.gep_type(source, base_type, indices).unwrap_or(ty);
            context.constant(result_type, ConstKind::Expr(ConstExpr { operands: &operands, ..expr }))
        }
        ConstKind::Expr(ConstExpr { opcode: Opcode::BitCast, operands: &[operand], .. })
            if context.const_type(operand) == ty =>
        {
            return operand;
        }
        ConstKind::Expr(ConstExpr {
            opcode: opcode @ (Opcode::PtrToInt | Opcode::AddrSpaceCast),
            operands: &[operand],
            ..
        }) => {
            return context.const_cast(opcode, strip_bitcast(context, operand), ty);
        }
        kind @ (ConstKind::DsoLocalEquivalent(global) | ConstKind::NoCfi(global)) => {
            let global = strip_bitcast(context, global);
            let kind = if let ConstKind::NoCfi(_) = kind {
                ConstKind::NoCfi(global)
            } else {
                ConstKind::DsoLocalEquivalent(global)
            };
            context.constant(context.const_type(global), kind)
        }
        _ => return constant,
    };
    cast_constant(context, typed, with_pointee(context, ty, Type::I8))
}
