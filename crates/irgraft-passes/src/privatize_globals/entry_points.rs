//! Adds `f_r(instance, ...)` for each exported function `f`.

use std::collections::BTreeMap;

use irgraft_analysis::find_base_object;
use irgraft_ir::debug_flags::{FLAG_ARTIFICIAL, SUBPROGRAM_VIRTUALITY};
use irgraft_ir::{
    AttrIndex, AttrKind, AttrSet, Attribute, EditError, Field, Global, GlobalKind, Linkage, Module, Node, NodeBuilder,
    NodeKind, Signature, StringId, Type, TypeKind, Value, Visibility,
};
use irgraft_transform::clone_with_va_list;
use rustc_hash::FxHashMap;

use super::abi::EntryAbi;
use super::hidden_state::is_reentrant_variant;
use super::lifecycle::export_function;
use super::report::{add_list, format_name};
use super::slot::InstanceScope;
use super::{PARAM_NAME, is_undefined_function};
use crate::Report;
use crate::add_param::{Propagated, Slot, load_fields};
use crate::instrument::{
    UNWIND_TABLE, add_function_of_type, default_attributes, is_instrumentation_callback, is_runtime_symbol,
};

/// The string attributes that decide how vectors are passed, or whether the body can be inlined.
const TARGET_ATTRIBUTES: [&str; 4] = ["target-cpu", "target-features", "tune-cpu", "min-legal-vector-width"];

/// The number of 64-bit words in the largest `va_list` of any target.
const VA_LIST_WORD_COUNT: u64 = 4;

pub(super) struct EntryPoint {
    /// The symbol of the `_r` function.
    pub name: Vec<u8>,
    /// The exported function or alias.
    pub export: Global,
    /// The function that `export` is, or is an alias of.
    pub definition: Global,
    /// The function to call: `export`, or a copy that takes a `va_list`.
    callee: Global,
    abi: EntryAbi,
}

/// Returns the definition of `global`, if that is a function or an alias of one which other images can call.
fn find_exported_definition(module: &Module, global: Global) -> Option<Global> {
    let data = module.global(global);
    let is_public = matches!(data.linkage, Linkage::External | Linkage::Weak | Linkage::WeakOdr)
        && data.visibility != Visibility::Hidden
        && data.name().is_some();
    let definition = module.function(find_base_object(module, global.into()).filter(|_| is_public)?)?;
    let is_tool = is_runtime_symbol(module, global) || is_instrumentation_callback(definition);
    (!is_tool && definition.data().value_type() == data.value_type()).then_some(definition.id())
}

/// Returns the entry points of `module`, and lists in `report` the exported functions that cannot have one.
pub(super) fn plan(module: &mut Module, process_wide: &[Global], report: &mut Report) -> Vec<EntryPoint> {
    let (mut entry_points, mut skipped) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for export in Vec::from_iter(module.globals().filter(|global| !process_wide.contains(global))) {
        if matches!(module.global(export).kind, GlobalKind::IFunc(_)) && !module.global(export).linkage.is_local() {
            skipped.entry("it is an ifunc").or_default().push(export);
        }
        let Some(definition) = find_exported_definition(module, export) else { continue };
        match plan_entry_point(module, export, definition) {
            Ok(entry_point) => entry_points.push(entry_point),
            // C cannot call a mangled function, so its absence deserves no note.
            Err(reason)
                if module.global_name(export).starts_with(b"_Z") || module.global_name(export).starts_with(b"_R") =>
            {
                report.explanations.push(format!("no `_r` function, since {reason}: {}", format_name(module, export)));
            }
            Err(reason) => skipped.entry(reason).or_default().push(export),
        }
    }
    for (reason, functions) in skipped {
        add_list(report, module, &format!("no `_r` function, since {reason}"), &functions);
    }
    entry_points
}

