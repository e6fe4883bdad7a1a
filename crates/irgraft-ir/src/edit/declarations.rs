//! Declaring functions, both sequentially and during a parallel edit.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::editor::{ContextAccess, Editor};
use super::error::{EditError, Result, invalid};
use crate::{AttrList, Callee, Context, Global, GlobalData, GlobalKind, Module, StringId, Type};

/// One distinct declaration of a name.
struct PendingDeclaration {
    signature: Type,
    attributes: AttrList,
    global: Global,
    /// The lowest order key among the requests for this declaration.
    order_key: u64,
}

/// The declarations that a parallel edit has requested, by name.
///
/// Requests that differ get separate globals until the edit ends, so that no thread observes which came first.
#[derive(Default)]
pub(super) struct PendingDeclarations(Mutex<FxHashMap<StringId, SmallVec<PendingDeclaration, 1>>>);

impl PendingDeclarations {
    fn get_or_add(&self, context: &Context, data: GlobalData, attributes: AttrList, order_key: u64) -> Global {
        let mut by_name = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (declarations, signature) =
            (by_name.entry(data.name.unwrap_or(StringId::EMPTY)).or_default(), data.value_type);
        if let Some(known) =
            declarations.iter_mut().find(|known| (known.signature, known.attributes) == (signature, attributes))
        {
            known.order_key = known.order_key.min(order_key);
            context.share_pending_global(known.global, order_key);
            return known.global;
        }
        let global = context.add_pending_global(data, order_key);
        declarations.push(PendingDeclaration { signature, attributes, global, order_key });
        global
    }

    /// Replaces the committed declarations of each name with the first in module order, as a sequential edit would.
    pub(super) fn merge_duplicates(self, module: &mut Module) {
        for mut declarations in self.0.into_inner().unwrap_or_else(PoisonError::into_inner).into_values() {
            declarations.sort_by_key(|declaration| declaration.order_key);
            for duplicate in declarations.iter().skip(1).map(|declaration| declaration.global) {
                let first = module.const_pointer_cast(declarations[0].global, module.global(duplicate).ty);
                let merged = module.replace_global_uses(duplicate, first).and_then(|()| module.erase_global(duplicate));
                merged.expect("the replacement has the duplicate's type and removes all its uses");
            }
        }
    }
}

/// Returns whether two function types differ at most in the pointee types of typed pointers.
fn are_compatible(context: &Context, left: Type, right: Type) -> bool {
    let erase_pointee = |ty| context.address_space(ty).ok_or(ty);
    let is_variadic = |ty| context.signature(ty).map(|signature| signature.variadic);
    is_variadic(left) == is_variadic(right)
        && context.subtypes(left).map(erase_pointee).eq(context.subtypes(right).map(erase_pointee))
}

/// Returns the existing `global` as the callee for a request with `signature` and `attributes`.
fn bind_existing(context: &Context, global: Global, signature: Type, attributes: AttrList) -> Result<Callee> {
    let (data, name) = (context.global(global), || context.describe_global(global));
    if let GlobalKind::Variable(_) = data.kind {
        return Err(EditError::NameTaken { name: name() });
    }
    let abi_attributes = attributes.abi_attributes(context);
    // An external symbol may have been declared without a prototype, but a local one is a different function.
    let is_other_function = data.linkage.is_local() && !are_compatible(context, data.value_type, signature);
    if is_other_function || (abi_attributes != AttrList::EMPTY && data.value_type != signature) {
        let [requested, actual] = [signature, data.value_type].map(|ty| context.display_type(ty));
        return invalid!(
            "cannot declare `{}` as `{requested}`: it exists with `{}` linkage and type `{actual}`",
            name(),
            data.linkage
        );
    }
    let existing = data.as_function().map(|function| function.attributes.abi_attributes(context));
    if abi_attributes != AttrList::EMPTY && existing != Some(abi_attributes) {
        return invalid!("cannot declare `{}`: it exists with different ABI attributes", name());
    }
    Ok(Callee { signature, address: global.into() })
}

fn create_declaration(context: &Context, name: &[u8], signature: Type, attributes: AttrList) -> Result<GlobalData> {
    context.check_id(attributes, "attribute list")?;
    let mut data = GlobalData::declaration(context, name, signature)?;
    data.as_function_mut().expect("a declaration is a function").attributes = attributes;
    Ok(data)
}

impl Module {
    /// Returns the function `name` as a callee of type `signature`, and declares it if the module lacks it.
    ///
    /// # Errors
    /// If `signature` is not a function type, or `name` is a variable or a module-local function of another type.
    #[doc(alias = "getOrInsertFunction")]
    pub fn declare_function(&mut self, name: impl AsRef<[u8]>, signature: Type) -> Result<Callee> {
        self.declare_function_with(name, signature, AttrList::EMPTY)
    }

    /// Works as [`declare_function`](Self::declare_function) does, and gives a new declaration `attributes`.
    ///
    /// # Errors
    /// Also if `attributes` affect the ABI, as `signext` does, and an existing function has another type or ABI.
    pub fn declare_function_with(
        &mut self,
        name: impl AsRef<[u8]>,
        signature: Type,
        attributes: AttrList,
    ) -> Result<Callee> {
        let data = create_declaration(self, name.as_ref(), signature, attributes)?;
        match self.find_global(name) {
            Some(global) => bind_existing(self, global, signature, attributes),
            None => Ok(Callee { signature, address: self.add_unique_global(data).into() }),
        }
    }
}

/// Declaring functions.
impl Editor<'_> {
    /// See [`Module::declare_function`].
    ///
    /// # Errors
    /// As for [`Module::declare_function`].
    pub fn declare_function(&mut self, name: impl AsRef<[u8]>, signature: Type) -> Result<Callee> {
        self.declare_function_with(name, signature, AttrList::EMPTY)
    }

    /// See [`Module::declare_function_with`].
    ///
    /// # Errors
    /// As for [`Module::declare_function_with`].
    pub fn declare_function_with(
        &mut self,
        name: impl AsRef<[u8]>,
        signature: Type,
        attributes: AttrList,
    ) -> Result<Callee> {
        let data = create_declaration(self, name.as_ref(), signature, attributes)?;
        let global = match (self.find_global(name), &mut self.context) {
            (Some(global), _) => return bind_existing(self, global, signature, attributes),
            (None, ContextAccess::Exclusive(context)) => context.add_unique_global(data),
            (None, ContextAccess::Shared(context, order_key, declarations)) => {
                *order_key += 1;
                declarations.get_or_add(context, data, attributes, *order_key)
            }
        };
        Ok(Callee { signature, address: global.into() })
    }
}
