//! Rewrites one function body: obtains its context, passes it to its calls, and replaces its markers.

use irgraft_ir::{
    AttrIndex, AttrKind, Call, EditError, Editor, Flags, Function, Global, Inst, Module, Opcode, Type, Value, parallel,
};
use irgraft_transform::ChangedSignatures;

use super::context::{ContextType, ParamAbi};
use super::indirect_calls::{PromotedCall, cast_callee, redirect_call};
use super::markers::{Guards, Markers, call_signature, called_type, replace_marker};
use super::memory_effects::{Access, allow_access, allowed_access};
use super::resolvers::{FIRST, Resolvers, SignatureKey};
use super::slot::Slot;
use crate::instrument::may_return_twice;

/// The source of a function's context.
#[derive(Clone, Copy)]
pub(crate) enum ContextSource {
    Param(ParamAbi),
    /// The initial value.
    Constant,
    /// The result of this start function, which `main` calls.
    Start(Global),
    /// The slot if there is one, and otherwise the initial value.
    External,
    /// The same as `External`, for a thunk.
    Thunk,
}

/// An edit of function bodies that needs each function's context, and may make the function access memory through it.
pub(crate) trait ContextClient: Sync {
    /// Returns whether `function` must be passed to [`rewrite`](Self::rewrite).
    fn needs_context(&self, function: Function<'_>) -> bool;

    /// Edits `function`, whose context is `context`.
    fn rewrite(&self, function: &mut Editor<'_>, context: Value) -> Result<(), EditError>;
}

/// The mechanism that transports the context where a direct call cannot.
pub(super) enum ContextTransport {
    Slot(Slot, Guards),
    Resolvers(Resolvers),
}

/// The result of rewriting one function.
pub(super) struct RewrittenBody {
    pub function: Global,
    /// The access of the added code to the slot's memory.
    pub access: Access,
    /// The calls whose attributes limit what they do to memory.
    pub restricted_calls: Vec<Inst>,
    /// Whether the attributes of the function itself limit what it does to memory.
    pub is_restricted: bool,
    pub direct_calls: usize,
    pub indirect_calls: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CalleeKind {
    Plain,
    Intrinsic,
    Context,
    CallWith,
    ReturnsTwice,
}

/// The calls in one function that need more than an added argument.
#[derive(Default)]
struct Calls {
    contexts: Vec<Inst>,
    call_withs: Vec<Inst>,
    returns_twice: Vec<Inst>,
    indirect: Vec<Inst>,
    restricted: Vec<Inst>,
}

pub(super) struct BodyRewriter<'a> {
    context: &'a ContextType,
    transport: &'a ContextTransport,
    changed: &'a ChangedSignatures,
    /// Indexed by global.
    sources: &'a [ContextSource],
    /// Indexed by global.
    kinds: Vec<CalleeKind>,
}

/// A function being edited, with its context once that has been materialized.
struct Body<'a, 'e, 'm> {
    rewriter: &'a BodyRewriter<'a>,
    function: &'e mut Editor<'m>,
    value: Option<Value>,
    in_memory: Option<Inst>,
    access: Access,
}

impl<'a> BodyRewriter<'a> {
    pub fn new(
        module: &Module,
        context: &'a ContextType,
        markers: &Markers,
        transport: &'a ContextTransport,
        changed: &'a ChangedSignatures,
        sources: &'a [ContextSource],
    ) -> Self {
        let mut kinds = parallel::map_globals(module, |global| match () {
            () if may_return_twice(module, global) => CalleeKind::ReturnsTwice,
            () if module.intrinsic_name(global).is_some() => CalleeKind::Intrinsic,
            () => CalleeKind::Plain,
        });
        let markers = [(markers.context, CalleeKind::Context), (markers.call_with, CalleeKind::CallWith)];
        for (global, kind) in markers {
            global.into_iter().for_each(|global| kinds[global.index()] = kind);
        }
        Self { context, transport, changed, sources, kinds }
    }

    fn callee_kind(&self, call: &Call<'_>) -> CalleeKind {
        // Only intrinsics have been declared since `kinds` was built.
        call.target
            .map_or(CalleeKind::Plain, |target| *self.kinds.get(target.index()).unwrap_or(&CalleeKind::Intrinsic))
    }

