//! Gives each instance its own list of `atexit` handlers, which includes the destructors of C++ static objects.
//!
//! The default instance keeps using the C library's list.

use irgraft_analysis::find_base_object;
use irgraft_ir::{
    Access, AttrKind, Callee, Const, EditError, Flags, Global, IntPredicate, Module, Ordering, RmwOp, Type, Value,
};
use rustc_hash::FxHashSet;

use super::classification::Classification;
use super::layout::HeaderField;
use super::lifecycle::{Structors, call_structors};
use super::slot::InstanceScope;
use crate::add_param::{DirectCall, Heap, Slot, find_direct_calls, load_fields, redirect_calls, store_fields};
use crate::instrument::{add_function, add_helper, add_internal_variable};

/// The functions that register a handler.
pub(super) const REGISTRATION_FUNCTIONS: [&str; 2] = ["atexit", "__cxa_atexit"];

pub(super) struct ExitHandlers {
    /// Runs the handlers and the destructors of the instance in its argument.
    pub finalize: Global,
    /// Must be called before an instance is first used. See [`add_exit_hook`].
    pub install_exit_hook: Global,
}

/// Returns the type of a list node: the next node as an integer, the handler, and the handler's argument.
fn get_node_type(module: &Module) -> Type {
    module.struct_type(&[module.size_type(), module.byte_pointer(), module.byte_pointer()])
}

/// Adds the function that pops and calls the handlers of an instance, including any that those register.
fn add_run_handlers(module: &mut Module, heap: Heap) -> Result<Global, EditError> {
    let (node_type, pointer, word) = (get_node_type(module), module.byte_pointer(), module.size_type());
    let mut function = add_helper(module, "irgraft.run_exit_handlers", &[pointer])?;
    let instance = function.params().as_slice()[0].into();
    let [check, run, done] = ["check", "run", "done"].map(|name| function.add_block(name));
    function.at_entry().br(check)?;

    let mut code = function.at_end(check)?;
    let head = HeaderField::ExitHandlers.build_address(&mut code, instance)?;
    let first = code.load(word, head)?;
    let is_empty = code.compare(IntPredicate::Eq, first, 0)?;
    code.cond_br(is_empty, done, run)?;

    let mut code = function.at_end(run)?;
    let node = code.convert(first, pointer)?;
    let fields = load_fields(&mut code, node_type, node)?;
    code.store(fields[0], head)?;
    code.call(heap.free, [node])?;
    code.call(Callee { signature: code.function_type(Type::VOID, &[pointer]), address: fields[1] }, [fields[2]])?;
    code.br(check)?;
    function.at_end(done)?.ret_void()?;
    Ok(function.id())
}

fn add_finalize(module: &mut Module, structors: &Structors, slot: &Slot, heap: Heap) -> Result<Global, EditError> {
    let run_handlers = add_run_handlers(module, heap)?;
    // An added function reads its context on entry, so the one that sets the slot must not call the library directly.
    let mut function = add_helper(module, "irgraft.run_destructors", &[])?;
    let (run_destructors, mut code) = (function.id(), function.at_entry());
    call_structors(&mut code, &structors.destructors, None)?;
    code.ret_void()?;

    let mut function = add_helper(module, "irgraft.finalize", &[module.byte_pointer()])?;
    let instance = Value::from(function.params().as_slice()[0]);
    let scope = InstanceScope::enter(&mut function, slot, instance)?;
    let mut code = function.at_end(function.entry())?;
    code.call(run_handlers, [instance])?;
    code.call(run_destructors, ())?;
    code.call(run_handlers, [instance])?;
    let exit = code.ret_void()?;
    scope.leave(&mut function, slot, exit)?;
    Ok(function.id())
}

/// Adds an exit handler for the case that `exit` is called on an instance. It finalizes that instance and makes the
/// default one current, so it must be registered again after each handler of the default instance.
fn add_exit_hook(
    module: &mut Module,
    finalize: Global,
    slot: &Slot,
    default_instance: Const,
) -> Result<Global, EditError> {
    let mut function = add_helper(module, "irgraft.exit_hook", &[])?;
    let mut code = function.at_entry();
    let current = code.call(slot.current, ())?;
    let is_other = code.compare(IntPredicate::Ne, current, default_instance)?;
    let exit = code.ret_void()?;
    let block = function.if_then(exit, is_other)?;
    let mut code = function.at_end(block)?;
    code.call(slot.set, [default_instance])?;
    code.call(finalize, [current])?;
    Ok(function.id())
}

/// What the replacements of `atexit` and `__cxa_atexit` need.
struct Registrar<'a> {
    slot: &'a Slot,
    heap: Heap,
    default_instance: Const,
    atexit: Callee,
    exit_hook: Global,
    /// An `i32` that is set when the first instance is created.
    has_instances: Global,
}

