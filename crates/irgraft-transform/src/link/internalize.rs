//! Giving internal linkage to the definitions that nothing outside the module needs.

use irgraft_analysis::assembly::words;
use irgraft_ir::{DllStorage, Global, Linkage, Module, Visibility};
use rustc_hash::FxHashSet;

use super::assembly::list_inline_assembly;
use super::references::{References, compute_closure};
use super::resolve::retained_linkage;

/// The symbols that a code generator may call, or that a program defines in order to replace those of a library.
const IMPLICITLY_REFERENCED: [&str; 19] = [
    "memcpy",
    "memmove",
    "memset",
    "memcmp",
    "bcmp",
    "__stack_chk_fail",
    "__stack_chk_guard",
    "malloc",
    "calloc",
    "realloc",
    "free",
    "memalign",
    "aligned_alloc",
    "posix_memalign",
    "valloc",
    "pvalloc",
    "reallocarray",
    "malloc_usable_size",
    "_start",
];

/// The prefixes of the mangled names of C++'s replaceable `operator new` and `operator delete`.
const ALLOCATION_OPERATORS: [&str; 4] = ["_Znw", "_Zna", "_Zdl", "_Zda"];

/// Returns the globals that code outside the IR of `module` may reference by name.
fn find_implicit_roots(module: &Module) -> FxHashSet<Global> {
    let used = module.find_global("llvm.used").map(|list| References::collect(module, list.into()).globals);
    let mut roots = FxHashSet::from_iter(used.into_iter().flatten());
    let inline_assembly =
        module.functions().flat_map(list_inline_assembly).map(|(_, assembly)| &**module.text(assembly.text));
    let names =
        inline_assembly.chain([&module.assembly[..]]).flat_map(words).chain(IMPLICITLY_REFERENCED.map(str::as_bytes));
    roots.extend(names.filter_map(|name| module.find_global(name)));
    roots.extend(module.globals().filter(|&global| {
        let (data, name) = (module.global(global), module.global_name(global));
        data.dll_storage == Some(DllStorage::Export)
            || data.as_variable().is_some_and(|variable| variable.externally_initialized || data.section.is_some())
            || ALLOCATION_OPERATORS.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
    }));
    roots
}

/// Internalizes every definition of `module`, except those that satisfy `is_root` and the members of their comdats.
///
/// Returns whether any definition satisfies `is_root`.
pub(super) fn internalize(module: &mut Module, is_root: impl Fn(&Module, Global) -> bool) -> bool {
    let is_exported = |&global: &Global| {
        let linkage = module.global(global).linkage;
        !module.is_declaration(global)
            && !linkage.is_local()
            && !matches!(linkage, Linkage::Appending | Linkage::AvailableExternally)
    };
    let exported = Vec::from_iter(module.globals().filter(is_exported));
    let roots = Vec::from_iter(exported.iter().copied().filter(|&global| is_root(module, global)));
    let has_roots = !roots.is_empty();
    let implicit_roots = find_implicit_roots(module).into_iter().filter(is_exported);
    let is_preserved = compute_closure(module, roots.into_iter().chain(implicit_roots), |_| std::iter::empty());
    for global in exported {
        let data = module.global_mut(global);
        if is_preserved[global.index()] {
            data.linkage = retained_linkage(data.linkage);
        } else {
            (data.linkage, data.visibility, data.dll_storage) = (Linkage::Internal, Visibility::Default, None);
        }
    }
    // The native linker must not replace an internalized comdat by another object's comdat of the same name.
    for global in Vec::from_iter(module.globals().filter(|global| !is_preserved[global.index()])) {
        if module.global(global).comdat.is_some_and(|comdat| comdat.kind != irgraft_ir::ComdatKind::NoDeduplicate) {
            module.global_mut(global).comdat = None;
        }
    }
    has_roots
}
