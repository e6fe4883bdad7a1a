//! The slot: a thread-local variable that transports the context across function pointers, libraries and modules.
//!
//! A thread's slot always equals its current context, so thunks only read it. Until some thread takes a context of
//! its own, all share `main`'s and no thread-local storage is touched. That keeps thunks cheap, and lets them run where
//! there is no such storage yet: in an ifunc resolver, or in a `memcpy` that a static C library calls as it starts.

use irgraft_ir::{
    Access, Architecture, AttrKind, Attribute, Builder, Callee, CallingConvention, Context, EditError, Flags, Global,
    GlobalData, Inst, IntPredicate, Module, ThreadLocalMode, Type, Value,
};

use super::context::ContextType;
use super::memory_effects::read_only_attribute;
use crate::PassError;
use crate::instrument::{self, Library, Platform, Runtime, add_function};

/// The type of the ELF note that points to the state, minus the width of its context.
const NOTE_TYPE_BASE: u32 = 0x6000_0000;

/// The fields of the state, in order.
#[derive(Clone, Copy)]
pub(super) enum StateField {
    /// The context of every thread that has none of its own.
    Shared,
    /// The state that this image uses, or null for its own.
    Used,
    /// The function that returns this thread's slot.
    FindSlot,
    /// Whether `Shared` may not apply, because a thread has its own context or another image's state is used.
    InUse,
    /// Whether `main` has begun.
    Started,
}

/// The functions through which added code accesses the slot.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// Returns the current context.
    pub current: Global,
    /// Makes its argument the current context.
    pub set: Global,
    /// The adapter for [symmetric transfers](super::symmetric_transfer), if the module has any.
    pub(super) await_suspend: Option<Global>,
    /// The state that the images of a process share, or `None` if the slot is private to the module.
    pub(super) state: Option<State>,
}

/// This image's state variable.
#[derive(Clone, Copy)]
pub(super) struct State {
    global: Global,
    /// The integer type that stores the context. Modules whose contexts differ in type share it.
    pub cell: Type,
}

/// Adds the thread-local slot, which is a context of type `cell` and a flag, and a function that returns its address.
fn add_slot_getter(module: &mut Module, cell: Type, bits: u32) -> Result<Global, EditError> {
    let zeros = module.zero(module.struct_type(&[cell, Type::I8]));
    let mut data = GlobalData::variable(module, format!("irgraft.slot{bits}"), zeros);
    data.thread_local = Some(ThreadLocalMode::GeneralDynamic);
    let (slot, pointer) = (module.add_global(data)?, module.byte_pointer());

    let name = format!("irgraft.find_slot{bits}");
    let mut function = add_function(module, &name, pointer, &[], &[AttrKind::NoUnwind.into()])?;
    let address = function.const_pointer_cast(slot, pointer);
    function.at_entry().ret(address)?;
    let getter = function.id();
    [slot, getter].into_iter().for_each(|global| instrument::merge_within_image(module, global));
    Ok(getter)
}

impl State {
    fn add(module: &mut Module, context: &ContextType) -> Result<Self, PassError> {
        let bits = context.bits.max(64);
        let (cell, pointer, note_type) = (module.int_type(bits), module.byte_pointer(), NOTE_TYPE_BASE + bits);
        let getter = add_slot_getter(module, cell, bits)?;
        let (shared, clear) = (module.int_from_words(cell, &context.value_words, false), module.int(Type::I8, 0));
        let fields = [shared, module.zero(pointer), module.const_pointer_cast(getter, pointer), clear, clear];
        let ty = module.struct_type(&fields.map(|field| module.const_type(field)));
        let data = GlobalData::variable(module, format!("irgraft.state{bits}"), module.aggregate(ty, &fields));
        let global = module.add_global(data)?;
        instrument::merge_within_image(module, global);
        instrument::share_between_images(module, global, note_type)?;

        if let Some(runtime) = Runtime::load(module, Library::Slot)? {
            let [join] = runtime.import(module, ["join"])?;
            let field_address = |field| module.const_gep(ty, global, &[0, field as i64]);
            let (used, in_use) = (field_address(StateField::Used)?, field_address(StateField::InUse)?);
            let args = [module.i32(note_type as i32), global.into(), used, in_use];
            let constructor = instrument::add_caller(module, "irgraft.join", join, &args)?;
            instrument::add_early_constructor(module, constructor)?;
        }
        Ok(Self { global, cell })
    }

