//! The objects whose layout is known: global variables, stack slots, and parameters that are passed in memory.

use bstr::{BStr, ByteSlice};
use irgraft_ir::{
    AttrIndex, AttrKind, DllStorage, Field, Function, Global, InstKind, Linkage, Module, Opcode, Type, Value,
    quoted_name,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::NotRemovableReason;
use super::memory::attribute_type;
use crate::layout::{Description, Fragment, LayoutId, LayoutKind, Layouts, find_description, list_global_descriptions};

/// The value that defines an object's address.
#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    Global(Global),
    /// An `alloca` or a parameter of this function.
    Local(Global, Value),
}

/// One description of an object: its first `len` bytes are those of `layout` from `start` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub layout: LayoutId,
    pub start: u64,
    pub len: u64,
}

pub(super) struct Object<'m> {
    pub root: Root,
    /// An upper bound on the size in bytes.
    pub extent: u64,
    /// The optimizer may merge several variables into one object. A byte is padding if it is padding in every view.
    pub views: SmallVec<View, 1>,
    /// The name of the source variable, if the views come from debug info.
    pub variable: Option<&'m BStr>,
    /// Whether other modules can reference the object.
    pub visible: bool,
    /// How untracked code can access the object.
    pub escape: Option<NotRemovableReason>,
}

impl<'m> Object<'m> {
    /// Creates an object of type `ty`, or with `repeated` an array of `ty` of unknown length.
    fn new(
        module: &'m Module,
        layouts: &mut Layouts<'m>,
        root: Root,
        (ty, repeated): (Type, bool),
        descriptions: impl Iterator<Item = Description>,
    ) -> Self {
        let own = layouts.of_type(ty);
        let own = if repeated { layouts.add_unbounded_array(own) } else { widen_unsized_array(layouts, own) };
        let extent = layouts[own].size;
        let mut object = Self { root, extent, views: SmallVec::new(), variable: None, visible: false, escape: None };
        for (variable, expression) in descriptions {
            let variable = module.node(variable);
            let Some(ty) = variable.node(Field::Type) else { continue };
            let layout = layouts.of_debug_type(ty);
            let layout = widen_unsized_array(layouts, layout);
            let (start, len) = match Fragment::from_expression(module, expression) {
                Some(Fragment::Whole) => (0, layouts[layout].size),
                Some(Fragment::Bytes(bytes)) => (bytes.start, bytes.end - bytes.start),
                // The variable is at an unknown offset in the object, or is computed from it.
                None => (0, 0),
            };
            object.variable.get_or_insert(variable.text(Field::Name).unwrap_or_default());
            match object.views.iter_mut().find(|view| (view.layout, view.start) == (layout, start)) {
                Some(view) => view.len = view.len.max(len),
                None => object.views.push(View { layout, start, len }),
            }
        }
        if object.views.is_empty() {
            object.views.push(View { layout: own, start: 0, len: extent });
        }
        object
    }

    pub(super) fn has_padding(&self, layouts: &Layouts<'_>) -> bool {
        self.views.iter().all(|view| layouts[view.layout].padding > 0)
    }

    /// Returns the object for `global`, if it is a variable.
    pub(super) fn from_global(module: &'m Module, layouts: &mut Layouts<'m>, global: Global) -> Option<Self> {
        let data = module.global(global);
        let variable = data.as_variable()?;
        let descriptions = list_global_descriptions(module, global);
        let object = Self::new(module, layouts, Root::Global(global), (data.value_type(), false), descriptions);
        let is_external = variable.initializer.is_none() || data.linkage == Linkage::AvailableExternally;
        let is_exposed = data.section.is_some()
            || variable.externally_initialized
            || !module.attributes(variable.attributes).is_empty()
            || data.linkage == Linkage::Appending
            || data.dll_storage == Some(DllStorage::Export);
        let escape =
            is_external.then_some(NotRemovableReason::Foreign).or(is_exposed.then_some(NotRemovableReason::Exposed));
        Some(Self { visible: !data.linkage.is_local(), escape, ..object })
    }

    /// Returns the objects that are local to functions: stack slots, and `byval` and `sret` parameters.
    pub(super) fn list_locals(module: &'m Module, layouts: &mut Layouts<'m>) -> impl Iterator<Item = Self> {
        module.map_functions(find_locals).into_iter().flatten().map(|local| Self {
            escape: local.escape,
            ..Self::new(module, layouts, local.root, local.contents, local.descriptions.into_iter())
        })
    }
}

/// A local object, before its layout is computed.
struct Local {
    root: Root,
    contents: (Type, bool),
    escape: Option<NotRemovableReason>,
    descriptions: SmallVec<Description, 1>,
}

/// Finds the local objects of `function` in one pass, which costs less than building its use lists.
fn find_locals(function: Function<'_>) -> Vec<Local> {
    let (mut locals, mut positions, mut described) = (Vec::new(), FxHashMap::default(), Vec::new());
    let mut add = |value: Value, contents, escape| {
        positions.insert(value, locals.len());
        locals.push(Local { root: Root::Local(function.id(), value), contents, escape, descriptions: SmallVec::new() });
    };
    for param in function.params() {
        let typed =
            |kind| attribute_type(function.find_attr(function.attr_list(), AttrIndex::Param(param.index()), kind)?);
        if let Some(ty) = typed(AttrKind::ByVal) {
            add(param.into(), (ty, false), None);
        } else if let Some(ty) = typed(AttrKind::StructRet) {
            add(param.into(), (ty, false), Some(NotRemovableReason::Foreign));
        }
    }
    let has_debug_info = function.subprogram().is_some();
    for inst in function.blocks().flat_map(|block| function.insts_and_records(block)) {
        if function.opcode(inst) == Opcode::Alloca
            && let InstKind::Alloca { allocated, count, .. } = function.kind(inst)
        {
            let is_single = count.as_const().and_then(|count| function.unsigned_value(count)) == Some(1);
            add(inst.into(), (allocated, !is_single), None);
        } else if has_debug_info {
            described.extend(find_description(function, inst));
        }
    }
    for (address, description) in described {
        if let Some(&position) = positions.get(&address) {
            locals[position].descriptions.push(description);
        }
    }
    locals
}

/// Returns `layout`, or an unbounded array if it is an array without a length, such as an `extern` or a VLA.
fn widen_unsized_array(layouts: &mut Layouts<'_>, layout: LayoutId) -> LayoutId {
    match layouts[layout].kind {
        LayoutKind::Array { element, count: 0 } => layouts.add_unbounded_array(element),
        _ => layout,
    }
}

/// Names objects, and caches the numbers of each function's unnamed values.
#[derive(Default)]
pub(super) struct ObjectNames(FxHashMap<Global, FxHashMap<Value, usize>>);

impl ObjectNames {
    pub(super) fn get(&mut self, module: &Module, object: &Object<'_>) -> String {
        let (id, value) = match (object.root, object.variable.filter(|name| !name.is_empty())) {
            (Root::Global(global), _) if object.views[0].start == 0 => return module.describe_global(global),
            (_, Some(variable)) => return variable.to_str_lossy().into_owned(),
            (Root::Global(global), None) => return module.describe_global(global),
            (Root::Local(id, value), None) => (id, value),
        };
        let function = module.function(id).expect("a local object is in a defined function");
        function.name_of(value).map(|name| quoted_name('%', name)).unwrap_or_else(|| {
            let unnamed = || function.locals().filter(|&local| function.name_of(local).is_none()).zip(0..).collect();
            format!("%{}", self.0.entry(id).or_insert_with(unnamed)[&value])
        })
    }
}
