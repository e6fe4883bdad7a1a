//! The points at which a client customizes an [`Importer`].

use super::Importer;
use crate::{AttrList, AttrSet, Const, Global, Node, Type};

/// How a node is imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeMapping {
    /// The image is a copy of this node of the source: the node itself, or an edited version that the hook added.
    Copy(Node),
    /// The image is this node of the destination.
    Bind(Node),
}

/// Chooses the image of each item, the first time that an [`Importer`] needs it.
///
/// Each function receives the importer, whose `hooks` field is the state of the implementation, and an item of the
/// source. It may import other items.
pub trait ImportHooks: Sized {
    /// Returns the image of `ty`.
    fn import_type(importer: &mut Importer<'_, Self>, ty: Type) -> Type {
        importer.copy_type(ty)
    }

    /// Returns the image of the address of `global`, which may be any constant of the destination.
    fn import_global(importer: &mut Importer<'_, Self>, global: Global) -> Const {
        importer.resolve_global(global)
    }

    /// Returns the image of `constant`, which is neither a global nor a small integer.
    fn import_const(importer: &mut Importer<'_, Self>, constant: Const) -> Const {
        importer.copy_const(constant)
    }

    /// Returns the image of the attribute `set`.
    fn import_attr_set(importer: &mut Importer<'_, Self>, set: AttrSet) -> AttrSet {
        importer.copy_attr_set(set)
    }

    /// Returns the image of the attribute `list`.
    fn import_attr_list(importer: &mut Importer<'_, Self>, list: AttrList) -> AttrList {
        importer.copy_attr_list(list)
    }

    /// Returns how to import `node`. This is called before any operand of `node` is imported.
    fn import_node(_importer: &mut Importer<'_, Self>, node: Node) -> NodeMapping {
        NodeMapping::Copy(node)
    }
}

impl ImportHooks for () {}
