//! The storage that all functions of a module share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bstr::{BStr, BString};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::constants::ConstData;
use crate::ids::ModuleId;
use crate::intern::Interner;
use crate::list::{Link, List, NONE};
use crate::metadata::NodeStore;
use crate::types::{COMMON_TYPES, TypeData};
use crate::{
    AttrList, AttrSet, Attribute, BlockAddress, Const, DataLayout, Global, GlobalData, IdMapper, InstDescriptor,
    MapIds, Node, StringId, StructName, Type, VersionFeatures, quoted_name,
};

/// A module without its function bodies: types, constants, attributes, metadata, globals and the target.
///
/// Types, constants, attributes and nodes are added through a shared reference, so many threads may do so at once.
/// [`Module`](crate::Module), [`Function`](crate::Function), [`Editor`](crate::Editor) and
/// [`Builder`](crate::Builder) all dereference to this.
///
/// # Ids of other modules
/// Reading an id of another module panics, and [`owns`](Self::owns) tells beforehand. A method that builds a type,
/// constant, attribute or node from such an id returns an invalid id, which every edit rejects with an error.
pub struct Context {
    pub(crate) id: ModuleId,
    pub(crate) features: VersionFeatures,
    pub(crate) triple: BString,
    pub(crate) layout: DataLayout,
    pub(crate) strings: Interner<Box<[u8]>>,
    pub(crate) types: Interner<TypeData>,
    pub(crate) structs: Vec<Type>,
    pub(crate) struct_names: FxHashMap<StructName, Type>,
    /// The named structs that were removed from `structs`, and may no longer be used.
    pub(crate) removed_structs: FxHashSet<Type>,
    pub(crate) constants: Interner<(Type, ConstData)>,
    /// Whether any entry of `constants` is inline assembly.
    pub(crate) has_inline_assembly: AtomicBool,
    /// The target of each block address: a function index in the high half, and a block index in the low half.
    pub(crate) block_addresses: boxcar::Vec<AtomicU64>,
    pub(crate) attr_sets: Interner<Box<[Attribute]>>,
    pub(crate) attr_lists: Interner<Box<[AttrSet]>>,
    pub(crate) nodes: NodeStore,
    pub(crate) globals: Vec<GlobalData>,
    pub(crate) global_links: Vec<Link>,
    pub(crate) global_order: List,
    pub(crate) global_names: FxHashMap<StringId, Global>,
    /// The last numeric suffix that was tried for each name that had a collision.
    pub(crate) suffixes: FxHashMap<StringId, u32>,
    /// Globals added through a shared reference. Their indices follow those of `globals`.
    pending: boxcar::Vec<Pending>,
}

struct Pending {
    data: GlobalData,
    /// Orders the pending globals, because their ids depend on thread scheduling.
    order_key: AtomicU64,
}

/// Records whether every id that it visits belongs to `context`.
struct OwnershipCheck<'m> {
    context: &'m Context,
    is_owned: bool,
}

macro_rules! check_ownership {
    ($($method:ident($id:ident: $ty:ty) $(unless $context:ident => $is_removed:expr)?;)*) => {
        impl IdMapper for OwnershipCheck<'_> {$(
            #[inline]
            fn $method(&mut self, $id: $ty) -> $ty {
                self.is_owned &= self.context.id.accepts($id.module) $(&& { let $context = self.context; !$is_removed })?;
                $id
            }
        )*}
    };
}

check_ownership! {
    map_type(ty: Type) unless context => context.removed_structs.contains(&ty);
    map_node(node: Node) unless context => context.nodes.is_removed(node);
    map_const(constant: Const);
    map_string(string: StringId);
    map_attr_set(set: AttrSet);
    map_attr_list(list: AttrList);
    map_block_address(address: BlockAddress);
}

