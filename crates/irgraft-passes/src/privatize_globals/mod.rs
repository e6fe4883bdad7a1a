//! `privatize-globals`: moves the mutable globals of a library into an instance, of which a process may have many.
//!
//! ```text
//! @count = internal global i32 0        @irgraft.lib.default = private global <{ ... }> ...
//!
//! define i32 @get() {                   define internal i32 @get.ctx(ptr %instance) {
//!   %n = load i32, ptr @count             %1 = getelementptr inbounds i8, ptr %instance, i64 16
//!   ret i32 %n                            %n = load i32, ptr %1
//! }                                       ret i32 %n
//!                                       }
//! ```
//!
//! The instance is the context of `add-param`. [`classification`] selects the variables, [`layout`] places them, and
//! [`addressing`] redirects their uses. [`lifecycle`], [`entry_points`] and [`header`] generate the API.

mod abi;
mod addressing;
mod c_types;
mod classification;
mod entry_points;
mod exit_handlers;
mod header;
mod hidden_state;
mod initializers;
mod layout;
mod lifecycle;
mod report;
mod slot;

use std::path::PathBuf;

use irgraft_ir::limits::MAX_NESTING_DEPTH;
use irgraft_ir::{Align, AttrKind, Attribute, Function, Global, GlobalKind, Module};

use self::addressing::AddressRewriter;
use self::classification::Classification;
use self::exit_handlers::ExitHandlers;
use self::layout::InstanceLayout;
use self::lifecycle::Structors;
use crate::add_param::{ContextSource, ContextType, Propagation, PropagationOptions, has_context_parameter};
use crate::instrument::is_instrumentation_callback;
use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report, Selection};

const PREFIX: OptionInfo =
    OptionInfo::value("prefix", "NAME", "the prefix of NAME_instance_create and NAME_instance_destroy").or("irgraft");
const ONLY: OptionInfo = OptionInfo::value("only", "GLOB", "move only variables that match").repeated();
const SKIP: OptionInfo = OptionInfo::value("skip", "GLOB", "keep variables that match shared").repeated();
const HEADER: OptionInfo = OptionInfo::value("header", "FILE", "write the C declarations of the added functions");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "privatize-globals",
    "move a linked library's mutable globals into an instance, so that a process can have several",
    &[PREFIX, ONLY, SKIP, HEADER],
    |options| Ok(Box::new(PrivatizeGlobals::new(options)?)),
);

/// The name of the context parameter.
const PARAM_NAME: &str = "instance";

struct PrivatizeGlobals {
    prefix: String,
    selection: Selection,
    /// Each `only=` glob, with a selection of that glob alone.
    only_globs: Vec<(String, Selection)>,
    header_path: Option<PathBuf>,
}

fn is_c_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Returns the functions that always run on the default instance: ifunc resolvers and replacements of the C library's
/// functions. They may run before thread-local storage exists, and an allocator's blocks outlive any one instance.
fn find_process_wide_functions(module: &Module) -> Vec<Global> {
    let resolvers = module.globals().filter_map(|global| match module.global(global).kind {
        GlobalKind::IFunc(resolver) => irgraft_analysis::find_base_object(module, resolver),
        _ => None,
    });
    let replaces_libc =
        |function: &Function<'_>| !function.data().linkage.is_local() && hidden_state::is_replaceable(function.name());
    let mut functions: Vec<_> = module.functions().filter(replaces_libc).map(Function::id).collect();
    for resolver in resolvers {
        functions.extend((!functions.contains(&resolver)).then_some(resolver));
    }
    functions
}

