//! Routes the exceptions of inlined code to the unwind destination of the `invoke` that it replaces.

use irgraft_ir::{
    AttrKind, Block, CallProperties, Editor, Flags, Function, Inst, InstDescriptor, InstProperties, Opcode, Value,
};

use crate::error::Result;

/// The intrinsics that can unwind and that LLVM allows to be invoked.
const UNWINDING_INTRINSICS: [&str; 6] = [
    "coro.resume",
    "coro.destroy",
    "coro.await.suspend",
    "experimental.gc.statepoint",
    "experimental.patchpoint",
    "wasm.rethrow",
];

fn may_unwind(function: Function<'_>, inst: Inst) -> bool {
    let Some(call) = function.as_call(inst) else { return false };
    let is_unwinding_intrinsic =
        |name: &[u8]| UNWINDING_INTRINSICS.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    !function.is_call_with(inst, AttrKind::NoUnwind)
        && function.called_assembly(&call).is_none_or(|assembly| assembly.unwind)
        && function.called_intrinsic(inst).is_none_or(|name| is_unwinding_intrinsic(name))
}

/// Makes every exception that would leave the inlined `insts` reach `unwind`, as one from `invoke_block` does.
pub(super) fn redirect_exceptions(
    function: &mut Editor<'_>,
    insts: &[Inst],
    invoke_block: Block,
    unwind: Block,
) -> Result<()> {
    let get_incoming = |phi| Some((phi, function.incoming_value(phi, invoke_block)?));
    let incoming: Vec<_> = function.phis(unwind).filter_map(get_incoming).collect();
    let outer_pad = function.first_non_phi(unwind).expect("an unwind destination has a pad");
    let mut resumes = Vec::new();
    // In reverse, so that splitting a block at each call moves every instruction only once.
    for &inst in insts.iter().rev() {
        match function.opcode(inst) {
            Opcode::LandingPad => append_clauses(function, inst, outer_pad)?,
            Opcode::Resume => resumes.push(inst),
            Opcode::Call if may_unwind(function.view(), inst) => {
                let block = convert_to_invoke(function, inst, unwind)?;
                incoming.iter().try_for_each(|&(phi, value)| function.add_incoming(phi, value, block))?;
            }
            _ => {}
        }
    }
    if resumes.is_empty() { Ok(()) } else { forward_resumes(function, &resumes, outer_pad, &incoming) }
}

/// Makes the inlined landing pad `pad` also stop every exception that `outer_pad` stops.
fn append_clauses(function: &mut Editor<'_>, pad: Inst, outer_pad: Inst) -> Result<()> {
    let clauses: Vec<_> = function.operands(pad).chain(function.operands(outer_pad)).collect();
    let descriptor = InstDescriptor::new(Opcode::LandingPad, function.type_of(pad));
    function.redefine(pad, descriptor.with_flags(function.flags(pad) | function.flags(outer_pad)), &clauses)
}

/// Turns `call` into an `invoke` that unwinds to `unwind`, and returns the block that it terminates.
fn convert_to_invoke(function: &mut Editor<'_>, call: Inst, unwind: Block) -> Result<Block> {
    let block = function.before(call)?.block();
    let next = function.view().next_inst_or_record(call).expect("a call is not a terminator");
    let normal = function.split_block(next)?;
    function.replace_terminator(block)?;
    let InstProperties::Call(properties) = function.descriptor(call).properties else {
        unreachable!("a call has call properties")
    };
    let CallProperties { signature, attributes, convention, arg_count, bundles } = properties;
    let bundles = &bundles.to_vec();
    let properties = InstProperties::Call(CallProperties { signature, attributes, convention, arg_count, bundles });
    let mut operands: Vec<_> = function.operands(call).collect();
    let callee = operands.pop();
    operands.extend([normal, unwind].map(Value::Block).into_iter().chain(callee));
    let descriptor =
        InstDescriptor { opcode: Opcode::Invoke, ty: function.type_of(call), flags: Flags::NONE, properties };
    function.redefine(call, descriptor, &operands)?;
    // The call count in `!prof` would be read as the branch weights of the `invoke`.
    function.set_attachment(call, "prof", None)?;
    Ok(block)
}

/// Turns `resumes` into branches to the code after `outer_pad`. `incoming` has the value of each phi before the pad.
fn forward_resumes(
    function: &mut Editor<'_>,
    resumes: &[Inst],
    outer_pad: Inst,
    incoming: &[(Inst, Value)],
) -> Result<()> {
    let pad_block = function.before(outer_pad)?.block();
    let next = function.view().next_inst_or_record(outer_pad).expect("a landing pad is not a terminator");
    let handler = function.split_block(next)?;
    let add_merge_phi = |function: &mut Editor<'_>, value: Inst| -> Result<Inst> {
        let phi = function.add_phi(handler, function.type_of(value))?;
        function.replace_all_uses_with(value, phi)?;
        function.add_incoming(phi, value, pad_block).map(|()| phi)
    };
    let exception_phi = add_merge_phi(function, outer_pad)?;
    let merge_phis = incoming.iter().map(|&(phi, _)| add_merge_phi(function, phi)).collect::<Result<Vec<_>>>()?;
    // An incoming value may itself be one of the replaced values, if the handler loops back to the `invoke`.
    let replacements: Vec<_> = incoming
        .iter()
        .map(|&(phi, _)| phi)
        .zip(merge_phis.iter().copied())
        .chain([(outer_pad, exception_phi)])
        .collect();
    let get_current =
        |value: Value| replacements.iter().find(|&&(old, _)| value == old).map_or(value, |&(_, new)| new.into());
    for &resume in resumes {
        let (block, exception) = (function.before(resume)?.block(), function.operands(resume).at(0));
        function.replace_terminator(block)?.br(handler)?;
        function.add_incoming(exception_phi, exception, block)?;
        for (&phi, &(_, value)) in merge_phis.iter().zip(incoming) {
            function.add_incoming(phi, get_current(value), block)?;
        }
    }
    Ok(())
}

/// Removes the incoming values for `invoke_block` from the phis of `unwind`, and erases the phis that become empty.
pub(super) fn remove_edge(function: &mut Editor<'_>, invoke_block: Block, unwind: Block) -> Result<()> {
    for phi in function.phis(unwind) {
        function.remove_incoming(phi, invoke_block)?;
        if function.operands(phi).is_empty() {
            function.replace(phi, function.poison(function.type_of(phi)))?;
        }
    }
    Ok(())
}
