//! The offsets of a type's members, and which of its bytes are padding.
//!
//! A layout is computed from an IR type or from a debug-info type. Bytes that may be either count as data.

mod alignment;
mod debug;
mod heavy_path;
mod ir;
mod named_types;
pub(crate) mod names;
mod reorder;
mod spans;
mod variables;
mod walk;

use std::ops::{Index, Range};

use bstr::BStr;
use irgraft_ir::{Context, Module, Node, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use heavy_path::{HeavyPath, Subobject};
pub(crate) use ir::{fixed_layout, innermost_element};
pub use named_types::NamedLayout;
pub use reorder::Reordering;
use spans::Span;
pub(crate) use spans::StridedRange;
use variables::VariableAlignments;
pub(crate) use variables::{Description, Fragment, find_description, list_global_descriptions};
pub use walk::{Leaf, Region, Repeat};

/// The layouts of a module's types, each computed once, on demand. No cost depends on the length of an array.
///
/// ```
/// use irgraft_analysis::Layouts;
/// use irgraft_ir::{Module, Type};
///
/// let module = Module::default();
/// let mut layouts = Layouts::new(&module);
/// let item = layouts.of_type(module.struct_type(&[Type::I8, Type::I32]));
/// assert_eq!((layouts[item].size, layouts[item].padding), (8, 3));
/// assert!(layouts.is_padding(item, 1..4));
/// ```
pub struct Layouts<'m> {
    context: &'m Context,
    layouts: Vec<Layout<'m>>,
    cache: FxHashMap<Origin, LayoutId>,
    variable_alignments: VariableAlignments<'m>,
}

/// Identifies a [`Layout`] in its [`Layouts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutId(u32);

/// The type that a layout was computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Origin {
    Ir(Type),
    Debug(Node),
}

/// The layout of one type. All figures are in bytes.
#[derive(Clone, Debug)]
pub struct Layout<'m> {
    /// C's `sizeof`, or 0 if it is unknown.
    pub size: u64,
    /// The alignment. Debug info seldom states one, so there it is inferred from the members and variables.
    pub align: u64,
    /// The number of padding bytes, at any depth.
    pub padding: u64,
    /// The kind of the type, with its elements or members.
    pub kind: LayoutKind<'m>,
    origin: Origin,
    /// The start of the tail padding, in which C++ may put the members of an enclosing class.
    data_end: u64,
    /// Whether it ends in a flexible array, which extends into whatever follows.
    has_flexible_array: bool,
    /// Whether it has virtual or incomplete bases, which may occupy any gap between its members.
    has_hidden_bases: bool,
    /// The ranges of a struct that contain data, sorted and disjoint.
    spans: Vec<Span>,
    /// The number of padding regions before `data_end`, with each array counted once.
    inner_region_count: u64,
    heavy_path: HeavyPath,
}

/// The kind of a type, with its elements or members.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LayoutKind<'m> {
    /// A number, a pointer or the like. All of it is data.
    Scalar,
    /// A type that is incomplete, or whose layout is not fixed. All of it is data.
    Opaque,
    /// An array or a vector. Arrays of arrays are one array of the innermost element.
    Array {
        /// The layout of each element.
        element: LayoutId,
        /// The number of elements, or 0 if it is not fixed.
        count: u64,
    },
    /// A struct or a class, with its members in order of offset.
    Struct(Vec<Member<'m>>),
    /// A union, or the variants of a Rust enum. All of it is data.
    Union(Vec<Member<'m>>),
}

/// A member of a struct or a union.
#[derive(Clone, Debug)]
pub struct Member<'m> {
    /// The name of the member, if debug info has one.
    pub name: Option<&'m BStr>,
    /// The kind of the member.
    pub kind: MemberKind,
    /// The offset of the first byte that the member occupies.
    pub offset: u64,
    /// The number of bytes that the member occupies, in whole or in part.
    pub size: u64,
    /// The alignment of the member in this struct.
    pub align: u64,
    /// The bits of a bit-field, counted from the start of the struct.
    pub bits: Option<Range<u64>>,
    /// The layout of the member's type.
    pub layout: LayoutId,
    /// The declared type, with typedefs and qualifiers.
    declared: Origin,
}

/// The kind of a [`Member`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemberKind {
    /// A field that the source declares.
    Field,
    /// A field that the compiler added, such as the vtable pointer.
    Artificial,
    /// A base class.
    Base,
    /// A virtual base class. It has no fixed offset, so its offset and size are 0.
    VirtualBase,
}

impl<'m> Layout<'m> {
    /// Creates a layout without padding.
    fn without_padding(origin: Origin, kind: LayoutKind<'m>, size: u64, align: u64) -> Self {
        Self {
            size,
            align: align.max(1),
            padding: 0,
            kind,
            origin,
            data_end: size,
            has_flexible_array: false,
            has_hidden_bases: false,
            spans: Vec::new(),
            inner_region_count: 0,
            heavy_path: HeavyPath::default(),
        }
    }

    /// Returns the members of a struct or a union. Any other type has none.
    pub fn members(&self) -> &[Member<'m>] {
        match &self.kind {
            LayoutKind::Struct(members) | LayoutKind::Union(members) => members,
            _ => &[],
        }
    }

