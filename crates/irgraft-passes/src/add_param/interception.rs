//! Redirects the calls of library functions to added wrappers, which hand records to the library's callbacks.

use irgraft_ir::{Builder, Callee, EditError, Function, Global, Inst, IntPredicate, Module, Type, Value};
use rustc_hash::FxHashMap;

use super::markers::call_signature;

/// A direct call of a function that the module only declares.
#[derive(Clone, Copy)]
pub(crate) struct DirectCall {
    pub caller: Global,
    pub inst: Inst,
    pub target: Global,
    /// The target, with the function type of the call.
    pub callee: Callee,
    /// The function type that has a parameter for each argument, and is never variadic.
    pub argument_signature: Type,
}

/// Returns whether an operand in `function` may be one of `globals`, or a cast of one.
fn may_use_any(function: Function<'_>, globals: &[Global]) -> bool {
    function.may_use_constant(|constant| {
        function.strip_const_casts(constant).as_global().is_some_and(|global| globals.contains(&global))
    })
}

/// Returns the direct calls of the functions called `names`, unless `module` defines them itself.
pub(crate) fn find_direct_calls(module: &Module, names: &[&str]) -> Vec<DirectCall> {
    let targets = names.iter().filter_map(|name| module.find_global(name));
    let targets: Vec<_> = targets.filter(|&target| module.is_declaration(target)).collect();
    let find_in = |function: Function<'_>| {
        if !function.calls().any(|(_, call)| call.target.is_some_and(|target| targets.contains(&target))) {
            return Vec::new();
        }
        let calls = function.all_insts().filter_map(|inst| {
            let call = function.as_call(inst)?;
            let target = call.target.filter(|target| targets.contains(target))?;
            let callee = Callee { signature: call.signature, address: target.into() };
            let argument_signature = call_signature(function, inst, &call);
            Some(DirectCall { caller: function.id(), inst, target, callee, argument_signature })
        });
        calls.collect::<Vec<_>>()
    };
    if targets.is_empty() { Vec::new() } else { module.map_functions(find_in).concat() }
}

/// Returns those of `functions` that an initializer references, or that an instruction stores or passes on.
pub(crate) fn select_address_taken(module: &Module, functions: &[Global]) -> Vec<Global> {
    if functions.is_empty() {
        return Vec::new();
    }
    let find_in = |function: Function<'_>| {
        if !may_use_any(function, functions) {
            return Vec::new();
        }
        // A comparison with null only checks whether a weak function exists.
        let users = function.all_insts().filter(|&inst| function.opcode(inst) != irgraft_ir::Opcode::ICmp);
        let operands = users.flat_map(|inst| function.as_call(inst).map_or(function.operands(inst), |call| call.args));
        let globals = operands.filter_map(|value| module.strip_const_casts(value.as_const()?).as_global());
        globals.filter(|global| functions.contains(global)).collect::<Vec<_>>()
    };
    let mut taken = module.map_functions(find_in).concat();
    for constant in module.globals().flat_map(|global| module.global(global).operands()) {
        module.for_each_global_in(constant, |global| taken.extend(functions.contains(&global).then_some(global)));
    }
    functions.iter().copied().filter(|function| taken.contains(function)).collect()
}

/// Makes each of `calls` call a wrapper of type [`argument_signature`](DirectCall::argument_signature).
///
/// `add_wrapper` runs once for each target and signature. If it returns `None`, those calls stay as they are.
pub(crate) fn redirect_calls(
    module: &mut Module,
    calls: &[DirectCall],
    mut add_wrapper: impl FnMut(&mut Module, &DirectCall) -> Result<Option<Global>, EditError>,
) -> Result<(), EditError> {
    let mut wrappers = FxHashMap::default();
    for call in calls {
        let key = (call.target, call.callee.signature, call.argument_signature);
        let wrapper = match wrappers.get(&key) {
            Some(&wrapper) => wrapper,
            None => *wrappers.entry(key).or_insert(add_wrapper(module, call)?),
        };
        if let Some(wrapper) = wrapper {
            module.edit(call.caller)?.edit_call(call.inst, |_, edited| {
                (edited.callee, edited.signature) = (wrapper.into(), call.argument_signature);
            })?;
        }
    }
    Ok(())
}

/// The C library's allocator.
#[derive(Clone, Copy)]
pub(crate) struct Heap {
    malloc: Callee,
    pub free: Callee,
}

impl Heap {
    pub fn declare(module: &mut Module) -> Result<Self, EditError> {
        let pointer = module.byte_pointer();
        let malloc = module.declare_function("malloc", module.function_type(pointer, &[module.size_type()]))?;
        Ok(Self { malloc, free: module.declare_function("free", module.function_type(Type::VOID, &[pointer]))? })
    }

    /// Allocates a `ty`. Returns its address, and the `i1` that is true if there is no memory.
    pub fn allocate(self, code: &mut Builder<'_, '_>, ty: Type) -> Result<(Value, Inst), EditError> {
        let address = code.call(self.malloc, [code.layout_of(ty).map_or(0, |layout| layout.size)])?;
        Ok((address.into(), code.compare(IntPredicate::Eq, address, code.zero(code.byte_pointer()))?))
    }
}

/// Loads every field of the struct of type `ty` at `record`.
pub(crate) fn load_fields(code: &mut Builder<'_, '_>, ty: Type, record: Value) -> Result<Vec<Value>, EditError> {
    let field_types: Vec<_> = code.subtypes(ty).collect();
    let load_field = |(field_type, index): (Type, i32)| {
        let address = code.gep(ty, record, (0, index))?;
        code.load(field_type, address).map(Value::Inst)
    };
    field_types.into_iter().zip(0..).map(load_field).collect()
}

/// Stores `values` in the struct of type `ty` at `record`, converting each to the type of its field.
pub(crate) fn store_fields(
    code: &mut Builder<'_, '_>,
    ty: Type,
    record: Value,
    values: &[Value],
) -> Result<(), EditError> {
    let field_types: Vec<_> = code.subtypes(ty).collect();
    for ((&value, field_type), index) in values.iter().zip(field_types).zip(0_i32..) {
        let (value, address) = (code.convert(value, field_type)?, code.gep(ty, record, (0, index))?);
        code.store(value, address)?;
    }
    Ok(())
}
