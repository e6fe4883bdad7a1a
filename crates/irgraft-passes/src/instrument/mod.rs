//! The infrastructure of the passes that add code.

mod c_frames;
mod callers;
mod coroutines;
mod default_attributes;
mod descriptions;
mod exclusions;
mod exits;
mod guards;
mod helpers;
mod personality;
mod platform;
mod precompiled;
mod runtime;
mod stale_attributes;
mod tail_calls;
mod targets;
mod unwinding;

use bstr::BStr;
use irgraft_ir::{AttrIndex, AttrKind, AttrList, Attribute, Context, Function, Global, Inst, Module};

pub use c_frames::allow_unwinding;
pub use callers::close_over_callers;
pub(crate) use coroutines::FramelessCode;
pub use coroutines::is_coroutine;
pub use default_attributes::default_attributes;
pub(crate) use default_attributes::set_target_of_declarations;
pub(crate) use descriptions::{Description, describe_functions, join_c_strings};
pub(crate) use exclusions::is_instrumentation_callback;
pub(crate) use exits::add_cleanups;
pub use exits::{Exits, add_cleanup};
pub use guards::{GuardFlag, LoaderGate};
pub(crate) use helpers::{add_caller, add_function_of_type, add_internal_variable, add_text, mark_as_rewritten};
pub use helpers::{add_early_constructor, add_function, add_helper, add_late_destructor};
pub(crate) use platform::Platform;
pub use precompiled::use_precompiled_runtime;
pub(crate) use runtime::{Library, Runtime, merge_within_image, share_between_images};
pub use stale_attributes::{Effects, drop_stale_attributes};
pub(crate) use tail_calls::duplicate_returns;
pub use targets::{Targets, is_runtime_symbol};

/// Lets a hook take a backtrace, and a signal handler or a cancellation unwind, through added code.
pub(crate) const UNWIND_TABLE: Attribute = Attribute::Int(AttrKind::UwTable, 2);

/// Returns the source file and line of `inst`, or else of `function`, or else `module_file` and 0.
pub(crate) fn find_source_location<'m>(
    function: Function<'m>,
    inst: Option<Inst>,
    module_file: &'m [u8],
) -> (&'m BStr, u32) {
    let own = inst.and_then(|inst| function.source_location(inst)).filter(|location| location.line != 0);
    let location = own.or_else(|| function.context().source_location_of(function.subprogram()?));
    location.map_or((BStr::new(module_file), 0), |location| (location.file, location.line))
}

/// Returns the source file name of `module`, which may be empty.
pub(crate) fn module_file(module: &Module) -> &[u8] {
    module.source_filename.as_deref().map_or(&[], Vec::as_slice)
}

/// Returns whether a call of `global` may return after a non-local jump, even if it is not marked `returns_twice`.
pub(crate) fn may_return_twice(context: &Context, global: Global) -> bool {
    const NAMES: [&str; 7] =
        ["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "getcontext", "swapcontext", "llvm.eh.sjlj.setjmp"];
    context.global(global).as_function().is_some_and(|function| {
        context.has_attr(function.attributes, AttrIndex::Function, AttrKind::ReturnsTwice)
            || NAMES.iter().any(|name| context.global_name(global) == name)
    })
}

/// Replaces the attributes of `function` with `list`.
pub(crate) fn set_attributes(module: &mut Module, function: Global, list: AttrList) {
    if let Some(data) = module.global_mut(function).as_function_mut() {
        data.attributes = list;
    }
}
