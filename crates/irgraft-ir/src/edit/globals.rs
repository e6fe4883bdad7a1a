//! Adding, renaming and moving globals and named structs.

use super::Editor;
use super::error::{EditError, Result, invalid};
use crate::body::Body;
use crate::list::NONE;
use crate::{Const, Global, GlobalData, Linkage, Module, StringId, Type, quoted_name};

impl Module {
    fn check_name_unused(&self, name: Option<StringId>) -> Result<()> {
        match name.filter(|name| self.context.global_names.contains_key(name)) {
            Some(name) => Err(EditError::NameTaken { name: quoted_name('@', self.text(name)) }),
            None => Ok(()),
        }
    }

    /// Appends a global to the module. A function starts as a declaration.
    ///
    /// # Errors
    /// If its name is in use, its initializer does not have its type, or it is a function without a function type.
    pub fn add_global(&mut self, data: GlobalData) -> Result<Global> {
        self.check_id(data.clone(), "data of the global")?;
        data.operands().try_for_each(|operand| self.check_const(operand))?;
        self.check_name_unused(data.name)?;
        if data.as_function().is_some() {
            GlobalData::declaration(self, b"", data.value_type)?;
        }
        if let Some(initializer) = data.as_variable().and_then(|variable| variable.initializer)
            && self.const_type(initializer) != data.value_type
        {
            return Err(EditError::WrongType {
                value: format!(
                    "the initializer of {}",
                    quoted_name('@', self.text(data.name.unwrap_or(StringId::EMPTY)))
                ),
                found: self.display_type(self.const_type(initializer)).to_string(),
                expected: format!("`{}`", self.display_type(data.value_type)),
            });
        }
        Ok(self.add_unique_global(data))
    }

    /// Appends a global to the module. If its name is in use, it gets a numeric suffix.
    ///
    /// # Panics
    /// If `data` contains an id of another module. [`add_global`](Self::add_global) returns an error instead.
    pub fn add_unique_global(&mut self, data: GlobalData) -> Global {
        self.context.add_unique_global(data)
    }

    /// Adds a variable with external linkage and the initial value `initializer`.
    ///
    /// # Errors
    /// If `name` is in use.
    pub fn add_variable(&mut self, name: impl AsRef<[u8]>, initializer: Const) -> Result<Global> {
        self.check_const(initializer)?;
        self.add_global(GlobalData::variable(self, name, initializer))
    }

    /// Adds a private constant that contains `text` and a terminating zero, and returns its address as a `char *`.
    pub fn c_string(&mut self, text: impl AsRef<[u8]>) -> Const {
        let global = self.add_unique_global(GlobalData::c_string(self, text.as_ref()));
        self.const_pointer_cast(global, self.byte_pointer())
    }

