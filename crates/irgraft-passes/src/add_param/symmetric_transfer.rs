//! Runs an `await_suspend` that returns a handle with its coroutine's context.
//!
//! `llvm.coro.await.suspend.handle(awaiter, handle, function)` calls `function(awaiter, handle)`, and then jumps to the
//! coroutine that it returns. No code can follow it, so an adapter sets and restores the slot within that call.

use irgraft_ir::{Callee, Context, EditError, Editor, Global, Inst, Module, Type, Value};

use super::interception::{load_fields, store_fields};
use crate::instrument::add_function;

const INTRINSIC: &str = "llvm.coro.await.suspend.handle";

/// Returns the type of the adapter's first argument: the awaiter, the function and the context.
fn record_type(ir_context: &Context, context_type: Type) -> Type {
    ir_context.struct_type(&[Type::PTR, Type::PTR, context_type])
}

/// Adds the adapter if `module` uses the intrinsic. `current` and `set` access the slot.
pub(super) fn add_adapter(
    module: &mut Module,
    context_type: Type,
    current: Global,
    set: Global,
) -> Result<Option<Global>, EditError> {
    if module.find_global(INTRINSIC).is_none() {
        return Ok(None);
    }
    let record_type = record_type(module, context_type);
    let mut adapter = add_function(module, "irgraft.await_suspend", Type::PTR, &[Type::PTR; 2], &[])?;
    let (signature, params) = (adapter.data().value_type(), adapter.params());
    let &[record, handle] = params.as_slice() else { unreachable!("the adapter has two parameters") };
    let mut code = adapter.at_entry();
    // The record is in the coroutine's frame, which the call may free.
    let &[awaiter, function, context] = &load_fields(&mut code, record_type, record.into())?[..] else {
        unreachable!("the record has three fields")
    };
    let resumer_context = code.call(current, ())?;
    code.call(set, [context])?;
    let next = code.call(Callee { signature, address: function }, (awaiter, handle))?;
    // After an exception, the coroutine's own landing pad restores the slot.
    code.call(set, [resumer_context])?;
    code.ret(next)?;
    Ok(Some(adapter.id()))
}

/// Makes `call` go through `adapter` with `context`, if it calls the intrinsic.
pub(super) fn route_through_adapter(
    coroutine: &mut Editor<'_>,
    call: Inst,
    adapter: Global,
    context: Value,
) -> Result<(), EditError> {
    let target = coroutine.as_call(call).and_then(|call| call.target);
    if target.is_none_or(|target| coroutine.global_name(target) != INTRINSIC) {
        return Ok(());
    }
    let record_type = record_type(coroutine, coroutine.type_of(context));
    let record = coroutine.add_alloca(record_type)?;
    let fields = [coroutine.operands(call).at(0), coroutine.operands(call).at(2), context];
    store_fields(&mut coroutine.before(call)?, record_type, record.into(), &fields)?;
    coroutine.set_operand(call, 0, record)?;
    coroutine.set_operand(call, 2, adapter)
}
