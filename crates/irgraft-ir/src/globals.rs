//! Variables, functions, aliases and ifuncs, apart from function bodies.

use crate::{
    Align, AttrList, AttrSet, CallingConvention, CodeModel, ComdatKind, Const, DllStorage, Global, IdMapper, Linkage,
    MapIds, Node, StringId, ThreadLocalMode, Type, UnnamedAddr, Visibility,
};

impl Global {
    /// Returns an index below [`Context::global_count`](crate::Context::global_count), for side tables. It is not the
    /// global's position in the module, and may differ between runs.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A group of globals that the linker keeps or discards together. Its members are the globals that reference it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comdat {
    /// The name of the comdat.
    pub name: StringId,
    /// The selection kind: how the linker chooses among comdats of the same name.
    pub kind: ComdatKind,
}

/// The properties of a global, excluding a function's body. Its name and types change only through the module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlobalData {
    pub(crate) name: Option<StringId>,
    pub(crate) value_type: Type,
    pub(crate) ty: Type,
    pub(crate) address_space: u32,
    pub(crate) erased: bool,
    /// The kind of global, with its kind-specific properties.
    pub kind: GlobalKind,
    /// The linkage.
    pub linkage: Linkage,
    /// The symbol visibility.
    pub visibility: Visibility,
    /// Whether it is marked `dso_local`. See [`is_dso_local`](Self::is_dso_local).
    pub dso_local: bool,
    /// The DLL storage class.
    pub dll_storage: Option<DllStorage>,
    /// Whether the address is insignificant: `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<UnnamedAddr>,
    /// The thread-local storage model, if the global is thread-local.
    pub thread_local: Option<ThreadLocalMode>,
    /// The explicit section.
    pub section: Option<StringId>,
    /// The loadable partition.
    pub partition: Option<StringId>,
    /// The comdat that the global is a member of.
    pub comdat: Option<Comdat>,
    /// The explicit alignment.
    pub align: Option<Align>,
    /// The metadata attachments, as pairs of a kind name, such as `dbg`, and a node. A kind may repeat.
    pub attachments: Vec<(StringId, Node)>,
}

/// The kind of a global, with its kind-specific properties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    /// A variable or a constant.
    Variable(VariableData),
    /// A function.
    Function(FunctionData),
    /// An alias, with its aliasee.
    Alias(Const),
    /// An indirect function, with the resolver that selects its implementation at load time.
    IFunc(Const),
}

/// The properties that only a global variable has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariableData {
    /// The initial value, or `None` for a declaration.
    pub initializer: Option<Const>,
    /// Whether the variable is declared `constant` rather than `global`.
    pub constant: bool,
    /// `externally_initialized`
    pub externally_initialized: bool,
    /// The explicit code model.
    pub code_model: Option<CodeModel>,
    /// `no_sanitize_address`
    pub no_sanitize_address: bool,
    /// `no_sanitize_hwaddress`
    pub no_sanitize_hwaddress: bool,
    /// `sanitize_memtag`
    pub sanitize_memtag: bool,
    /// `sanitize_address_dyninit`
    pub sanitize_address_dyninit: bool,
    /// The attributes of the variable.
    pub attributes: AttrSet,
}

/// The properties that only a function has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionData {
    /// The calling convention.
    pub convention: CallingConvention,
    /// The attributes of the function, its result and its parameters.
    pub attributes: AttrList,
    /// The name of the garbage collection strategy.
    pub gc: Option<StringId>,
    /// The data that is emitted before the entry point.
    pub prefix: Option<Const>,
    /// The code that is emitted at the entry point.
    pub prologue: Option<Const>,
    /// The personality function for exception handling.
    pub personality: Option<Const>,
    /// `prefalign`
    pub preferred_align: Option<Align>,
}

impl GlobalData {
    /// Creates the data of an external global in address space 0. An empty `name` leaves it unnamed.
    pub fn new(name: StringId, value_type: Type, kind: GlobalKind) -> Self {
        Self {
            name: (name != StringId::EMPTY).then_some(name),
            value_type,
            // The module sets this on insertion, since it depends on whether pointers are typed.
            ty: Type::PTR,
            address_space: 0,
            erased: false,
            kind,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dso_local: false,
            dll_storage: None,
            unnamed_addr: None,
            thread_local: None,
            section: None,
            partition: None,
            comdat: None,
            align: None,
            attachments: Vec::new(),
        }
    }

    /// Returns this data with the given `address_space`.
    #[must_use]
    pub fn in_address_space(self, address_space: u32) -> Self {
        Self { address_space, ..self }
    }