    /// Adds a function with external linkage and one empty block, and returns an editor for it.
    ///
    /// # Errors
    /// If `signature` is not a function type, or `name` is in use.
    pub fn add_function(&mut self, name: impl AsRef<[u8]>, signature: Type) -> Result<Editor<'_>> {
        let function = self.add_global(GlobalData::declaration(self, name.as_ref(), signature)?)?;
        self.define(function)
    }

    fn check_declaration(&self, function: Global) -> Result<&[Type]> {
        self.check_global(function)?;
        let data = self.global(function);
        match self.signature(data.value_type).filter(|_| data.as_function().is_some() && self.is_declaration(function))
        {
            Some(signature) => Ok(signature.params),
            None => invalid!("`{}` is not a function declaration", self.describe_global(function)),
        }
    }

    /// Gives the declaration `function` a body of one empty block, and returns an editor for it.
    ///
    /// # Errors
    /// If `function` is not a function declaration.
    pub fn define(&mut self, function: Global) -> Result<Editor<'_>> {
        let mut body = Box::<Body>::default();
        body.restart(self.id, self.check_declaration(function)?);
        let entry = body.new_block();
        body.insert_block(entry, NONE);
        self.swap_body(function, Some(body));
        self.edit(function)
    }

    /// Moves the body of `from`, with the addresses of its blocks, to the declared function `to`.
    ///
    /// The ids of its values remain valid. Attributes, the personality and metadata are not moved.
    ///
    /// # Errors
    /// If `from` has no body, or `to` is not the declaration of a function with the same parameters.
    pub fn move_body(&mut self, from: Global, to: Global) -> Result<()> {
        let function = self.try_function(from)?;
        if !self.check_declaration(to)?.iter().copied().eq(function.params().map(|param| function.type_of(param))) {
            return invalid!(
                "the parameter types of `{}` differ from those of `{}`",
                self.describe_global(to),
                self.describe_global(from)
            );
        }
        crate::raw::move_body(self, from, to);
        Ok(())
    }

    /// Renames `global`. An empty `name` leaves it unnamed. A comdat with the old name is not renamed.
    ///
    /// # Errors
    /// If `name` is in use.
    pub fn rename_global(&mut self, global: Global, name: impl AsRef<[u8]>) -> Result<()> {
        self.check_global(global)?;
        let name = Some(self.intern_string(name)).filter(|&name| name != StringId::EMPTY);
        if name != self.global(global).name {
            self.check_name_unused(name)?;
            let context = &mut self.context;
            if let Some(old) = std::mem::replace(&mut context.globals[global.index()].name, name) {
                context.global_names.remove(&old);
            }
            context.global_names.extend(name.map(|name| (name, global)));
        }
        Ok(())
    }

    /// Moves `global` to immediately after `previous` in module order.
    ///
    /// # Errors
    /// If `global` or `previous` has been erased.
    pub fn move_global_after(&mut self, global: Global, previous: Global) -> Result<()> {
        self.check_global(global)?;
        self.check_global(previous)?;
        if global != previous {
            let context = &mut self.context;
            context.global_order.remove(&mut context.global_links, global.index);
            let next = context.global_links[previous.index()].next;
            context.global_order.insert(&mut context.global_links, global.index, next);
        }
        Ok(())
    }

    /// Registers `function` in `llvm.global_ctors`. A lower `priority` runs earlier, and the default is 65535.
    ///
    /// # Errors
    /// If the module's own `llvm.global_ctors` is malformed.
    pub fn add_constructor(&mut self, function: Global, priority: u16) -> Result<()> {
        self.add_structor("llvm.global_ctors", function, priority)
    }

    /// Registers `function` in `llvm.global_dtors`. A lower `priority` runs later, and the default is 65535.
    ///
    /// # Errors
    /// If the module's own `llvm.global_dtors` is malformed.
    pub fn add_destructor(&mut self, function: Global, priority: u16) -> Result<()> {
        self.add_structor("llvm.global_dtors", function, priority)
    }

    fn add_structor(&mut self, list: &str, function: Global, priority: u16) -> Result<()> {
        self.check_global(function)?;
        let default_type = self.struct_type(&[Type::I32, self.global(function).ty, self.byte_pointer()]);
        let ty = self.list_element(list).unwrap_or(default_type);
        let (Some(pointer), Some(data), Some(3)) =
            (self.member_type(ty, 1), self.member_type(ty, 2), self.member_count(ty))
        else {
            return invalid!("`@{list}` is not a list of a priority, a function and a pointer");
        };
        let members = [self.i32(priority.into()), self.const_pointer_cast(function, pointer), self.zero(data)];
        self.extend_list(list, ty, vec![self.try_aggregate(ty, &members)?]).map(drop)
    }

    /// Adds `globals` to `llvm.compiler.used`, or with `from_linker` to `llvm.used`, so that they are not removed.
    ///
    /// # Errors
    /// If the module's own `llvm.used` or `llvm.compiler.used` is in use.
    pub fn keep_globals(&mut self, globals: &[Global], from_linker: bool) -> Result<()> {
        globals.iter().try_for_each(|&global| self.check_global(global))?;
        let list = if from_linker { "llvm.used" } else { "llvm.compiler.used" };
        let ty = self.list_element(list).unwrap_or(self.byte_pointer());
        let list =
            self.extend_list(list, ty, globals.iter().map(|&global| self.const_pointer_cast(global, ty)).collect())?;
        self.global_mut(list).section = Some(self.intern_string("llvm.metadata"));
        Ok(())
    }

    fn list_element(&self, name: &str) -> Option<Type> {
        self.member_type(self.global(self.find_global(name)?).value_type, 0)
    }

    /// Appends to the `appending` array `name`. Such arrays have no uses, so the type can change.
    fn extend_list(&mut self, name: &str, element: Type, added: Vec<Const>) -> Result<Global> {
        let list = self.find_global(name);
        let old = list.and_then(|list| self.global(list).as_variable()?.initializer);
        let count = old.and_then(|old| self.member_count(self.const_type(old))).unwrap_or(0);
        let members: Vec<_> = (0..count).filter_map(|index| self.const_member(old?, index)).chain(added).collect();
        let array = self.try_aggregate(self.array_type(element, members.len() as u64), &members)?;
        let data = GlobalData { linkage: Linkage::Appending, ..GlobalData::variable(self, name, array) };
        let Some(list) = list else { return self.add_global(data) };
        *self.global_mut(list) = self.with_pointer_type(data.in_address_space(self.global(list).address_space));
        Ok(list)
    }
}
