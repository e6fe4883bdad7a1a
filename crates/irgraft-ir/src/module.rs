//! The module: a shared context, and a body for each defined function.

use std::ops::Deref;

use bstr::BString;

use crate::body::Body;
use crate::edit::GlobalUses;
use crate::{
    Context, DataLayout, DllStorage, Function, FunctionData, Global, GlobalData, GlobalKind, Linkage, MapIds, Node,
    NodeBuilder, StringId, VariableData, VersionFeatures,
};

/// A key and a value that configure the assembler for module-level assembly, such as `target_cpu`. Since LLVM 23.
pub type AssemblyProperty = (BString, BString);

/// A unit of LLVM IR. It dereferences to its [`Context`], where types, constants and globals are looked up.
///
/// ```
/// # use irgraft::prelude::*;
/// let mut module = Module::default();
/// let answer = module.add_variable("answer", module.i32(42))?;
/// let mut function = module.add_function("get", module.function_type(Type::I32, &[]))?;
/// let mut build = function.at_entry();
/// let value = build.load(Type::I32, answer)?;
/// build.ret(value)?;
/// irgraft::verify(&module)?;
/// assert_eq!(module.find_global("answer"), Some(answer));
/// # Ok::<(), PassError>(())
/// ```
pub struct Module {
    pub(crate) context: Context,
    /// Indexed by global. It may be shorter than the list of globals.
    pub(crate) bodies: Vec<Option<Box<Body>>>,
    pub(crate) global_uses: GlobalUses,
    /// The name of the source file that the module was compiled from.
    pub source_filename: Option<BString>,
    /// The module-level assembly. Each line ends with a newline.
    pub assembly: BString,
    /// Each offset in `assembly` where the properties change, with the properties that apply from there.
    assembly_properties: Vec<(usize, Vec<AssemblyProperty>)>,
    /// The producer string of the bitcode that the module was read from, such as `LLVM22.1.0`.
    pub producer: Option<BString>,
    /// The intrinsics that the input text called without a declaration, each with the name used at the call sites.
    ///
    /// Such a name may omit the type suffix and denote several overloads, so the text writer omits the declarations too.
    pub undeclared_intrinsics: Vec<(Global, StringId)>,
    /// The named metadata lists, such as `llvm.dbg.cu`.
    pub named_metadata: Vec<(StringId, Vec<Node>)>,
}

impl Deref for Module {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Default for Module {
    fn default() -> Self {
        Self::new(VersionFeatures::default())
    }
}

impl Clone for Module {
    /// Returns an independent module that is written identically. Ids of the original are not valid in it.
    fn clone(&self) -> Self {
        let context = self.context.clone_as_new_module();
        let mut id = context.id;
        let clone_body = |body: &Body| Box::new(body.clone_with_mapped_ids(id, &mut { id }));
        let bodies = self.bodies.iter().map(|body| body.as_deref().map(clone_body)).collect();
        Self {
            context,
            bodies,
            global_uses: GlobalUses::default(),
            source_filename: self.source_filename.clone(),
            assembly: self.assembly.clone(),
            assembly_properties: self.assembly_properties.clone(),
            producer: self.producer.clone(),
            undeclared_intrinsics: self.undeclared_intrinsics.clone().with_mapped_ids(&mut id),
            named_metadata: self.named_metadata.clone().with_mapped_ids(&mut id),
        }
    }
}

impl Module {
    /// Creates an empty module with the given version `features` and no target.
    pub fn new(features: VersionFeatures) -> Self {
        Self {
            context: Context::new(features),
            bodies: Vec::new(),
            global_uses: GlobalUses::default(),
            source_filename: None,
            assembly: BString::default(),
            assembly_properties: Vec::new(),
            producer: None,
            undeclared_intrinsics: Vec::new(),
            named_metadata: Vec::new(),
        }
    }

    /// Creates an empty module with the version features, target, source file name and producer of this one.
    pub fn new_empty(&self) -> Self {
        let (source_filename, producer) = (self.source_filename.clone(), self.producer.clone());
        let mut module = Self { source_filename, producer, ..Self::new(self.features) };
        module.set_triple(self.triple.clone());
        module.set_data_layout(self.layout.clone());
        module
    }

    /// Sets the target triple.
    pub fn set_triple(&mut self, triple: impl Into<BString>) {
        self.context.triple = triple.into();
    }

    /// Appends `text` to the module-level assembly, adding a final newline if it has none.
    pub fn append_assembly(&mut self, text: &[u8], properties: &[AssemblyProperty]) {
        if self.assembly_properties.last().map_or(&[][..], |last| &last.1) != properties {
            self.assembly_properties.push((self.assembly.len(), properties.to_vec()));
        }
        self.assembly.extend_from_slice(text);
        if self.assembly.last().is_some_and(|&last| last != b'\n') {
            self.assembly.push(b'\n');
        }
    }