    /// Returns a copy with the given `name` and `value_type`, to be added as a new global.
    #[must_use]
    pub fn copy_as(&self, name: StringId, value_type: Type) -> Self {
        Self { name: (name != StringId::EMPTY).then_some(name), value_type, ..self.clone() }
    }

    /// Returns the name, without the `@`.
    #[inline]
    pub fn name(&self) -> Option<StringId> {
        self.name
    }

    /// Returns the type of the value at the global's address. For a function, this is the function type.
    #[inline]
    pub fn value_type(&self) -> Type {
        self.value_type
    }

    /// Returns the pointer type of the global's address.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// Returns the address space of the global.
    #[inline]
    pub fn address_space(&self) -> u32 {
        self.address_space
    }

    /// Returns whether the global has been erased from its module.
    #[inline]
    pub fn is_erased(&self) -> bool {
        self.erased
    }

    /// Returns whether the linkage or visibility implies `dso_local`.
    #[doc(hidden)]
    pub fn is_implicitly_dso_local(&self) -> bool {
        self.linkage.is_local() || (self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak)
    }

    /// Returns whether the global is known to resolve within the same executable or shared library.
    pub fn is_dso_local(&self) -> bool {
        self.dso_local || self.is_implicitly_dso_local()
    }

    /// Returns the function properties, if the global is a function.
    #[inline]
    pub fn as_function(&self) -> Option<&FunctionData> {
        if let GlobalKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    /// Returns the mutable function properties, if the global is a function.
    pub fn as_function_mut(&mut self) -> Option<&mut FunctionData> {
        if let GlobalKind::Function(function) = &mut self.kind { Some(function) } else { None }
    }

    /// Returns the variable properties, if the global is a variable.
    #[inline]
    pub fn as_variable(&self) -> Option<&VariableData> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    /// Returns the mutable variable properties, if the global is a variable.
    pub fn as_variable_mut(&mut self) -> Option<&mut VariableData> {
        if let GlobalKind::Variable(variable) = &mut self.kind { Some(variable) } else { None }
    }

    /// Iterates over the constant operands: the initializer, the aliasee, the resolver, or a function's prefix,
    /// prologue and personality.
    pub fn operands(&self) -> impl Iterator<Item = Const> + use<> {
        let operands = match &self.kind {
            GlobalKind::Variable(variable) => [variable.initializer, None, None],
            GlobalKind::Function(function) => [function.prefix, function.prologue, function.personality],
            &GlobalKind::Alias(target) | &GlobalKind::IFunc(target) => [Some(target), None, None],
        };
        operands.into_iter().flatten()
    }

    pub(crate) fn operands_mut(&mut self) -> impl Iterator<Item = &mut Const> {
        let operands = match &mut self.kind {
            GlobalKind::Variable(variable) => [variable.initializer.as_mut(), None, None],
            GlobalKind::Function(f) => [f.prefix.as_mut(), f.prologue.as_mut(), f.personality.as_mut()],
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => [Some(target), None, None],
        };
        operands.into_iter().flatten()
    }
}

impl MapIds for GlobalData {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        #[rustfmt::skip]
        let Self {
            name, value_type, ty, kind, section, partition, comdat, attachments,
            address_space: _, erased: _, linkage: _, visibility: _, dso_local: _, dll_storage: _, unnamed_addr: _,
            thread_local: _, align: _,
        } = self;
        [name, section, partition].into_iter().for_each(|string| string.map_ids(mapper));
        [value_type, ty].into_iter().for_each(|ty| ty.map_ids(mapper));
        if let Some(Comdat { name, kind: _ }) = comdat {
            name.map_ids(mapper);
        }
        match kind {
            GlobalKind::Variable(variable) => variable.map_ids(mapper),
            GlobalKind::Function(function) => function.map_ids(mapper),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => target.map_ids(mapper),
        }
        attachments.map_ids(mapper);
    }
}

impl MapIds for VariableData {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        #[rustfmt::skip]
        let Self {
            initializer, attributes,
            constant: _, externally_initialized: _, code_model: _, no_sanitize_address: _, no_sanitize_hwaddress: _,
            sanitize_memtag: _, sanitize_address_dyninit: _,
        } = self;
        initializer.map_ids(mapper);
        attributes.map_ids(mapper);
    }
}

impl MapIds for FunctionData {
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        let Self { attributes, gc, prefix, prologue, personality, convention: _, preferred_align: _ } = self;
        attributes.map_ids(mapper);
        gc.map_ids(mapper);
        [prefix, prologue, personality].into_iter().for_each(|constant| constant.map_ids(mapper));
    }
}
