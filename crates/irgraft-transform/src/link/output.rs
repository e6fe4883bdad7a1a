//! The module that is being linked, and the tables that merge each batch of inputs into it.

use std::sync::OnceLock;

use irgraft_ir::{
    Comdat, ComdatKind, Const, Global, GlobalData, GlobalKind, Importer, Linkage, Module, Node, StringId, Type,
    VariableData, Visibility, parallel, raw,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::appending::AppendingArrays;
use super::assembly::{Renames, rename_in_inline_assembly, rename_symbols};
use super::debug_types::DebugTypeTable;
use super::error::{Diagnostics, LinkError};
use super::flags::{FlagTable, MODULE_FLAGS};
use super::input_import::{
    Contribution, InputHooks, InputImporter, IntrinsicTable, import_input, list_intrinsics, merge_intrinsics,
};
use super::loading::LoadedInput;
use super::resolve::{Resolution, SymbolTable};
use super::structs::{StructTable, compute_struct_keys};
use super::target::Target;

pub(super) struct Output<'a> {
    module: Module,
    table: &'a SymbolTable,
    diagnostics: Diagnostics<'a>,
    /// The global for each resolution of `table`. The first batch declares them.
    symbol_globals: OnceLock<Vec<Global>>,
    structs: StructTable,
    debug_types: DebugTypeTable,
    intrinsics: IntrinsicTable,
    target: Target,
    flags: FlagTable,
    arrays: AppendingArrays,
    /// The globals in the order of the inputs that supply them.
    order: Vec<Global>,
    /// The index of each list in the module's named metadata, and the nodes that it has.
    named_lists: FxHashMap<StringId, (usize, FxHashSet<Node>)>,
    /// The key and initializer of each discarded `exactmatch` comdat, and the position of its input.
    exact_matches: Vec<(Global, Const, usize)>,
}

impl<'a> Output<'a> {
    /// Starts linking into `module`, which has only the names that `table` refers to.
    pub fn new(module: Module, table: &'a SymbolTable, diagnostics: Diagnostics<'a>) -> Self {
        Self {
            module,
            table,
            diagnostics,
            symbol_globals: OnceLock::new(),
            structs: StructTable::default(),
            debug_types: DebugTypeTable::default(),
            intrinsics: IntrinsicTable::default(),
            target: Target::default(),
            flags: FlagTable::default(),
            arrays: AppendingArrays::default(),
            order: Vec::new(),
            named_lists: FxHashMap::default(),
            exact_matches: Vec::new(),
        }
    }

    /// Imports `sources`, the inputs from position `start` on.
    pub fn import_batch(&mut self, mut sources: Vec<LoadedInput<'_>>, start: usize) {
        let bodies = Vec::from_iter(sources.iter_mut().map(|source| std::mem::take(&mut source.bodies)).enumerate());
        let Self { module, table, symbol_globals, structs, debug_types, intrinsics, .. } = self;
        let mut contributions = Vec::new();
        module.import(|output| {
            let prepare = |(index, bodies): (usize, raw::TakenBodies)| {
                let (source, position) = (&*sources[index].module, start + index);
                let hooks = InputHooks::new(source, position, table, symbol_globals);
                let mut importer = Importer::with_hooks(source, output, hooks)
                    .at_position(position as u32 + 1)
                    .defer_nodes()
                    .with_bodies(bodies);
                let identified_types = debug_types.bind_defined_types(&mut importer);
                (importer, (compute_struct_keys(source), identified_types, list_intrinsics(source)))
            };
            let (mut importers, keys): (Vec<_>, Vec<_>) = parallel::map_in_order(bodies, prepare).into_iter().unzip();
            // The first input to have an item supplies it, so these tables are updated in input order.
            for (importer, (struct_keys, identified_types, functions)) in importers.iter_mut().zip(keys) {
                structs.merge(importer, &struct_keys);
                debug_types.merge(importer, &identified_types);
                merge_intrinsics(importer, &functions, intrinsics);
            }
            symbol_globals.get_or_init(|| {
                table
                    .resolutions
                    .iter()
                    .zip(0..)
                    .map(|(resolution, order_key)| {
                        raw::add_pending_global(output, declare_symbol(resolution, &mut importers), order_key)
                    })
                    .collect()
            });
            let imported: Vec<_>;
            (imported, contributions) = parallel::map_in_order(importers, import_input).into_iter().unzip();
            imported
        });
        for (position, (source, contribution)) in (start..).zip(sources.iter().zip(contributions)) {
            let name = self.diagnostics.input_names[position];
            self.diagnostics.warnings.extend(source.warnings.iter().map(|warning| format!("`{name}`: {warning}")));
            self.add_contribution(&source.module, contribution, position);
        }
        parallel::map_in_order(sources, drop);
    }