    /// Loads the address of the state that this image uses. Null represents its own, so that reading it needs no relocation.
    pub fn load_used(self, code: &mut Builder<'_, '_>) -> Result<Value, EditError> {
        let pointer = code.byte_pointer();
        let used = self.load(code, self.global.into(), StateField::Used)?;
        let is_own = code.compare(IntPredicate::Eq, used, code.zero(pointer))?;
        code.select(is_own, code.const_pointer_cast(self.global, pointer), used).map(Value::Inst)
    }

    fn build_field_address(
        self,
        code: &mut Builder<'_, '_>,
        state: Value,
        field: StateField,
    ) -> Result<Inst, EditError> {
        code.gep(code.global(self.global).value_type(), state, (0, field as i32))
    }

    pub fn load(self, code: &mut Builder<'_, '_>, state: Value, field: StateField) -> Result<Inst, EditError> {
        let ty = code.member_type(code.global(self.global).value_type(), field as u64).unwrap_or(Type::I8);
        let address = self.build_field_address(code, state, field)?;
        code.load(ty, address)
    }

    pub fn store(
        self,
        code: &mut Builder<'_, '_>,
        state: Value,
        field: StateField,
        value: Value,
    ) -> Result<(), EditError> {
        let address = self.build_field_address(code, state, field)?;
        store_volatile(code, value, address)
    }

    /// Returns the call that finds this thread's slot, and the addresses of its context and of its flag.
    fn find_thread_slot(self, code: &mut Builder<'_, '_>, state: Value) -> Result<(Inst, [Inst; 2]), EditError> {
        let address = self.load(code, state, StateField::FindSlot)?.into();
        let slot = code.call(Callee { signature: code.function_type(code.byte_pointer(), &[]), address }, ())?;
        let ty = code.struct_type(&[self.cell, Type::I8]);
        Ok((slot, [code.gep(ty, slot, (0, 0))?, code.gep(ty, slot, (0, 1))?]))
    }
}

/// LLVM assumes that allocation functions read none of a program's memory, and would delete a plain store before one.
fn store_volatile(code: &mut Builder<'_, '_>, value: Value, address: Inst) -> Result<(), EditError> {
    let access = Access::plain(code.layout_of(code.type_of(value)).map(|layout| layout.align));
    code.store_with(value, address, access, Flags::VOLATILE).map(drop)
}

impl Slot {
    pub fn add(module: &mut Module, context: &ContextType) -> Result<Self, PassError> {
        if !module.target().has_thread_local_storage() {
            let triple = module.triple();
            return Err(
                format!("`{triple}` has no thread-local storage for the slot; use `add-param<no-globals>`").into()
            );
        }
        let state = State::add(module, context)?;
        let current = add_current(module, context, state)?;
        let set = add_set(module, context, state, current)?;
        Ok(Self { state: Some(state), ..Self::from_accessors(module, context, current, set)? })
    }

    /// Creates a slot that is accessed by `current` and `set`, and that contains the initial context in a new thread.
    pub fn from_accessors(
        module: &mut Module,
        context: &ContextType,
        current: Global,
        set: Global,
    ) -> Result<Self, EditError> {
        let await_suspend = super::symmetric_transfer::add_adapter(module, context.ty, current, set)?;
        Ok(Self { current, set, await_suspend, state: None })
    }

    /// Builds the context of a thread that has not set its slot.
    pub(super) fn build_thread_default(
        &self,
        code: &mut Builder<'_, '_>,
        context: &ContextType,
    ) -> Result<Value, EditError> {
        let Some(state) = self.state else { return Ok(context.value.into()) };
        let used = state.load_used(code)?;
        let shared = state.load(code, used, StateField::Shared)?;
        code.convert(shared, context.ty)
    }
}

/// Returns the attributes that let the optimizer remove a call, and the parameter, where the context is unused.
pub(crate) fn get_pure_attributes(ir_context: &Context) -> [Attribute; 3] {
    [AttrKind::NoUnwind.into(), AttrKind::WillReturn.into(), read_only_attribute(ir_context)]
}

