//! Collects the constants of a block, and assigns their ids.

use std::borrow::Cow;

use irgraft_ir::{Const, ConstExpr, ConstExprProperties, ConstKind, Context, Flags, InlineAsm, Opcode, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::type_ids::TypeIds;
use super::uses::{Numbering, Uses};
use crate::codes::encoding;
use crate::reuse::recycle;

/// Adds `constant` to `constants` after its operands, and adds their types to `uses`.
#[inline(always)]
pub(super) fn collect(context: &Context, constant: Const, constants: &mut Numbering<Const>, uses: &mut Uses) {
    if constant.as_global().is_none() && !constants.contains(constant) {
        collect_new(context, constant, constants, uses);
    }
}

fn collect_new(context: &Context, constant: Const, constants: &mut Numbering<Const>, uses: &mut Uses) {
    uses.add_type(context.const_type(constant));
    if constant.index().is_some() {
        match context.const_kind(constant) {
            ConstKind::Expr(ConstExpr { properties: ConstExprProperties::Gep { source: ty, .. }, .. })
            | ConstKind::InlineAsm(InlineAsm { signature: ty, .. }) => uses.add_type(ty),
            _ => {}
        }
        operands(context, constant).iter().for_each(|&operand| collect(context, operand, constants, uses));
    }
    constants.add(constant);
}

/// Returns the bits of `constant`, if it can be an element of a data record.
pub(super) fn datum(context: &Context, constant: Const) -> Option<u64> {
    match (context.const_kind(constant), context.const_type(constant)) {
        (ConstKind::Int(value), Type::I8 | Type::I16 | Type::I32 | Type::I64) => Some(value),
        (ConstKind::Float(bits), ty) if context.float_kind(ty)?.bits() <= 64 => Some(bits as u64),
        _ => None,
    }
}

/// Returns whether a splat of `element` can be written as the record of `element` with a vector type.
pub(super) fn is_short_splat(context: &Context, element: Const) -> bool {
    let is_number =
        matches!(context.const_kind(element), ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_));
    is_number && encoding::SCALAR_SPLATS.contains(context.features().version)
}

/// Returns the constants that the record of `constant` references by id.
pub(super) fn operands(context: &Context, constant: Const) -> Cow<'_, [Const]> {
    let members = context.const_operands(constant);
    if members.is_empty() {
        return members.into();
    }
    let ty = context.const_type(constant);
    match (context.const_kind(constant), context.type_kind(ty)) {
        (ConstKind::Splat(element), _) if is_short_splat(context, element) => Cow::Borrowed(&[]),
        // A scalable vector has no element list, so it is written as a shuffle that broadcasts element 0.
        (ConstKind::Splat(element), TypeKind::Vector { scalable: true, .. }) => {
            let (poison, opcode) = (context.poison(ty), Opcode::InsertElement);
            let first = ConstExpr {
                opcode,
                flags: Flags::NONE,
                operands: &[poison, element, context.i64(0)],
                properties: ConstExprProperties::None,
            };
            vec![
                context.constant(ty, ConstKind::Expr(first)),
                poison,
                context.zero(context.with_scalar_type(ty, Type::I32)),
            ]
            .into()
        }
        (ConstKind::Splat(_) | ConstKind::Aggregate(_), TypeKind::Array { .. } | TypeKind::Vector { .. })
            if members.iter().all(|&member| datum(context, member).is_some()) =>
        {
            Cow::Borrowed(&[])
        }
        _ => members.into(),
    }
}

/// The constants of one block, and their ids.
#[derive(Default)]
pub(super) struct ConstantIds {
    /// The constants with their sort keys, in id order.
    pub order: Vec<(u32, Const)>,
    ids: FxHashMap<Const, u32>,
}

impl ConstantIds {
    /// Numbers `constants`, each of which comes after its operands, from `first`.
    ///
    /// Constants without operands come first, sorted by type, since each change of type costs a record.
    pub fn assign(&mut self, context: &Context, types: &TypeIds, constants: &[Const], first: u32) {
        let key = |constant| match operands(context, constant).is_empty() {
            true => types.id(context.const_type(constant)) as u32,
            false => u32::MAX,
        };
        self.order.clear();
        self.order.extend(constants.iter().map(|&constant| (key(constant), constant)));
        self.order.sort_by_key(|&(key, _)| key);
        recycle(&mut self.ids);
        self.ids.extend(self.order.iter().map(|&(_, constant)| constant).zip(first..first + constants.len() as u32));
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    #[inline(always)]
    pub fn id(&self, constant: Const) -> u32 {
        self.ids[&constant]
    }
}
