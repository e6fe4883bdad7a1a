//! Starts each new thread with the context of its creator.
//!
//! A wrapper of the function that creates the thread passes a record with the context, and an added entry function
//! stores that in the new thread's slot. If the thread would see the same context anyway, the wrapper only forwards.

use irgraft_ir::{
    Builder, Callee, EditError, Editor, Global, GlobalData, Inst, IntPredicate, Module, OperatingSystem, Type, Value,
};

use super::context::ContextType;
use super::interception::{DirectCall, Heap, find_direct_calls, load_fields, redirect_calls, store_fields};
use super::slot::Slot;
use crate::instrument::{UNWIND_TABLE, add_function};

/// libstdc++'s `std::thread::_M_start_thread(unique_ptr<_State>, void (*)())`. libc++ calls `pthread_create` inline.
const STD_THREAD: &str = "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE";
const OPENMP_PARALLEL: &str = "__kmpc_fork_call";
const OPENMP_TEAMS: &str = "__kmpc_fork_teams";

/// The functions that run code on other threads.
pub(crate) const THREAD_FUNCTIONS: [&str; 5] =
    ["pthread_create", "thrd_create", STD_THREAD, OPENMP_PARALLEL, OPENMP_TEAMS];

const THRD_NOMEM: i32 = 3;

/// The indices in the vtable of `std::thread::_State`, after its complete-object destructor.
const DELETING_DESTRUCTOR_INDEX: i32 = 1;
const RUN_INDEX: i32 = 2;

/// The index of the outlined function among the arguments of `__kmpc_fork_call`. Its own arguments follow.
const MICROTASK_INDEX: usize = 2;

struct ThreadStarter<'a> {
    context: &'a ContextType,
    slot: &'a Slot,
}

fn list_params(function: &Editor<'_>) -> Vec<Value> {
    function.params().map(Value::Param).collect()
}

/// Calls the virtual function at `index` of the C++ `object`, which takes no argument and returns nothing.
fn call_virtual(code: &mut Builder<'_, '_>, object: Value, index: i32) -> Result<Inst, EditError> {
    let pointer = code.byte_pointer();
    let vtable = code.load(pointer, object)?;
    let entry = code.gep(pointer, vtable, [index])?;
    let address = code.load(pointer, entry)?.into();
    code.call(Callee { signature: code.function_type(Type::VOID, &[pointer]), address }, [object])
}

