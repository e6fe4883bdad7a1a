//! Importing the prevailing definitions of one input, with the local globals that they reference.

use std::sync::OnceLock;

use irgraft_ir::{
    ComdatKind, Const, ConstKind, Global, GlobalKind, ImportHooks, Imported, Importer, Linkage, Module, Node, Opcode,
    StringId, Type,
};
use rustc_hash::FxHashMap;

use super::appending::ArrayPart;
use super::references::find_base_global;
use super::resolve::SymbolTable;
use super::symbols::{is_intrinsic, symbol_name};

pub(super) type InputImporter<'a> = Importer<'a, InputHooks<'a>>;

/// The intrinsics of the output, by name and function type. Overloads may share a name when structs are renamed.
pub(super) type IntrinsicTable = FxHashMap<(StringId, Type), Global>;

/// Maps each symbol of an input to the global that it resolved to, and copies local globals on demand.
pub(super) struct InputHooks<'a> {
    table: &'a SymbolTable,
    /// The output's global for each resolution of `table`.
    symbol_globals: &'a OnceLock<Vec<Global>>,
    position: usize,
    /// For each global of the input, the global of the output that receives its definition.
    targets: Vec<Option<Global>>,
}

impl ImportHooks for InputHooks<'_> {
    fn import_global(importer: &mut Importer<'_, Self>, global: Global) -> Const {
        let Some(index) = find_resolution(importer, global) else {
            let copy = importer.copy_global(global);
            importer.hooks.targets[global.index()] = Some(copy);
            return copy.into();
        };
        let ty = importer.import_type(importer.source().global(global).ty());
        importer.destination().const_pointer_cast(importer.hooks.symbol_global(index), ty)
    }

    /// With typed pointers the image of a symbol may be a cast, so this folds a cast of a cast, as LLVM does.
    fn import_const(importer: &mut Importer<'_, Self>, constant: Const) -> Const {
        let (copy, output) = (importer.copy_const(constant), importer.destination());
        let strip_cast = |value: Const| match output.const_kind(value) {
            ConstKind::Expr(cast) if cast.opcode == Opcode::BitCast => cast.operands.first().copied(),
            _ => None,
        };
        let ty = output.const_type(copy);
        let pointer = strip_cast(copy).and_then(strip_cast).filter(|_| output.address_space(ty).is_some());
        pointer.map_or(copy, |pointer| output.const_pointer_cast(pointer, ty))
    }
}

impl<'a> InputHooks<'a> {
    pub fn new(
        source: &Module,
        position: usize,
        table: &'a SymbolTable,
        symbol_globals: &'a OnceLock<Vec<Global>>,
    ) -> Self {
        Self { table, symbol_globals, position, targets: vec![None; source.global_count()] }
    }

    fn symbol_global(&self, index: usize) -> Global {
        self.symbol_globals.get().expect("symbols are declared before any constant is imported")[index]
    }
}

/// What an input adds to the output besides its definitions. All ids are those of the output.
#[derive(Default)]
pub(super) struct Contribution {
    /// The globals that the input supplies, in its own order, each with its name in the input.
    pub globals: Vec<(Global, Option<StringId>)>,
    pub named_metadata: Vec<(StringId, Vec<Node>)>,
    pub array_parts: Vec<ArrayPart>,
    /// Each overridden symbol whose definition is still needed, with the copy that holds that definition.
    pub overridden: Vec<(Global, Global)>,
    /// The key and the initializer of each discarded `exactmatch` comdat.
    pub exact_matches: Vec<(Global, Const)>,
    pub undeclared_intrinsics: Vec<(Global, StringId)>,
}

fn find_resolution(importer: &mut Importer<'_, InputHooks<'_>>, global: Global) -> Option<usize> {
    let name = importer.import_string(symbol_name(importer.source(), global)?);
    importer.hooks.table.find_symbol(name)
}

fn is_in_discarded_comdat(importer: &mut InputImporter<'_>, global: Global) -> bool {
    let name = importer.import(importer.source().global(global).comdat.map(|comdat| comdat.name));
    name.is_some_and(|name| importer.hooks.table.is_comdat_discarded(name, importer.hooks.position))
}

/// Returns the definitions of `source` that are needed even if another input overrides their symbols.
///
/// An alias keeps the address of its own input's definition, and a `nodeduplicate` comdat keeps all of its data.
pub(super) fn find_pinned_definitions(source: &Module) -> impl Iterator<Item = Global> {
    source.globals().filter_map(|global| match (&source.global(global).kind, source.global(global).comdat) {
        (&GlobalKind::Alias(aliasee), _) => {
            find_base_global(source, aliasee).filter(|&base| !source.global(base).linkage.is_odr())
        }
        (GlobalKind::Variable(_), Some(comdat)) if comdat.kind == ComdatKind::NoDeduplicate => Some(global),
        _ => None,
    })
}

