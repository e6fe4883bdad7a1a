//! Comparing two modules.

use bstr::BString;
use irgraft_ir::{AttrList, Global, GlobalData, Linkage, Module, Node, Reference, StringId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bodies::{BodyDiff, BodyRow, compare_bodies};
use super::comparator::{Comparator, ItemPair, Outcome};
use super::debug_info::{is_debug_intrinsic, is_debug_list_entry};
use super::fingerprint::fingerprint_metadata;
use super::pairing::pair_globals;

type GlobalFilter<'a> = &'a dyn Fn(&Module, Global) -> bool;

/// The options of [`compare_modules`].
#[derive(Clone, Copy, Default)]
pub struct CompareOptions<'a> {
    /// Whether debug info counts.
    pub debug_info: bool,
    /// Selects the globals to compare, with the private variables that they reference. If it is given, named metadata
    /// is not compared.
    pub filter: Option<GlobalFilter<'a>>,
    /// Pairs of an old and a new global that are known to correspond, whatever their names.
    pub known_pairs: &'a [(Global, Global)],
}

/// A global that was removed, added or changed.
#[derive(Clone, Debug)]
pub struct GlobalDiff {
    /// The global of the old module, unless it was added.
    pub old: Option<Global>,
    /// The global of the new module, unless it was removed.
    pub new: Option<Global>,
    /// Whether anything but the body differs, such as the linkage, the attributes or the initializer.
    pub has_changed_header: bool,
    /// The alignment of the bodies, which is empty if neither global has one.
    pub body: BodyDiff,
}

/// An operand that a named metadata list has in only one module.
#[derive(Clone, Debug)]
pub struct NamedNodeDiff {
    /// The name of the list.
    pub list: BString,
    /// The operand.
    pub node: Node,
    /// Whether it is in the new module, rather than the old one.
    pub is_added: bool,
}

/// The differences in the globals and named metadata of two modules.
#[derive(Clone, Debug)]
pub struct ModuleDiff {
    /// The changed and added globals in the order of the new module, then the removed ones.
    pub globals: Vec<GlobalDiff>,
    /// The differences in named metadata. The order of a list does not count.
    pub named_nodes: Vec<NamedNodeDiff>,
    /// Each global of the old module, with the new global that a reference to it equals.
    pub global_pairs: Vec<(Global, Global)>,
    /// The types, constants, attributes and nodes that were compared, which include the causes of the differences.
    pub outcomes: Vec<(ItemPair, Outcome)>,
}

/// Returns the properties of `global` that are compared as data, in a canonical form.
fn normalize_header(module: &Module, global: Global) -> GlobalData {
    let original = module.global(global);
    let mut data = original.copy_as(StringId::EMPTY, original.value_type());
    data.attachments.clear();
    data.dso_local = original.is_dso_local();
    if let Some(comdat) = data.comdat.as_mut().filter(|comdat| Some(comdat.name) == original.name()) {
        comdat.name = StringId::EMPTY;
    }
    // LLVM replaces the attributes of an intrinsic when it reads the declaration.
    if let Some(function) = data.as_function_mut().filter(|_| module.intrinsic_name(global).is_some()) {
        function.attributes = AttrList::EMPTY;
    }
    data
}

fn compare_globals(comparator: &mut Comparator<'_>, old: Option<Global>, new: Option<Global>) -> Option<GlobalDiff> {
    let [old_module, new_module] = comparator.modules;
    let has_changed_header = old.zip(new).is_none_or(|(old, new)| {
        let [old_attachments, new_attachments] =
            [old_module.global(old), new_module.global(new)].map(|data| data.attachments.iter().copied());
        !(comparator.is_same_global(old, new)
            & comparator.is_equal_data(normalize_header(old_module, old), normalize_header(new_module, new))
            & comparator.match_attachments(old_attachments, new_attachments).is_some()
            & (old_module.is_declaration(old) == new_module.is_declaration(new)))
    });
    let body = compare_bodies(
        comparator,
        old.and_then(|old| old_module.function(old)),
        new.and_then(|new| new_module.function(new)),
    );
    let has_changed_body = body.rows.iter().any(|row| !matches!(row, BodyRow::Unchanged(..)));
    (has_changed_header || has_changed_body).then_some(GlobalDiff { old, new, has_changed_header, body })
}

