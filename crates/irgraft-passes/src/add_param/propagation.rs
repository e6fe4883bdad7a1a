//! Adds the context parameter to a module's functions and passes it along every call. `privatize-globals` shares this.

use irgraft_ir::{AttrIndex, AttrKind, Function, Global, Module};
use irgraft_transform::{ChangeSignatures, ChangedSignatures, SignatureChange, SignatureOptions};
use rustc_hash::FxHashMap;

use super::context::{ContextType, ParamAbi};
use super::markers::Markers;
use super::memory_effects::{self, Access};
use super::resolvers::{Resolvers, Target};
use super::rewrite::{BodyRewriter, ContextClient, ContextSource, ContextTransport, RewrittenBody};
use super::slot::Slot;
use super::threads;
use crate::PassError;
use crate::instrument::{is_instrumentation_callback, is_runtime_symbol, set_attributes, set_target_of_declarations};

/// The named metadata that marks a module whose functions have the parameter.
const MARKER_METADATA: &str = "irgraft.add-param";

/// Returns whether the functions of `module` already have a context parameter.
pub(crate) fn has_context_parameter(module: &Module) -> bool {
    !module.named_nodes(MARKER_METADATA).is_empty()
}

/// Returns why the body of `function` must stay under its own symbol, with no thunk, if there is a reason.
fn find_symbol_dependency(function: Function<'_>) -> Option<&'static str> {
    let has_string = |key| function.string_attr(function.attr_list(), AttrIndex::Function, key).is_some();
    if is_instrumentation_callback(function) {
        Some("a sanitizer or a profiler calls it")
    } else {
        (has_string("dontcall-error") || has_string("dontcall-warn")).then_some("the compiler reports each call of it")
    }
}

/// Excludes `thunks` from gcov's records, where each would appear as a second function with the name of its body.
fn exclude_from_gcov(module: &mut Module, thunks: impl Iterator<Item = Global>) {
    if module.named_nodes("llvm.gcov").is_empty() {
        return;
    }
    let has_skip_profile = AttrKind::SkipProfile.versions().contains(module.features().version);
    let kind = if has_skip_profile { AttrKind::SkipProfile } else { AttrKind::NoProfile };
    for thunk in thunks {
        let Some(data) = module.global(thunk).as_function() else { continue };
        set_attributes(module, thunk, module.with_attr(data.attributes, AttrIndex::Function, kind));
    }
}

/// The functions that will get the parameter. Those that are added to the module later keep their signatures.
pub(crate) struct Propagation<'a> {
    context: &'a ContextType,
    markers: Markers,
    changes: Vec<SignatureChange>,
    abis: Vec<ParamAbi>,
    symbol_dependencies: Vec<(Global, &'static str)>,
}

pub(crate) struct PropagationOptions<'a> {
    /// The slot, or `None` to resolve indirect calls instead.
    pub slot: Option<Slot>,
    /// The functions without the parameter that do not take their context from the slot.
    pub sources: Vec<(Global, ContextSource)>,
    /// Whether the linker may merge the bodies of an inline function from several modules.
    pub is_mergeable: bool,
    pub client: Option<&'a dyn ContextClient>,
}