    fn add_contribution(&mut self, source: &Module, contribution: Contribution, position: usize) {
        let Contribution { globals, named_metadata, array_parts, overridden, exact_matches, undeclared_intrinsics } =
            contribution;
        if position == 0 {
            self.module.source_filename.clone_from(&source.source_filename);
        }
        if self.module.producer.is_none() {
            self.module.producer.clone_from(&source.producer);
        }
        self.target.merge(source, position, &mut self.diagnostics);
        self.privatize_overridden(&globals, &overridden);
        let new_name =
            |global| self.module.global(global).name().filter(|_| self.module.global(global).linkage.is_local());
        let is_copy = FxHashSet::from_iter(overridden.iter().map(|&(_, copy)| copy));
        let renamed = globals.iter().filter(|(global, _)| !is_copy.contains(global));
        let renamed = renamed.filter_map(|&(global, name)| name.zip(new_name(global)));
        let renames = FxHashMap::from_iter(renamed.filter(|(old, new)| old != new));
        globals.iter().for_each(|&(global, _)| self.update_comdat(global, position, &renames));
        self.order.extend(globals.iter().map(|&(global, _)| global));
        rename_in_inline_assembly(&mut self.module, source, globals.iter().map(|&(global, _)| global), &renames);
        for (text, properties) in source.assembly_parts() {
            let text = rename_symbols(&self.module, text, &renames);
            self.module.append_assembly(&text, properties);
        }
        named_metadata.into_iter().for_each(|(name, nodes)| self.add_named_metadata(name, &nodes, position));
        array_parts
            .into_iter()
            .for_each(|part| self.arrays.append(&self.module, part, position, &mut self.diagnostics));
        self.exact_matches.extend(exact_matches.into_iter().map(|(key, initializer)| (key, initializer, position)));
        for intrinsic in undeclared_intrinsics {
            if !self.module.undeclared_intrinsics.contains(&intrinsic) {
                self.module.undeclared_intrinsics.push(intrinsic);
            }
        }
    }

    /// Makes each copy of an `overridden` symbol private, and the aliasee of the aliases among `globals`.
    fn privatize_overridden(&mut self, globals: &[(Global, Option<StringId>)], overridden: &[(Global, Global)]) {
        for &(_, copy) in overridden {
            let data = self.module.global_mut(copy);
            (data.linkage, data.visibility, data.dll_storage) = (Linkage::Private, Visibility::Default, None);
        }
        let copies = FxHashMap::from_iter(overridden.iter().copied());
        for &(global, _) in globals.iter().filter(|_| !copies.is_empty()) {
            if let GlobalKind::Alias(aliasee) = self.module.global(global).kind {
                self.module.global_mut(global).kind =
                    GlobalKind::Alias(replace_base_global(&self.module, aliasee, &copies));
            }
        }
    }

