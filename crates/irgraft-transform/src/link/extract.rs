//! Extracting some definitions of a module, or all the others. The two results link back into the original.

use std::hash::BuildHasher;

use irgraft_ir::{
    Const, Field, Global, GlobalKind, ImportHooks, Importer, Linkage, Module, ModuleFlagBehavior, Node, NodeKind,
    NodeMapping, StringId, Visibility,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::flags::{Flag, MODULE_FLAGS};
use super::references::{ReferenceGraph, References, compute_closure, find_base_global, is_discardable};
use super::resolve::retained_linkage;
use super::split::{Restoration, add_record};

const COMPILE_UNITS: &str = "llvm.dbg.cu";

/// The options of [`extract`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtractOptions {
    /// Whether to also select every definition that the selected ones reference, directly or indirectly.
    pub recursive: bool,
    /// Whether to return the module without the selected definitions, instead of only those.
    pub delete: bool,
}

/// A division of a module's definitions into the selected half and the remainder. Each list is indexed by global.
struct Split {
    is_selected: Vec<bool>,
    /// Whether the selected half, and whether the remainder, references the global.
    is_referenced: [Vec<bool>; 2],
    /// Whether the global must be visible to the other half, or would be dropped as unreferenced from its own.
    is_promoted: Vec<bool>,
}

/// Returns the global that the alias or ifunc `global` is based on, or `None` for any other global.
fn find_alias_target(module: &Module, global: Global) -> Option<Global> {
    match module.global(global).kind {
        GlobalKind::Alias(target) | GlobalKind::IFunc(target) => find_base_global(module, target),
        _ => None,
    }
}

/// Returns the pairs of globals that must be defined in the same module, as adjacency lists.
fn find_inseparable_globals(module: &Module, graph: &ReferenceGraph<'_>) -> FxHashMap<Global, Vec<Global>> {
    let mut partners = FxHashMap::<_, Vec<_>>::default();
    for global in module.globals() {
        let target = find_alias_target(module, global);
        for &partner in target.iter().chain(&graph.references(global).addressed_functions) {
            partners.entry(global).or_default().push(partner);
            partners.entry(partner).or_default().push(global);
        }
    }
    partners
}

impl Split {
    fn new(module: &Module, selected: &[Global], recursive: bool) -> Self {
        let graph = ReferenceGraph::new(module);
        let partners = find_inseparable_globals(module, &graph);
        let is_selected = compute_closure(module, selected.iter().copied(), |global| {
            let referenced =
                graph.references(global).globals.iter().filter(|&&target| recursive && !module.is_declaration(target));
            referenced.chain(partners.get(&global).into_iter().flatten()).copied()
        });
        let mut is_referenced = [(); 2].map(|()| vec![false; module.global_count()]);
        for global in module.globals() {
            let half = usize::from(!is_selected[global.index()]);
            graph.references(global).globals.iter().for_each(|target| is_referenced[half][target.index()] = true);
        }
        // The module-level assembly and all named metadata are in the remainder.
        let listed = module
            .named_metadata
            .iter()
            .flat_map(|list| &list.1)
            .filter(|&&node| module.node_kind(node) == NodeKind::Tuple);
        let named_in_assembly =
            irgraft_analysis::assembly::words(&module.assembly).filter_map(|word| module.find_global(word));
        for target in listed.flat_map(|&node| References::collect(module, node.into()).globals).chain(named_in_assembly)
        {
            is_referenced[1][target.index()] = true;
        }

        let is_shared = |global: Global| is_referenced[usize::from(is_selected[global.index()])][global.index()];
        let is_droppable = |global: Global| is_discardable(module.global(global).linkage);
        let is_live =
            graph.find_reachable(module.globals().filter(|&global| is_shared(global) || !is_droppable(global)));
        let mut is_promoted = vec![false; module.global_count()];
        for global in module.globals() {
            let needs_name = module.global(global).name().is_none() && is_shared(global);
            is_promoted[global.index()] =
                needs_name || is_droppable(global) && (is_shared(global) || !is_live[global.index()]);
        }
        // These are promoted whatever the remainder references, so that its bodies need not be decoded.
        for user in module.globals().filter(|global| is_selected[global.index()]) {
            for &function in &graph.references(user).addressed_functions {
                [user, function].into_iter().for_each(|global| is_promoted[global.index()] |= is_droppable(global));
            }
        }
        Self { is_selected, is_referenced, is_promoted }
    }
}

/// Imports one half of a split.
struct HalfHooks<'a> {
    split: &'a Split,
    is_remainder: bool,
    /// The `DIGlobalVariableExpression`s of the selected variables.
    selected_variables: FxHashSet<Node>,
    /// The image of each compile unit that the half references.
    compile_units: FxHashMap<Node, Node>,
    /// Each global of the source that the half defines or declares, with its image.
    copies: Vec<(Global, Global)>,
}

