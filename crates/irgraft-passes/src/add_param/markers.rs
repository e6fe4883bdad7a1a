//! `irgraft_context()` and `irgraft_call_with(context, function, argument)`.

use irgraft_ir::{
    AttrKind, Call, Callee, Context, EditError, Editor, Function, Global, GlobalUse, Inst, Module, Type, Value,
};
use rustc_hash::FxHashMap;

use super::context::{ContextType, is_convertible};
use super::slot::Slot;
use crate::PassError;
use crate::instrument::{add_cleanup, add_function};

const CONTEXT: &str = "irgraft_context";
const CALL_WITH: &str = "irgraft_call_with";

pub(super) struct Markers {
    pub context: Option<Global>,
    pub call_with: Option<Global>,
    /// The distinct [signatures](call_signature) of the calls of `call_with`.
    pub signatures: Vec<Type>,
}

/// Maps each signature of a call of `irgraft_call_with` to the function that replaces the marker.
pub(super) type Guards = FxHashMap<Type, Global>;

/// Returns the function type of `call`, derived from its arguments. Programs may declare a marker with their own types,
/// or without a prototype.
pub(super) fn call_signature(function: Function<'_>, inst: Inst, call: &Call<'_>) -> Type {
    let params: Vec<_> = call.args.map(|arg| function.type_of(arg)).collect();
    function.function_type(function.type_of(inst), &params)
}

/// Returns the type of the function that an `irgraft_call_with` with signature `marker_type` calls.
pub(super) fn called_type(ir_context: &Context, marker_type: Type) -> Type {
    let parts = ir_context.signature(marker_type).expect("a marker signature is a function type");
    ir_context.function_type(parts.result, &parts.params[2..])
}

/// Returns the caller and the signature of each call of `marker`, or `None` if its address is taken.
fn find_marker_calls(module: &Module, marker: Global) -> Option<Vec<(Global, Type)>> {
    let marker_type = |used| {
        let GlobalUse::Operand(caller, used) = used else { return None };
        let function = module.function(caller)?;
        let is_callee = used.operand + 1 == function.operands(used.user).len();
        let call = function.as_call(used.user).filter(|call| is_callee && call.target == Some(marker))?;
        Some((caller, call_signature(function, used.user, &call)))
    };
    module
        .uses_of_global(marker)
        .into_iter()
        .filter(|used| !matches!(used, GlobalUse::Node(_)))
        .map(marker_type)
        .collect()
}

/// Replaces the uses of `marker` with a wrapper function, and returns the wrapper's call of the marker.
fn wrap_marker(module: &mut Module, marker: Global, arity: usize) -> Result<Vec<(Global, Type)>, EditError> {
    let declared = module.signature(module.global(marker).value_type()).filter(|parts| !parts.variadic);
    let pointer = module.byte_pointer();
    let (result, params) =
        declared.map_or((pointer, vec![pointer; arity]), |parts| (parts.result, parts.params.to_vec()));
    let wrapper = add_function(module, "irgraft.marker", result, &params, &[])?.id();
    module.replace_global_uses(marker, module.const_pointer_cast(wrapper, module.global(marker).ty()))?;
    let mut function = module.edit(wrapper)?;
    let (signature, args) = (function.data().value_type(), function.params());
    let mut code = function.at_entry();
    let result = code.call(Callee { signature, address: marker.into() }, args.as_slice())?;
    code.ret(result)?;
    Ok(vec![(wrapper, signature)])
}

impl Markers {
    /// Finds the markers and checks their calls. Afterwards they have no other uses.
    pub fn find(module: &mut Module) -> Result<Self, PassError> {
        let find = |name| module.find_global(name).filter(|&marker| module.global(marker).as_function().is_some());
        let mut markers = Self { context: find(CONTEXT), call_with: find(CALL_WITH), signatures: Vec::new() };
        for (marker, arity) in [(markers.context, 0), (markers.call_with, 3)] {
            let Some(marker) = marker else { continue };
            for (caller, marker_type) in
                find_marker_calls(module, marker).map_or_else(|| wrap_marker(module, marker, arity), Ok)?
            {
                let parts = module.signature(marker_type).expect("a marker signature is a function type");
                let is_valid = match *parts.params {
                    [] => is_convertible(module, parts.result),
                    [context, function, _] => {
                        is_convertible(module, context) && module.address_space(function).is_some()
                    }
                    _ => false,
                };
                if !is_valid || parts.params.len() != arity {
                    let [caller, marker] = [caller, marker].map(|global| module.describe_global(global));
                    let marker_type = module.display_type(marker_type);
                    return Err(format!(
                        "`{caller}` calls `{marker}` as `{marker_type}`; declare it as irgraft.h does"
                    )
                    .into());
                }
                if arity > 0 && !markers.signatures.contains(&marker_type) {
                    markers.signatures.push(marker_type);
                }
            }
        }
        Ok(markers)
    }

    pub fn contains(&self, global: Global) -> bool {
        [self.context, self.call_with].contains(&Some(global))
    }

    /// Adds the functions that call another with a new context, and restore the old context on every exit.
    ///
    /// They are never inlined, so the slot is invariant within any other function.
    pub fn add_guards(&self, module: &mut Module, context: &ContextType, slot: &Slot) -> Result<Guards, EditError> {
        let mut guards = Guards::default();
        for &marker_type in &self.signatures {
            let parts = module.signature(marker_type).expect("a marker signature is a function type");
            let (result, params, signature) = (parts.result, parts.params.to_vec(), called_type(module, marker_type));
            let mut guard = add_function(module, "irgraft.call_with", result, &params, &[AttrKind::NoInline.into()])?;
            let (id, params) = (guard.id(), guard.params());
            let &[new, function, argument] = params.as_slice() else {
                unreachable!("`find` has checked each signature")
            };
            let mut code = guard.at_entry();
            let (old, new) = (code.call(slot.current, ())?, code.convert(new, context.ty)?);
            code.call(slot.set, [new])?;
            let result = code.call(Callee { signature, address: function.into() }, [argument])?;
            code.call(slot.set, [old])?;
            code.ret(result)?;

            if let Some(exit) = add_cleanup(module, id)? {
                module.edit(id)?.before(exit)?.call(slot.set, [old])?;
            }
            guards.insert(marker_type, id);
        }
        Ok(guards)
    }

    /// Erases the markers, whose calls have all been replaced. A marker that the program defines is kept.
    pub fn erase(&self, module: &mut Module) -> Result<(), EditError> {
        let markers = [self.context, self.call_with].into_iter().flatten();
        module.erase_globals(&markers.filter(|&marker| module.is_declaration(marker)).collect::<Vec<_>>())
    }
}

/// Replaces `marker`, a call of `irgraft_context`, with `context`.
pub(super) fn replace_marker(function: &mut Editor<'_>, marker: Inst, context: Value) -> Result<(), EditError> {
    let ty = function.type_of(marker);
    let mut code = function.before(marker)?;
    let (block, value) = (code.block(), code.convert(context, ty)?);
    let edges = function.as_call(marker).and_then(|call| call.successors.get(0).zip(call.successors.get(1)));
    let location = function.location(marker);
    function.replace_all_uses_with(marker, value)?;
    function.erase(marker)?;
    if let Some((Value::Block(normal), Value::Block(unwind))) = edges {
        // Keeping both edges keeps the pad and its phis valid.
        let no_op = function.declare_function("llvm.donothing", function.function_type(Type::VOID, &[]))?;
        function.at_end(block)?.located(location).invoke(no_op, (), normal, unwind)?;
    }
    Ok(())
}