impl Registrar<'_> {
    /// Adds the function that registers the exit hook on its first call.
    fn add_install_exit_hook(&self, module: &mut Module) -> Result<Global, EditError> {
        let mut function = add_helper(module, "irgraft.install_exit_hook", &[])?;
        let mut code = function.at_entry();
        let was_set = code.atomic_rmw(RmwOp::Xchg, self.has_instances, code.i32(1), Ordering::Monotonic)?;
        let is_first = code.compare(IntPredicate::Eq, was_set, 0)?;
        let exit = code.ret_void()?;
        let block = function.if_then(exit, is_first)?;
        function.at_end(block)?.call(self.atexit, [self.exit_hook])?;
        Ok(function.id())
    }

    /// Adds the function that calls its argument, which adapts a handler of `atexit` to the type in a list node.
    fn add_handler_adapter(module: &mut Module) -> Result<Global, EditError> {
        let mut function = add_helper(module, "irgraft.call_exit_handler", &[module.byte_pointer()])?;
        let address = function.params().as_slice()[0].into();
        let mut code = function.at_entry();
        code.call(Callee { signature: code.function_type(Type::VOID, &[]), address }, ())?;
        code.ret_void()?;
        Ok(function.id())
    }

    /// Adds the replacement for `call`, unless that does not have the type of a registration function.
    fn add_replacement(&self, module: &mut Module, call: &DirectCall) -> Result<Option<Global>, EditError> {
        let signature = module.signature(call.argument_signature).expect("a call has a function type");
        let (result, params) = (signature.result, signature.params.to_vec());
        let are_pointers = params.iter().all(|&ty| module.address_space(ty).is_some());
        if module.int_bits(result).is_none() || !are_pointers || !matches!(params.len(), 1 | 3) {
            return Ok(None);
        }
        let adapter = (params.len() == 1).then(|| Self::add_handler_adapter(module)).transpose()?;
        let node_type = get_node_type(module);
        let mut function = add_function(module, "irgraft.atexit", result, &params, &[AttrKind::NoUnwind.into()])?;
        let args: Vec<_> = function.params().map(Value::from).collect();
        let [forward, allocate, push, fail] =
            ["forward", "allocate", "push", "fail"].map(|name| function.add_block(name));

        let mut code = function.at_entry();
        let instance = code.call(self.slot.current, ())?;
        let is_default = code.compare(IntPredicate::Eq, instance, self.default_instance)?;
        code.cond_br(is_default, forward, allocate)?;

        let mut code = function.at_end(allocate)?;
        let (node, has_failed) = self.heap.allocate(&mut code, node_type)?;
        code.cond_br(has_failed, fail, push)?;
        function.at_end(fail)?.ret(-1)?;

        // The list is only traversed once no other thread uses the instance, so the node may be completed later.
        let mut code = function.at_end(push)?;
        let (head, address) = (
            HeaderField::ExitHandlers.build_address(&mut code, instance.into())?,
            code.convert(node, code.size_type())?,
        );
        let next = code.atomic_rmw(RmwOp::Xchg, head, address, Ordering::AcquireRelease)?;
        let [handler, argument] = adapter.map_or_else(|| [args[0], args[1]], |adapter| [adapter.into(), args[0]]);
        store_fields(&mut code, node_type, node, &[next.into(), handler, argument])?;
        code.ret(0)?;

        let mut code = function.at_end(forward)?;
        let status = code.call(call.callee, args)?;
        let access =
            Access { ordering: Some(Ordering::Monotonic), ..Access::plain(code.global(self.has_instances).align) };
        let has_instances = code.load_with(Type::I32, self.has_instances, access, Flags::NONE)?;
        let has_instances = code.compare(IntPredicate::Ne, has_instances, 0)?;
        let exit = code.ret(status)?;
        let block = function.if_then(exit, has_instances)?;
        function.at_end(block)?.call(self.atexit, [self.exit_hook])?;
        Ok(Some(function.id()))
    }
}

/// Returns the registrations in `module`, except those of destructors of shared objects, which outlive an instance.
fn find_registrations(module: &Module, classification: &Classification) -> Vec<DirectCall> {
    let variables = classification.shared.iter().map(|&(variable, _)| variable);
    let modifiers = variables.clone().flat_map(|variable| classification.list_modifiers(variable));
    // The destructor of an array gets no argument.
    let array_destructors =
        modifiers.filter(|&function| module.global_name(function).starts_with(b"__cxx_global_array_dtor"));
    let shared: FxHashSet<_> = variables.chain(array_destructors).collect();
    let mut calls = find_direct_calls(module, &REGISTRATION_FUNCTIONS);
    calls.retain(|call| {
        let operands = module.function(call.caller).into_iter().flat_map(|caller| caller.operands(call.inst));
        let mut objects = operands.filter_map(Value::as_const).filter_map(|operand| find_base_object(module, operand));
        !objects.any(|object| shared.contains(&object))
    });
    calls
}

impl ExitHandlers {
    /// Redirects the registrations in `module` to the current instance, and adds the code that runs them.
    pub fn add(
        module: &mut Module,
        classification: &Classification,
        structors: &Structors,
        slot: &Slot,
        default_instance: Const,
    ) -> Result<Self, EditError> {
        let (calls, heap) = (find_registrations(module, classification), Heap::declare(module)?);
        let finalize = add_finalize(module, structors, slot, heap)?;
        let handler_type = module.pointer_to(module.function_type(Type::VOID, &[]), 0);
        let registrar = Registrar {
            slot,
            heap,
            default_instance,
            atexit: module.declare_function("atexit", module.function_type(Type::I32, &[handler_type]))?,
            exit_hook: add_exit_hook(module, finalize, slot, default_instance)?,
            has_instances: add_internal_variable(module, "irgraft.has_instances", module.i32(0)),
        };
        redirect_calls(module, &calls, |module, call| registrar.add_replacement(module, call))?;
        Ok(Self { finalize, install_exit_hook: registrar.add_install_exit_hook(module)? })
    }
}
