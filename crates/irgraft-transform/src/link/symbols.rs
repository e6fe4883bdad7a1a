//! The symbols of one input: all that symbol resolution needs, in a fraction of the module's memory.

use bstr::BString;
use irgraft_ir::{
    Align, Comdat, ComdatKind, Context, Global, GlobalData, Linkage, Module, StringId, UnnamedAddr, VersionFeatures,
    Visibility,
};
use rustc_hash::FxHashMap;

use super::NativeSymbol;
use super::assembly::list_exported_labels;

/// A non-local global of an input. Its names are interned in the output.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub name: StringId,
    /// The index of the global in its input.
    pub global_index: u32,
    /// The size in bytes of a common symbol, or the element count of an appending one.
    pub size: u64,
    /// An index into [`InputSymbols::comdats`].
    pub comdat: Option<u32>,
    pub address_space: u32,
    pub align: Option<Align>,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub is_definition: bool,
    pub is_dso_local: bool,
    pub is_thread_local: bool,
    pub is_constant: bool,
}

/// How an input takes part in the selection of archive members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    Defined,
    Undefined,
    WeakUndefined,
}

#[derive(Default)]
pub(super) struct InputSymbols {
    /// `None` for native code.
    pub features: Option<VersionFeatures>,
    pub source_filename: Option<BString>,
    pub symbols: Vec<Symbol>,
    /// Each comdat, with the size in bytes of its key if the selection kind depends on it.
    pub comdats: Vec<(Comdat, u64)>,
    /// The symbols of native code, and those that module-level assembly exports.
    pub native_symbols: Vec<(StringId, Binding)>,
}

/// Returns whether `data` is the declaration of an intrinsic. These merge by name and type instead of by linkage.
pub(super) fn is_intrinsic(context: &Context, data: &GlobalData) -> bool {
    data.as_function().is_some() && data.name().is_some_and(|name| context.text(name).starts_with(b"llvm."))
}

/// Returns the name by which other modules refer to `global`, if they can.
pub(super) fn symbol_name(context: &Context, global: Global) -> Option<StringId> {
    let data = context.global(global);
    data.name().filter(|_| !data.linkage.is_local() && !is_intrinsic(context, data))
}

impl InputSymbols {
    /// Lists the symbols of `module`, in which the functions `undecoded` have bodies that are not loaded.
    pub fn from_module(module: &Module, undecoded: &[Global], output: &Context) -> Self {
        let mut has_body = vec![false; module.global_count()];
        undecoded.iter().for_each(|function| has_body[function.index()] = true);
        let size_of = |global| module.layout_of(module.global(global).value_type()).map_or(0, |layout| layout.size);
        let (mut symbols, mut comdats, mut comdat_indices) = (Vec::new(), Vec::new(), FxHashMap::default());
        for global in module.globals() {
            let data = module.global(global);
            let name = symbol_name(module, global).map(|name| output.intern_string(module.text(name)));
            let comdat = data.comdat.map(|Comdat { name: key, kind }| {
                *comdat_indices.entry(key).or_insert_with(|| {
                    let needs_size = !matches!(kind, ComdatKind::NoDeduplicate | ComdatKind::ExactMatch);
                    let key_global =
                        if data.name() == Some(key) { Some(global) } else { module.find_global(module.text(key)) };
                    let name = name.filter(|_| key_global == Some(global));
                    let name = name.unwrap_or_else(|| output.intern_string(module.text(key)));
                    comdats.push((Comdat { name, kind }, key_global.filter(|_| needs_size).map_or(0, size_of)));
                    comdats.len() as u32 - 1
                })
            });
            symbols.extend(name.map(|name| Symbol {
                name,
                global_index: global.index() as u32,
                size: match data.linkage {
                    Linkage::Common => size_of(global),
                    Linkage::Appending => module.member_count(data.value_type()).unwrap_or(0),
                    _ => 0,
                },
                comdat,
                address_space: data.address_space(),
                align: data.align,
                linkage: data.linkage,
                visibility: data.visibility,
                unnamed_addr: data.unnamed_addr,
                is_definition: has_body[global.index()] || !module.is_declaration(global),
                is_dso_local: data.dso_local,
                is_thread_local: data.thread_local.is_some(),
                is_constant: data.as_variable().is_some_and(|variable| variable.constant),
            }));
        }
        symbols.shrink_to_fit();
        comdats.shrink_to_fit();
        let exported = list_exported_labels(&module.assembly);
        let native_symbols = exported.map(|name| (output.intern_string(name), Binding::Defined)).collect();
        Self {
            features: Some(module.features()),
            source_filename: module.source_filename.clone(),
            symbols,
            comdats,
            native_symbols,
        }
    }

    /// Lists the `symbols` of an object file or shared library that has no bitcode.
    pub fn from_native(symbols: &[NativeSymbol], output: &Context) -> Self {
        let binding = |symbol: &NativeSymbol| match (symbol.is_definition, symbol.is_weak) {
            (true, _) => Binding::Defined,
            (false, true) => Binding::WeakUndefined,
            (false, false) => Binding::Undefined,
        };
        let native_symbols =
            symbols.iter().map(|symbol| (output.intern_string(&symbol.name), binding(symbol))).collect();
        Self { native_symbols, ..Self::default() }
    }

    /// Iterates over the names with the `expected` binding.
    pub fn names(&self, expected: Binding) -> impl Iterator<Item = StringId> {
        let bindings = self.symbols.iter().filter_map(|symbol| match symbol.linkage {
            Linkage::Appending => None,
            Linkage::ExternWeak => Some((symbol.name, Binding::WeakUndefined)),
            Linkage::AvailableExternally => Some((symbol.name, Binding::Undefined)),
            _ => Some((symbol.name, if symbol.is_definition { Binding::Defined } else { Binding::Undefined })),
        });
        let bindings = bindings.chain(self.native_symbols.iter().copied());
        bindings.filter(move |&(_, binding)| binding == expected).map(|(name, _)| name)
    }
}
