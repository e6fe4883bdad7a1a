//! Copying types, constants, metadata, globals and bodies from one module to another, or within one module.
//!
//! An [`Importer`] needs only a shared reference to its destination, so several can run in parallel. Whatever needs
//! exclusive access is collected in an [`Imported`], which [`Module::import`] commits.

mod commit;
mod globals;
mod hooks;
mod id_map;
mod metadata;

use std::ops::Range;

pub use commit::Imported;
pub use hooks::{ImportHooks, NodeMapping};

use self::id_map::IdMap;
use self::metadata::NodeState;
use crate::{
    AttrList, AttrSet, Const, ConstKind, Global, IdMapper, MapIds, Module, Node, Opcode, StringId, Type, TypeKind, raw,
};

/// Copies items of a source module to a destination module, each at most once, with everything that they reference.
///
/// The `import_*` methods return the memoized image of an item, and otherwise ask the [`ImportHooks`], which default
/// to the `copy_*` methods. The `bind_*` methods choose an image in advance. Definitions of globals and contents of
/// distinct nodes are queued until [`finish`](Self::finish), so the recursion depth is bounded for any input.
///
/// ```
/// # use irgraft::prelude::*;
/// let library = irgraft::parse("@x = internal global i32 7  define i32 @get() { %v = load i32, ptr @x  ret i32 %v }")?;
/// let mut module = library.new_empty();
/// module.import_from(&library, |importer| importer.import_global(library.find_global("get").unwrap()));
/// assert!(module.find_global("x").is_some());
/// irgraft::verify(&module)?;
/// # Ok::<(), PassError>(())
/// ```
#[doc(alias = "ValueMapper", alias = "IRMover")]
pub struct Importer<'m, H = ()> {
    /// The state of the hooks.
    pub hooks: H,
    source: &'m Module,
    destination: &'m Module,
    /// The order key of the last global that was added to the destination.
    order_key: u64,
    strings: IdMap<StringId>,
    types: IdMap<Type>,
    constants: IdMap<Const>,
    attr_sets: IdMap<AttrSet>,
    attr_lists: IdMap<AttrList>,
    globals: IdMap<Const>,
    /// For each source global whose definition is imported, the destination global that receives it.
    definitions: IdMap<Global>,
    /// The bodies of the source that are moved instead of copied.
    taken_bodies: raw::TakenBodies,
    nodes: IdMap<NodeState>,
    /// The node numbers that this importer has claimed and not yet used, if it [defers nodes](Self::defer_nodes).
    spare_numbers: Option<Range<u32>>,
    /// Each queue pairs a source item with the destination item that still lacks its contents.
    struct_queue: Vec<(Type, Type)>,
    definition_queue: Vec<(Global, Global)>,
    node_queue: Vec<(Node, Node)>,
    /// The number of active `import_type` calls. The outermost one drains `struct_queue`.
    type_depth: usize,
    imported: Imported,
}

impl<'m> Importer<'m> {
    /// Creates an importer with the default hooks.
    pub fn new(source: &'m Module, destination: &'m Module) -> Self {
        Self::with_hooks(source, destination, ())
    }
}

impl<'m, H: ImportHooks> Importer<'m, H> {
    /// Creates an importer that consults `hooks`.
    ///
    /// If `source` and `destination` are the same module, this takes constant time, and types, strings, attributes
    /// and globals are their own images.
    pub fn with_hooks(source: &'m Module, destination: &'m Module, hooks: H) -> Self {
        let dense = |count| if std::ptr::eq(source, destination) { 0 } else { count };
        Self {
            hooks,
            source,
            destination,
            order_key: 0,
            strings: IdMap::new(dense(source.string_count())),
            types: IdMap::new(dense(source.type_count())),
            constants: IdMap::new(dense(source.const_count())),
            attr_sets: IdMap::new(dense(source.attr_sets.len())),
            attr_lists: IdMap::new(dense(source.attr_lists.len())),
            globals: IdMap::new(dense(source.global_count())),
            definitions: IdMap::new(dense(source.global_count())),
            nodes: IdMap::new(dense(source.node_count())),
            taken_bodies: raw::TakenBodies::default(),
            spare_numbers: None,
            struct_queue: Vec::new(),
            definition_queue: Vec::new(),
            node_queue: Vec::new(),
            type_depth: 0,
            imported: Imported::new(destination),
        }
    }