impl ThreadStarter<'_> {
    /// Adds a wrapper for `call` that forwards it if the context is a new thread's default. Returns the wrapper, an empty
    /// block for the other case, and the context.
    fn add_wrapper<'m>(
        &self,
        module: &'m mut Module,
        call: &DirectCall,
    ) -> Result<(Editor<'m>, irgraft_ir::Block, Value), EditError> {
        let signature = module.signature(call.argument_signature).expect("a call has a function type");
        let (result, params) = (signature.result, signature.params.to_vec());
        let mut wrapper = add_function(module, "irgraft.start_thread", result, &params, &[UNWIND_TABLE])?;
        let ([forward, transfer], args) =
            (["forward", "transfer"].map(|name| wrapper.add_block(name)), list_params(&wrapper));
        let mut code = wrapper.at_entry();
        let current = code.call(self.slot.current, ())?;
        let default = self.slot.build_thread_default(&mut code, self.context)?;
        let is_default = code.compare(IntPredicate::Eq, current, default)?;
        code.cond_br(is_default, forward, transfer)?;
        let mut code = wrapper.at_end(forward)?;
        let status = code.call(call.callee, args)?;
        code.ret(status)?;
        Ok((wrapper, transfer, current.into()))
    }

    /// Wraps `pthread_create` or `thrd_create`, whose last two arguments are a function with `result` and its argument.
    fn wrap_c_thread(
        &self,
        module: &mut Module,
        call: &DirectCall,
        result: Type,
        no_memory: i32,
    ) -> Result<Global, EditError> {
        let (pointer, heap) = (module.byte_pointer(), Heap::declare(module)?);
        let record_type = module.struct_type(&[self.context.ty, pointer, pointer]);

        let mut entry = add_function(module, "irgraft.thread_entry", result, &[pointer], &[UNWIND_TABLE])?;
        let (entry_id, record) = (entry.id(), list_params(&entry)[0]);
        let mut code = entry.at_entry();
        let fields = load_fields(&mut code, record_type, record)?;
        code.call(self.slot.set, [fields[0]])?;
        code.call(heap.free, [record])?;
        let returned =
            code.call(Callee { signature: code.function_type(result, &[pointer]), address: fields[1] }, [fields[2]])?;
        code.ret(returned)?;

        let (mut wrapper, transfer, context) = self.add_wrapper(module, call)?;
        let ([start, fail], mut args) = (["start", "fail"].map(|name| wrapper.add_block(name)), list_params(&wrapper));
        let mut code = wrapper.at_end(transfer)?;
        let (record, has_failed) = heap.allocate(&mut code, record_type)?;
        code.cond_br(has_failed, fail, start)?;
        wrapper.at_end(fail)?.ret(no_memory)?;

        let mut code = wrapper.at_end(start)?;
        let routine = args.split_off(args.len() - 2);
        store_fields(&mut code, record_type, record, &[context, routine[0], routine[1]])?;
        args.extend([entry_id.into(), record]);
        let status = code.call(call.callee, args)?;
        let has_failed = code.compare(IntPredicate::Ne, status, 0)?;
        let exit = code.ret(status)?;
        let clean_up = wrapper.if_then(exit, has_failed)?;
        wrapper.at_end(clean_up)?.call(heap.free, [record])?;
        Ok(wrapper.id())
    }

    /// Wraps [`STD_THREAD`]. It replaces the state object with a proxy that has the same virtual functions.
    fn wrap_std_thread(&self, module: &mut Module, call: &DirectCall) -> Result<Global, EditError> {
        let (pointer, heap) = (module.byte_pointer(), Heap::declare(module)?);
        let proxy_type = module.struct_type(&[pointer, pointer, self.context.ty]);
        let mut vtable = [module.zero(pointer); 3];
        for (index, name) in [(DELETING_DESTRUCTOR_INDEX, "irgraft.thread_delete"), (RUN_INDEX, "irgraft.thread_run")] {
            let mut method = add_function(module, name, Type::VOID, &[pointer], &[UNWIND_TABLE])?;
            let proxy = list_params(&method)[0];
            let mut code = method.at_entry();
            let fields = load_fields(&mut code, proxy_type, proxy)?;
            match index {
                RUN_INDEX => code.call(self.slot.set, [fields[2]])?,
                _ => code.call(heap.free, [proxy])?,
            };
            call_virtual(&mut code, fields[1], index)?;
            code.ret_void()?;
            vtable[index as usize] = method.const_pointer_cast(method.id(), pointer);
        }
        let vtable = module.aggregate(module.array_type(pointer, vtable.len() as u64), &vtable);
        let vtable = module.add_unique_global(GlobalData::private_constant(module, "irgraft.thread_vtable", vtable));
        let throw_bad_alloc =
            module.declare_function("_ZSt17__throw_bad_allocv", module.function_type(Type::VOID, &[]))?;

        let (mut wrapper, transfer, context) = self.add_wrapper(module, call)?;
        let ([start, fail], args) = (["start", "fail"].map(|name| wrapper.add_block(name)), list_params(&wrapper));
        let mut code = wrapper.at_end(transfer)?;
        let (proxy, has_failed) = heap.allocate(&mut code, proxy_type)?;
        code.cond_br(has_failed, fail, start)?;
        let mut code = wrapper.at_end(fail)?;
        code.call(throw_bad_alloc, ())?;
        code.unreachable()?;

        // The `unique_ptr` is passed by address, and deletes the proxy if the thread cannot start.
        let mut code = wrapper.at_end(start)?;
        let state = code.load(pointer, args[1])?;
        store_fields(&mut code, proxy_type, proxy, &[vtable.into(), state.into(), context])?;
        code.store(proxy, args[1])?;
        let result = code.call(call.callee, args)?;
        code.ret(result)?;
        Ok(wrapper.id())
    }

    /// Wraps the start of an OpenMP region, which returns once the region has ended.
    fn wrap_openmp_region(&self, module: &mut Module, call: &DirectCall, params: &[Type]) -> Result<Global, EditError> {
        // Deferred tasks run in the barrier after the outlined function, so an earlier barrier must complete them.
        // The threads of a cancelled region pass different barriers, and so keep the context instead.
        let is_parallel = module.global_name(call.target) == OPENMP_PARALLEL;
        let restores_context = !is_parallel || module.find_global("__kmpc_cancel").is_none();
        let barrier_type = module.function_type(Type::VOID, &[params[0], Type::I32]);
        let barrier = (is_parallel && restores_context)
            .then(|| module.declare_function("__kmpc_barrier", barrier_type))
            .transpose()?;

        let pointer = module.byte_pointer();
        let record_type = module.struct_type(&[params, &[self.context.ty]].concat());
        let outlined_type = module.function_type(Type::VOID, &[&[pointer; 2], &params[MICROTASK_INDEX + 1..]].concat());
        let mut entry = add_function(module, "irgraft.region_entry", Type::VOID, &[pointer; 3], &[UNWIND_TABLE])?;
        let (entry_id, entry_params) = (entry.id(), list_params(&entry));
        let (thread_ids, record) = (&entry_params[..2], entry_params[2]);
        let mut code = entry.at_entry();
        let mut fields = load_fields(&mut code, record_type, record)?;
        let previous = code.call(self.slot.current, ())?;
        code.call(self.slot.set, fields.split_off(params.len()))?;
        let outlined = Callee { signature: outlined_type, address: fields[MICROTASK_INDEX] };
        code.call(outlined, [thread_ids, &fields[MICROTASK_INDEX + 1..]].concat())?;
        if let Some(barrier) = barrier {
            let thread_id = code.load(Type::I32, thread_ids[0])?;
            code.call(barrier, (fields[0], thread_id))?;
        }
        restores_context.then(|| code.call(self.slot.set, [previous])).transpose()?;
        code.ret_void()?;

        let (mut wrapper, transfer, context) = self.add_wrapper(module, call)?;
        let (record, args) = (wrapper.add_alloca(record_type)?, list_params(&wrapper));
        let mut code = wrapper.at_end(transfer)?;
        store_fields(&mut code, record_type, record.into(), &[&args[..], &[context]].concat())?;
        let record = code.convert(record, pointer)?;
        let result = code.call(call.callee, (args[0], 1, entry_id, record))?;
        code.ret(result)?;
        Ok(wrapper.id())
    }

    /// Adds the wrapper for `call`, unless the types show that its target is an unrelated function of the same name.
    fn wrap(&self, module: &mut Module, call: &DirectCall) -> Result<Option<Global>, EditError> {
        let signature = module.signature(call.argument_signature).expect("a call has a function type");
        let (params, returns_status) = (signature.params.to_vec(), module.int_bits(signature.result).is_some());
        let is_pointer = |index: usize| params.get(index).is_some_and(|&ty| module.address_space(ty) == Some(0));
        let has_pointers = |count| params.len() == count && (0..count).all(is_pointer);
        let is_variadic =
            module.signature(call.callee.signature).is_some_and(|own| own.variadic && own.params.len() == 3);
        let name = THREAD_FUNCTIONS.into_iter().find(|name| module.global_name(call.target) == name);
        let wrapper = match name.unwrap_or_default() {
            "pthread_create" if has_pointers(4) && returns_status => {
                use OperatingSystem::{Darwin, FreeBsd, NetBsd, OpenBsd};
                let is_bsd = matches!(module.target().operating_system(), Darwin | FreeBsd | NetBsd | OpenBsd);
                let (pointer, eagain) = (module.byte_pointer(), if is_bsd { 35 } else { 11 });
                self.wrap_c_thread(module, call, pointer, eagain)?
            }
            "thrd_create" if has_pointers(3) && returns_status => {
                self.wrap_c_thread(module, call, Type::I32, THRD_NOMEM)?
            }
            STD_THREAD if has_pointers(3) => self.wrap_std_thread(module, call)?,
            OPENMP_PARALLEL | OPENMP_TEAMS if is_variadic && is_pointer(MICROTASK_INDEX) => {
                self.wrap_openmp_region(module, call, &params)?
            }
            _ => return Ok(None),
        };
        Ok(Some(wrapper))
    }
}

/// Makes the threads that `module` creates inherit the context in `slot`.
pub(super) fn inherit_context(module: &mut Module, context: &ContextType, slot: &Slot) -> Result<(), EditError> {
    let (starter, calls) = (ThreadStarter { context, slot }, find_direct_calls(module, &THREAD_FUNCTIONS));
    redirect_calls(module, &calls, |module, call| starter.wrap(module, call))
}
