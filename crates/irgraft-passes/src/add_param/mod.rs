//! `add-param`: adds a parameter to every function. Its value originates in `main` and is passed to every call.
//!
//! ```text
//! define i32 @f(i32 %x) {          define i32 @f(i32 %0) {
//!   %y = call i32 @g(i32 %x)         %2 = call ptr @irgraft.current()
//!   ret i32 %y                       %3 = tail call i32 @f.ctx(ptr %2, i32 %0)
//! }                                  ret i32 %3
//!                                  }
//!                                  define internal i32 @f.ctx(ptr %context, i32 %x) {
//!                                    %y = call i32 @g.ctx(ptr %context, i32 %x)
//!                                    ret i32 %y
//!                                  }
//! ```
//!
//! `change_signatures` rewrites the signatures. This module supplies the value: from the [slot] where no
//! parameter can transport it, or else through the [resolvers] that map a function pointer to its body.

mod context;
mod indirect_calls;
mod interception;
mod markers;
mod memory_effects;
mod propagation;
mod report;
mod resolvers;
mod rewrite;
mod slot;
mod start;
mod symmetric_transfer;
mod threads;

use irgraft_ir::Module;

pub(crate) use self::context::ContextType;
use self::context::parse_number;
pub(crate) use self::interception::{
    DirectCall, Heap, find_direct_calls, load_fields, redirect_calls, select_address_taken, store_fields,
};
pub(crate) use self::propagation::{Propagated, Propagation, PropagationOptions, has_context_parameter};
pub(crate) use self::rewrite::{ContextClient, ContextSource};
pub(crate) use self::slot::{Slot, get_pure_attributes};
pub(crate) use self::threads::THREAD_FUNCTIONS;
use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report};

/// The C header that declares the markers of `add-param`, to be saved as `irgraft.h`.
pub const MARKER_HEADER: &str = include_str!("../../include/irgraft.h");

const TYPE: OptionInfo = OptionInfo::value("type", "TYPE", "its type: any pointer or integer").or("ptr");
const NAME: OptionInfo = OptionInfo::value("name", "NAME", "its name, in the IR and for debuggers").or("context");
const VALUE: OptionInfo = OptionInfo::value("value", "N", "its value before main, and in main without init").or("0");
const INIT: OptionInfo = OptionInfo::value("init", "FUNCTION", "what gives main its value, called as main begins");
const NO_GLOBALS: OptionInfo = OptionInfo::flag("no-globals", "add no variable; entries from outside then get value");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "add-param",
    "give every function one more parameter, whose value starts in main",
    &[TYPE, NAME, VALUE, INIT, NO_GLOBALS],
    |options| Ok(Box::new(AddParam::new(options)?)),
);

struct AddParam {
    ty: String,
    name: String,
    value: i128,
    init: Option<String>,
    no_globals: bool,
}

impl AddParam {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let value = options.require(VALUE.name)?;
        let pass = Self {
            ty: options.require(TYPE.name)?.into(),
            name: options.require(NAME.name)?.into(),
            value: parse_number(value).ok_or_else(|| format!("`value={value}` is not a whole number"))?,
            init: options.get(INIT.name).map(Into::into),
            no_globals: options.has(NO_GLOBALS.name),
        };
        for (option, text) in [(NAME, Some(&pass.name)), (INIT, pass.init.as_ref())] {
            if text.is_some_and(|text| text.is_empty() || text.contains('\0')) {
                return Err(format!("`{}` needs a name", option.name).into());
            }
        }
        Ok(pass)
    }
}

impl Pass for AddParam {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        if has_context_parameter(module) {
            return Err("this module already has the parameter, and a second could not be told from the first; \
                        start from the module as the compiler made it"
                .into());
        }
        let context = ContextType::new(module, &self.ty, &self.name, self.value)?;
        let main = start::find_main(module);
        // Without the slot, only a parameter can pass the context to a `main` that is called recursively.
        let kept_main = main.filter(|&main| !self.no_globals || module.uses_of_global(main).is_empty());
        let propagation = Propagation::plan(module, &context, |function| Some(function) == kept_main)?;
        if module.functions().next().is_none() {
            return Ok(Report::new("the module defines no function"));
        }
        let slot = if self.no_globals { None } else { Some(Slot::add(module, &context)?) };
        let start =
            main.map(|_| start::add_start(module, &context, self.init.as_deref(), slot.as_ref())).transpose()?;
        let sources = Vec::from_iter(main.zip(start.flatten().map(ContextSource::Start)));

        // Without the slot a body depends on its own module's resolvers, so copies from two modules cannot be merged.
        let options = PropagationOptions { slot, sources, is_mergeable: !self.no_globals, client: None };
        let propagated = propagation.run(module, options)?;
        Ok(report::build_report(module, self, &propagated))
    }
}
