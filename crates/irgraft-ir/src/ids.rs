//! The ids of the items that a module stores, and the traits that enumerate them.
//!
//! Each id carries the [`ModuleId`] of its module, so that using it with another module is detected. Operand slots
//! and metadata words store only the index, and the module id is restored when they are read.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Identifies one module among all the modules of the process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModuleId(u32);

impl ModuleId {
    /// Marks an id that has the same meaning in every module, such as [`Type::I32`] or a small integer.
    pub const ANY: Self = Self(0);
    /// Marks an id that no module owns.
    const INVALID: Self = Self(u32::MAX);

    pub fn allocate() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Relaxed))
    }

    /// Returns whether an id marked with `other` is valid in this module.
    #[inline(always)]
    pub fn accepts(self, other: Self) -> bool {
        other == self || other == Self::ANY
    }

    /// Panics unless an id of the given `kind` that is marked with `other` is valid in this module.
    #[inline(always)]
    #[track_caller]
    pub fn check(self, other: Self, kind: &'static str) {
        #[cold]
        #[track_caller]
        fn report_foreign_id(kind: &str) -> ! {
            panic!("the {kind} belongs to another module, or was built from an id of another module")
        }
        if !self.accepts(other) {
            report_foreign_id(kind)
        }
    }
}

/// Translates ids, for [`MapIds::map_ids`]. Each method defaults to the identity, so a visitor overrides only some.
#[allow(missing_docs, reason = "each method maps the id type in its signature")]
pub trait IdMapper {
    fn map_type(&mut self, ty: Type) -> Type {
        ty
    }
    fn map_const(&mut self, constant: Const) -> Const {
        constant
    }
    /// Maps a constant that is wrapped in metadata, and therefore does not keep a global alive.
    fn map_weak_const(&mut self, constant: Const) -> Const {
        self.map_const(constant)
    }
    fn map_node(&mut self, node: Node) -> Node {
        node
    }
    fn map_string(&mut self, string: StringId) -> StringId {
        string
    }
    fn map_attr_set(&mut self, set: AttrSet) -> AttrSet {
        set
    }
    fn map_attr_list(&mut self, list: AttrList) -> AttrList {
        list
    }
    fn map_block_address(&mut self, address: BlockAddress) -> BlockAddress {
        address
    }
}

/// Data that contains ids.
///
/// Each implementation is next to its type and destructures it exhaustively, so a new field cannot be forgotten.
/// Importing, cloning, reachability and [`Context::owns`](crate::Context::owns) are all built on it.
pub trait MapIds {
    /// Replaces each id that `self` directly contains by its image under `mapper`.
    fn map_ids(&mut self, mapper: &mut impl IdMapper);

    /// Returns `self` with each id replaced by its image under `mapper`.
    #[inline]
    #[must_use]
    fn with_mapped_ids(mut self, mapper: &mut impl IdMapper) -> Self
    where
        Self: Sized,
    {
        self.map_ids(mapper);
        self
    }
}

impl<T: MapIds> MapIds for Option<T> {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        self.as_mut_slice().map_ids(mapper);
    }
}

impl<T: MapIds> MapIds for [T] {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        self.iter_mut().for_each(|item| item.map_ids(mapper));
    }
}

impl<T: MapIds> MapIds for Vec<T> {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        self.as_mut_slice().map_ids(mapper);
    }
}

impl<T: MapIds + ?Sized> MapIds for Box<T> {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        T::map_ids(self, mapper);
    }
}

impl<A: MapIds, B: MapIds> MapIds for (A, B) {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        self.0.map_ids(mapper);
        self.1.map_ids(mapper);
    }
}

macro_rules! module_ids {
    ($($(#[$docs:meta])* $name:ident, $is_universal:expr $(, $map:ident)?;)*) => {$(
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) module: ModuleId,
        }

        impl $name {
            /// The result of a constructor that was given an id of another module. Every edit rejects it.
            #[allow(dead_code, reason = "not every id type has such a constructor")]
            pub(crate) const INVALID: Self = Self { index: !3, module: ModuleId::INVALID };

            /// Returns the id that `index` denotes in `module`.
            #[inline(always)]
            pub(crate) fn new(index: u32, module: ModuleId) -> Self {
                let is_universal: fn(u32) -> bool = $is_universal;
                Self { index, module: if is_universal(index) { ModuleId::ANY } else { module } }
            }
        }

        /// Omits the module id, so that a cloned module can reuse the hash tables of the original.
        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u32(self.index);
            }
        }

        $(impl MapIds for $name {
            #[inline]
            fn map_ids(&mut self, mapper: &mut impl IdMapper) {
                *self = mapper.$map(*self);
            }
        })?
    )*};
}

module_ids! {
    /// A type of one module. Equal types have equal ids.
    Type, |index| (index as usize) < Type::COMMON_COUNT, map_type;
    /// A constant of one module. As in LLVM, the address of a global is a constant. Equal constants have equal ids.
    ///
    /// Globals and small integers are stored in the id itself, so the most common constants need no table lookup.
    #[doc(alias = "Constant")]
    Const, Const::is_small_int, map_const;
    /// A variable, function, alias or ifunc of one module.
    #[doc(alias = "GlobalValue")]
    Global, |_| false;
    /// A metadata node of one module.
    #[doc(alias = "MDNode")]
    Node, |_| false, map_node;
    /// An interned byte string of one module, such as a symbol name, a section name or a metadata string.
    StringId, |index| (index as usize) < StringId::COMMON_COUNT, map_string;
    /// The attributes of one function, return value or parameter. Equal sets have equal ids.
    #[doc(alias = "AttributeSet")]
    AttrSet, |index| index == 0, map_attr_set;
    /// All attributes of a function or call: a set for each [`AttrIndex`](crate::AttrIndex). Equal lists have equal ids.
    #[doc(alias = "AttributeList")]
    AttrList, |index| index == 0, map_attr_list;
    /// Identifies a block from outside its function. It stays valid when the body moves to another function.
    BlockAddress, |_| false, map_block_address;
}

/// A global is mapped as its address, and is unchanged if the image is not a global.
impl MapIds for Global {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        *self = mapper.map_const((*self).into()).as_global().unwrap_or(*self);
    }
}

macro_rules! change_module {
    ($($method:ident($ty:ty)),*) => {
        /// Maps each id to the id with the same index in this module.
        impl IdMapper for ModuleId {$(
            #[inline]
            fn $method(&mut self, id: $ty) -> $ty {
                <$ty>::new(id.index, *self)
            }
        )*}
    };
}

change_module! {
    map_type(Type), map_const(Const), map_node(Node), map_string(StringId), map_attr_set(AttrSet),
    map_attr_list(AttrList), map_block_address(BlockAddress)
}
