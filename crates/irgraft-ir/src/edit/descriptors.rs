//! Structural validation of an instruction descriptor and its operands. The verifier checks types.

use crate::{Context, InstDescriptor, InstProperties, Opcode, Predicate, Value};

/// Returns whether `operands` have the count and kinds that `descriptor` requires, and its flags are allowed.
pub(super) fn is_well_formed(context: &Context, descriptor: InstDescriptor<'_>, operands: &[Value]) -> bool {
    use Opcode::*;
    let count = operands.len();
    let blocks_from = |first: usize| operands.iter().skip(first).all(|operand| operand.as_block().is_some());
    let in_pairs = |first: fn(&Value) -> bool, skipped: usize| {
        let mut pairs = operands.chunks(2).enumerate();
        pairs.all(|(index, pair)| matches!(pair, [value, Value::Block(_)] if index < skipped || first(value)))
    };
    let is_metadata = |len: usize| count == len && operands.iter().all(|operand| matches!(operand, Value::Metadata(_)));
    let is_valid = match (descriptor.opcode, descriptor.properties) {
        (ICmp, InstProperties::Compare(Predicate::Int(_))) | (FCmp, InstProperties::Compare(Predicate::Float(_))) => {
            count == 2
        }
        (Alloca, InstProperties::Alloca { .. }) | (Load, InstProperties::Access(_)) => count == 1,
        (Store, InstProperties::Access(_)) | (AtomicRmw, InstProperties::AtomicRmw(..)) => count == 2,
        (Fence, InstProperties::Access(_)) | (Unreachable, InstProperties::None) => count == 0,
        (CmpXchg, InstProperties::CmpXchg(..)) => count == 3,
        (GetElementPtr, InstProperties::Gep(_)) | (CatchPad | CleanupPad, InstProperties::None) => count >= 1,
        (ExtractValue, InstProperties::Indices(indices)) => count == 1 && !indices.is_empty(),
        (InsertValue, InstProperties::Indices(indices)) => count == 2 && !indices.is_empty(),
        (CatchSwitch, InstProperties::CatchSwitch { unwinds_to_caller }) => {
            count >= 3 - usize::from(unwinds_to_caller) && blocks_from(1)
        }
        (Call | Invoke | CallBr, InstProperties::Call(call)) => {
            let inputs = call.arg_count as usize + call.bundles.iter().map(|bundle| bundle.len as usize).sum::<usize>();
            let successors = operands.get(inputs..count.wrapping_sub(1));
            context.signature(call.signature).is_some()
                && successors.is_some_and(|successors| {
                    successors.iter().all(|successor| successor.as_block().is_some())
                        && matches!((descriptor.opcode, successors.len()), (Call, 0) | (Invoke, 2) | (CallBr, 1..))
                })
        }
        (opcode, InstProperties::None) => match opcode {
            Ret => count <= 1,
            Br => (count == 1 && blocks_from(0)) || (count == 3 && blocks_from(1)),
            Switch => count >= 2 && in_pairs(|case| case.as_const().is_some(), 1),
            Phi => in_pairs(|value| value.as_block().is_none(), 0),
            IndirectBr => count >= 1 && blocks_from(1),
            CleanupRet => matches!(count, 1 | 2) && blocks_from(1),
            CatchRet => count == 2 && blocks_from(1),
            LandingPad => true,
            Resume | FNeg | Freeze | VaArg => count == 1,
            ExtractElement => count == 2,
            Select | InsertElement | ShuffleVector => count == 3,
            DbgLabel => is_metadata(1),
            DbgValue | DbgDeclare | DbgDeclareValue => is_metadata(3),
            DbgAssign => is_metadata(6),
            _ => (opcode.is_binary() && count == 2) || (opcode.is_cast() && count == 1),
        },
        _ => false,
    };
    is_valid && descriptor.opcode.allowed_flags().contains(descriptor.flags)
}
