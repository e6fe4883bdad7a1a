//! Uniquing the debug info of C++ and Rust types by their identifiers, as the one-definition rule allows.
//!
//! Composite types are distinct or cyclic, so equal contents do not merge them, and every input would otherwise add a
//! copy of each type that it includes.

use irgraft_ir::debug_flags::FLAG_FORWARD_DECLARATION;
use irgraft_ir::{Field, ImportHooks, Importer, Node, NodeKind, StringId};
use rustc_hash::FxHashMap;

/// The identifier of a type in the output, and its DWARF tag.
type TypeKey = (StringId, u64);

/// A composite type of an input that has an identifier.
pub(super) struct IdentifiedType {
    node: Node,
    key: TypeKey,
    /// The size in bits of a definition, or `None` for a forward declaration.
    size: Option<u64>,
}

/// The node of the output for each identifier, with its size as in [`IdentifiedType`].
#[derive(Default)]
pub(super) struct DebugTypeTable(FxHashMap<TypeKey, (Node, Option<u64>)>);

impl DebugTypeTable {
    /// Binds the types of the source of `importer` that the table defines, and returns the others for [`Self::merge`].
    pub fn bind_defined_types(&self, importer: &mut Importer<'_, impl ImportHooks>) -> Vec<IdentifiedType> {
        let (source, mut unbound) = (importer.source(), Vec::new());
        for node in source.all_nodes().filter(|&node| source.node_kind(node) == NodeKind::CompositeType) {
            let view = source.node(node);
            // A function-local type belongs to its own input's copy of the enclosing subprogram.
            let is_local = matches!(
                view.node(Field::Scope).map(|scope| source.node_kind(scope)),
                Some(NodeKind::Subprogram | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile)
            );
            let identifier = view.get(Field::Identifier).as_string().filter(|&text| text != StringId::EMPTY);
            let Some(identifier) = identifier.filter(|_| !is_local) else { continue };
            let key = (importer.import_string(identifier), view.int(Field::Tag));
            let size = (view.int(Field::Flags) & FLAG_FORWARD_DECLARATION == 0).then(|| view.int(Field::Size));
            match self.0.get(&key) {
                Some(&(image, known_size)) if size.is_none() || size == known_size => importer.bind_node(node, image),
                _ => unbound.push(IdentifiedType { node, key, size }),
            }
        }
        unbound
    }

    /// Binds each of `types` to the node for its identifier. The first definition supplies the contents of that node.
    pub fn merge(&mut self, importer: &mut Importer<'_, impl ImportHooks>, types: &[IdentifiedType]) {
        for &IdentifiedType { node, key, size } in types {
            let mut is_new = false;
            let (image, known_size) = self.0.entry(key).or_insert_with(|| {
                is_new = true;
                (importer.reserve_node(), None)
            });
            match (*known_size, size) {
                // Definitions of different sizes violate the one-definition rule, so each keeps its own description.
                (Some(known_size), Some(size)) if known_size != size => continue,
                (None, _) if is_new || size.is_some() => {
                    importer.import_node_contents(node, *image);
                    *known_size = size;
                }
                _ => {}
            }
            importer.bind_node(node, *image);
        }
    }
}
