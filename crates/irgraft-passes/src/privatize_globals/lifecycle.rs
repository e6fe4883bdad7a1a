//! Defines `NAME_instance_create` and `NAME_instance_destroy`.

use irgraft_analysis::find_base_object;
use irgraft_ir::{
    AttrKind, Attribute, Builder, Callee, Const, ConstKind, EditError, Global, IntPredicate, Linkage, Module, Type,
    Value,
};

use super::exit_handlers::ExitHandlers;
use super::initializers::Template;
use super::layout::{HeaderField, InstanceLayout};
use super::slot::InstanceScope;
use crate::add_param::{Heap, Slot};
use crate::instrument::{
    UNWIND_TABLE, add_early_constructor, add_function, add_helper, add_internal_variable, is_instrumentation_callback,
    is_runtime_symbol,
};

/// The library's constructors and destructors, each in the order in which it runs.
pub(super) struct Structors {
    pub constructors: Vec<Global>,
    pub destructors: Vec<Global>,
}

/// The priority of a constructor or destructor that specifies none.
const DEFAULT_PRIORITY: u64 = 65535;

/// Returns the priority and the value of each pointer that the source places in `section` or in `section.PRIORITY`.
fn read_section_entries(module: &Module, section: &str) -> Vec<(u64, Const)> {
    let read_variable = |global| {
        let data = module.global(global);
        let name: &[u8] = module.text(data.section?);
        let priority = match name.strip_prefix(section.as_bytes())? {
            [] => DEFAULT_PRIORITY,
            suffix => str::from_utf8(suffix.strip_prefix(b".")?).ok()?.parse::<u64>().ok()?,
        };
        Some((priority, data.as_variable()?.initializer?))
    };
    let mut entries = Vec::new();
    for (priority, initializer) in module.globals().filter_map(read_variable) {
        match module.const_kind(initializer) {
            ConstKind::Aggregate(pointers) => entries.extend(pointers.iter().map(|&pointer| (priority, pointer))),
            _ => entries.push((priority, initializer)),
        }
    }
    entries
}

/// Returns the functions in `section` and in the array `list_name` by ascending priority, except those of
/// instrumentation.
fn read_structor_list(module: &Module, list_name: &str, section: &str) -> Vec<Global> {
    let list = module.find_global(list_name).and_then(|list| module.global(list).as_variable()?.initializer);
    let read_entry =
        |&entry| Some((module.unsigned_value(module.const_member(entry, 0)?)?, module.const_member(entry, 1)?));
    let mut entries = read_section_entries(module, section);
    entries.extend(list.iter().flat_map(|&list| module.const_operands(list)).filter_map(read_entry));
    entries.sort_by_key(|&(priority, _)| priority);
    let is_library_function = |&function: &Global| {
        module.global(function).as_function().is_some()
            && !is_runtime_symbol(module, function)
            && !module.function(function).is_some_and(is_instrumentation_callback)
    };
    let functions = entries.into_iter().filter_map(|(_, pointer)| find_base_object(module, pointer));
    functions.filter(is_library_function).collect()
}

impl Structors {
    pub fn from_module(module: &Module) -> Self {
        let mut destructors = read_structor_list(module, "llvm.global_dtors", ".fini_array");
        destructors.reverse();
        Self { constructors: read_structor_list(module, "llvm.global_ctors", ".init_array"), destructors }
    }
}

/// Returns the types of `argc`, `argv` and `envp`, which some C libraries pass to constructors.
fn get_startup_types(context: &irgraft_ir::Context) -> [Type; 3] {
    [Type::I32, context.byte_pointer(), context.byte_pointer()]
}

/// Calls each of `functions`. Their parameters receive the values of the variables `saved_arguments`, or else zeros.
pub(super) fn call_structors(
    code: &mut Builder<'_, '_>,
    functions: &[Global],
    saved_arguments: Option<[Global; 3]>,
) -> Result<(), EditError> {
    for &function in functions {
        let signature = code.signature(code.global(function).value_type());
        let mut args = Vec::new();
        for (index, ty) in signature.map(|signature| signature.params.to_vec()).into_iter().flatten().enumerate() {
            args.push(match saved_arguments.and_then(|variables| variables.get(index).copied()) {
                Some(variable) => {
                    let value = code.load(code.global(variable).value_type(), variable)?;
                    code.convert(value, ty)?
                }
                None => code.zero(ty).into(),
            });
        }
        code.call(function, args)?;
    }
    Ok(())
}

/// Adds a constructor that saves `argc`, `argv` and `envp`, and returns the variables that it stores them in.
fn save_startup_arguments(module: &mut Module) -> Result<[Global; 3], EditError> {
    let types = get_startup_types(module);
    let variables = types.map(|ty| add_internal_variable(module, "irgraft.startup_argument", module.zero(ty)));
    let mut function = add_helper(module, "irgraft.save_startup_arguments", &types)?;
    let (id, params) = (function.id(), function.params());
    let mut code = function.at_entry();
    params.zip(variables).try_for_each(|(param, variable)| code.store(param, variable).map(drop))?;
    code.ret_void()?;
    add_early_constructor(module, id).map(|()| variables)
}