/// The result of a [`Propagation`].
pub(crate) struct Propagated {
    pub(super) changes: Vec<SignatureChange>,
    pub(super) changed: ChangedSignatures,
    pub(super) rewritten: Vec<RewrittenBody>,
    /// The functions whose bodies must stay under their own symbols, each with the reason.
    pub(super) symbol_dependencies: Vec<(Global, &'static str)>,
    abis: Vec<ParamAbi>,
}

impl Propagated {
    /// Maps each original function to its body and the index of the context, if the body takes that by value.
    pub fn map_bodies(&self) -> FxHashMap<Global, (Global, usize)> {
        let functions = self.changes.iter().zip(self.changed.outcomes()).zip(&self.abis);
        let by_value = functions.filter(|(_, abi)| !abi.in_memory);
        by_value.filter_map(|((change, outcome), abi)| Some((change.function, (outcome.changed?, abi.index)))).collect()
    }
}

impl<'a> Propagation<'a> {
    /// Selects the functions of `module` that get the parameter. `keeps_signature` excludes others.
    pub fn plan(
        module: &mut Module,
        context: &'a ContextType,
        keeps_signature: impl Fn(Global) -> bool + Sync,
    ) -> Result<Self, PassError> {
        let markers = Markers::find(module)?;
        let name = context.param(super::resolvers::FIRST).name;
        let marker = (module.intern_string(MARKER_METADATA), vec![module.tuple([name])]);
        module.named_metadata.push(marker);

        let module = &*module;
        let may_change = |function: Function<'_>| {
            let is_runtime = !function.data().linkage.is_local() && is_runtime_symbol(module, function.id());
            !keeps_signature(function.id()) && !is_runtime && !markers.contains(function.id())
        };
        let plan_change = |function: Function<'_>| {
            let abi = ParamAbi::from_attributes(module, function.attr_list(), function.function_signature().variadic);
            (SignatureChange::insert(function, abi.index, context.param(abi)), abi)
        };
        let plans = module.map_functions(|function| match find_symbol_dependency(function) {
            Some(reason) => Err((function.id(), reason)),
            None => Ok(may_change(function).then(|| plan_change(function))),
        });
        let symbol_dependencies = plans.iter().filter_map(|plan| plan.as_ref().err().copied()).collect();
        let (changes, abis) = plans.into_iter().flatten().flatten().unzip();
        Ok(Self { context, markers, changes, abis, symbol_dependencies })
    }

    pub fn run(self, module: &mut Module, options: PropagationOptions<'_>) -> Result<Propagated, PassError> {
        let (Self { context, markers, changes, abis, symbol_dependencies }, slot) = (self, options.slot);
        let guards = slot.as_ref().map(|slot| markers.add_guards(module, context, slot)).transpose()?;
        slot.iter().try_for_each(|slot| threads::inherit_context(module, context, slot))?;

        let naming = SignatureOptions { suffix: &context.suffix, merge: options.is_mergeable, copy: slot.is_none() };
        let changed = module.change_signatures(&changes, naming)?;
        let functions = || changes.iter().zip(changed.outcomes()).zip(&abis);
        let transport = match slot.zip(guards) {
            Some((slot, guards)) => ContextTransport::Slot(slot, guards),
            None => {
                let targets =
                    functions().filter_map(|((change, outcome), &abi)| Target::new(module, change, outcome, abi));
                ContextTransport::Resolvers(Resolvers::add(module, &markers, targets.collect())?)
            }
        };

        let mut sources = vec![ContextSource::External; module.global_count()];
        for ((change, outcome), &abi) in functions() {
            if outcome.has_thunk() {
                sources[change.function.index()] = ContextSource::Thunk;
            }
            outcome.changed.into_iter().for_each(|body| sources[body.index()] = ContextSource::Param(abi));
        }
        options.sources.into_iter().for_each(|(function, source)| sources[function.index()] = source);
        let rewriter = BodyRewriter::new(module, context, &markers, &transport, &changed, &sources);
        let rewritten = module.edit_functions(|function| rewriter.rewrite(function, options.client))?;
        markers.erase(module)?;
        set_target_of_declarations(module);
        let thunks = changes.iter().zip(changed.outcomes()).filter(|(_, outcome)| outcome.has_thunk());
        exclude_from_gcov(module, thunks.map(|(change, _)| change.function));

        let thunk_access = if slot.is_some() { Access::Read } else { Access::None };
        memory_effects::widen_attributes(module, &rewritten, thunk_access)?;
        Ok(Propagated { changes, changed, rewritten, symbol_dependencies, abis })
    }
}