/// Returns the globals of `module` that satisfy `filter`, and the private variables that they reference.
///
/// Such a variable, for example a string literal, has no significant name, so its contents are part of its users.
fn select_globals(module: &Module, filter: GlobalFilter<'_>) -> FxHashSet<Global> {
    let is_private_variable = |global: Global| {
        let data = module.global(global);
        data.linkage == Linkage::Private && data.as_variable().is_some()
    };
    let mut worklist = Vec::from_iter(module.globals().filter(|&global| filter(module, global)).map(Reference::from));
    let mut visited = FxHashSet::from_iter(worklist.iter().copied());
    while let Some(item) = worklist.pop() {
        module.for_each_reference(item, |reference| {
            let Reference::Const(constant) = reference else { return };
            let is_followed = constant.as_global().map_or(constant.index().is_some(), is_private_variable);
            if is_followed && visited.insert(reference) {
                worklist.push(reference);
            }
        });
    }
    visited.into_iter().filter_map(Reference::as_global).collect()
}

/// Compares the named metadata of both modules, each list as a set.
fn compare_named_metadata(comparator: &mut Comparator<'_>) -> Vec<NamedNodeDiff> {
    let [old_entries, new_entries] = comparator.modules.map(|module| {
        let entries =
            module.named_metadata.iter().flat_map(|(name, nodes)| nodes.iter().map(|&node| (module.text(*name), node)));
        let entries =
            entries.filter(|&(_, node)| !(comparator.ignores_debug_info && is_debug_list_entry(module, node)));
        Vec::from_iter(entries.map(|(list, node)| ((list, fingerprint_metadata(module, node.into())), node)))
    });
    let mut differences = Vec::new();
    for (is_added, entries, other_entries) in [(false, &old_entries, &new_entries), (true, &new_entries, &old_entries)]
    {
        let mut buckets = FxHashMap::<_, Vec<Node>>::default();
        other_entries.iter().for_each(|&(key, node)| buckets.entry(key).or_default().push(node));
        let mut occurrences = FxHashMap::<_, usize>::default();
        for &(key, node) in entries {
            // Lists are usually in the same order, so the entry at the same position of the bucket is tried first.
            let (bucket, position) =
                (buckets.get(&key).map_or(&[][..], Vec::as_slice), occurrences.entry(key).or_default());
            let mut candidates = bucket.get(*position).into_iter().chain(bucket);
            *position += 1;
            if !candidates.any(|&other| {
                comparator.is_equal(if is_added { ItemPair::Nodes(other, node) } else { ItemPair::Nodes(node, other) })
            }) {
                differences.push(NamedNodeDiff { list: key.0.to_owned(), node, is_added });
            }
        }
    }
    differences
}

/// Compares the globals and the named metadata of `old` and `new`.
///
/// The names of values, structs and private globals do not count, nor do numeric suffixes of internal globals, the
/// numbering of metadata and attribute groups, or the order of globals.
pub fn compare_modules(old: &Module, new: &Module, options: CompareOptions<'_>) -> ModuleDiff {
    let mut comparator = Comparator::new(old, new);
    comparator.global_pairs = pair_globals([old, new], options.known_pairs);
    comparator.ignores_debug_info = !options.debug_info;
    let originals = FxHashMap::from_iter(comparator.global_pairs.iter().map(|(&old, &new)| (new, old)));
    let kept = FxHashSet::from_iter(comparator.global_pairs.keys().copied());
    let pairs = new.globals_in_text_order().map(|global| (originals.get(&global).copied(), Some(global)));
    let removed =
        old.globals_in_text_order().filter(|global| !kept.contains(global)).map(|global| (Some(global), None));
    let selections = options.filter.map(|filter| [old, new].map(|module| select_globals(module, filter)));
    let counts = |side: usize, global: Option<Global>| {
        global.is_some_and(|global| {
            (options.debug_info || !is_debug_intrinsic([old, new][side], global))
                && selections.as_ref().is_none_or(|selections| selections[side].contains(&global))
        })
    };
    let selected =
        pairs.chain(removed).filter(|&(old_global, new_global)| counts(0, old_global) || counts(1, new_global));
    let globals = selected.filter_map(|(old, new)| compare_globals(&mut comparator, old, new)).collect();
    let named_nodes = if options.filter.is_none() { compare_named_metadata(&mut comparator) } else { Vec::new() };
    let global_pairs = old.globals().filter_map(|global| Some((global, *comparator.global_pairs.get(&global)?)));
    let global_pairs = global_pairs.filter(|&(old, new)| comparator.is_same_global(old, new)).collect();
    ModuleDiff { globals, named_nodes, global_pairs, outcomes: comparator.into_outcomes() }
}