    fn find_calls(&self, function: Function<'_>) -> Calls {
        let mut calls = Calls::default();
        let mut classify = |(inst, call): (Inst, Call<'_>)| {
            match self.callee_kind(&call) {
                CalleeKind::Intrinsic => return,
                CalleeKind::Context => return calls.contexts.push(inst),
                CalleeKind::CallWith => calls.call_withs.push(inst),
                CalleeKind::ReturnsTwice => calls.returns_twice.push(inst),
                CalleeKind::Plain if call.target.is_none() => calls.indirect.push(inst),
                CalleeKind::Plain => {}
            }
            if allowed_access(&function, call.attributes) != Access::Write {
                calls.restricted.push(inst);
            }
        };
        match self.transport {
            ContextTransport::Slot(..) => function.calls().for_each(classify),
            // Promoting a call splits its block, so the order matters.
            ContextTransport::Resolvers(_) => {
                function.all_insts().filter_map(|inst| Some((inst, function.as_call(inst)?))).for_each(&mut classify)
            }
        }
        calls
    }

    pub fn rewrite(
        &self,
        function: &mut Editor<'_>,
        client: Option<&dyn ContextClient>,
    ) -> Result<RewrittenBody, EditError> {
        let (id, calls) = (function.id(), self.find_calls(function.view()));
        let is_naked = function.view().has_attribute(AttrKind::Naked);
        let mut body = Body {
            rewriter: self,
            function,
            value: is_naked.then_some(self.context.value.into()),
            in_memory: None,
            access: Access::None,
        };
        match self.sources[id.index()] {
            ContextSource::Start(_) => _ = body.materialize_context()?,
            ContextSource::Param(ParamAbi { in_memory: true, .. }) => body.access = Access::Read,
            ContextSource::Param(_) | ContextSource::Constant | ContextSource::External | ContextSource::Thunk => {}
        }
        if let Some(client) = client.filter(|client| client.needs_context(body.function.view())) {
            let context = body.materialize_context()?;
            client.rewrite(body.function, context)?;
            body.access = Access::Write;
        }
        let direct_calls = body.pass_to_direct_calls()?;
        for &marker in &calls.contexts {
            let context = body.materialize_context()?;
            replace_marker(body.function, marker, context)?;
        }
        let indirect_calls = match self.transport {
            ContextTransport::Slot(slot, guards) => {
                calls.call_withs.iter().try_for_each(|&marker| body.call_guard(marker, guards))?;
                calls.returns_twice.iter().try_for_each(|&call| body.restore_after(call, slot))?;
                body.preserve_across_suspensions(slot)?;
                0
            }
            ContextTransport::Resolvers(resolvers) => body.resolve_indirect_calls(&calls, resolvers)?,
        };
        Ok(RewrittenBody {
            function: id,
            access: body.access,
            restricted_calls: calls.restricted,
            is_restricted: allowed_access(body.function, body.function.view().attr_list()) != Access::Write,
            direct_calls,
            indirect_calls,
        })
    }
}

impl Body<'_, '_, '_> {
    /// Returns the function's context, which is available from its entry.
    fn materialize_context(&mut self) -> Result<Value, EditError> {
        if let Some(value) = self.value {
            return Ok(value);
        }
        let (context, function) = (self.rewriter.context, &mut *self.function);
        let (value, access) = match (self.rewriter.sources[function.id().index()], self.rewriter.transport) {
            (ContextSource::Param(ParamAbi { index, in_memory }), _) => {
                let param = function.param(index).expect("the signature change added the parameter");
                (
                    if in_memory { function.at_entry().load(context.ty, param)?.into() } else { param.into() },
                    Access::None,
                )
            }
            (ContextSource::Start(start), _) => (function.at_entry().call(start, ())?.into(), Access::Write),
            (ContextSource::Thunk, ContextTransport::Slot(slot, _)) => {
                let call = function.first_non_phi(function.entry()).expect("a thunk makes a call");
                (function.before(call)?.call(slot.current, ())?.into(), Access::Read)
            }
            (ContextSource::External, ContextTransport::Slot(slot, _)) => {
                (function.at_entry().call(slot.current, ())?.into(), Access::Read)
            }
            (ContextSource::Constant, _)
            | (ContextSource::Thunk | ContextSource::External, ContextTransport::Resolvers(_)) => {
                (context.value.into(), Access::None)
            }
        };
        self.access = self.access.max(access);
        Ok(*self.value.insert(value))
    }

