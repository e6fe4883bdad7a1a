//! Initializes the context in `main`.

use irgraft_ir::{Builder, Callee, EditError, Global, IntPredicate, Module, Type, Value};

use super::context::{ContextType, is_convertible};
use super::slot::{Slot, StateField};
use crate::PassError;
use crate::instrument::add_function;

/// The symbols of C's `main`, including those on WebAssembly and Windows.
const MAINS: [&str; 6] = ["main", "__main_argc_argv", "__main_void", "wmain", "WinMain", "wWinMain"];

pub(super) fn find_main(module: &Module) -> Option<Global> {
    let mut defined = MAINS.iter().filter_map(|name| module.function(module.find_global(name)?));
    defined.find(|function| !function.data().linkage.is_local()).map(|function| function.id())
}

/// Declares the function `name`, with the module's existing type for it if there is one.
fn declare_init(module: &mut Module, context: &ContextType, name: &str) -> Result<Callee, PassError> {
    let result = match module.find_global(name).map(|init| module.signature(module.global(init).value_type())) {
        None => context.ty,
        Some(Some(own)) if own.params.is_empty() && is_convertible(module, own.result) => own.result,
        Some(_) => {
            return Err(format!(
                "`init={name}` must be a function that takes nothing and returns a pointer or an integer"
            )
            .into());
        }
    };
    let own_type = module.find_global(name).map(|init| module.global(init).value_type());
    Ok(module.declare_function(name, own_type.unwrap_or(module.function_type(result, &[])))?)
}

fn build_initial_value(
    code: &mut Builder<'_, '_>,
    context: &ContextType,
    init: Option<Callee>,
) -> Result<Value, EditError> {
    let Some(init) = init else { return Ok(context.value.into()) };
    let result = code.call(init, ())?;
    code.convert(result, context.ty)
}

/// Adds the function that `main` calls to obtain its context. Returns `None` if the context is a constant.
pub(super) fn add_start(
    module: &mut Module,
    context: &ContextType,
    init: Option<&str>,
    slot: Option<&Slot>,
) -> Result<Option<Global>, PassError> {
    if init.is_none() && slot.is_none() {
        return Ok(None);
    }
    let init = init.map(|name| declare_init(module, context, name)).transpose()?;
    let mut function = add_function(module, "irgraft.start", context.ty, &[], &[])?;
    let Some(&Slot { current, set, state: Some(state), .. }) = slot else {
        let mut code = function.at_entry();
        let value = build_initial_value(&mut code, context, init)?;
        code.ret(value)?;
        return Ok(Some(function.id()));
    };

    // C allows a recursive call of `main`, which inherits its caller's context.
    let [first, done] = ["first", "done"].map(|name| function.add_block(name));
    let mut code = function.at_entry();
    let used = state.load_used(&mut code)?;
    let started = state.load(&mut code, used, StateField::Started)?;
    let started = code.compare(IntPredicate::Ne, started, 0)?;
    code.cond_br(started, done, first)?;

    let mut code = function.at_end(first)?;
    let one = code.int(Type::I8, 1).into();
    state.store(&mut code, used, StateField::Started, one)?;
    let value = build_initial_value(&mut code, context, init)?;
    let shared = code.convert(value, state.cell)?;
    state.store(&mut code, used, StateField::Shared, shared)?;
    // A constructor may have given this thread a context of its own.
    code.call(set, [value])?;
    code.br(done)?;

    let mut code = function.at_end(done)?;
    let value = code.call(current, ())?;
    code.ret(value)?;
    Ok(Some(function.id()))
}
