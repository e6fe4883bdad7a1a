//! Gives each changed body its global, and divides the old global's properties between the body and its thunk.
//!
//! The properties are computed in parallel, and only the updates of the module's lists are sequential.

use irgraft_ir::raw::{self, FinishedBody};
use irgraft_ir::{
    AttrIndex, AttrKind, AttrList, Attribute, Comdat, ComdatKind, Global, GlobalData, Linkage, Module, StringId,
    Visibility, parallel,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::plan::is_library_idiom;
use super::{SignatureChange, SignatureOptions, SignatureOutcome, attributes};
use crate::CloneFunction;
use crate::error::Result;

/// The metadata kinds that describe a function's address or call type.
const ADDRESS_METADATA: [&str; 4] = ["type", "kcfi_type", "func_sanitize", "guid"];
/// The attributes that are about the public symbol, or that name parameters in a string.
const ENTRY_ATTRIBUTES: [&str; 3] = ["cmse_nonsecure_entry", "wasm-export-name", "modular-format"];
/// The attributes that would be wrong on a thunk, or would have it instrumented a second time.
const BODY_ATTRIBUTES: [&str; 5] = [
    "coroutine.presplit",
    "instrument-function-entry",
    "instrument-function-exit",
    "instrument-function-entry-inlined",
    "instrument-function-exit-inlined",
];

struct Splitter<'a> {
    options: SignatureOptions<'a>,
    address_metadata: Vec<StringId>,
    entry_attributes: Vec<StringId>,
    body_attributes: Vec<StringId>,
    callback: Option<StringId>,
}

/// The parts of one function's split that do not depend on the other splits.
struct PreparedSplit {
    /// The properties of the changed function, under its canonical name.
    data: GlobalData,
    /// The attributes and the empty body of its thunk, if it has one.
    thunk: Option<(AttrList, FinishedBody)>,
}

/// Sets `changed` in each outcome. The bodies still have their old parameters, and the thunks are empty.
pub(super) fn split(
    module: &mut Module,
    changes: &[SignatureChange],
    outcomes: &mut [SignatureOutcome],
    options: SignatureOptions<'_>,
) -> Result<()> {
    let find_strings = |words: &[&str]| words.iter().filter_map(|word| module.find_string(word)).collect();
    let splitter = Splitter {
        address_metadata: find_strings(&ADDRESS_METADATA),
        entry_attributes: find_strings(&ENTRY_ATTRIBUTES),
        body_attributes: find_strings(&BODY_ATTRIBUTES),
        callback: module.find_string("callback"),
        options,
    };
    let selected: Vec<_> = (0..changes.len()).filter(|&index| outcomes[index].changed.is_some()).collect();
    let prepared = parallel::map_items(&selected, |&index| splitter.prepare(module, &changes[index], outcomes[index]));
    raw::reserve_globals(module, outcomes.iter().filter(|outcome| outcome.has_thunk()).count());

    let mut left_comdats = FxHashSet::default();
    for (&index, prepared) in selected.iter().zip(prepared) {
        let old = changes[index].function;
        let body = splitter.apply(module, &changes[index], outcomes[index], prepared)?;
        // The linker may discard the old comdat for that of a file which was not changed.
        let left_comdat = module.global(old).comdat.filter(|_| body != old && !module.global(old).linkage.is_local());
        left_comdats.extend(left_comdat.map(|comdat| comdat.name));
        outcomes[index].changed = Some(body);
    }
    detach_local_members(module, &left_comdats);
    Ok(())
}

fn has_key_in(attribute: &Attribute, keys: &[StringId]) -> bool {
    matches!(attribute, Attribute::String(key, _) if keys.contains(key))
}