    /// Whether the layout was computed from debug info rather than from an IR type.
    pub fn is_from_debug_info(&self) -> bool {
        matches!(self.origin, Origin::Debug(_))
    }
}

impl Member<'_> {
    /// Returns the offset of the first byte after the member.
    pub fn end(&self) -> u64 {
        self.offset.saturating_add(self.size)
    }
}

impl<'m> Index<LayoutId> for Layouts<'m> {
    type Output = Layout<'m>;

    fn index(&self, id: LayoutId) -> &Layout<'m> {
        &self.layouts[id.0 as usize]
    }
}

impl<'m> Layouts<'m> {
    /// Creates an empty cache of the layouts of `module`'s types.
    pub fn new(module: &'m Module) -> Self {
        Self { variable_alignments: VariableAlignments::from_module(module), ..Self::for_padding(module) }
    }

    /// Creates a cache that does not scan variables to refine inferred alignments, which padding does not depend on.
    pub(crate) fn for_padding(context: &'m Context) -> Self {
        Self {
            context,
            layouts: Vec::new(),
            cache: FxHashMap::default(),
            variable_alignments: VariableAlignments::default(),
        }
    }

    /// Returns the layout of the IR type `ty`, under the module's data layout.
    pub fn of_type(&mut self, ty: Type) -> LayoutId {
        self.compute(Origin::Ir(ty))
    }

    /// Returns the layout of the debug-info type `ty`.
    pub fn of_debug_type(&mut self, ty: Node) -> LayoutId {
        self.compute(Origin::Debug(ty))
    }

    /// Returns the layout of an element if `layout` is an array, and otherwise `layout`.
    pub fn element(&self, layout: LayoutId) -> LayoutId {
        if let LayoutKind::Array { element, .. } = self[layout].kind { element } else { layout }
    }

    /// Computes layouts in postorder and without recursion, since types nest to any depth.
    fn compute(&mut self, origin: Origin) -> LayoutId {
        if let Some(&cache) = self.cache.get(&origin) {
            return cache;
        }
        let mut open = FxHashSet::default();
        let mut worklist = vec![(origin, false)];
        while let Some((origin, parts_done)) = worklist.pop() {
            if parts_done {
                let id = match origin {
                    Origin::Ir(ty) => self.compute_from_ir(ty),
                    Origin::Debug(node) => self.compute_from_debug(node),
                };
                self.cache.insert(origin, id);
            } else if !self.cache.contains_key(&origin) && open.insert(origin) {
                worklist.push((origin, true));
                match origin {
                    Origin::Ir(ty) => {
                        worklist.extend(ir::list_components(self.context, ty).map(|part| (Origin::Ir(part), false)))
                    }
                    Origin::Debug(node) => {
                        worklist.extend(
                            debug::list_components(self.context, node).map(|part| (Origin::Debug(part), false)),
                        );
                    }
                }
            }
        }
        self.cache[&origin]
    }

    /// Returns the layout of a component of the type being computed. One that is still unknown contains that type.
    fn get_component(&mut self, origin: Origin) -> LayoutId {
        self.cache
            .get(&origin)
            .copied()
            .unwrap_or_else(|| self.add(Layout::without_padding(origin, LayoutKind::Opaque, 0, 1)))
    }

    fn add(&mut self, layout: Layout<'m>) -> LayoutId {
        self.layouts.push(layout);
        LayoutId(self.layouts.len() as u32 - 1)
    }

    /// Adds an array of `size` bytes that starts with `count` elements. A vector may have padding after them.
    fn add_array(&mut self, origin: Origin, element: LayoutId, count: u64, size: u64, align: u64) -> LayoutId {
        let Some(used) = self[element].size.checked_mul(count).filter(|&used| used <= size) else {
            return self.add(Layout::without_padding(origin, LayoutKind::Opaque, size, align));
        };
        let (element, count) = match self[element].kind {
            LayoutKind::Array { element: inner, count: each } if self[inner].size * each == self[element].size => {
                (inner, count.saturating_mul(each))
            }
            _ => (element, count),
        };
        let data_end = if self[element].data_end == 0 { 0 } else { used };
        let only_element = (count == 1 && data_end > 0).then(|| Subobject::root(element));
        self.add(Layout {
            padding: self[element].padding * count + (size - used),
            data_end,
            has_flexible_array: count == 0,
            inner_region_count: if data_end == 0 { 0 } else { self[element].region_count() },
            heavy_path: self.extend_heavy_path(only_element),
            ..Layout::without_padding(origin, LayoutKind::Array { element, count }, size, align)
        })
    }

    /// Adds an array of `element` that is longer than any real one, for an object of unknown length.
    pub(crate) fn add_unbounded_array(&mut self, element: LayoutId) -> LayoutId {
        const BYTES: u64 = 1 << 56;
        let Layout { origin, size, align, .. } = self[element];
        let count = BYTES.checked_div(size).unwrap_or(0);
        self.add_array(origin, element, count, count * size, align)
    }
}