    /// Returns the argument that passes the function's context to a callee, as a `byval` copy if `in_memory`.
    fn materialize_argument(&mut self, in_memory: bool) -> Result<Value, EditError> {
        let value = self.materialize_context()?;
        if in_memory && self.in_memory.is_none() {
            let copy = self.function.add_alloca(self.rewriter.context.ty)?;
            let mut code = match value {
                Value::Inst(inst) => self.function.after(inst)?,
                _ => self.function.at_entry(),
            };
            code.store(value, copy)?;
            self.in_memory = Some(copy);
        }
        Ok(self.in_memory.filter(|_| in_memory).map_or(value, Value::Inst))
    }

    /// Passes the function's context to each direct call, and returns the number of calls.
    fn pass_to_direct_calls(&mut self) -> Result<usize, EditError> {
        let arguments = self.rewriter.changed.new_arguments(self.function.id());
        for operand_use in arguments {
            let in_memory =
                self.function.operands(operand_use.user).at(operand_use.operand) != self.rewriter.context.value;
            let argument = self.materialize_argument(in_memory)?;
            self.function.set_operand(operand_use.user, operand_use.operand, argument)?;
            if in_memory {
                self.function
                    .set_flags(operand_use.user, self.function.flags(operand_use.user).without(Flags::TAIL))?;
            }
        }
        Ok(arguments.len())
    }

    fn marker_signature(&self, marker: Inst) -> Type {
        call_signature(self.function.view(), marker, &self.function.as_call(marker).expect("a marker is called"))
    }

    fn call_guard(&mut self, marker: Inst, guards: &Guards) -> Result<(), EditError> {
        let signature = self.marker_signature(marker);
        self.access = Access::Write;
        self.function.edit_call(marker, |ir_context, call| {
            (call.callee, call.signature) = (guards[&signature].into(), signature);
            call.attributes = allow_access(ir_context, call.attributes, Access::Write);
        })
    }

    /// Restores the function's context in the slot after `call`, which may return with another context.
    fn restore_after(&mut self, call: Inst, slot: &Slot) -> Result<(), EditError> {
        if self.function.flags(call).contains(Flags::MUSTTAIL) {
            return Ok(());
        }
        let context = self.materialize_context()?;
        self.access = Access::Write;
        self.function.after(call)?.call(slot.set, [context]).map(drop)
    }

    /// Makes a coroutine's calls run with its own context, whichever code resumed it.
    ///
    /// The slot is set around each call, since a suspension has no insertion point for restoring the resumer's context:
    /// the frame may be freed by then, or control may transfer directly to another coroutine.
    fn preserve_across_suspensions(&mut self, slot: &Slot) -> Result<(), EditError> {
        let view = self.function.view();
        if !view.has_attribute(AttrKind::PresplitCoroutine)
            && view.string_attr(view.attr_list(), AttrIndex::Function, "coroutine.presplit").is_none()
        {
            return Ok(());
        }
        let context = self.materialize_context()?;
        if let Some(adapter) = slot.await_suspend {
            for inst in self.function.all_insts().collect::<Vec<_>>() {
                super::symmetric_transfer::route_through_adapter(self.function, inst, adapter, context)?;
            }
        }
        let view = self.function.view();
        let runs_code = |inst: Inst, call: &Call<'_>| match call.target.and_then(|target| view.intrinsic_name(target)) {
            Some(name) => name == "coro.await.suspend.void" || name == "coro.await.suspend.bool",
            None => {
                context != inst && view.opcode(inst) != Opcode::CallBr && !view.flags(inst).contains(Flags::MUSTTAIL)
            }
        };
        let calls = view.all_insts().filter_map(|inst| Some((inst, runs_code(inst, &view.as_call(inst)?))));
        let calls: Vec<_> =
            calls.filter(|&(inst, runs_code)| runs_code || view.opcode(inst) == Opcode::Invoke).collect();
        let is_pad = |&inst: &Inst| view.opcode(inst).is_exception_pad() && view.opcode(inst) != Opcode::CatchSwitch;
        let pads: Vec<_> = view.all_insts().filter(is_pad).collect();