macro_rules! common_strings {
    ($($name:ident = $text:literal;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Common { $($name),* }

        impl StringId {
            $(#[doc = concat!("`\"", $text, "\"`, in every module.")] pub const $name: Self = Self { index: Common::$name as u32, module: ModuleId::ANY };)*
            pub(crate) const COMMON_COUNT: usize = COMMON_STRINGS.len();
        }

        const COMMON_STRINGS: &[&str] = &[$($text),*];
    };
}

common_strings! {
    EMPTY = "";
    DBG = "dbg";
    FUNCLET = "funclet";
}

impl Context {
    pub(crate) fn new(features: VersionFeatures) -> Self {
        let id = ModuleId::allocate();
        let context = Self {
            id,
            features,
            triple: BString::default(),
            layout: DataLayout::default(),
            strings: Interner::default(),
            types: Interner::default(),
            structs: Vec::new(),
            struct_names: FxHashMap::default(),
            removed_structs: FxHashSet::default(),
            constants: Interner::default(),
            has_inline_assembly: AtomicBool::new(false),
            block_addresses: boxcar::Vec::new(),
            attr_sets: Interner::default(),
            attr_lists: Interner::default(),
            nodes: NodeStore::new(id),
            globals: Vec::new(),
            global_links: Vec::new(),
            global_order: List::default(),
            global_names: FxHashMap::default(),
            suffixes: FxHashMap::default(),
            pending: boxcar::Vec::new(),
        };
        for text in COMMON_STRINGS {
            context.intern_string(text);
        }
        for &kind in COMMON_TYPES {
            context.intern_type(kind);
        }
        context.attr_sets.intern_slice(&[]);
        context.attr_lists.intern_slice(&[]);
        context
    }

    /// Returns a copy in which every item has the same index, and every id belongs to a new module.
    pub(crate) fn clone_as_new_module(&self) -> Self {
        fn copy<T: Clone + MapIds>(item: &T, mut id: ModuleId) -> T {
            item.clone().with_mapped_ids(&mut id)
        }
        let id = ModuleId::allocate();
        Self {
            id,
            features: self.features,
            triple: self.triple.clone(),
            layout: self.layout.clone(),
            strings: self.strings.clone_with(Box::clone),
            types: self.types.clone_with(|data| copy(data, id)),
            structs: copy(&self.structs, id),
            struct_names: self.struct_names.iter().map(|(&name, &ty)| copy(&(name, ty), id)).collect(),
            removed_structs: self.removed_structs.iter().map(|ty| copy(ty, id)).collect(),
            constants: self.constants.clone_with(|entry| copy(entry, id)),
            has_inline_assembly: self.has_inline_assembly.load(Relaxed).into(),
            block_addresses: self.block_addresses.iter().map(|(_, target)| target.load(Relaxed).into()).collect(),
            attr_sets: self.attr_sets.clone_with(|set| copy(set, id)),
            attr_lists: self.attr_lists.clone_with(|list| copy(list, id)),
            nodes: self.nodes.clone_into_module(id),
            globals: copy(&self.globals, id),
            global_links: self.global_links.clone(),
            global_order: self.global_order,
            global_names: self.global_names.iter().map(|(&name, &global)| copy(&(name, global), id)).collect(),
            suffixes: self.suffixes.iter().map(|(name, &suffix)| (copy(name, id), suffix)).collect(),
            pending: boxcar::Vec::new(),
        }
    }

    /// Returns whether every id in `item`, such as a [`Type`], a [`Value`](crate::Value) or a [`GlobalData`], belongs
    /// to this module and has not been removed as unreferenced. An erased global still belongs to its module.
    #[inline]
    pub fn owns(&self, mut item: impl MapIds) -> bool {
        let mut check = OwnershipCheck { context: self, is_owned: true };
        item.map_ids(&mut check);
        check.is_owned
    }

    /// Returns whether this module [owns](Self::owns) every id in `descriptor`.
    #[inline]
    pub fn owns_descriptor(&self, descriptor: InstDescriptor<'_>) -> bool {
        let mut check = OwnershipCheck { context: self, is_owned: true };
        descriptor.with_mapped_ids(&mut check, &mut Vec::new());
        check.is_owned
    }

    /// Returns the LLVM version of the module, and the version-dependent features that it uses.
    #[inline]
    pub fn features(&self) -> VersionFeatures {
        self.features
    }

    /// Returns the target triple, or an empty string if the module has none.
    pub fn triple(&self) -> &BStr {
        self.triple.as_ref()
    }

    /// Returns the data layout of the target.
    #[inline]
    pub fn data_layout(&self) -> &DataLayout {
        &self.layout
    }

    /// Returns the named structs, in the order of their definitions.
    pub fn named_structs(&self) -> &[Type] {
        &self.structs
    }

    /// Returns the properties of `global`: linkage, type, attributes, initializer and metadata.
    #[inline]
    pub fn global(&self, global: Global) -> &GlobalData {
        self.id.check(global.module, "global");
        self.globals.get(global.index()).unwrap_or_else(|| self.pending_global(global))
    }

    #[cold]
    fn pending_global(&self, global: Global) -> &GlobalData {
        let pending = self.pending.get(global.index() - self.globals.len());
        &pending.expect("ids are checked against their module").data
    }

    /// Returns the name of `global` without the `@`, or an empty string if it is unnamed.
    #[inline]
    pub fn global_name(&self, global: Global) -> &BStr {
        self.text(self.global(global).name.unwrap_or(StringId::EMPTY))
    }

    /// Formats `global` for a diagnostic, as `@name`, or as `@N` if it is unnamed.
    pub fn describe_global(&self, global: Global) -> String {
        if self.global(global).name.is_some() {
            return quoted_name('@', self.global_name(global));
        }
        let mut unnamed = self.globals_in_text_order().filter(|&other| self.global(other).name.is_none());
        unnamed.position(|other| other == global).map_or("an unnamed global".into(), |number| format!("@{number}"))
    }

    /// Returns the global with the given `name`, in constant time.
    pub fn find_global(&self, name: impl AsRef<[u8]>) -> Option<Global> {
        self.global_names.get(&self.find_string(name)?).copied()
    }

    /// Iterates over all globals. Globals of the same kind are in the order in which they are written.
    pub fn globals(&self) -> impl DoubleEndedIterator<Item = Global> + Clone {
        self.global_order.iter(&self.global_links).map(|index| Global::new(index, self.id))
    }

    /// Iterates over all globals in the order of the text format: variables, aliases, ifuncs, then functions.
    pub fn globals_in_text_order(&self) -> impl Iterator<Item = Global> + Clone {
        use crate::GlobalKind::*;
        let section = |global| match self.global(global).kind {
            Variable(_) => 0,
            Alias(_) => 1,
            IFunc(_) => 2,
            Function(_) => 3,
        };
        (0..4).flat_map(move |expected| self.globals().filter(move |&global| section(global) == expected))
    }

    /// Returns an exclusive upper bound on the [index](Global::index) of any global.
    pub fn global_count(&self) -> usize {
        self.globals.len() + self.pending.count()
    }

    /// Returns the first node of the metadata kind `name`, such as [`StringId::DBG`], attached to `global`.
    pub fn global_attachment(&self, global: Global, name: StringId) -> Option<Node> {
        self.global(global).attachments.iter().find(|attachment| attachment.0 == name).map(|attachment| attachment.1)
    }

    pub(crate) fn with_pointer_type(&self, data: GlobalData) -> GlobalData {
        GlobalData { ty: self.pointer_to(data.value_type, data.address_space), ..data }
    }

    /// Allocates an id for `data`, without inserting it into the list of globals or the symbol table.
    pub(crate) fn allocate_global(&mut self, data: GlobalData) -> Global {
        if !self.pending.is_empty() {
            self.commit_pending_globals();
        }
        self.globals.push(self.with_pointer_type(data));
        self.global_links.push(Link::DETACHED);
        Global::new(self.globals.len() as u32 - 1, self.id)
    }

    /// Appends `global` to the list of globals. If its name is taken, it gets a numeric suffix.
    pub(crate) fn insert_global(&mut self, global: Global) {
        self.global_order.insert(&mut self.global_links, global.index, NONE);
        self.register_name(global);
    }

    /// Enters `global` in the symbol table, appending a numeric suffix to its name if that is taken.
    fn register_name(&mut self, global: Global) {
        let Some(base_name) = self.globals[global.index()].name else { return };
        let mut name = base_name;
        while *self.global_names.entry(name).or_insert(global) != global {
            name = self.append_next_suffix(base_name);
        }
        self.globals[global.index()].name = Some(name);
    }

    /// Returns `name` with a numeric suffix that has not been tried for it before.
    pub(crate) fn append_next_suffix(&mut self, name: StringId) -> StringId {
        let suffix = *self.suffixes.entry(name).and_modify(|last| *last += 1).or_insert(1);
        self.intern_string([self.text(name), format!(".{suffix}").as_bytes()].concat())
    }

    /// Swaps the names of `global` and the holder of `name`, if the holder is local and so can be renamed.
    pub(crate) fn take_name_from_local(&mut self, global: Global, name: StringId) {
        if let Some(&local) = self.global_names.get(&name).filter(|&&holder| self.global(holder).linkage.is_local()) {
            let suffixed_name = self.globals[global.index()].name.replace(name);
            self.globals[local.index()].name = suffixed_name;
            self.global_names.insert(name, global);
            self.global_names.extend(suffixed_name.map(|name| (name, local)));
        }
    }

    /// Adds a global through a shared reference. [`commit_pending_globals`](Self::commit_pending_globals) must follow.
    pub(crate) fn add_pending_global(&self, data: GlobalData, order_key: u64) -> Global {
        let index = self.pending.push(Pending { data: self.with_pointer_type(data), order_key: order_key.into() });
        Global::new((self.globals.len() + index) as u32, self.id)
    }

    /// Lowers the order key of the pending `global` to `order_key`, so that thread scheduling cannot move it.
    pub(crate) fn share_pending_global(&self, global: Global, order_key: u64) {
        if let Some(index) = global.index().checked_sub(self.globals.len()) {
            self.pending[index].order_key.fetch_min(order_key, Relaxed);
        }
    }

    /// Moves all interned items to plain vectors, where lookups are faster.
    pub(crate) fn freeze_interners(&mut self) {
        self.strings.freeze();
        self.types.freeze();
        self.constants.freeze();
        self.attr_sets.freeze();
        self.attr_lists.freeze();
        self.nodes.added.freeze();
    }

    /// Appends the pending globals to the module, sorted by order key, and makes their names unique.
    pub(crate) fn commit_pending_globals(&mut self) {
        let pending = std::mem::take(&mut self.pending).into_iter();
        let mut ordered: Vec<_> =
            pending.map(|new| (new.order_key.into_inner(), self.allocate_global(new.data))).collect();
        ordered.sort_by_key(|&(order_key, _)| order_key);
        for (_, global) in ordered {
            self.insert_global(global);
        }
        self.freeze_interners();
    }
}
