//! Removal of the attributes that instrumentation invalidates.
//!
//! A stale `memory(none)` lets the optimizer merge or delete calls, whose hooks then never run. The attribute is stale on
//! an instrumented function, on a declaration (whose definition is instrumented too), and on their transitive callers.

use irgraft_analysis::CallGraph;
use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{AttrIndex, AttrList, Context, EditError, Editor, Global, GlobalKind, Module};
use rustc_hash::FxHashMap;

use super::{close_over_callers, is_runtime_symbol};

/// The side effects that added code may have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    /// Writes memory and synchronizes with other threads.
    Known,
    /// Calls code that may do anything except unwind.
    Unknown,
    /// Also passes the function's pointers to that code.
    UnknownWithPointers,
}

const MEMORY_ATTRIBUTES: &[AttrKind] = &[
    Memory,
    ReadNone,
    ReadOnly,
    WriteOnly,
    ArgMemOnly,
    InaccessibleMemOnly,
    InaccessibleMemOrArgMemOnly,
    Speculatable,
    NoSync,
];
const CALLEE_ATTRIBUTES: &[AttrKind] = &[NoFree, NoRecurse, NoCallback, WillReturn];
const POINTER_ATTRIBUTES: &[AttrKind] = &[NoCapture, Captures, ReadNone, ReadOnly, WriteOnly, Initializes];

/// Functions of the C library that headers or compilers declare pure. Those of `<math.h>` may end in `f` or `l`.
const PURE_IN_LIBC: &str = "abs labs llabs div ldiv lldiv atof atoi atol atoll bcmp memchr memcmp memrchr strcasecmp strchr \
    strcmp strcspn strlen strncasecmp strncmp strnlen strpbrk strrchr strspn strstr wcscmp wcslen wmemchr wmemcmp isalnum \
    isalpha isdigit islower isspace isupper tolower toupper htonl htons ntohl ntohs pthread_self acos asin atan atan2 cbrt \
    ceil cos cosh exp exp2 fabs floor fmax fmin fmod hypot log log10 log2 pow round sin sinh sqrt tan tanh trunc";

/// Returns whether the declared `function` belongs to the compiler or the C library, and so is never instrumented.
fn is_system_function(context: &Context, function: Global) -> bool {
    let name: &[u8] = context.global_name(function);
    let is_listed = |word: &str| matches!(name.strip_prefix(word.as_bytes()), Some(b"" | b"f" | b"l"));
    let has_prefix =
        ["llvm.", "__ctype_", "__cxa_", "__errno", "__dynamic_cast"].iter().any(|p| name.starts_with(p.as_bytes()));
    has_prefix || (!name.starts_with(b"_") && PURE_IN_LIBC.split(' ').any(is_listed))
}

/// Drops the attributes that become invalid once the `changed` functions call code that may do anything except unwind.
///
/// Those are `memory(...)` and its older spellings, `speculatable`, `nosync`, `nofree`, `norecurse`, `nocallback` and
/// `willreturn`. They are removed from `changed`, from declarations (whose definitions are instrumented too), from the
/// transitive callers of both, and from the call sites. Otherwise they would let the optimizer merge or delete calls.
///
/// # Errors
/// Fails if a call does not match its own signature, which the verifier would reject.
pub fn drop_stale_attributes(module: &mut Module, changed: &[Global]) -> Result<(), EditError> {
    let stale_attributes = StaleAttributes::remove_from_functions(module, changed, Effects::Unknown);
    module.edit_functions(|function| stale_attributes.remove_from_calls(function)).map(drop)
}

pub(super) struct StaleAttributes {
    effects: Effects,
    /// Indexed by global: whether a call to it may now have `effects`.
    affected: Vec<bool>,
}

impl StaleAttributes {
    /// Drops the attributes of functions. [`remove_from_calls`](Self::remove_from_calls) must follow for each body.
    pub fn remove_from_functions(module: &mut Module, changed: &[Global], effects: Effects) -> Self {
        let mut stale_attributes = Self { effects, affected: vec![false; module.global_count()] };
        changed.iter().for_each(|function| stale_attributes.affected[function.index()] = true);
        let mut has_unchanged_definitions = false;
        for global in module.globals() {
            let is_function = matches!(module.global(global).kind, GlobalKind::Function(_));
            stale_attributes.affected[global.index()] = match module.function(global) {
                None => !is_function || !is_system_function(module, global),
                Some(_) if stale_attributes.affected[global.index()] || is_runtime_symbol(module, global) => true,
                Some(function) => {
                    has_unchanged_definitions = true;
                    function.data().linkage.is_interposable()
                }
            };
        }
        if has_unchanged_definitions {
            stale_attributes.propagate_to_callers(module);
        }
        let mut weakened = FxHashMap::default();
        for global in module.globals().filter(|global| stale_attributes.affected[global.index()]).collect::<Vec<_>>() {
            let Some(old) = module.global(global).as_function().map(|function| function.attributes) else { continue };
            let new = *weakened.entry(old).or_insert_with(|| stale_attributes.weaken(module, old));
            if new != old
                && let Some(function) = module.global_mut(global).as_function_mut()
            {
                function.attributes = new;
            }
        }
        stale_attributes
    }

    fn propagate_to_callers(&mut self, module: &Module) {
        let graph = CallGraph::new(module);
        let is_source = |global: &Global| self.affected[global.index()] || graph.indirect_calls(*global) > 0;
        let callers = close_over_callers(&graph, module.globals().filter(is_source), |_, _| true);
        callers.into_iter().for_each(|global| self.affected[global.index()] = true);
    }

    fn weaken(&self, context: &Context, mut list: AttrList) -> AttrList {
        list = context.without_attrs(list, AttrIndex::Function, MEMORY_ATTRIBUTES);
        if self.effects >= Effects::Unknown {
            list = context.without_attrs(list, AttrIndex::Function, CALLEE_ATTRIBUTES);
        }
        if self.effects == Effects::UnknownWithPointers {
            for index in 0..context.attr_sets(list).len().saturating_sub(AttrIndex::Param(0).position()) {
                list = context.without_attrs(list, AttrIndex::Param(index), POINTER_ATTRIBUTES);
            }
        }
        list
    }

    /// Drops the attributes of the calls in `function`.
    pub fn remove_from_calls(&self, function: &mut Editor<'_>) -> Result<(), EditError> {
        let view = function.view();
        let changes = view.calls().filter(|(_, call)| call.attributes != AttrList::EMPTY).filter_map(|(inst, call)| {
            let is_affected = match call.target {
                Some(target) => self.affected.get(target.index()) == Some(&true),
                None => view.called_assembly(&call).is_none(),
            };
            let new = is_affected.then(|| self.weaken(&view, call.attributes))?;
            (new != call.attributes).then_some((inst, new))
        });
        let calls = Vec::from_iter(changes);
        calls.into_iter().try_for_each(|(inst, new)| function.edit_call(inst, |_, call| call.attributes = new))
    }
}