    /// Iterates over the non-empty runs of module-level assembly that have the same properties.
    pub fn assembly_parts(&self) -> impl Iterator<Item = (&[u8], &[AssemblyProperty])> {
        let changes = self.assembly_properties.iter().map(|(start, properties)| (*start, &properties[..]));
        let ends = changes.clone().map(|change| change.0).chain([self.assembly.len()]);
        let parts = [(0, &[][..])].into_iter().chain(changes).zip(ends);
        parts.filter_map(|((start, properties), end)| {
            Some((self.assembly.get(start..end).filter(|text| !text.is_empty())?, properties))
        })
    }

    /// Sets the data layout.
    pub fn set_data_layout(&mut self, layout: DataLayout) {
        self.context.layout = layout;
    }

    /// Returns the mutable properties of `global`: linkage, attributes, initializer and metadata.
    pub fn global_mut(&mut self, global: Global) -> &mut GlobalData {
        self.id.check(global.module, "global");
        self.global_uses.mark_changed(global);
        &mut self.context.globals[global.index()]
    }

    /// Replaces the contents of `node`, for all of its users. This is how a metadata cycle is created.
    ///
    /// # Panics
    /// If `node`, or an id in `contents`, belongs to another module.
    pub fn replace_node(&mut self, node: Node, contents: &NodeBuilder) {
        assert!(self.owns(node) && self.owns(contents.clone()), "the node or its contents belong to another module");
        self.global_uses.mark_node_changed(node);
        self.context.overwrite_node(node, contents);
    }

    /// Returns the nodes of the named metadata list `name`, or an empty slice if there is no such list.
    pub fn named_nodes(&self, name: &str) -> &[Node] {
        self.named_metadata.iter().find(|list| self.text(list.0) == name).map_or(&[], |list| &list.1)
    }

    /// Returns the value of the module flag `name`.
    pub fn module_flag(&self, name: &str) -> Option<crate::Metadata> {
        let name = self.find_string(name)?;
        let mut flags = self.named_nodes("llvm.module.flags").iter().map(|&flag| self.node(flag));
        flags.find(|flag| flag.element(1) == name.into()).map(|flag| flag.element(2))
    }

    /// Returns a read-only view of `global`, if it is a function of this module that has a body.
    #[inline]
    pub fn function(&self, global: Global) -> Option<Function<'_>> {
        let body = self.bodies.get(global.index()).filter(|_| global.module == self.id)?.as_deref()?;
        Some(Function { context: &self.context, body, id: global })
    }

    /// Iterates over the function definitions, in module order.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = Function<'_>> + Clone {
        self.globals().filter_map(|global| self.function(global))
    }

    /// Returns the ids of the function definitions, in module order. The list does not borrow the module.
    pub fn definitions(&self) -> Vec<Global> {
        self.functions().map(Function::id).collect()
    }

    /// Returns whether `global` is a function without a body or a variable without an initializer.
    pub fn is_declaration(&self, global: Global) -> bool {
        match &self.global(global).kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(_) => self.function(global).is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// Returns the properties of an external declaration that can stand in for `global` in another module.
    ///
    /// An alias or ifunc is declared as a function or a variable, according to its value type.
    pub fn declaration_data(&self, global: Global) -> GlobalData {
        let mut data = self.global(global).clone();
        // A function whose body has not been decoded still has the properties of a definition.
        let has_definition_properties = !matches!(data.linkage, Linkage::External | Linkage::ExternWeak)
            || data.comdat.is_some()
            || data.dll_storage == Some(DllStorage::Export)
            || data.as_function().is_some_and(|function| function.personality.is_some());
        if self.is_declaration(global) && !has_definition_properties {
            return data;
        }
        data.kind = match data.kind {
            GlobalKind::Variable(variable) => GlobalKind::Variable(VariableData { initializer: None, ..variable }),
            GlobalKind::Function(function) => {
                GlobalKind::Function(FunctionData { prefix: None, prologue: None, personality: None, ..function })
            }
            _ if self.signature(data.value_type).is_some() => GlobalKind::Function(FunctionData::default()),
            _ => GlobalKind::Variable(VariableData::default()),
        };
        let dll_storage = data.dll_storage.filter(|&storage| storage != DllStorage::Export);
        GlobalData { linkage: Linkage::External, comdat: None, dll_storage, attachments: Vec::new(), ..data }
    }

    /// Replaces the body of `global`, and returns the previous body.
    pub(crate) fn swap_body(&mut self, global: Global, body: Option<Box<Body>>) -> Option<Box<Body>> {
        self.global_uses.mark_changed(global);
        if self.bodies.len() <= global.index() {
            self.bodies.resize_with(self.context.globals.len(), || None);
        }
        std::mem::replace(&mut self.bodies[global.index()], body)
    }
}