fn plan_entry_point(module: &mut Module, export: Global, definition: Global) -> Result<EntryPoint, &'static str> {
    let symbol: &[u8] = module.global_name(export);
    let (name, copy_name) = ([symbol, b"_r"].concat(), [symbol, b".va_list"].concat());
    let function = module.function(definition).expect("an exported definition has a body");
    let abi = EntryAbi::from_function(function)?;
    let (signature, _) = build_signature(module, definition, abi);
    // A program that is linked into the module declares the function to call it.
    let has_same_arity = |global: Global| {
        let count_params = |ty| module.signature(ty).map(|signature| signature.params.len());
        count_params(module.global(global).value_type()) == count_params(signature)
    };
    if is_reentrant_variant(&name)
        || !is_undefined_function(module, &name)
        || !module.find_global(&name).is_none_or(has_same_arity)
    {
        return Err("the name is in use");
    }
    if function.has_attribute(AttrKind::ReturnsTwice) {
        return Err("it may return twice");
    }
    let callee = match function.function_signature().variadic {
        true => clone_with_va_list(module, definition, copy_name).map_err(|_| "it is variadic and cannot be copied")?,
        false => export,
    };
    Ok(EntryPoint { name, export, definition, callee, abi })
}

/// Returns the function type of the `_r` variant of `definition`, and the attributes of its result and parameters.
fn build_signature(module: &Module, definition: Global, abi: EntryAbi) -> (Type, Vec<AttrSet>) {
    let function = module.function(definition).expect("an exported definition has a body");
    let (old, list) = (function.function_signature(), function.attr_list().abi_attributes(module));
    let get_attributes = |index| module.attrs_at(list, AttrIndex::Param(index));
    let mut params: Vec<_> = old.params.iter().enumerate().map(|(index, &ty)| (ty, get_attributes(index))).collect();
    if let Some(spilled) = abi.spilled {
        let halves = spilled.index..spilled.index + 2;
        let ty = module.struct_type(&old.params[halves.clone()]);
        let by_value =
            [Attribute::Type(AttrKind::ByVal, ty), Attribute::Int(AttrKind::Alignment, spilled.align.bytes())];
        params.splice(halves, [(module.pointer_to(ty, 0), module.attr_set(&by_value))]);
    }
    params.insert(abi.instance_index, (module.byte_pointer(), AttrSet::EMPTY));
    let (types, sets): (Vec<_>, Vec<_>) = params.into_iter().unzip();
    let ty = module.intern_type(TypeKind::Function(Signature { params: &types, ..old }));
    (ty, [vec![module.attrs_at(list, AttrIndex::Return)], sets].concat())
}

/// Creates a subprogram called `name` beside that of `definition`. A body that is inlined into a function without one
/// loses its debug info.
fn create_subprogram(module: &Module, definition: Global, name: &[u8]) -> Option<Node> {
    let original = module.node(module.global_attachment(definition, StringId::DBG)?);
    let mut contents = NodeBuilder::new(NodeKind::Subprogram);
    contents.distinct(true).set(Field::Name, module.intern_string(name)).set(Field::Flags, FLAG_ARTIFICIAL);
    contents.set(Field::Unit, original.node(Field::Unit)?).set(Field::Scope, original.get(Field::File));
    for field in [Field::File, Field::Type] {
        original.node(field).into_iter().for_each(|node| _ = contents.set(field, node));
    }
    let flags = original.int(Field::SpFlags) & !SUBPROGRAM_VIRTUALITY;
    Some(module.add_node(contents.set(Field::Line, original.int(Field::Line)).set(Field::SpFlags, flags)))
}

