//! Redirects an indirect call to a body that takes the context, if its [resolver](super::resolvers) finds one.

use irgraft_ir::{
    AttrIndex, AttrKind, EditError, Editor, Flags, Global, Inst, InstDescriptor, IntPredicate, Opcode, Signature, Type,
    TypeKind, Value, ValueMap,
};
use irgraft_transform::NewParam;

use super::context::ParamAbi;

/// The bundles that check an indirect call's target against its old type or address.
const CHECKING_BUNDLES: [&str; 3] = ["kcfi", "ptrauth", "cfguardtarget"];

/// An indirect call, and the body to call instead if its resolver finds one.
pub(super) struct PromotedCall {
    call: Inst,
    is_found: Inst,
    body: Value,
    abi: ParamAbi,
    argument: Value,
    param: NewParam,
}

/// Returns the function type of `call` with a parameter of type `added` inserted at `index`.
fn extend_signature(function: &Editor<'_>, call: Inst, index: usize, added: Type) -> Type {
    let parts =
        function.as_call(call).and_then(|call| function.signature(call.signature)).expect("the instruction is a call");
    let mut params = parts.params.to_vec();
    params.insert(index, added);
    function.intern_type(TypeKind::Function(Signature { params: &params, ..parts }))
}

/// Casts `body` to the callee type of `call` with a parameter of type `added` inserted at `index`.
pub(super) fn cast_callee(
    function: &mut Editor<'_>,
    call: Inst,
    body: Value,
    index: usize,
    added: Type,
) -> Result<Value, EditError> {
    let space = function.address_space(function.type_of(body)).unwrap_or(0);
    let pointer = function.pointer_to(extend_signature(function, call, index, added), space);
    function.before(call)?.convert(body, pointer)
}

/// Makes `body` the callee of `call`, and inserts `argument` for `param` at `index`.
pub(super) fn redirect_call(
    function: &mut Editor<'_>,
    call: Inst,
    body: Value,
    (index, param): (usize, NewParam),
    argument: Value,
) -> Result<(), EditError> {
    let signature = extend_signature(function, call, index, function.type_of(argument));
    function.edit_call(call, |ir_context, call| {
        let mut sets = ir_context
            .attr_sets(ir_context.without_attrs(call.attributes, AttrIndex::Function, &[AttrKind::AllocSize]))
            .to_vec();
        let position = AttrIndex::Param(index).position();
        sets.resize(sets.len().max(position), Default::default());
        sets.insert(position, param.attributes);
        call.args.insert(index, argument);
        call.bundles.retain(|(tag, _)| !CHECKING_BUNDLES.iter().any(|name| ir_context.text(*tag) == name));
        call.flags = call.flags.without(Flags::TAIL);
        (call.callee, call.signature, call.attributes) = (body, signature, ir_context.attr_list(&sets));
    })?;
    ["callees", "callee_type"].into_iter().try_for_each(|kind| function.set_attachment(call, kind, None))
}

impl PromotedCall {
    /// Calls `resolver` with the callee of `call`. This splits no block, so the builder's funclet colors stay valid.
    pub fn prepare(
        function: &mut Editor<'_>,
        call: Inst,
        resolver: Global,
        (abi, param): (ParamAbi, NewParam),
        argument: Value,
    ) -> Result<Self, EditError> {
        let address = function.operands(call).next_back().expect("a call has a callee");
        let mut code = function.before(call)?;
        let body = code.call(resolver, [address])?;
        let is_found = code.compare(IntPredicate::Ne, body, code.zero(code.type_of(body)))?;
        let body = cast_callee(function, call, body.into(), abi.index, function.type_of(argument))?;
        Ok(Self { call, is_found, body, abi, argument, param })
    }

    /// Branches between the call and a copy of it that goes to the body.
    pub fn build(self, function: &mut Editor<'_>) -> Result<(), EditError> {
        let call = self.call;
        let head = function.before(call)?.block();
        let normal = function.as_call(call).and_then(|call| call.successors.get(0)?.as_block());
        let (original, join) = match (normal, function.next_inst(call)) {
            (Some(normal), _) => {
                let original = function.split_block(call)?;
                (original, function.split_edge(original, normal)?)
            }
            (None, Some(next)) => {
                let (join, original) = (function.split_block(next)?, function.split_block(call)?);
                let records =
                    function.insts_and_records(original).filter(|&inst| function.opcode(inst).is_debug_record());
                records.collect::<Vec<_>>().into_iter().try_for_each(|record| function.move_before(record, next))?;
                (original, join)
            }
            (None, None) => return Ok(()),
        };
        let mut copies = ValueMap::new();
        let to_body = function.clone_block(original, &mut copies)?;
        let copy = copies.get(call).as_inst().expect("the clone of an instruction is an instruction");
        redirect_call(function, copy, self.body, (self.abi.index, self.param), self.argument)?;
        if function.type_of(call) != Type::VOID {
            let result = function.add_phi(join, function.type_of(call))?;
            function.replace_all_uses_with(call, result)?;
            function.add_incoming(result, call, original)?;
            function.add_incoming(result, copy, to_body)?;
        }
        let branch = function.terminator(head).expect("splitting leaves a branch");
        let descriptor = InstDescriptor::new(Opcode::Br, Type::VOID);
        function.redefine(branch, descriptor, &[self.is_found.into(), to_body.into(), original.into()])
    }
}
