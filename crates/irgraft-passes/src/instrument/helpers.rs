//! Adds the small functions and variables that connect a module to the run time.

use irgraft_ir::{
    Align, AttrKind, Attribute, Const, EditError, Editor, FunctionData, Global, GlobalData, GlobalKind, Linkage,
    Module, Type, Value,
};

use super::{UNWIND_TABLE, default_attributes};
use crate::PassError;

/// The priority of constructors that run before the program's own, and of destructors that run after. Sanitizers use 0
/// and 1, and no code may run before them.
const EARLY_PRIORITY: u16 = 2;

/// Adds an internal function with `attributes` and the module's [defaults](default_attributes), and returns its editor.
pub fn add_function<'m>(
    module: &'m mut Module,
    name: &str,
    result: Type,
    params: &[Type],
    attributes: &[Attribute],
) -> Result<Editor<'m>, EditError> {
    let attributes = [attributes, &default_attributes(module)].concat();
    add_function_of_type(module, name, module.function_type(result, params), &attributes)
}

/// Like [`add_function`], but takes the function type `signature`, which may be variadic, and adds no defaults.
pub(crate) fn add_function_of_type<'m>(
    module: &'m mut Module,
    name: &str,
    signature: Type,
    attributes: &[Attribute],
) -> Result<Editor<'m>, EditError> {
    let mut function = FunctionData::default();
    function.attributes = module.attr_list(&[module.attr_set(attributes)]);
    let mut data = GlobalData::new(module.intern_string(name), signature, GlobalKind::Function(function))
        .in_address_space(module.data_layout().program_address_space());
    data.linkage = Linkage::Internal;
    let id = module.add_unique_global(data);
    module.define(id)
}

/// Adds an internal function without a result. It is never inlined, so call sites stay small.
pub fn add_helper<'m>(module: &'m mut Module, name: &str, params: &[Type]) -> Result<Editor<'m>, EditError> {
    let attributes = [AttrKind::NoInline.into(), AttrKind::NoUnwind.into(), UNWIND_TABLE];
    add_function(module, name, Type::VOID, params, &attributes)
}

/// Adds a function without parameters that calls `callee` with `args`, each converted to its parameter's type.
pub(crate) fn add_caller(module: &mut Module, name: &str, callee: Global, args: &[Const]) -> Result<Global, EditError> {
    let params = module.signature(module.global(callee).value_type()).map(|signature| signature.params.to_vec());
    let mut caller = add_helper(module, name, &[])?;
    let mut code = caller.at_entry();
    let convert = |(&arg, ty): (&Const, Type)| code.convert(arg, ty);
    let args = args.iter().zip(params.unwrap_or_default()).map(convert).collect::<Result<Vec<Value>, _>>()?;
    code.call(callee, args)?;
    code.ret_void()?;
    Ok(caller.id())
}

/// Registers `function` to run before the program's own constructors.
pub fn add_early_constructor(module: &mut Module, function: Global) -> Result<(), EditError> {
    module.add_constructor(function, EARLY_PRIORITY)
}

/// Registers `function` to run after the program's own destructors.
pub fn add_late_destructor(module: &mut Module, function: Global) -> Result<(), EditError> {
    module.add_destructor(function, EARLY_PRIORITY)
}

/// Adds an internal variable with `initializer`, aligned for any integer.
pub(crate) fn add_internal_variable(module: &mut Module, name: &str, initializer: Const) -> Global {
    let mut data = GlobalData::variable(module, name, initializer);
    (data.linkage, data.align) = (Linkage::Internal, Align::new(8));
    module.add_unique_global(data)
}

/// Adds a constant that contains all of `pieces`. Returns it with the offset of each piece, followed by the total size.
pub(crate) fn add_text(module: &mut Module, name: &str, pieces: &[Vec<u8>]) -> Result<(Global, Vec<i32>), PassError> {
    let text = pieces.concat();
    i32::try_from(text.len())
        .map_err(|_| format!("`@{name}` would have {} bytes, and the limit is 2 GiB", text.len()))?;
    let ends = pieces.iter().scan(0, |end, piece| {
        *end += piece.len() as i32;
        Some(*end)
    });
    let mut data = GlobalData::private_constant(module, name, module.bytes(&text));
    data.align = Some(Align::ONE);
    Ok((module.add_unique_global(data), std::iter::once(0).chain(ends).collect()))
}

/// Records in named metadata that `pass` has rewritten `module` with `settings`.
///
/// # Errors
/// If it has already done so with the same settings, since every event would then be reported twice.
pub(crate) fn mark_as_rewritten(module: &mut Module, pass: &str, settings: &str) -> Result<(), PassError> {
    let (name, node) = (format!("irgraft.{pass}"), module.tuple([module.intern_string(settings)]));
    let has_settings = |&other: &irgraft_ir::Node| module.node(other).operands().eq(module.node(node).operands());
    if module.named_nodes(&name).iter().any(has_settings) {
        return Err(
            format!("the module has already been rewritten by `{pass}`; start from the compiler's output").into()
        );
    }
    let name = module.intern_string(name);
    match module.named_metadata.iter_mut().find(|list| list.0 == name) {
        Some(list) => list.1.push(node),
        None => module.named_metadata.push((name, vec![node])),
    }
    Ok(())
}
