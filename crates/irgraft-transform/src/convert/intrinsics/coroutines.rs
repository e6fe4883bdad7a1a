//! The intrinsics of coroutines that have not been split yet.

use irgraft_ir::{AttrIndex, AttrKind, AttrList, Builder, Editor, Inst, Type, Value, raw};

use crate::error::{Result, invalid};

/// Builds what `llvm.coro.end` returned before LLVM 22: whether the code runs in a resume function.
pub fn build_end_result(builder: &mut Builder<'_, '_>) -> Result<Value> {
    let is_in_ramp = builder.intrinsic("coro.is_in_ramp", &[], Type::I1, ())?;
    builder.not(is_in_ramp).map(Value::Inst)
}

/// Builds the result of `inst`, a call to `llvm.coro.is_in_ramp`, from that of the preceding `llvm.coro.end`.
pub fn build_is_in_ramp(builder: &mut Builder<'_, '_>, inst: Inst) -> Result<Value> {
    let mut preceding = std::iter::successors(builder.previous_inst(inst), |&other| builder.previous_inst(other));
    match preceding.find(|&other| builder.called_intrinsic(other).is_some_and(|name| name == "coro.end")) {
        Some(end) => builder.not(end).map(Value::Inst),
        None => invalid!("no `llvm.coro.end` precedes it in its block"),
    }
}

/// Returns whether the first call after `inst` in its block, other than a lifetime marker, is to `llvm.coro.suspend`.
pub fn precedes_suspend(editor: &Editor<'_>, inst: Inst) -> bool {
    let following = std::iter::successors(editor.next_inst(inst), |&other| editor.next_inst(other));
    let mut callees =
        following.filter(|&other| editor.as_call(other).is_some()).map(|call| editor.called_intrinsic(call));
    let callee = callees.find(|name| !name.is_some_and(|name| name.starts_with(b"lifetime.")));
    callee.flatten().is_some_and(|name| name == "coro.suspend")
}

/// Turns `inst`, a call to `llvm.coro.await.suspend.*`, into a call to the wrapper that is its last argument.
///
/// The wrapper is not inlined, since its locals could then end up in a frame that `await_suspend` has destroyed.
pub fn expand_await_suspend(editor: &mut Editor<'_>, inst: Inst, resumes_result: bool) -> Result<()> {
    let pointer = editor.byte_pointer();
    if resumes_result {
        raw::set_value_type(editor, inst.into(), pointer);
    }
    let signature = editor.function_type(editor.type_of(inst), &[pointer; 2]);
    editor.edit_call(inst, |context, call| {
        (call.callee, call.signature) = (call.args.pop().unwrap_or(call.callee), signature);
        call.attributes = context.with_attr(AttrList::EMPTY, AttrIndex::Function, AttrKind::NoInline);
    })?;
    if resumes_result {
        editor.after(inst)?.intrinsic("coro.resume", &[], Type::VOID, [inst])?;
    }
    Ok(())
}