impl Splitter<'_> {
    fn prepare(&self, module: &Module, change: &SignatureChange, outcome: SignatureOutcome) -> PreparedSplit {
        let (old, mut name) = (module.global(change.function), SmallVec::<u8, 256>::new());
        if old.name().is_some() {
            name.extend(module.global_name(change.function).iter());
            name.extend(self.options.suffix.as_bytes());
        }
        let name = module.intern_string(name);
        let thunk = outcome.has_thunk().then(|| {
            let list = old.as_function().map(|function| function.attributes).unwrap_or_default();
            let list = attributes::without(module, list, |attribute| {
                attribute.kind() == Some(AttrKind::PresplitCoroutine) || has_key_in(attribute, &self.body_attributes)
            });
            (list, raw::new_empty_body(module, old.value_type()))
        });
        PreparedSplit { data: self.compute_data(module, change, outcome, change.function, (name, true)), thunk }
    }

    /// Installs `prepared`, and returns the function with the new signature.
    fn apply(
        &self,
        module: &mut Module,
        change: &SignatureChange,
        outcome: SignatureOutcome,
        PreparedSplit { mut data, thunk }: PreparedSplit,
    ) -> Result<Global> {
        let (old, canonical) = (change.function, data.name().unwrap_or(StringId::EMPTY));
        let name = find_unused_name(module, canonical);
        let is_canonical = name == canonical;
        let source = match outcome.skip_reason {
            Some(_) => {
                let name = module.text(name).to_vec();
                module.clone_function(old, name)?.0
            }
            None => old,
        };
        if !is_canonical || source != old {
            data = self.compute_data(module, change, outcome, source, (name, is_canonical));
        }
        let body = match thunk {
            Some((attributes, empty_body)) => {
                let body = raw::add_global(module, data);
                raw::move_body(module, old, body);
                raw::set_body(module, old, empty_body);
                let thunk = module.global_mut(old);
                thunk.attachments.retain(|&(kind, _)| kind != StringId::DBG);
                if let Some(function) = thunk.as_function_mut() {
                    (function.attributes, function.personality) = (attributes, None);
                }
                body
            }
            None => {
                raw::set_global_data(module, source, data);
                source
            }
        };
        module.move_global_after(body, old).map(|()| body)
    }

    /// Returns the properties of `source`, the function of `change` or its clone, with the new signature and `name`.
    ///
    /// `is_canonical` says whether other modules would choose the same name.
    fn compute_data(
        &self,
        module: &Module,
        change: &SignatureChange,
        outcome: SignatureOutcome,
        source: Global,
        (name, is_canonical): (StringId, bool),
    ) -> GlobalData {
        let old = module.signature(module.global(source).value_type()).expect("a function has a function type");
        let mut data = module.global(source).copy_as(name, change.applied_to(module, old, old.params.len()));
        if outcome.skip_reason.is_some() || outcome.thunk_reason.is_some() {
            self.internalize(module, &mut data, change.function, is_canonical);
        }
        data.attachments.retain_mut(|(kind, node)| {
            Some(*kind) != self.callback || change.moved_callbacks(module, *node).map(|new| *node = new).is_some()
        });
        if let Some(function) = data.as_function_mut() {
            let list = change.moved_attributes(module, function.attributes, old.params.len());
            function.attributes = attributes::without(module, list, |it| has_key_in(it, &self.entry_attributes));
        }
        data
    }

    /// Updates `data` for a body that is reachable only by direct calls, beside the public function `old`.
    fn internalize(&self, module: &Module, data: &mut GlobalData, old: Global, is_canonical_name: bool) {
        let comdat = module.global(old).comdat;
        (data.dll_storage, data.dso_local, data.comdat) = (None, false, comdat);
        if !data.linkage.is_local() {
            let shared_name = data.name().filter(|_| self.options.merge && is_canonical_name && data.linkage.is_odr());
            data.comdat = comdat.and(shared_name).map(|name| Comdat { name, kind: ComdatKind::Any });
            (data.linkage, data.visibility) = match shared_name {
                Some(_) => (Linkage::LinkOnceOdr, Visibility::Hidden),
                None => (Linkage::Internal, Visibility::Default),
            };
        }
        data.attachments.retain(|(kind, _)| !self.address_metadata.contains(kind));
        let Some(function) = data.as_function_mut() else { return };
        (function.prefix, function.prologue) = (None, None);
        // Under another name, the loop of a `memset` would become a call to `memset`, and the call to `sqrt` in a
        // `sqrtf` one to `sqrtf`.
        let name = module.global_name(old);
        let wider = name.strip_suffix(b"f").and_then(|stem| module.find_global(stem));
        if is_library_idiom(name) || wider.is_some_and(|wider| module.global(wider).as_function().is_some()) {
            let no_builtins = Attribute::String(module.intern_string("no-builtins"), StringId::EMPTY);
            function.attributes = module.with_attr(function.attributes, AttrIndex::Function, no_builtins);
        }
    }
}

/// Returns `name`, with a numeric suffix if a global has it.
fn find_unused_name(module: &Module, name: StringId) -> StringId {
    let numbered =
        (1_u64..).map(|number| module.intern_string([module.text(name), format!(".{number}").as_bytes()].concat()));
    let mut candidates = std::iter::once(name).chain(numbered);
    candidates.find(|&candidate| !raw::is_global_name(module, candidate)).expect("some number is unused")
}

/// Removes the local members from each comdat that a body has left, since the body may use them and outlive it.
fn detach_local_members(module: &mut Module, left_comdats: &FxHashSet<StringId>) {
    let is_detached = |data: &GlobalData| {
        data.linkage.is_local() && data.comdat.is_some_and(|comdat| left_comdats.contains(&comdat.name))
    };
    let members: Vec<_> = module.globals().filter(|&global| is_detached(module.global(global))).collect();
    members.into_iter().for_each(|global| module.global_mut(global).comdat = None);
}
