//! The record that lets the linker undo a split.
//!
//! Extraction promotes a local or discardable global that the other half needs. Each half then lists, in
//! `!irgraft.split`, a node `!{!"ID", !"HALF", !{!"NAME", !"LINKAGE", i1 UNNAMED}...}` with the original state of the
//! globals that it defines. When the inputs of a link contain both halves of every split, that state is restored.
//! If the selected half has no promoted global, its empty node is in the remainder.

use irgraft_ir::{Const, Global, Linkage, Metadata, Module, StringId, Visibility};
use rustc_hash::FxHashSet;

const RECORD_NAME: &str = "irgraft.split";
const HALF_NAMES: [&str; 2] = ["selected", "remainder"];

/// The state of `global` before it was promoted.
#[derive(Clone, Copy)]
pub(super) struct Restoration {
    pub global: Global,
    pub linkage: Linkage,
    pub is_unnamed: bool,
}

impl Restoration {
    /// Gives the global its original state in `module`.
    pub fn apply(&self, module: &mut Module) {
        let data = module.global_mut(self.global);
        data.linkage = self.linkage;
        if self.linkage.is_local() {
            data.visibility = Visibility::Default;
        }
        if self.is_unnamed {
            module.rename_global(self.global, "").expect("any number of globals may be unnamed");
        }
    }
}

/// Records that `half` is one half of the split `id`, and the `restorations` of the globals that it defines.
pub(super) fn add_record(half: &mut Module, id: u64, is_remainder: bool, restorations: &[Restoration]) {
    let string = |text: &[u8]| Metadata::from(half.intern_string(text));
    let header = [string(format!("{id:016x}").as_bytes()), string(HALF_NAMES[usize::from(is_remainder)].as_bytes())];
    let entries = restorations.iter().map(|&Restoration { global, linkage, is_unnamed }| {
        let is_unnamed = if is_unnamed { Const::TRUE } else { Const::FALSE };
        half.tuple([string(half.global_name(global)), string(linkage.spelling().as_bytes()), is_unnamed.into()]).into()
    });
    let (name, record) = (half.intern_string(RECORD_NAME), half.tuple(header.into_iter().chain(entries)));
    match half.named_metadata.iter_mut().find(|list| list.0 == name) {
        Some(list) => list.1.push(record),
        None => half.named_metadata.push((name, vec![record])),
    }
}

/// Removes the records from the linked `module` and returns their restorations, if no half of any split is missing.
pub(super) fn take_restorations(module: &mut Module) -> Vec<Restoration> {
    let records = Vec::from_iter(module.named_nodes(RECORD_NAME).iter().map(|&record| module.node(record)));
    let halves = FxHashSet::from_iter(records.iter().map(|record| (record.element(0), record.element(1))));
    let has_half = |id, name| halves.contains(&(id, module.find_string(name).into()));
    if records.is_empty() || !halves.iter().all(|&(id, _)| HALF_NAMES.iter().all(|name| has_half(id, name))) {
        return Vec::new();
    }
    let parse_entry = |entry: Metadata| {
        let entry = module.node(entry.as_node()?);
        let text = |index| module.text(entry.element(index).as_string().unwrap_or(StringId::EMPTY));
        Some(Restoration {
            global: module.find_global(text(0)).filter(|&global| !module.is_declaration(global))?,
            linkage: Linkage::ALL.iter().copied().find(|linkage| text(1) == linkage.spelling())?,
            is_unnamed: entry.element(2) == Const::TRUE.into(),
        })
    };
    let restorations = records.iter().flat_map(|record| record.elements().skip(2)).filter_map(parse_entry).collect();
    let name = module.intern_string(RECORD_NAME);
    module.named_metadata.retain(|list| list.0 != name);
    restorations
}