impl EntryPoint {
    /// Adds the function with an empty body, and with its attributes in addition to `defaults`.
    fn declare(&self, module: &mut Module, defaults: &[Attribute]) -> Result<Global, EditError> {
        let (ty, value_sets) = build_signature(module, self.definition, self.abi);
        let original = module.global(self.definition).as_function().expect("a definition is a function").clone();
        let is_inherited = |attribute: &&Attribute| match **attribute {
            Attribute::String(key, _) => TARGET_ATTRIBUTES.iter().any(|name| module.text(key) == name),
            _ => attribute.kind() == Some(AttrKind::NoUnwind),
        };
        let inherited = module.attributes(module.attrs_at(original.attributes, AttrIndex::Function)).iter();
        let inherited: Vec<_> = inherited.filter(is_inherited).cloned().collect();
        let id = add_function_of_type(module, "irgraft.entry", ty, &[])?.id();
        let function_set = module.attr_set(&[defaults, &inherited].concat());
        let attributes = module.attr_list(&[&[function_set], &value_sets[..]].concat());
        let (subprogram, export) =
            (create_subprogram(module, self.definition, &self.name), module.global(self.export).clone());
        export_function(module, id, &self.name)?;
        let data = module.global_mut(id);
        (data.linkage, data.visibility) = (export.linkage, export.visibility);
        (data.dso_local, data.dll_storage) = (export.dso_local, export.dll_storage);
        data.attachments.extend(subprogram.map(|node| (StringId::DBG, node)));
        if let Some(function) = data.as_function_mut() {
            (function.attributes, function.convention) = (attributes, original.convention);
        }
        Ok(id)
    }

    fn define(
        &self,
        module: &mut Module,
        bodies: &FxHashMap<Global, (Global, usize)>,
        slot: &Slot,
        defaults: &[Attribute],
    ) -> Result<InstanceScope, EditError> {
        let id = self.declare(module, defaults)?;
        let definition = if self.callee == self.export { self.definition } else { self.callee };
        // Another definition may replace a weak one, so only its public symbol is called.
        let body = bodies.get(&definition).copied().filter(|_| !module.global(self.callee).linkage.is_interposable());
        let old_params = module.signature(module.global(self.definition).value_type()).map(|old| old.params.to_vec());
        let mut function = module.edit(id)?;
        let mut args: Vec<_> = function.params().map(Value::from).collect();
        let instance = args.remove(self.abi.instance_index);
        function.set_name(instance, PARAM_NAME)?;
        let list_type = function.array_type(Type::I64, VA_LIST_WORD_COUNT);
        let list = function.function_signature().variadic.then(|| function.add_alloca(list_type)).transpose()?;
        let scope = InstanceScope::enter(&mut function, slot, instance)?;

        let mut code = function.at_end(function.entry())?;
        if let Some((spilled, old_params)) = self.abi.spilled.zip(old_params) {
            let ty = code.struct_type(&old_params[spilled.index..][..2]);
            let halves = load_fields(&mut code, ty, args[spilled.index])?;
            args.splice(spilled.index..=spilled.index, halves);
        }
        let pointer = code.byte_pointer();
        let list = list.map(|list| code.convert(list, pointer)).transpose()?;
        if let Some(list) = list {
            code.intrinsic("va_start", &[], Type::VOID, [list])?;
            args.push(list);
        }
        let callee = match body {
            Some((body, context_index)) => {
                args.insert(context_index, instance);
                body
            }
            None => self.callee,
        };
        let result = code.call(callee, args)?;
        list.map(|list| code.intrinsic("va_end", &[], Type::VOID, [list])).transpose()?;
        let exit = code.ret(result)?;
        // A call of an alias does not inherit the ABI of the aliasee.
        if callee == self.export {
            let original = function.global(self.definition).as_function().expect("a definition is a function").clone();
            function.edit_call(result, |context, call| {
                (call.attributes, call.convention) = (original.attributes.abi_attributes(context), original.convention);
            })?;
        }
        scope.leave(&mut function, slot, exit)?;
        Ok(scope)
    }
}

/// Defines `entry_points`, whose callees have been given the context parameter as `propagated` describes.
pub(super) fn define(
    module: &mut Module,
    entry_points: &[EntryPoint],
    propagated: &Propagated,
    slot: &Slot,
) -> Result<(), EditError> {
    let (bodies, defaults) = (propagated.map_bodies(), [vec![UNWIND_TABLE], default_attributes(module)].concat());
    let scopes: Result<Vec<_>, _> =
        entry_points.iter().map(|entry| entry.define(module, &bodies, slot, &defaults)).collect();
    InstanceScope::leave_on_unwind(module, slot, &scopes?)
}