/// Binds each intrinsic of the input to the output's declaration, which is added if `intrinsics` lacks it.
pub(super) fn merge_intrinsics(
    importer: &mut InputImporter<'_>,
    functions: &[Global],
    intrinsics: &mut IntrinsicTable,
) {
    for &function in functions {
        let data = importer.source().global(function);
        let key = importer.import((data.name().unwrap_or(StringId::EMPTY), data.value_type()));
        let image = *intrinsics.entry(key).or_insert_with(|| {
            // Prefix and prologue data may reference symbols, which are not declared yet, and an intrinsic has no code.
            let has_data =
                data.as_function().is_some_and(|head| head.prefix.or(head.prologue).or(head.personality).is_some());
            let copy = if has_data { importer.copy_bare_declaration(function) } else { importer.copy_global(function) };
            *importer.hooks.targets[function.index()].insert(copy)
        });
        importer.bind_global(function, image);
    }
}

/// Returns the intrinsics that `source` declares.
pub(super) fn list_intrinsics(source: &Module) -> Vec<Global> {
    source.globals().filter(|&global| is_intrinsic(source, source.global(global))).collect()
}

/// Returns whether `element` of the appending `array` belongs to a definition that another input replaces.
fn is_discarded_element(importer: &mut InputImporter<'_>, array: Global, element: Const) -> bool {
    let source = importer.source();
    match &**source.global_name(array) {
        b"llvm.global_ctors" | b"llvm.global_dtors" => {
            // A discarded function has a comdat, but its body may not have been decoded.
            let is_definition = |&key: &Global| source.global(key).comdat.is_some() || !source.is_declaration(key);
            let key = source.const_member(element, 2).and_then(|key| find_base_global(source, key));
            let index = key.filter(is_definition).and_then(|key| find_resolution(importer, key));
            index.is_some_and(|index| importer.hooks.table.resolutions[index].owner != importer.hooks.position)
        }
        b"llvm.used" | b"llvm.compiler.used" => find_base_global(source, element)
            .is_some_and(|global| source.global(global).linkage.is_local() && is_in_discarded_comdat(importer, global)),
        _ => false,
    }
}

fn import_array_part(importer: &mut InputImporter<'_>, global: Global, array: Global) -> ArrayPart {
    let (source, mut data) = (importer.source(), importer.source().global(global).clone());
    let initializer = data.as_variable_mut().and_then(|variable| variable.initializer.take());
    let indices = 0..source.member_count(data.value_type()).unwrap_or(0).min(irgraft_ir::limits::MAX_ITEM_COUNT.into());
    let mut elements = Vec::from_iter(indices.map_while(|index| source.const_member(initializer?, index)));
    elements.retain(|&element| !is_discarded_element(importer, global, element));
    ArrayPart { array, data: importer.import(data), elements: importer.import(elements) }
}

/// Imports everything that the output needs from the source of `importer`.
pub(super) fn import_input(mut importer: InputImporter<'_>) -> (Imported, Contribution) {
    let (source, table, position) = (importer.source(), importer.hooks.table, importer.hooks.position);
    let (mut contribution, mut local_roots) = (Contribution::default(), Vec::new());
    for global in source.globals() {
        let data = source.global(global);
        let Some(index) = find_resolution(&mut importer, global) else {
            if !data.linkage.is_local() || data.comdat.is_some() && !is_in_discarded_comdat(&mut importer, global) {
                local_roots.push(global);
            }
            continue;
        };
        let (target, is_owner) = (importer.hooks.symbol_global(index), table.resolutions[index].owner == position);
        if is_owner {
            importer.hooks.targets[global.index()] = Some(target);
            if data.linkage != Linkage::Appending {
                importer.import_definition(global, target);
            }
        }
    }
    // Constants are imported only now, since the image of a block address depends on the definitions above.
    let mut is_pinned = vec![false; source.global_count()];
    find_pinned_definitions(source).for_each(|global| is_pinned[global.index()] = true);
    for global in source.globals() {
        let data = source.global(global);
        let is_exact_match =
            data.comdat.is_some_and(|comdat| comdat.kind == ComdatKind::ExactMatch && Some(comdat.name) == data.name());
        if !(is_pinned[global.index()] || is_exact_match || data.linkage == Linkage::Appending) {
            continue;
        }
        let Some(index) = find_resolution(&mut importer, global) else { continue };
        let target = importer.hooks.symbol_global(index);
        if data.linkage == Linkage::Appending {
            contribution.array_parts.push(import_array_part(&mut importer, global, target));
        } else if table.resolutions[index].owner != position && !source.is_declaration(global) {
            if is_pinned[global.index()] {
                let copy = importer.copy_global(global);
                contribution.overridden.push((target, *importer.hooks.targets[global.index()].insert(copy)));
            }
            let initializer = data.as_variable().and_then(|variable| variable.initializer).filter(|_| is_exact_match);
            contribution.exact_matches.extend(initializer.map(|initializer| (target, importer.import(initializer))));
        }
    }
    importer.import(local_roots);
    contribution.named_metadata = importer.import(source.named_metadata.clone());
    contribution.undeclared_intrinsics = importer.import(source.undeclared_intrinsics.clone());
    importer.import_queued();
    for global in source.globals() {
        if let Some(target) = importer.hooks.targets[global.index()] {
            contribution.globals.push((target, importer.import(source.global(global).name())));
        }
    }
    (importer.finish(), contribution)
}
