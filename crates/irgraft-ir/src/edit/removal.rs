//! Removing function bodies, and the globals, types and metadata that nothing references.

use rustc_hash::FxHashSet;

use super::error::{EditError, Result};
use crate::{Global, GlobalKind, GlobalUse, Linkage, Module, Opcode, Reference};

impl Module {
    /// Turns the defined `function` into an external declaration.
    ///
    /// It loses its comdat, personality and metadata. As in LLVM, the addresses of its blocks become `inttoptr (i32 1)`.
    ///
    /// # Errors
    /// If `function` has no body, or is the target of an alias or ifunc, which must be a definition.
    #[doc(alias = "deleteBody")]
    pub fn delete_body(&mut self, function: Global) -> Result<()> {
        self.check_global(function)?;
        let body = self.function(function).ok_or_else(|| EditError::NoBody { name: self.describe_global(function) })?;
        for used in self.uses_of_global(function) {
            if let GlobalUse::Global(user) = used
                && let GlobalKind::Alias(_) | GlobalKind::IFunc(_) = self.global(user).kind
            {
                let value = format!("the body of {}", self.describe_global(function));
                return Err(EditError::StillUsed { value, user: self.describe_global(user) });
            }
        }
        let replace =
            |(_, address)| (address, self.const_cast(Opcode::IntToPtr, self.i32(1), self.const_type(address)));
        let replacements: rustc_hash::FxHashMap<_, _> = body.addressed_blocks().map(replace).collect();
        self.drop_definition(function);
        if !replacements.is_empty() {
            self.replace_constants(function, replacements);
        }
        Ok(())
    }

    fn drop_definition(&mut self, global: Global) {
        *self.global_mut(global) = self.declaration_data(global);
        self.swap_body(global, None);
    }

    /// Erases the globals that no retained global references, directly or indirectly, and returns their number.
    ///
    /// Definitions are retained unless they are local, `linkonce` or `available_externally`. Metadata retains nothing.
    #[doc(alias = "GlobalDCE")]
    pub fn remove_unreferenced_globals(&mut self) -> usize {
        use Linkage::{AvailableExternally, Internal, LinkOnce, LinkOnceOdr, Private};
        let is_discardable = |global| {
            matches!(self.global(global).linkage, Internal | Private | LinkOnce | LinkOnceOdr | AvailableExternally)
                || self.is_declaration(global)
        };
        let roots = self.globals().filter(|&global| !is_discardable(global));
        let reachable = self.find_reachable(roots, |reference| matches!(reference, Reference::Const(_)));
        let unreferenced: Vec<_> = self.globals().filter(|&global| !reachable.contains(&global.into())).collect();
        // Without their definitions, the use index has less to scan.
        unreferenced.iter().for_each(|&global| self.drop_definition(global));
        self.erase_globals(&unreferenced).expect("only metadata references an unreachable global");
        self.undeclared_intrinsics.retain(|&(global, _)| reachable.contains(&global.into()));
        unreferenced.len()
    }

    /// Removes the metadata nodes that no global, instruction or named list references, and returns their number.
    ///
    /// The module no longer [owns](crate::Context::owns) their ids.
    pub fn remove_unreferenced_metadata(&mut self) -> usize {
        let listed = self.named_metadata.iter().flat_map(|list| &list.1).map(|&node| Reference::Node(node));
        let roots = self.globals().map(Reference::from).chain(listed);
        let reachable = self.find_reachable(roots, |reference| matches!(reference, Reference::Node(_)));
        let unreferenced: Vec<_> = self.all_nodes().filter(|&node| !reachable.contains(&node.into())).collect();
        unreferenced.iter().for_each(|&node| self.context.nodes.remove(node));
        self.global_uses = super::GlobalUses::default();
        unreferenced.len()
    }

    /// Removes the named structs that no global, instruction or metadata node references, and returns their number.
    ///
    /// The module no longer [owns](crate::Context::owns) their ids. Types and constants that were built from them
    /// must not be used afterwards.
    pub fn remove_unreferenced_types(&mut self) -> usize {
        let roots = self.globals().map(Reference::from).chain(self.all_nodes().map(Reference::Node));
        let reachable = self.find_reachable(roots, |_| true);
        let context = &mut self.context;
        let unreferenced: FxHashSet<_> =
            context.structs.extract_if(.., |ty| !reachable.contains(&(*ty).into())).collect();
        context.struct_names.retain(|_, ty| !unreferenced.contains(ty));
        context.removed_structs.extend(&unreferenced);
        unreferenced.len()
    }
}