/// Adds the function that runs `constructors` on the instance in its argument.
fn add_construct(module: &mut Module, constructors: &[Global], slot: &Slot) -> Result<Global, EditError> {
    let has_params = |&function: &Global| module.function(function).is_some_and(|function| function.params().len() > 0);
    let saved_arguments = constructors.iter().any(has_params).then(|| save_startup_arguments(module)).transpose()?;
    let attributes = [AttrKind::NoInline.into(), UNWIND_TABLE];
    let mut function = add_function(module, "irgraft.construct", Type::VOID, &[module.byte_pointer()], &attributes)?;
    let instance = function.params().as_slice()[0];
    let scope = InstanceScope::enter(&mut function, slot, instance.into())?;
    let mut code = function.at_end(function.entry())?;
    call_structors(&mut code, constructors, saved_arguments)?;
    let exit = code.ret_void()?;
    scope.leave(&mut function, slot, exit)?;
    let id = function.id();
    InstanceScope::leave_on_unwind(module, slot, &[scope]).map(|()| id)
}

/// Returns the names of the functions that create and destroy an instance.
pub(super) fn get_api_names(prefix: &str) -> [String; 2] {
    ["create", "destroy"].map(|verb| format!("{prefix}_instance_{verb}"))
}

/// Gives the internal `function` external linkage and the symbol `name`, in place of any declaration of that name.
pub(super) fn export_function(module: &mut Module, function: Global, name: &[u8]) -> Result<(), EditError> {
    if let Some(declaration) = module.find_global(name) {
        module
            .replace_global_uses(declaration, module.const_pointer_cast(function, module.global(declaration).ty()))?;
        module.erase_global(declaration)?;
    }
    module.global_mut(function).linkage = Linkage::External;
    module.rename_global(function, name)
}

/// Adds the function that allocates an instance and passes it to each of `initialize` and `construct`.
fn add_create(
    module: &mut Module,
    layout: &InstanceLayout,
    [initialize, construct]: [Global; 2],
    exit_handlers: &ExitHandlers,
) -> Result<Global, EditError> {
    let (pointer, word) = (module.byte_pointer(), module.size_type());
    // `calloc` leaves the pages of large zeroed arrays untouched.
    let calloc: Callee = module.declare_function("calloc", module.function_type(pointer, &[word, word]))?;
    // Inlined, its stores to the pointer table would share a function with invariant loads of that table.
    let attributes: [Attribute; 2] = [AttrKind::NoInline.into(), UNWIND_TABLE];
    let mut function = add_function(module, "irgraft.create", pointer, &[], &attributes)?;
    let [set_up, fail] = ["set_up", "fail"].map(|name| function.add_block(name));
    let (null, mask) = (function.zero(pointer), layout.align.bytes() - 1);

    let mut code = function.at_entry();
    let allocation = code.call(calloc, (1, layout.size + mask))?;
    let has_failed = code.compare(IntPredicate::Eq, allocation, null)?;
    code.cond_br(has_failed, fail, set_up)?;
    function.at_end(fail)?.ret(null)?;

    let mut code = function.at_end(set_up)?;
    let address = code.convert(allocation, word)?;
    let negated = code.sub(code.zero(word), address)?;
    let padding = code.and(negated, mask)?;
    let instance = Value::from(code.gep(Type::I8, allocation, [padding])?);
    code.call(initialize, [instance])?;
    let field = HeaderField::Allocation.build_address(&mut code, instance)?;
    code.store(allocation, field)?;
    code.call(exit_handlers.install_exit_hook, ())?;
    code.call(construct, [instance])?;
    code.ret(instance)?;
    Ok(function.id())
}

fn add_destroy(module: &mut Module, exit_handlers: &ExitHandlers) -> Result<Global, EditError> {
    let (pointer, heap) = (module.byte_pointer(), Heap::declare(module)?);
    let mut function = add_helper(module, "irgraft.destroy", &[pointer])?;
    let instance = Value::from(function.params().as_slice()[0]);
    let mut code = function.at_entry();
    let is_instance = code.compare(IntPredicate::Ne, instance, code.zero(pointer))?;
    let exit = code.ret_void()?;
    let block = function.if_then(exit, is_instance)?;
    let mut code = function.at_end(block)?;
    code.call(exit_handlers.finalize, [instance])?;
    let field = HeaderField::Allocation.build_address(&mut code, instance)?;
    let allocation = code.load(pointer, field)?;
    code.call(heap.free, [allocation])?;
    Ok(function.id())
}

/// Adds and exports the functions that create and destroy an instance.
pub(super) fn define_api(
    module: &mut Module,
    prefix: &str,
    layout: &InstanceLayout,
    template: &Template,
    structors: &Structors,
    exit_handlers: &ExitHandlers,
    slot: &Slot,
) -> Result<(), EditError> {
    let steps = [template.add_initializer(module, layout)?, add_construct(module, &structors.constructors, slot)?];
    let functions = [add_create(module, layout, steps, exit_handlers)?, add_destroy(module, exit_handlers)?];
    let mut exports = functions.into_iter().zip(get_api_names(prefix));
    exports.try_for_each(|(function, name)| export_function(module, function, name.as_bytes()))
}