impl PrivatizeGlobals {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let prefix = options.require(PREFIX.name)?;
        if !is_c_identifier(prefix.as_bytes()) {
            return Err(format!("`prefix={}` is not a C identifier", prefix.escape_debug()).into());
        }
        if options.get(HEADER.name) == Some("") {
            return Err("`header` needs a file name".into());
        }
        let only_globs = options.values(ONLY.name).map(|glob| Ok((glob.to_owned(), Selection::new([glob], [])?)));
        Ok(Self {
            prefix: prefix.into(),
            selection: Selection::new(options.values(ONLY.name), options.values(SKIP.name))?,
            only_globs: only_globs.collect::<Result<_, PassError>>()?,
            header_path: options.get(HEADER.name).map(Into::into),
        })
    }

    fn check_module(&self, module: &Module) -> Result<(), PassError> {
        if has_context_parameter(module) {
            return Err("the module has already been rewritten by `add-param` or `privatize-globals`; \
                        start from the compiler's output"
                .into());
        }
        if !module.target().has_thread_local_storage() {
            return Err(format!("`{}` has no thread-local storage for the current instance", module.target()).into());
        }
        // The analysis follows a chain no further, and would not redirect the accesses through a longer one.
        let is_too_deep = |&global: &Global| module.follow_base_chain(global).nth(MAX_NESTING_DEPTH as usize).is_some();
        if let Some(alias) = module.globals().find(is_too_deep) {
            let alias = module.describe_global(alias);
            return Err(format!(
                "the aliases that `{alias}` references nest more than {MAX_NESTING_DEPTH} levels deep"
            )
            .into());
        }
        match lifecycle::get_api_names(&self.prefix).into_iter().find(|name| !is_undefined_function(module, name)) {
            Some(name) => Err(format!("the module already defines `{name}`; choose another `prefix`").into()),
            None => Ok(()),
        }
    }
}

/// Returns whether `name` is unused, or is the declaration of a function.
fn is_undefined_function(module: &Module, name: impl AsRef<[u8]>) -> bool {
    let is_declared = |global| module.is_declaration(global) && module.global(global).as_function().is_some();
    module.find_global(name).is_none_or(is_declared)
}

/// Returns the parameter attributes of a pointer to `size` accessible bytes with alignment `align`.
fn get_pointer_attributes(size: u64, align: Align) -> [Attribute; 2] {
    [Attribute::Int(AttrKind::Dereferenceable, size), Attribute::Int(AttrKind::Alignment, align.bytes())]
}

impl Pass for PrivatizeGlobals {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        self.check_module(module)?;
        let process_wide = find_process_wide_functions(module);
        let classification = Classification::compute(module, &self.selection)?;
        let shared_initializers = initializers::find_shared_initializers(module, &classification)?;
        let mut report = report::describe_shared_state(module, &classification, &process_wide, &self.only_globs);

        let entry_points = entry_points::plan(module, &process_wide, &mut report);
        if let Some(path) = &self.header_path {
            let text = header::generate(module, &self.prefix, &entry_points, &mut report)?;
            report.files.push((path.clone(), text.into_bytes()));
        }
        let structors = Structors::from_module(module);
        let layout = InstanceLayout::compute(module, &classification)?;
        let template = initializers::Template::add(module, &layout)?;
        let default_instance = layout.add_default_instance(module, &self.prefix)?;

        let attributes = get_pointer_attributes(layout.inline_size, layout.inline_align);
        let context = ContextType::for_object(module, PARAM_NAME, default_instance, &attributes)?;
        let callbacks = module.functions().filter(|&function| is_instrumentation_callback(function)).map(Function::id);
        let on_default_instance: Vec<_> = process_wide.iter().copied().chain(callbacks).collect();
        let propagation = Propagation::plan(module, &context, |function| on_default_instance.contains(&function))?;
        let slot = slot::add(module, &self.prefix, &context)?;
        initializers::restrict_to_default_instance(module, &shared_initializers, &slot, default_instance)?;
        let exit_handlers = ExitHandlers::add(module, &classification, &structors, &slot, default_instance)?;

        let rewriter = AddressRewriter::new(module, &layout);
        let sources = on_default_instance.iter().map(|&function| (function, ContextSource::Constant)).collect();
        let options = PropagationOptions { slot: Some(slot), sources, is_mergeable: false, client: Some(&rewriter) };
        let propagated = propagation.run(module, options)?;

        entry_points::define(module, &entry_points, &propagated, &slot)?;
        lifecycle::define_api(module, &self.prefix, &layout, &template, &structors, &exit_handlers, &slot)?;
        report.summary = report::summarize(&classification, &layout, entry_points.len());
        Ok(report)
    }
}