/// Adds the function that returns the current context. Inlined into a thunk, it costs a test and a load
/// until there is more than one context.
fn add_current(module: &mut Module, context: &ContextType, state: State) -> Result<Global, EditError> {
    let look_up = add_look_up(module, context, state)?;
    // This spares a thunk from saving its arguments. Before LLVM 17 it would restore the result's register too.
    let has_convention = matches!(module.target().architecture(), Architecture::X86_64 | Architecture::AArch64);
    if has_convention && Platform::from_module(module).has_notes() && module.features().version >= 17 {
        let data = module.global_mut(look_up).as_function_mut();
        data.into_iter().for_each(|data| data.convention = CallingConvention::PRESERVE_MOST);
    }
    let mut function = add_function(module, "irgraft.current", context.ty, &[], &get_pure_attributes(module))?;
    let [many, one] = ["many", "one"].map(|name| function.add_block(name));

    let mut code = function.at_entry();
    let in_use = state.load(&mut code, state.global.into(), StateField::InUse)?;
    let in_use = code.compare(IntPredicate::Ne, in_use, 0)?;
    code.cond_br(in_use, many, one)?;

    let mut code = function.at_end(many)?;
    let found = code.call(look_up, ())?;
    code.ret(found)?;

    let mut code = function.at_end(one)?;
    let shared = state.load(&mut code, state.global.into(), StateField::Shared)?;
    let shared = code.convert(shared, context.ty)?;
    code.ret(shared)?;
    Ok(function.id())
}

fn add_look_up(module: &mut Module, context: &ContextType, state: State) -> Result<Global, EditError> {
    let reads = module.attr_list(&[module.attr_set(&get_pure_attributes(module))]);
    let attributes = [&get_pure_attributes(module)[..], &[AttrKind::Cold.into(), AttrKind::NoInline.into()]].concat();
    let mut function = add_function(module, "irgraft.look_up", context.ty, &[], &attributes)?;
    let [own, done] = ["own", "done"].map(|name| function.add_block(name));

    let mut code = function.at_entry();
    let (entry, used) = (code.block(), state.load_used(&mut code)?);
    let shared = state.load(&mut code, used, StateField::Shared)?;
    let in_use = state.load(&mut code, used, StateField::InUse)?;
    let in_use = code.compare(IntPredicate::Ne, in_use, 0)?;
    code.cond_br(in_use, own, done)?;

    let mut code = function.at_end(own)?;
    let (call, [value, is_set]) = state.find_thread_slot(&mut code, used)?;
    let (value, is_set) = (code.load(state.cell, value)?, code.load(Type::I8, is_set)?);
    let is_set = code.compare(IntPredicate::Ne, is_set, 0)?;
    let thread_context = code.select(is_set, value, shared)?;
    code.br(done)?;
    function.edit_call(call, |_, call| call.attributes = reads)?;

    let result = function.add_phi(done, state.cell)?;
    function.add_incoming(result, shared, entry)?;
    function.add_incoming(result, thread_context, own)?;
    let mut code = function.at_end(done)?;
    let result = code.convert(result, context.ty)?;
    code.ret(result)?;
    Ok(function.id())
}

fn add_set(module: &mut Module, context: &ContextType, state: State, current: Global) -> Result<Global, EditError> {
    let attributes = [Attribute::from(AttrKind::NoUnwind)];
    let mut function = add_function(module, "irgraft.set", Type::VOID, &[context.ty], &attributes)?;
    let [change, done] = ["change", "done"].map(|name| function.add_block(name));
    let (new, one) = (function.params().as_slice()[0], function.int(Type::I8, 1).into());

    let mut code = function.at_entry();
    let old = code.call(current, ())?;
    let is_same = code.compare(IntPredicate::Eq, old, new)?;
    code.cond_br(is_same, done, change)?;

    // In this order, a signal handler sees the old context or the new one.
    let mut code = function.at_end(change)?;
    let (used, new) = (state.load_used(&mut code)?, code.convert(new, state.cell)?);
    let (_, [value, is_set]) = state.find_thread_slot(&mut code, used)?;
    store_volatile(&mut code, new, value)?;
    store_volatile(&mut code, one, is_set)?;
    // Threads only ever store 1 here, but would contend if they did so each time.
    let in_use = state.load(&mut code, used, StateField::InUse)?;
    let in_use = code.compare(IntPredicate::Ne, in_use, 0)?;
    let first = function.add_block("first");
    function.at_end(change)?.cond_br(in_use, done, first)?;

    let mut code = function.at_end(first)?;
    state.store(&mut code, used, StateField::InUse, one)?;
    code.br(done)?;
    function.at_end(done)?.ret_void()?;
    Ok(function.id())
}
