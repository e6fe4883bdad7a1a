//! The pointee types in a module as a whole: function types, aliases, reserved lists and metadata.

use irgraft_ir::{Const, ConstKind, GlobalKind, Metadata, Module, NodeKind, StringId, Type, raw};

use super::bodies;
use super::constants::{cast_constant, strip_bitcast};
use super::types::{typed_signature, with_pointee};
use crate::convert::attributes::AttributeConverter;
use crate::convert::report::Findings;

/// Gives each function of the opaque `module` its final type, so that the import types the constants that address it.
pub fn type_function_params(module: &mut Module, attributes: &mut AttributeConverter<'_>) {
    for global in module.globals().collect::<Vec<_>>() {
        let data = module.global(global);
        let Some(function) = data.as_function() else { continue };
        let ty = typed_signature(module, data.value_type(), attributes.convert(module, function.attributes).0);
        if ty != data.value_type() {
            raw::set_global_data(module, global, data.copy_as(data.name().unwrap_or(StringId::EMPTY), ty));
        }
    }
}

/// Makes `module` valid, given that it was imported from opaque pointers with every pointer value as `i8*`.
pub fn add_pointee_types(module: &mut Module, findings: &mut Findings) {
    findings.check(module.edit_functions(bodies::add_pointee_types).map(drop));
    type_indirect_symbols(module);
    type_structor_list(module, "llvm.global_ctors");
    type_structor_list(module, "llvm.global_dtors");
    strip_casts_in_metadata(module);
}

/// Casts the target of each alias and ifunc to the type that it must have.
fn type_indirect_symbols(module: &mut Module) {
    for global in module.globals().collect::<Vec<_>>() {
        let data = module.global(global);
        let cast =
            |target, pointee| cast_constant(module, target, with_pointee(module, module.const_type(target), pointee));
        let kind = match data.kind {
            GlobalKind::Alias(target) => GlobalKind::Alias(cast(target, data.value_type())),
            GlobalKind::IFunc(resolver) => {
                GlobalKind::IFunc(cast(resolver, module.function_type(module.pointer_to(data.value_type(), 0), &[])))
            }
            _ => continue,
        };
        module.global_mut(global).kind = kind;
    }
}

/// Gives the functions in the list of constructors or destructors `name` the type `void ()*`.
fn type_structor_list(module: &mut Module, name: &str) -> Option<()> {
    let list = module.find_global(name)?;
    let data = module.global(list);
    let (initializer, count) = (data.as_variable()?.initializer, module.member_count(data.value_type())?);
    let mut fields: Vec<_> = module.subtypes(module.member_type(data.value_type(), 0)?).collect();
    let function_pointer = fields.get_mut(1)?;
    *function_pointer = with_pointee(module, *function_pointer, module.function_type(Type::VOID, &[]));
    let entry_type = module.struct_type(&fields);
    let list_type = module.array_type(entry_type, count);
    let type_entry = |&entry: &Const| {
        let members =
            (0..).zip(&fields).map(|(index, &ty)| Some(cast_constant(module, module.const_member(entry, index)?, ty)));
        Some(module.aggregate(entry_type, &members.collect::<Option<Vec<_>>>()?))
    };
    let mut typed = data.copy_as(data.name()?, list_type);
    typed.as_variable_mut()?.initializer = match initializer.map(|entries| module.const_kind(entries)) {
        Some(ConstKind::Aggregate(entries)) => {
            Some(module.aggregate(list_type, &entries.iter().map(type_entry).collect::<Option<Vec<_>>>()?))
        }
        other => other.map(|_| module.zero(list_type)),
    };
    raw::set_global_data(module, list, typed);
    Some(())
}

/// Metadata such as `!callees` and `!nvvm.annotations` must name a global itself.
fn strip_casts_in_metadata(module: &mut Module) {
    let strip =
        |operand: Metadata| operand.as_const().map_or(operand, |constant| strip_bitcast(module, constant).into());
    let candidates = module
        .all_nodes()
        .filter(|&node| matches!(module.node_kind(node), NodeKind::Tuple | NodeKind::TemplateValueParameter));
    let changed = candidates.filter(|&node| module.node(node).operands().any(|operand| strip(operand) != operand));
    let replacements: Vec<_> =
        changed.map(|node| (node, module.node(node).to_builder().map_operands(strip).clone())).collect();
    replacements.iter().for_each(|(node, contents)| module.replace_node(*node, contents));
}