impl HalfHooks<'_> {
    fn contains(&self, global: Global) -> bool {
        self.split.is_selected[global.index()] != self.is_remainder
    }

    fn references(&self, global: Global) -> bool {
        self.split.is_referenced[usize::from(self.is_remainder)][global.index()]
    }

    /// Returns the variables of the compile `unit` that belong to this half.
    fn list_variables(&self, source: &Module, unit: Node) -> Vec<Node> {
        let variables = source.node(unit).follow(Field::Globals).into_iter().flat_map(|list| list.children());
        variables.filter(|variable| self.selected_variables.contains(variable) != self.is_remainder).collect()
    }
}

impl ImportHooks for HalfHooks<'_> {
    fn import_global(importer: &mut Importer<'_, Self>, global: Global) -> Const {
        let data = importer.source().global(global);
        let is_visible = importer.hooks.split.is_promoted[global.index()] && importer.hooks.references(global)
            || data.name().is_some() && !data.linkage.is_local();
        let copy = match importer.hooks.contains(global) {
            true => importer.copy_global(global),
            false if is_visible => importer.copy_declaration(global),
            // Only debug info references it, and this half has no name for it.
            false => return importer.destination().poison(importer.import_type(data.ty())),
        };
        importer.hooks.copies.push((global, copy));
        copy.into()
    }

    fn import_node(importer: &mut Importer<'_, Self>, node: Node) -> NodeMapping {
        let source = importer.source();
        if source.node_kind(node) != NodeKind::CompileUnit {
            return NodeMapping::Copy(node);
        }
        let mut unit = source.node(node).to_builder();
        match importer.hooks.list_variables(source, node) {
            variables if variables.is_empty() => unit.unset(Field::Globals),
            variables => unit.set(Field::Globals, source.tuple(variables)),
        };
        if !importer.hooks.is_remainder {
            unit.unset(Field::Enums).unset(Field::RetainedTypes).unset(Field::Imports).unset(Field::Macros);
        }
        let image = importer.reserve_node();
        importer.import_node_contents(source.add_node(&unit), image);
        importer.hooks.compile_units.insert(node, image);
        NodeMapping::Bind(image)
    }
}

/// Imports the named metadata that the half needs. This must come last, since it keeps only the compile units in use.
fn import_named_metadata(importer: &mut Importer<'_, HalfHooks<'_>>) -> Vec<(StringId, Vec<Node>)> {
    let source = importer.source();
    importer.import_queued();
    let mut lists = source.named_metadata.clone();
    if !importer.hooks.is_remainder {
        let hooks = &importer.hooks;
        for (name, nodes) in &mut lists {
            nodes.retain(|&node| match source.text(*name) {
                name if name == COMPILE_UNITS => {
                    hooks.compile_units.contains_key(&node) || !hooks.list_variables(source, node).is_empty()
                }
                // Linking both halves would append such a flag to itself.
                name if name == MODULE_FLAGS => {
                    Flag::parse(source, node).is_none_or(|flag| flag.behavior != ModuleFlagBehavior::Append)
                }
                _ => References::collect(source, node.into()).globals.into_iter().all(|global| hooks.contains(global)),
            });
        }
        lists.retain(|(_, nodes)| !nodes.is_empty());
    }
    let lists = importer.import(lists);
    importer.import_queued();
    lists
}

/// Gives the `copies` of the promoted globals of `source` their names and linkage in `half`.
fn promote_globals(
    source: &Module,
    split: &Split,
    copies: &[(Global, Global)],
    half: &mut Module,
    id: u64,
) -> Vec<Restoration> {
    let unnamed = source.globals_in_text_order().filter(|&global| source.global(global).name().is_none());
    let (numbers, mut restorations) = (FxHashMap::from_iter(unnamed.zip(0_usize..)), Vec::new());
    for &(global, copy) in copies.iter().filter(|(global, _)| split.is_promoted[global.index()]) {
        let (linkage, number) = (source.global(global).linkage, numbers.get(&global));
        if let Some(number) = number {
            half.rename_global(copy, format!("irgraft.{id:016x}.{number}")).expect("the id makes the name unique");
        }
        if !half.is_declaration(copy) {
            half.global_mut(copy).linkage = retained_linkage(linkage);
            restorations.push(Restoration { global: copy, linkage, is_unnamed: number.is_some() });
        }
        if linkage.is_local() {
            let data = half.global_mut(copy);
            (data.linkage, data.visibility) = (Linkage::External, Visibility::Hidden);
        }
    }
    restorations
}

/// Returns the variables that contain block addresses of the `selected` functions, as the dispatch table of an
/// interpreter does. Returns `None` if any global with such an address is tied to something else.
fn find_address_tables(module: &Module, selected: &FxHashSet<Global>) -> Option<FxHashSet<Global>> {
    let mut tables = FxHashSet::default();
    if !module.block_addresses().any(|address| selected.contains(&module.block_address_target(address).0)) {
        return Some(tables);
    }
    for global in module.globals() {
        let (data, addressed) = (module.global(global), References::collect(module, global.into()).addressed_functions);
        if addressed.iter().any(|function| selected.contains(function)) {
            let is_plain = data.as_variable().is_some() && data.name().is_some() && data.comdat.is_none();
            (is_plain && addressed.iter().all(|function| selected.contains(function)))
                .then(|| tables.insert(global))?;
        }
    }
    Some(tables)
}

