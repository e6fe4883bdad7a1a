//! The properties of globals, module flags and module-level assembly.

use bstr::ByteSlice;
use irgraft_ir::{
    ConstKind, Context, FunctionData, GlobalData, GlobalKind, Linkage, LlvmVersion, Metadata, Module,
    ModuleFlagBehavior, Node, Opcode, StringId, VariableData,
};

use super::abi::AbiChange;
use super::attributes::AttributeConverter;
use super::bodies::check_convention;
use super::debug_info::DebugRecords;
use super::layout::LayoutChange;
use super::report::Findings;

/// Converts the properties of every global to the module's version.
pub fn convert_globals(
    module: &mut Module,
    layout: &LayoutChange,
    abi: AbiChange,
    attributes: &mut AttributeConverter<'_>,
    findings: &mut Findings,
) {
    findings.check(abi.convert_functions(module));
    let target = module.features().version;
    for global in module.globals().collect::<Vec<_>>() {
        let mut own_findings = Findings::default();
        own_findings.check(layout.convert_variable(module, global));
        if let GlobalKind::IFunc(resolver) = module.global(global).kind
            && matches!(module.const_kind(resolver), ConstKind::Expr(expr) if expr.opcode == Opcode::AddrSpaceCast)
        {
            own_findings.require(target, 15, "an ifunc resolver in another address space");
        }
        if matches!(module.global(global).kind, GlobalKind::IFunc(_)) && module.global(global).address_space() != 0 {
            own_findings.require(target, 16, "an ifunc outside address space 0");
        }
        convert_properties(module.global_mut(global), target, &mut own_findings);
        findings.merge(&own_findings, module, global);
        // LLVM replaces the attributes of an intrinsic with its own.
        if let Some(function) = module.global(global).as_function().filter(|_| module.intrinsic_name(global).is_none())
        {
            attributes.record_use(module, function.attributes, global, findings);
        }
    }
}

fn convert_properties(data: &mut GlobalData, target: LlvmVersion, findings: &mut Findings) {
    match &mut data.kind {
        GlobalKind::Function(function) => {
            check_convention(function.convention, target, findings);
            if function.preferred_align.take_if(|_| !FunctionData::PREFERRED_ALIGN_VERSIONS.contains(target)).is_some()
            {
                findings.weaken("property", "prefalign");
            }
        }
        GlobalKind::Variable(variable) => convert_variable(variable, target, findings),
        GlobalKind::Alias(_) if data.linkage == Linkage::AvailableExternally => {
            findings.require(target, 16, "an `available_externally` alias");
        }
        GlobalKind::IFunc(_) if target < 22 => {
            data.attachments.drain(..).for_each(|_| findings.weaken("metadata of", "ifunc"));
        }
        _ => {}
    }
}

fn convert_variable(variable: &mut VariableData, target: LlvmVersion, findings: &mut Findings) {
    if let Some(model) = variable.code_model.filter(|model| !model.versions().contains(target)) {
        findings.reject(format!("`code_model \"{model}\"`"), model.versions());
    }
    if variable.sanitize_memtag {
        findings.require(target, 15, "`sanitize_memtag` on a variable");
    }
    // These only direct the sanitizer passes, which clang has run before it writes IR.
    let sanitizer_hints = [
        (&mut variable.no_sanitize_address, "no_sanitize_address"),
        (&mut variable.no_sanitize_hwaddress, "no_sanitize_hwaddress"),
        (&mut variable.sanitize_address_dyninit, "sanitize_address_dyninit"),
    ];
    for (is_set, name) in sanitizer_hints {
        if !VariableData::SANITIZER_VERSIONS.contains(target) && std::mem::take(is_set) {
            findings.weaken("property", name);
        }
    }
}

/// Converts the module flags and the module-level assembly, and records the new version in `!llvm.ident`.
pub fn convert_module_properties(module: &mut Module, source: LlvmVersion, findings: &mut Findings) {
    let target = module.features().version;
    let flags = module.named_nodes("llvm.module.flags").iter().filter_map(|&flag| convert_flag(module, flag, findings));
    let flags: Vec<_> = flags.collect();
    set_named_nodes(module, "llvm.module.flags", flags);
    if target < 23 && module.assembly_parts().any(|(_, properties)| !properties.is_empty()) {
        findings.weaken("target properties of", "module asm");
    }
    if source != target {
        record_version(module, target);
    }
}

/// Text does not state its version, and the reader would otherwise take that of the clang in `!llvm.ident`.
fn record_version(module: &mut Module, version: LlvmVersion) {
    let is_marker = |ident: Node| {
        let text = module.node(ident).element(0).as_string();
        text.is_some_and(|text| module.text(text).starts_with_str(LlvmVersion::CONVERSION_IDENT))
    };
    let mut idents: Vec<_> =
        module.named_nodes("llvm.ident").iter().copied().filter(|&ident| !is_marker(ident)).collect();
    idents.push(module.tuple([module.intern_string(format!("{}{version}", LlvmVersion::CONVERSION_IDENT))]));
    set_named_nodes(module, "llvm.ident", idents);
}

fn set_named_nodes(module: &mut Module, name: &str, nodes: Vec<Node>) {
    let name: StringId = module.intern_string(name);
    match module.named_metadata.iter_mut().find(|list| list.0 == name) {
        Some(list) => list.1 = nodes,
        None if nodes.is_empty() => {}
        None => module.named_metadata.push((name, nodes)),
    }
}

/// Returns the module flag `flag` as the clang of the module's version writes it, so that their modules link.
fn convert_flag(context: &Context, flag: Node, findings: &mut Findings) -> Option<Node> {
    use ModuleFlagBehavior::{Error, Max, Min, Override};
    let (target, view) = (context.features().version, context.node(flag));
    let int_at = |index| context.unsigned_value(view.element(index).as_const()?);
    let (Some(behavior), Some(key)) = (int_at(0).and_then(ModuleFlagBehavior::from_code), view.element(1).as_string())
    else {
        return Some(flag);
    };
    let name = &**context.text(key);
    let new_behavior = match (name, behavior) {
        (b"debug-info-assignment-tracking", _) if !DebugRecords::tracks_assignments(target) => {
            findings.weaken("module flag", "debug-info-assignment-tracking");
            return None;
        }
        (b"PIC Level", Max | Min) => {
            if target >= 16 {
                Min
            } else {
                Max
            }
        }
        (b"cf-protection-branch" | b"cf-protection-return", Min) if !Min.versions().contains(target) => Override,
        (_, Min) if !Min.versions().contains(target) => Error,
        _ => behavior,
    };
    let value: Metadata = match (name, int_at(2)) {
        (b"uwtable", Some(2)) if target < 15 => context.i32(1).into(),
        // As for the attribute, `reserved` becomes `all` and `non-leaf-no-reserve` becomes `non-leaf`.
        (b"frame-pointer", Some(3)) if target < 19 => context.i32(2).into(),
        (b"frame-pointer", Some(4)) if target < 22 => context.i32(1).into(),
        _ if new_behavior == behavior => return Some(flag),
        _ => view.element(2),
    };
    Some(context.tuple([context.i32(new_behavior.code() as i32).into(), key.into(), value]))
}
