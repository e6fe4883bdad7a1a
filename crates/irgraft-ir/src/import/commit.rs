//! Applying the results of importers to their destination.

use super::Importer;
use crate::body::Body;
use crate::ids::ModuleId;
use crate::raw::{self, NodeChunk};
use crate::{EditError, Global, GlobalData, Module, Node, StringId, Type};

pub(super) struct Definition {
    pub target: Global,
    pub data: GlobalData,
    pub body: Option<Box<Body>>,
}

/// The changes of a finished [`Importer`] that need exclusive access to the destination. It does not borrow the
/// source, which can be dropped.
#[must_use = "return this from the closure of `Module::import`"]
pub struct Imported {
    destination: ModuleId,
    /// Each copied named struct, after its original.
    pub(super) structs: Vec<(Type, Type)>,
    /// Each new non-local global, with the name that it must keep.
    pub(super) symbols: Vec<(Global, StringId)>,
    pub(super) definitions: Vec<Definition>,
    /// The encoded contents of each reserved node.
    pub(super) nodes: Vec<(Node, Box<[u32]>)>,
    /// The [deferred](Importer::defer_nodes) nodes.
    pub(super) chunk: NodeChunk,
}

impl Imported {
    pub(super) fn new(destination: &Module) -> Self {
        let (structs, symbols, definitions, nodes, chunk) = Default::default();
        Self { destination: destination.id, structs, symbols, definitions, nodes, chunk }
    }
}

impl Module {
    /// Calls `run` with this module as the destination of any number of [`Importer`]s, and commits their results in
    /// the order returned. The importers may run in parallel, and this module may also be their source.
    ///
    /// # Panics
    /// If a result has another destination.
    pub fn import<I: IntoIterator<Item = Imported>>(&mut self, run: impl FnOnce(&Module) -> I) {
        let results = run(self);
        self.context.commit_pending_globals();
        results.into_iter().for_each(|imported| self.commit_import(imported));
        *self.context.nodes.claimed_count.get_mut() = 0;
    }

    fn commit_import(&mut self, Imported { destination, structs, symbols, definitions, nodes, chunk }: Imported) {
        self.id.check(destination, "result of the importer");
        structs.into_iter().for_each(|(_, ty)| self.context.append_struct(ty));
        if !chunk.is_empty() {
            raw::set_nodes(self, vec![chunk], false).expect("each number is claimed once");
            // The index identifies the nodes that it has seen by their count, and these are inserted before the last.
            self.global_uses = Default::default();
        }
        for (node, words) in nodes {
            self.global_uses.mark_node_changed(node);
            self.context.set_encoded_node(node, words);
        }
        for Definition { target, data, body } in definitions {
            raw::replace_global_data(self, target, data);
            self.swap_body(target, body);
        }
        for (global, name) in symbols {
            self.context.take_name_from_local(global, name);
        }
    }

    /// Calls `select` with an [`Importer`] from `source` to this module, and commits what it imports.
    pub fn import_from<T>(&mut self, source: &Module, select: impl FnOnce(&mut Importer<'_>) -> T) -> T {
        let mut result = None;
        self.import(|destination| {
            let mut importer = Importer::new(source, destination);
            result = Some(select(&mut importer));
            [importer.finish()]
        });
        result.expect("`import` calls its closure")
    }

    /// Returns the global of this module that the linker would consider the same symbol as `global` of `source`.
    pub(super) fn find_same_symbol(&self, source: &Module, global: Global) -> Option<Global> {
        let existing = self.find_global(source.global_name(global))?;
        (!source.global(global).linkage.is_local() && !self.global(existing).linkage.is_local()).then_some(existing)
    }

    /// Imports all named structs, globals, named metadata and module-level assembly of `source`.
    ///
    /// Declarations resolve to definitions by name. To apply the linker's other rules, link the modules instead.
    ///
    /// # Errors
    /// If both modules define the same non-local symbol. This module is then unchanged.
    pub fn import_module(&mut self, source: &Module) -> Result<(), EditError> {
        let mut definitions = source.globals().filter(|&global| !source.is_declaration(global));
        let is_defined =
            |&global: &Global| self.find_same_symbol(source, global).is_some_and(|g| !self.is_declaration(g));
        if let Some(duplicate) = definitions.find(is_defined) {
            return Err(EditError::NameTaken { name: source.describe_global(duplicate) });
        }
        let (named_metadata, undeclared_intrinsics) = self.import_from(source, |importer| {
            importer.import(source.named_structs().to_vec());
            importer.import(source.globals().collect::<Vec<_>>());
            importer.import((source.named_metadata.clone(), source.undeclared_intrinsics.clone()))
        });
        self.undeclared_intrinsics.extend(undeclared_intrinsics);
        for (name, nodes) in named_metadata {
            match self.named_metadata.iter_mut().find(|list| list.0 == name) {
                Some(list) => list.1.extend(nodes),
                None => self.named_metadata.push((name, nodes)),
            }
        }
        source.assembly_parts().for_each(|(text, properties)| self.append_assembly(text, properties));
        Ok(())
    }
}