        let (function, ty) = (&mut *self.function, self.rewriter.context.ty);
        let pad_spill = if pads.is_empty() { None } else { Some(function.add_alloca(ty)?) };
        for (call, runs_code) in calls {
            let unwinds = function.opcode(call) == Opcode::Invoke;
            let mut code = function.before(call)?;
            let resumer_context = code.call(slot.current, ())?;
            pad_spill.filter(|_| unwinds).map(|saved| code.store(resumer_context, saved)).transpose()?;
            if runs_code {
                code.call(slot.set, [context])?;
                function.after(call)?.call(slot.set, [resumer_context])?;
            }
        }
        for (pad, saved) in pads.into_iter().zip(pad_spill.into_iter().cycle()) {
            let mut code = function.after(pad)?;
            let resumer_context = code.load(ty, saved)?;
            code.call(slot.set, [resumer_context])?;
        }
        self.access = Access::Write;
        Ok(())
    }

    /// Routes indirect calls and calls of `irgraft_call_with` through their resolvers, and returns their number.
    fn resolve_indirect_calls(&mut self, calls: &Calls, resolvers: &Resolvers) -> Result<usize, EditError> {
        let (context, mut promotions) = (self.rewriter.context, Vec::new());
        // A thunk would pass the same constant.
        let has_constant = matches!(self.rewriter.sources[self.function.id().index()], ContextSource::External);
        for &inst in calls.indirect.iter().filter(|_| !has_constant) {
            let call = self.function.as_call(inst).expect("the instruction is a call");
            for key in SignatureKey::from_call(self.function.view(), inst, &call) {
                let Some(resolver) = resolvers.get(key) else { continue };
                let (param, argument) =
                    ((key.abi, context.param(key.abi)), self.materialize_argument(key.abi.in_memory)?);
                promotions.push(PromotedCall::prepare(self.function, inst, resolver, param, argument)?);
            }
        }
        for &marker in &calls.call_withs {
            let signature = called_type(self.function, self.marker_signature(marker));
            let function = &mut *self.function;
            let [new, address] = [0, 1].map(|index| function.operands(marker).at(index));
            let pointer =
                function.pointer_to(signature, function.address_space(function.type_of(address)).unwrap_or(0));
            let mut code = function.before(marker)?;
            let (new, callee) = (code.convert(new, context.ty)?, code.convert(address, pointer)?);
            function.edit_call(marker, |ir_context, call| {
                let argument_attributes = ir_context.attrs_at(call.attributes, AttrIndex::Param(2));
                let [whole, result] =
                    [AttrIndex::Function, AttrIndex::Return].map(|index| ir_context.attrs_at(call.attributes, index));
                (call.callee, call.signature, call.attributes) =
                    (callee, signature, ir_context.attr_list(&[whole, result, argument_attributes]));
                (call.args, call.flags) = (call.args.split_off(2), call.flags.without(Flags::MUSTTAIL));
            })?;
            if let Some(body) = resolvers.plain_body(function, address) {
                let body = cast_callee(function, marker, body.into(), FIRST.index, context.ty)?;
                redirect_call(function, marker, body, (FIRST.index, context.param(FIRST)), new)?;
            } else if let Some(resolver) = resolvers.get(SignatureKey::new(function, signature, FIRST)) {
                promotions.push(PromotedCall::prepare(function, marker, resolver, (FIRST, context.param(FIRST)), new)?);
            }
        }
        let count = promotions.len();
        // In reverse order, so that each split moves few instructions.
        promotions.into_iter().rev().try_for_each(|promotion| promotion.build(self.function))?;
        Ok(count)
    }
}