    /// Gives `global`, from the input at `position`, its resolved comdat. A comdat follows its renamed local key.
    fn update_comdat(&mut self, global: Global, position: usize, renames: &Renames) {
        let Some(old @ Comdat { name, kind }) = self.module.global(global).comdat else { return };
        let kind = self.table.find_comdat(name).map_or(kind, |resolution| resolution.kind);
        let new = Comdat { name: renames.get(&name).copied().unwrap_or(name), kind };
        let new = (!self.table.is_comdat_discarded(name, position)).then_some(new);
        if new != Some(old) {
            self.module.global_mut(global).comdat = new;
        }
    }

    fn add_named_metadata(&mut self, name: StringId, nodes: &[Node], position: usize) {
        let lists = &mut self.module.named_metadata;
        let (index, present) = self.named_lists.entry(name).or_insert_with(|| {
            lists.push((name, Vec::new()));
            (lists.len() - 1, FxHashSet::default())
        });
        if self.module.text(name) == MODULE_FLAGS {
            self.flags.merge(&self.module, nodes, position, &mut self.diagnostics);
        } else {
            self.module.named_metadata[*index].1.extend(nodes.iter().filter(|&&node| present.insert(node)));
        }
    }

    /// Applies what depends on all inputs, and returns the module and the warnings.
    pub fn finish(self) -> Result<(Module, Vec<String>), Vec<LinkError>> {
        let Self { mut module, table, mut diagnostics, .. } = self;
        self.target.apply(&mut module);
        self.arrays.finish(&mut module);
        let flags = self.flags.finish(&module, &mut diagnostics);
        if let Some(&(index, _)) = module.find_string(MODULE_FLAGS).and_then(|name| self.named_lists.get(&name)) {
            module.named_metadata[index].1 = flags;
        }
        for (resolution, &global) in table.resolutions.iter().zip(self.symbol_globals.get().into_iter().flatten()) {
            resolution.apply(module.global_mut(global));
        }
        for (key, initializer, position) in self.exact_matches {
            let data = module.global(key);
            if let Some(selected) = data.name().and_then(|name| table.find_comdat(name))
                && data.as_variable().and_then(|variable| variable.initializer) != Some(initializer)
            {
                diagnostics.errors.push(LinkError::ComdatContentsMismatch {
                    comdat: module.global_name(key).to_owned(),
                    kind: ComdatKind::ExactMatch,
                    inputs: diagnostics.name_pair(selected.owner, position),
                });
            }
        }
        diagnostics.check()?;
        for &[previous, global] in self.order.array_windows() {
            module.move_global_after(global, previous).expect("no global has been erased");
        }
        Ok((module, diagnostics.warnings))
    }
}

/// Returns the placeholder for `resolution`, which has the pointer type that the definition will have.
///
/// With typed pointers, `importers` are those of all inputs.
fn declare_symbol(resolution: &Resolution, importers: &mut [InputImporter<'_>]) -> GlobalData {
    let (symbol, output) = (resolution.symbol, importers[0].destination());
    let mut import_value_type = || {
        let importer = importers.get_mut(resolution.owner).filter(|_| output.features().typed_pointers)?;
        let source = importer.source();
        let ty = importer.import_type(source.global(source.find_global(output.text(symbol.name))?).value_type());
        match symbol.linkage {
            Linkage::Appending => Some(output.array_type(output.member_type(ty, 0)?, symbol.size)),
            _ => Some(ty),
        }
    };
    let kind = GlobalKind::Variable(VariableData::default());
    GlobalData::new(symbol.name, import_value_type().unwrap_or(Type::I8), kind).in_address_space(symbol.address_space)
}

/// Returns `constant` with the global that it is an offset from replaced by that global's entry in `replacements`.
fn replace_base_global(module: &Module, constant: Const, replacements: &FxHashMap<Global, Global>) -> Const {
    if let Some(&replacement) = constant.as_global().and_then(|global| replacements.get(&global)) {
        return module.const_pointer_cast(replacement, module.const_type(constant));
    }
    let mut operands = module.const_operands(constant).to_vec();
    let Some(base) = operands.first_mut() else { return constant };
    *base = replace_base_global(module, *base, replacements);
    module.const_with_operands(constant, &operands)
}
