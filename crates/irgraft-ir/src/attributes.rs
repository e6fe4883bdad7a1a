//! Attributes, attribute sets, and the attribute lists of functions and calls.

use smallvec::SmallVec;

use crate::ids::ModuleId;
use crate::{AttrKind, AttrList, AttrSet, Const, Context, IdMapper, MapIds, StringId, Type};

/// One attribute. [`AttrKind::arg_kind`] says which variant a kind takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// An attribute without an argument, such as `nounwind`.
    Flag(AttrKind),
    /// An attribute with an integer argument, or with several arguments packed into one integer.
    Int(AttrKind, u64),
    /// An attribute with a type argument, such as `byval(T)`.
    Type(AttrKind, Type),
    /// An attribute with a half-open range of integers: the lower and the upper bound.
    Range(AttrKind, Const, Const),
    /// An attribute with a list of half-open ranges of byte offsets.
    Ranges(AttrKind, Box<[(i64, i64)]>),
    /// `"key"="value"`, or `"key"` where the value is empty.
    String(StringId, StringId),
    /// An unknown attribute from the text of a later LLVM version, with its arguments.
    UnknownWord(StringId),
    /// An unknown attribute from the bitcode of a later LLVM version: its code, and its integer argument if any.
    UnknownCode(u64, Option<u64>),
}

impl Attribute {
    /// Returns the kind, or `None` for a string attribute or an unknown attribute.
    #[inline]
    pub fn kind(&self) -> Option<AttrKind> {
        match *self {
            Self::Flag(kind)
            | Self::Int(kind, _)
            | Self::Type(kind, _)
            | Self::Range(kind, ..)
            | Self::Ranges(kind, _) => Some(kind),
            Self::String(..) | Self::UnknownWord(_) | Self::UnknownCode(..) => None,
        }
    }

    /// Returns a sort key that gives LLVM's printing order. Attributes of the same name have equal keys.
    fn key<'m>(&self, context: &'m Context) -> (u8, u64, &'m [u8]) {
        match (self.kind(), self) {
            (Some(kind), _) => (0, kind as u64, &[]),
            (_, &Self::UnknownCode(code, _)) => (1, code, &[]),
            (_, &Self::UnknownWord(word)) => (2, 0, context.text(word)),
            (_, &Self::String(key, _)) => (3, 0, context.text(key)),
            _ => unreachable!("the others have a kind"),
        }
    }
}

impl MapIds for Attribute {
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        match self {
            Self::Flag(_) | Self::Int(..) | Self::Ranges(..) | Self::UnknownCode(..) => {}
            Self::Type(_, ty) => ty.map_ids(mapper),
            Self::Range(_, lower, upper) => [lower, upper].into_iter().for_each(|bound| bound.map_ids(mapper)),
            Self::String(key, value) => [key, value].into_iter().for_each(|string| string.map_ids(mapper)),
            Self::UnknownWord(word) => word.map_ids(mapper),
        }
    }
}

impl Default for AttrSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Default for AttrList {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<AttrKind> for Attribute {
    fn from(kind: AttrKind) -> Self {
        Self::Flag(kind)
    }
}

impl AttrSet {
    /// The empty set, which is valid in every module.
    pub const EMPTY: Self = Self { index: 0, module: ModuleId::ANY };

    /// Returns a small index for side tables. It may differ between runs.
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl AttrList {
    /// The empty list, which is valid in every module.
    pub const EMPTY: Self = Self { index: 0, module: ModuleId::ANY };

    /// Returns a small index for side tables. It may differ between runs.
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// Selects one attribute set of a function or call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrIndex {
    /// The function attributes.
    Function,
    /// The attributes of the return value.
    Return,
    /// The attributes of a parameter or argument, counted from 0.
    Param(usize),
}

impl AttrIndex {
    /// Returns the position of this set in [`Context::attr_sets`].
    #[inline]
    #[doc(hidden)]
    pub fn position(self) -> usize {
        match self {
            Self::Function => 0,
            Self::Return => 1,
            Self::Param(index) => index + 2,
        }
    }
}

impl Context {
    /// Interns the set of `attributes`. If two have the same name, the later one is kept.
    pub fn attr_set(&self, attributes: &[Attribute]) -> AttrSet {
        if !attributes.iter().all(|attribute| self.owns(attribute.clone())) {
            return AttrSet::INVALID;
        }
        if attributes.is_sorted_by(|left, right| left.key(self) < right.key(self)) {
            return AttrSet::new(self.attr_sets.intern_slice(attributes), self.id);
        }
        let mut sorted: SmallVec<_, 8> = attributes.iter().rev().cloned().collect();
        sorted.sort_by_key(|attribute| attribute.key(self));
        sorted.dedup_by_key(|attribute| attribute.key(self));
        AttrSet::new(self.attr_sets.intern_slice(&sorted), self.id)
    }

    /// Returns the attributes of `set`, in the order in which LLVM prints them.
    #[inline]
    pub fn attributes(&self, set: AttrSet) -> &[Attribute] {
        self.id.check(set.module, "attribute set");
        self.attr_sets.get(set.index)
    }