    /// Sets the `position` of this importer among those that run in parallel. New globals are sorted by it.
    #[must_use]
    pub fn at_position(self, position: u32) -> Self {
        Self { order_key: u64::from(position) << 32, ..self }
    }

    /// Returns the module that items are copied from.
    pub fn source(&self) -> &'m Module {
        self.source
    }

    /// Returns the module that items are copied to.
    pub fn destination(&self) -> &'m Module {
        self.destination
    }

    fn is_within_module(&self) -> bool {
        std::ptr::eq(self.source, self.destination)
    }

    /// Returns `item`, such as an `Attribute` or a `Metadata`, with each of its ids imported.
    pub fn import<T: MapIds>(&mut self, item: T) -> T {
        item.with_mapped_ids(self)
    }

    /// Returns the image of `string`.
    #[inline]
    pub fn import_string(&mut self, string: StringId) -> StringId {
        let text = self.source.text(string);
        self.strings.get(string.index()).unwrap_or_else(|| {
            let image = if self.is_within_module() { string } else { self.destination.intern_string(text) };
            self.strings.insert(string.index(), image)
        })
    }

    /// Makes `image`, a type of the destination, the image of `ty`.
    pub fn bind_type(&mut self, ty: Type, image: Type) {
        self.types.insert(ty.index(), image);
    }

    /// Returns the image of `ty`. When the outermost call returns, every imported struct has its fields.
    #[inline]
    pub fn import_type(&mut self, ty: Type) -> Type {
        self.source.id.check(ty.module, "type");
        self.types.get(ty.index()).unwrap_or_else(|| self.import_new_type(ty))
    }

    fn import_new_type(&mut self, ty: Type) -> Type {
        self.type_depth += 1;
        let image = H::import_type(self, ty);
        self.bind_type(ty, image);
        // Named structs nest to any depth, and with typed pointers they form cycles.
        while self.type_depth == 1
            && let Some((original, copy)) = self.struct_queue.pop()
        {
            if let TypeKind::Struct { fields, packed } = self.source.type_kind(original) {
                raw::set_struct_body(self.destination, copy, &self.import(fields.to_vec()), packed);
            }
        }
        self.type_depth -= 1;
        image
    }

    /// Creates the equivalent of `ty` in the destination, from the images of its components.
    ///
    /// A named struct becomes a new struct, which gets a numeric suffix if its name is taken. A pointer takes the
    /// destination's representation; an opaque pointer becomes `i8*` if that is typed.
    pub fn copy_type(&mut self, ty: Type) -> Type {
        let (source, destination) = (self.source, self.destination);
        match (source.struct_name(ty), source.type_kind(ty)) {
            _ if self.is_within_module() => ty,
            (Some(name), _) => {
                let copy = raw::new_struct(destination, self.import(name));
                self.struct_queue.push((ty, copy));
                self.imported.structs.push((ty, copy));
                copy
            }
            (_, TypeKind::Pointer { address_space, pointee }) => {
                let pointee = self.import(pointee.filter(|_| destination.features().typed_pointers));
                destination.pointer_to(pointee.unwrap_or(Type::I8), address_space)
            }
            _ => destination.intern_type(self.import(source.types.get(ty.index).clone()).kind()),
        }
    }

    /// Returns the image of `constant`.
    #[inline]
    pub fn import_const(&mut self, constant: Const) -> Const {
        self.source.id.check(constant.module, "constant");
        match (constant.index(), constant.as_global()) {
            (Some(index), _) => self.constants.get(index).unwrap_or_else(|| {
                let image = H::import_const(self, constant);
                self.constants.insert(index, image)
            }),
            (_, Some(global)) => self.import_global(global),
            _ => constant,
        }
    }

    /// Creates the equivalent of `constant` in the destination, from the images of its type and operands.
    ///
    /// The address of a block whose function's definition is not imported becomes `inttoptr (i32 1)`, as in LLVM.
    pub fn copy_const(&mut self, constant: Const) -> Const {
        let (source, destination) = (self.source, self.destination);
        let Some(entry) = source.const_entry(constant) else { return self.import_const(constant) };
        let (ty, data) = self.import(entry.clone());
        let ConstKind::BlockAddress(address) = data.kind() else { return destination.constant(ty, data.kind()) };
        let (function, block_index) = source.block_address_target(address);
        self.import_global(function);
        match self.definitions.get(function.index()) {
            // A copied body keeps its block indices.
            Some(copy) => {
                let address = destination.new_block_address(copy);
                destination.set_block_address_target(address, copy, block_index as u32);
                destination.constant(ty, ConstKind::BlockAddress(address))
            }
            None if self.is_within_module() => constant,
            None => destination.const_cast(Opcode::IntToPtr, destination.i32(1), ty),
        }
    }

    /// Returns the image of the attribute `set`.
    pub fn import_attr_set(&mut self, set: AttrSet) -> AttrSet {
        self.source.id.check(set.module, "attribute set");
        self.attr_sets.get(set.index()).unwrap_or_else(|| {
            let image = H::import_attr_set(self, set);
            self.attr_sets.insert(set.index(), image)
        })
    }

    /// Creates the equivalent of the attribute `set` in the destination.
    pub fn copy_attr_set(&mut self, set: AttrSet) -> AttrSet {
        self.destination.attr_set(&self.import(self.source.attributes(set).to_vec()))
    }

    /// Returns the image of the attribute `list`.
    pub fn import_attr_list(&mut self, list: AttrList) -> AttrList {
        self.source.id.check(list.module, "attribute list");
        self.attr_lists.get(list.index()).unwrap_or_else(|| {
            let image = H::import_attr_list(self, list);
            self.attr_lists.insert(list.index(), image)
        })
    }

    /// Creates the equivalent of the attribute `list` in the destination, from the images of its sets.
    pub fn copy_attr_list(&mut self, list: AttrList) -> AttrList {
        self.destination.attr_list(&self.import(self.source.attr_sets(list).to_vec()))
    }

    /// Imports everything that is queued, so that the hooks have seen each item that is referenced so far.
    pub fn import_queued(&mut self) {
        while self.import_queued_definitions() | self.import_queued_nodes() {}
    }

    /// Imports everything that is queued, and returns the changes for [`Module::import`] to commit.
    pub fn finish(mut self) -> Imported {
        self.import_queued();
        self.imported.chunk.shrink_to_fit();
        if !self.imported.structs.is_empty() {
            let positions: rustc_hash::FxHashMap<_, _> = self.source.named_structs().iter().zip(0_usize..).collect();
            self.imported.structs.sort_by_key(|(original, _)| positions.get(original).copied());
        }
        self.imported
    }
}

impl<H: ImportHooks> IdMapper for Importer<'_, H> {
    #[inline]
    fn map_type(&mut self, ty: Type) -> Type {
        self.import_type(ty)
    }

    #[inline]
    fn map_const(&mut self, constant: Const) -> Const {
        self.import_const(constant)
    }

    #[inline]
    fn map_node(&mut self, node: Node) -> Node {
        self.import_node(node)
    }

    #[inline]
    fn map_string(&mut self, string: StringId) -> StringId {
        self.import_string(string)
    }

    fn map_attr_set(&mut self, set: AttrSet) -> AttrSet {
        self.import_attr_set(set)
    }

    fn map_attr_list(&mut self, list: AttrList) -> AttrList {
        self.import_attr_list(list)
    }
}
