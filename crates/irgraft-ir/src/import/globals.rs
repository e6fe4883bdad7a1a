//! Importing globals and function bodies.

use super::commit::Definition;
use super::{ImportHooks, Importer};
use crate::{Const, Global, GlobalData, raw};

impl<H: ImportHooks> Importer<'_, H> {
    /// Makes the importer move `bodies`, which were taken from its source, instead of copying them. Each definition
    /// may then be imported only once.
    #[doc(hidden)]
    #[must_use]
    pub fn with_bodies(self, bodies: raw::TakenBodies) -> Self {
        Self { taken_bodies: bodies, ..self }
    }

    /// Makes `image`, a constant of the destination, the image of the address of `global`.
    pub fn bind_global(&mut self, global: Global, image: impl Into<Const>) {
        self.globals.insert(global.index(), image.into());
    }

    /// Returns the image of the address of `global`.
    #[inline]
    pub fn import_global(&mut self, global: Global) -> Const {
        self.source.id.check(global.module, "global");
        self.globals.get(global.index()).unwrap_or_else(|| {
            let image = H::import_global(self, global);
            self.globals.insert(global.index(), image)
        })
    }

    /// Returns the destination's non-local global with the name of the non-local `global`, or else a copy of `global`.
    ///
    /// A declaration in the destination receives the definition of `global`. An existing definition is kept.
    pub fn resolve_global(&mut self, global: Global) -> Const {
        let (source, destination) = (self.source, self.destination);
        if self.is_within_module() {
            return global.into();
        }
        let Some(existing) = destination.find_same_symbol(source, global) else {
            return self.copy_global(global).into();
        };
        let ty = if destination.is_declaration(existing) && !source.is_declaration(global) {
            self.import_definition(global, existing);
            self.import_type(source.global(global).ty())
        } else if source.features().typed_pointers == destination.features().typed_pointers {
            self.import_type(source.global(global).ty())
        } else {
            destination.global(existing).ty()
        };
        destination.const_pointer_cast(existing, ty)
    }

    /// Adds a new global to the destination, and queues the definition of `global` for import into it.
    pub fn copy_global(&mut self, global: Global) -> Global {
        let linkage = self.source.global(global).linkage;
        let copy =
            self.add_global(GlobalData { linkage, attachments: Vec::new(), ..self.source.declaration_data(global) });
        self.import_definition(global, copy);
        copy
    }

    /// Adds an external declaration of `global` to the destination.
    pub fn copy_declaration(&mut self, global: Global) -> Global {
        self.add_global(self.source.declaration_data(global))
    }

    /// Adds a declaration of the function `global` that references no other global, so it has no prefix or prologue.
    #[doc(hidden)]
    pub fn copy_bare_declaration(&mut self, global: Global) -> Global {
        let mut data = GlobalData { attachments: Vec::new(), ..self.source.declaration_data(global) };
        if let crate::GlobalKind::Function(function) = &mut data.kind {
            (function.prefix, function.prologue) = (None, None);
        }
        self.add_global(data)
    }

    fn add_global(&mut self, data: GlobalData) -> Global {
        let data = self.import(data);
        let symbol_name = data.name.filter(|_| !data.linkage.is_local());
        self.order_key += 1;
        let global = self.destination.add_pending_global(data, self.order_key);
        self.imported.symbols.extend(symbol_name.map(|name| (global, name)));
        global
    }

    /// Queues the properties, initializer and body of `global` for import into `target`, a global of the destination.
    ///
    /// `target` keeps its name and its address space. The addresses of the blocks of `global` map to those of
    /// `target`, but the address of `global` itself does so only after [`bind_global`](Self::bind_global).
    pub fn import_definition(&mut self, global: Global, target: Global) {
        self.destination.id.check(target.module, "global");
        self.definitions.insert(global.index(), target);
        self.definition_queue.push((global, target));
    }

    /// Imports the queued definitions, and returns whether there were any.
    pub(super) fn import_queued_definitions(&mut self) -> bool {
        let (source, destination_id) = (self.source, self.destination.id);
        let batch = std::mem::take(&mut self.definition_queue);
        for &(global, target) in &batch {
            let data = self.import(source.global(global).clone());
            let body = match self.taken_bodies.0.get_mut(global.index()).and_then(Option::take) {
                Some(mut body) => {
                    body.move_with_mapped_ids(destination_id, self);
                    Some(body)
                }
                None => {
                    source.function(global).map(|own| Box::new(own.body.clone_with_mapped_ids(destination_id, self)))
                }
            };
            self.imported.definitions.push(Definition { target, data, body });
        }
        !batch.is_empty()
    }
}