/// Returns whether [`extract`] gives the same result if only the bodies of `selected` have been decoded.
///
/// This does not look at bodies, so it ignores the block addresses that instructions use.
pub fn needs_only_selected_bodies(module: &Module, selected: &[Global], options: ExtractOptions) -> bool {
    let selected = FxHashSet::from_iter(selected.iter().copied());
    let Some(tables) = find_address_tables(module, &selected) else { return false };
    let comdat_name = |global: Global| Some(module.global(global).comdat?.name);
    let comdats = FxHashSet::from_iter(selected.iter().copied().filter_map(comdat_name));
    let is_inseparable = |global: Global| {
        comdat_name(global).is_some_and(|name| comdats.contains(&name))
            || find_alias_target(module, global)
                .is_some_and(|target| selected.contains(&target) || tables.contains(&target))
    };
    // Whether a discardable function is promoted depends on the remainder, unless it is the only one selected.
    let is_independent = |&global: &Global| {
        let data = module.global(global);
        data.as_function().is_some() && data.name().is_some() && (selected.len() == 1 || !is_discardable(data.linkage))
    };
    !options.recursive
        && !options.delete
        && selected.iter().all(is_independent)
        && !module.globals().any(|global| !selected.contains(&global) && is_inseparable(global))
}

/// Returns a module with the `selected` definitions of `module`, or with all the others if `options.delete` is set.
///
/// Definitions that cannot be separated are selected together: the members of a comdat, an alias or ifunc and its
/// target, and a function and the users of its block addresses. The result has only the declarations, types and
/// metadata that it needs. A local global that the other half references becomes external and hidden; linking both
/// halves with [`link`](super::link) restores it.
///
/// ```
/// use irgraft::ExtractOptions;
///
/// let module = irgraft::parse("define void @f() { call void @g()  ret void }  define void @g() { ret void }")?;
/// let part = irgraft::extract(&module, &[module.find_global("f").unwrap()], ExtractOptions::default());
/// assert!(part.is_declaration(part.find_global("g").unwrap()));
/// # Ok::<(), irgraft::Error>(())
/// ```
///
/// # Panics
/// If a global in `selected` belongs to another module.
#[doc(alias = "llvm-extract")]
pub fn extract(module: &Module, selected: &[Global], options: ExtractOptions) -> Module {
    let split = Split::new(module, selected, options.recursive);
    let selected = module.globals().filter(|global| split.is_selected[global.index()]);
    let attachments = selected.flat_map(|global| &module.global(global).attachments);
    let hooks = HalfHooks {
        split: &split,
        is_remainder: options.delete,
        selected_variables: attachments.map(|&(_, node)| node).collect(),
        compile_units: FxHashMap::default(),
        copies: Vec::new(),
    };
    let (mut half, mut results) = (module.new_empty(), Default::default());
    half.import(|half| {
        let mut importer = Importer::with_hooks(module, half, hooks);
        let is_needed = |hooks: &HalfHooks<'_>, global: Global| {
            let is_only_for_selected_half = module.is_declaration(global) && split.is_referenced[0][global.index()];
            hooks.references(global) || hooks.contains(global) && !is_only_for_selected_half
        };
        let needed = Vec::from_iter(module.globals().filter(|&global| is_needed(&importer.hooks, global)));
        let mut intrinsics = module.undeclared_intrinsics.clone();
        intrinsics.retain(|&(global, _)| is_needed(&importer.hooks, global));
        importer.import(needed);
        let (intrinsics, lists) = (importer.import(intrinsics), import_named_metadata(&mut importer));
        results = (intrinsics, lists, std::mem::take(&mut importer.hooks.copies));
        [importer.finish()]
    });
    let copies: Vec<_>;
    (half.undeclared_intrinsics, half.named_metadata, copies) = results;
    if options.delete {
        module.assembly_parts().for_each(|(text, properties)| half.append_assembly(text, properties));
    }
    // The selected half does not depend on what is promoted in the remainder alone, whose bodies may not be decoded.
    let is_in_selected_half = |index: usize| split.is_selected[index] || split.is_referenced[0][index];
    let selected_half_has_record =
        (0..module.global_count()).any(|index| split.is_promoted[index] && is_in_selected_half(index));
    if selected_half_has_record || options.delete && split.is_promoted.contains(&true) {
        let selection = module
            .globals_in_text_order()
            .map(|global| (module.global_name(global), split.is_selected[global.index()]));
        let id = FxBuildHasher.hash_one((&module.source_filename, Vec::from_iter(selection)));
        let restorations = promote_globals(module, &split, &copies, &mut half, id);
        add_record(&mut half, id, options.delete, &restorations);
        if !selected_half_has_record {
            add_record(&mut half, id, false, &[]);
        }
    }
    half
}