    /// Interns the list of `sets`: those of the function, of the return value, then of each parameter.
    pub fn attr_list(&self, sets: &[AttrSet]) -> AttrList {
        match sets.iter().rposition(|&set| set != AttrSet::EMPTY) {
            Some(_) if !sets.iter().all(|&set| self.owns(set)) => AttrList::INVALID,
            Some(last) => AttrList::new(self.attr_lists.intern_slice(&sets[..=last]), self.id),
            None => AttrList::EMPTY,
        }
    }

    /// Returns the sets of `list`, in the order of [`attr_list`](Self::attr_list), without trailing empty sets.
    #[inline]
    pub fn attr_sets(&self, list: AttrList) -> &[AttrSet] {
        self.id.check(list.module, "attribute list");
        self.attr_lists.get(list.index)
    }

    /// Returns the set at `index` of `list`.
    #[inline]
    pub fn attrs_at(&self, list: AttrList, index: AttrIndex) -> AttrSet {
        self.attr_sets(list).get(index.position()).copied().unwrap_or_default()
    }

    /// Returns the attribute of the given `kind` at `index` of `list`.
    #[inline]
    pub fn find_attr(&self, list: AttrList, index: AttrIndex, kind: AttrKind) -> Option<&Attribute> {
        // A set is sorted by kind, and the attributes that have none are last.
        let mut attributes = self.attributes(self.attrs_at(list, index)).iter();
        let first = attributes.find(|attribute| attribute.kind().is_none_or(|own| own as u32 >= kind as u32))?;
        (first.kind() == Some(kind)).then_some(first)
    }

    /// Returns whether `list` has an attribute of the given `kind` at `index`.
    #[inline]
    pub fn has_attr(&self, list: AttrList, index: AttrIndex, kind: AttrKind) -> bool {
        self.find_attr(list, index, kind).is_some()
    }

    /// Returns the value of the string attribute `key` at `index` of `list`.
    pub fn string_attr(&self, list: AttrList, index: AttrIndex, key: &str) -> Option<&bstr::BStr> {
        self.attributes(self.attrs_at(list, index)).iter().find_map(|attribute| match *attribute {
            Attribute::String(name, value) if self.text(name) == key => Some(self.text(value)),
            _ => None,
        })
    }

    /// Returns `list` with the attributes at `index` modified by `edit`.
    pub fn edit_attrs(&self, list: AttrList, index: AttrIndex, edit: impl FnOnce(&mut Vec<Attribute>)) -> AttrList {
        if !self.owns(list) {
            return AttrList::INVALID;
        }
        let mut attributes = self.attributes(self.attrs_at(list, index)).to_vec();
        edit(&mut attributes);
        let mut sets: SmallVec<_, 8> = self.attr_sets(list).into();
        sets.resize(sets.len().max(index.position() + 1), AttrSet::EMPTY);
        sets[index.position()] = self.attr_set(&attributes);
        self.attr_list(&sets)
    }

    /// Returns `list` with `attribute` at `index`, replacing any attribute of the same name.
    pub fn with_attr(&self, list: AttrList, index: AttrIndex, attribute: impl Into<Attribute>) -> AttrList {
        self.edit_attrs(list, index, |attributes| attributes.push(attribute.into()))
    }

    /// Returns `list` without any attribute of `kinds` at `index`.
    pub fn without_attrs(&self, list: AttrList, index: AttrIndex, kinds: &[AttrKind]) -> AttrList {
        let is_removed = |attribute: &Attribute| attribute.kind().is_some_and(|kind| kinds.contains(&kind));
        if self.owns(list) && !self.attributes(self.attrs_at(list, index)).iter().any(is_removed) {
            return list;
        }
        self.edit_attrs(list, index, |attributes| attributes.retain(|attribute| !is_removed(attribute)))
    }
}

keywords! {
    /// A location kind of `memory(...)`. Its code is its position in the newest bitcode encoding.
    MemoryLocation {
        Argument = "argmem", 0, since 16;
        Inaccessible = "inaccessiblemem", 1, since 16;
        Errno = "errnomem", 2, since 21;
        Other = "other", 3, since 16;
        Target0 = "target_mem0", 4, since 22;
        Target1 = "target_mem1", 5, since 22;
    }
}

keywords! {
    /// The kinds of access that a function may make to one memory location.
    MemoryAccess {
        None = "none", 0;
        Read = "read", 1;
        Write = "write", 2;
        ReadWrite = "readwrite", 3;
    }
}

/// The argument of `memory(...)`: two bits for each [`MemoryLocation`].
///
/// A location that the module's version lacks has the access of `Other`, so text never names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryEffects(pub u64);

impl MemoryEffects {
    /// Returns the effects that allow `access` to every location.
    pub fn everywhere(access: MemoryAccess) -> Self {
        MemoryLocation::ALL.iter().fold(Self(0), |effects, &location| effects.with(location, access))
    }

    /// Returns the access that is allowed to `location`.
    pub fn at(self, location: MemoryLocation) -> MemoryAccess {
        MemoryAccess::ALL[(self.0 >> (2 * location.code()) & 3) as usize]
    }

    /// Returns these effects with the access to `location` set to `access`.
    pub fn with(self, location: MemoryLocation, access: MemoryAccess) -> Self {
        let shift = 2 * location.code();
        Self(self.0 & !(3 << shift) | access.code() << shift)
    }
}
