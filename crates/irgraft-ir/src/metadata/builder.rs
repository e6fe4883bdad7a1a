//! The contents of a node that is being built or changed.

use super::{Metadata, set_bits};
use crate::{Field, IdMapper, MapIds, NodeKind, StringId};

/// The mutable contents of a node, for [`Context::add_node`](crate::Context::add_node).
#[derive(Clone, Debug)]
pub struct NodeBuilder {
    pub(super) kind: NodeKind,
    pub(super) distinct: bool,
    pub(super) present: u32,
    pub(super) fields: [Metadata; 32],
    pub(super) elements: Vec<Metadata>,
    pub(super) extras: Vec<(StringId, Metadata)>,
}

impl NodeBuilder {
    /// Creates an empty node of the given `kind`.
    pub fn new(kind: NodeKind) -> Self {
        Self {
            kind,
            distinct: false,
            present: 0,
            fields: [Metadata::Null; 32],
            elements: Vec::new(),
            extras: Vec::new(),
        }
    }

    /// Clears the builder for a new node of the given `kind`, keeping its allocations.
    #[inline]
    #[doc(hidden)]
    pub fn reset(&mut self, kind: NodeKind, distinct: bool) -> &mut Self {
        (self.kind, self.distinct, self.present) = (kind, distinct, 0);
        self.elements.clear();
        self.extras.clear();
        self
    }

    #[inline]
    pub(crate) fn kind(&self) -> NodeKind {
        self.kind
    }

    /// Sets whether the node is `distinct`: never merged with another node that has equal contents.
    pub fn distinct(&mut self, distinct: bool) -> &mut Self {
        self.distinct = distinct;
        self
    }

    /// Sets `field` to `value`.
    ///
    /// # Panics
    /// If the node's kind has no such field.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, field: Field, value: impl Into<Metadata>) -> &mut Self {
        let Some(position) = self.kind.position(field) else { panic!("{} has no `{}`", self.kind, field.spelling()) };
        self.set_at(position, value.into())
    }

    /// Sets the field at `position` in [`NodeKind::fields`].
    #[inline]
    #[doc(hidden)]
    pub fn set_at(&mut self, position: usize, value: Metadata) -> &mut Self {
        assert!(position < self.kind.fields().len());
        self.fields[position] = value;
        self.present |= 1 << position;
        self
    }

    /// Removes `field`, if it is set.
    pub fn unset(&mut self, field: Field) -> &mut Self {
        self.present &= !self.kind.position(field).map_or(0, |position| 1 << position);
        self
    }

    /// Returns the field at `position` in [`NodeKind::fields`], if it is set.
    #[inline]
    #[doc(hidden)]
    pub fn get_at(&self, position: usize) -> Option<Metadata> {
        (self.present >> position & 1 != 0).then(|| self.fields[position])
    }

    /// Appends an element.
    ///
    /// # Panics
    /// If the node is neither a tuple nor an expression.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, element: impl Into<Metadata>) -> &mut Self {
        assert!(self.kind.is_list(), "{} has fields, not elements", self.kind);
        self.elements.push(element.into());
        self
    }

    /// Appends a field that irgraft does not know. The first of a [`NodeKind::Unknown`] names the kind.
    #[doc(hidden)]
    pub fn push_extra(&mut self, name: StringId, value: Metadata) -> &mut Self {
        assert!(self.extras.len() < crate::limits::MAX_UNKNOWN_FIELDS);
        self.extras.push((name, value));
        self
    }

    /// Returns the names and values of the fields that irgraft does not know.
    #[doc(hidden)]
    pub fn extras(&self) -> &[(StringId, Metadata)] {
        &self.extras
    }

    /// Replaces every operand by the result of `map`.
    pub fn map_operands(&mut self, mut map: impl FnMut(Metadata) -> Metadata) -> &mut Self {
        for position in set_bits(self.present) {
            self.fields[position] = map(self.fields[position]);
        }
        for operand in self.elements.iter_mut().chain(self.extras.iter_mut().map(|extra| &mut extra.1)) {
            *operand = map(*operand);
        }
        self
    }
}

impl MapIds for NodeBuilder {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        self.map_operands(|operand| operand.with_mapped_ids(mapper));
        self.extras.iter_mut().for_each(|(name, _)| name.map_ids(mapper));
    }
}
