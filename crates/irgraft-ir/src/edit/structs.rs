//! Named structs.

use rustc_hash::FxHashSet;

use super::error::{EditError, Result, invalid};
use crate::types::TypeData;
use crate::{Context, Module, StructName, Type, TypeKind, quoted_name, raw};

impl Context {
    /// Returns the struct `%name`, in constant time.
    #[doc(alias = "getTypeByName")]
    pub fn find_struct(&self, name: impl AsRef<[u8]>) -> Option<Type> {
        self.struct_names.get(&StructName::Named(self.find_string(name)?)).copied()
    }

    /// Appends `ty` to the named structs. If its name or number is taken, it gets a suffix or another number.
    pub(crate) fn append_struct(&mut self, ty: Type) {
        let requested_name = self.struct_name(ty).expect("only named structs are listed");
        let mut unique_name = requested_name;
        while *self.struct_names.entry(unique_name).or_insert(ty) != ty {
            unique_name = match (requested_name, unique_name) {
                (StructName::Named(name), _) => StructName::Named(self.append_next_suffix(name)),
                (_, StructName::Numbered(number)) => {
                    StructName::Numbered(number.wrapping_add(1).max(self.structs.len() as u32))
                }
                (StructName::Numbered(_), StructName::Named(_)) => unreachable!("a numbered struct stays numbered"),
            };
        }
        if unique_name != requested_name
            && let TypeData::Named { name, .. } = self.types.get_mut(ty.index)
        {
            *name = unique_name;
        }
        self.structs.push(ty);
    }

    /// Returns an error unless `fields` are valid fields for the named struct `ty`.
    fn check_fields(&self, ty: Type, fields: &[Type]) -> Result<()> {
        let name = self.display_type(ty);
        for (index, &field) in fields.iter().enumerate() {
            if !self.owns(field) {
                return invalid!("the type of field {index} of `{name}` belongs to another module");
            }
            use TypeKind::{Function, Label, Metadata, Token, Void};
            if let Void | Label | Metadata | Token | Function(_) = self.type_kind(field) {
                return invalid!("field {index} of `{name}` cannot have type `{}`", self.display_type(field));
            }
        }
        let (mut worklist, mut visited) = (fields.to_vec(), FxHashSet::default());
        while let Some(member) = worklist.pop() {
            if member == ty {
                return invalid!("`{name}` cannot contain itself, except through a pointer");
            }
            if self.address_space(member).is_none() && visited.insert(member) {
                worklist.extend(self.subtypes(member));
            }
        }
        Ok(())
    }
}

impl Module {
    fn new_struct(&self, name: &[u8]) -> Result<Type> {
        match self.find_struct(name) {
            Some(_) => Err(EditError::NameTaken { name: quoted_name('%', name) }),
            None if name.is_empty() => invalid!("the name of a struct cannot be empty"),
            None => Ok(raw::new_struct(self, StructName::Named(self.intern_string(name)))),
        }
    }

    /// Adds the opaque struct `%name`. [`set_struct_body`](Self::set_struct_body) can give it fields later.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse("@typed = global i8* null")?;
    /// let (tree, forest) = (module.add_opaque_struct("tree")?, module.add_opaque_struct("forest")?);
    /// module.set_struct_body(tree, &[Type::I8, module.pointer_to(forest, 0)], true)?;
    /// module.set_struct_body(forest, &[tree, module.pointer_to(forest, 0)], false)?;
    /// assert!(module.display(..).to_string().contains("%tree = type <{ i8, %forest* }>"));
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// If `name` is empty or another struct has it.
    #[doc(alias = "StructType::create")]
    pub fn add_opaque_struct(&mut self, name: impl AsRef<[u8]>) -> Result<Type> {
        let ty = self.new_struct(name.as_ref())?;
        self.context.append_struct(ty);
        Ok(ty)
    }

    /// Gives the opaque struct `ty` its `fields`, without padding if `packed` is set.
    ///
    /// # Errors
    /// If `ty` is not an opaque struct of this module, a field cannot be stored in memory, or `ty` would contain itself.
    #[doc(alias = "setBody")]
    pub fn set_struct_body(&mut self, ty: Type, fields: &[Type], packed: bool) -> Result<()> {
        if !self.owns(ty) {
            return invalid!("the struct to set the fields of belongs to another module");
        }
        if self.struct_name(ty).is_none() || self.type_kind(ty) != TypeKind::Opaque {
            return invalid!("`{}` is not an opaque struct", self.display_type(ty));
        }
        self.check_fields(ty, fields)?;
        raw::set_struct_body(self, ty, fields, packed);
        self.context.layout.clear_struct_layouts();
        Ok(())
    }

    /// Adds the non-packed struct `%name`. `fields` receives the struct itself, which a typed pointer may need.
    ///
    /// # Errors
    /// As for [`add_opaque_struct`](Self::add_opaque_struct) and [`set_struct_body`](Self::set_struct_body).
    pub fn add_struct(
        &mut self,
        name: impl AsRef<[u8]>,
        fields: impl FnOnce(&Context, Type) -> Vec<Type>,
    ) -> Result<Type> {
        self.add_struct_with_packing(name, false, fields)
    }

    /// Like [`add_struct`](Self::add_struct), but the struct has no padding if `packed` is set.
    ///
    /// # Errors
    /// As for [`add_struct`](Self::add_struct).
    pub fn add_struct_with_packing(
        &mut self,
        name: impl AsRef<[u8]>,
        packed: bool,
        fields: impl FnOnce(&Context, Type) -> Vec<Type>,
    ) -> Result<Type> {
        let ty = self.new_struct(name.as_ref())?;
        self.set_struct_body(ty, &fields(self, ty), packed)?;
        self.context.append_struct(ty);
        Ok(ty)
    }
}
