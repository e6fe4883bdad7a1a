//! Imports a module into a new one of the target version, converting its types, constants, attributes and nodes.

use irgraft_ir::{
    AttrList, Const, ConstExpr, ConstExprProperties, ConstKind, Global, ImportHooks, Importer, LlvmVersion, Module,
    Node, NodeMapping, Reference, Type, TypeKind, VersionFeatures, Versions,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::AttributeConverter;
use super::bodies::{convert_cast_opcode, retain_flags};
use super::copy::copy_module;
use super::debug_info::NodeConverter;
use super::layout::LayoutChange;
use super::pointers;
use super::report::Findings;

/// Returns `module`, which came from LLVM `source` and whose bodies have been converted, as a module with `features`.
pub fn import_converted(
    module: &Module,
    source: LlvmVersion,
    features: VersionFeatures,
    layout: &LayoutChange,
    attributes: &mut AttributeConverter<'_>,
    findings: &mut Findings,
) -> Module {
    let mut unsupported = Vec::new();
    let hooks = Hooks {
        target: features.version,
        adds_pointee_types: features.typed_pointers && !module.features().typed_pointers,
        layout,
        attributes,
        nodes: NodeConverter::new(module, source),
        findings,
        unsupported: &mut unsupported,
    };
    let converted = copy_module(module, features, hooks);
    report_unsupported(module, &unsupported, findings);
    converted
}

/// A type or constant that the target cannot express.
struct Unsupported {
    item: Reference,
    description: String,
    versions: Versions,
}

struct Hooks<'a, 'l> {
    target: LlvmVersion,
    adds_pointee_types: bool,
    layout: &'a LayoutChange,
    attributes: &'a mut AttributeConverter<'l>,
    nodes: NodeConverter,
    findings: &'a mut Findings,
    unsupported: &'a mut Vec<Unsupported>,
}

impl ImportHooks for Hooks<'_, '_> {
    fn import_type(importer: &mut Importer<'_, Self>, ty: Type) -> Type {
        let (source, destination) = (importer.source(), importer.destination());
        let (kind, hooks) = (source.type_kind(ty), &mut importer.hooks);
        let versions = match kind {
            TypeKind::Vector { element, .. } if matches!(source.type_kind(element), TypeKind::Target { .. }) => {
                Versions::since(21)
            }
            _ => kind.versions(),
        };
        match kind {
            TypeKind::Pointer { .. } => {}
            _ if versions.contains(hooks.target) => {}
            TypeKind::Byte(bits) => return destination.int_type(bits),
            TypeKind::X86Mmx => {
                return destination.intern_type(TypeKind::Vector { element: Type::I64, len: 1, scalable: false });
            }
            _ => {
                let description = format!("the type `{}`", source.display_type(ty));
                hooks.unsupported.push(Unsupported { item: ty.into(), description, versions });
            }
        }
        importer.copy_type(ty)
    }

    fn import_global(importer: &mut Importer<'_, Self>, global: Global) -> Const {
        let address = importer.copy_global(global).into();
        if importer.hooks.adds_pointee_types {
            pointers::type_constant(importer.destination(), address)
        } else {
            address
        }
    }

    fn import_const(importer: &mut Importer<'_, Self>, constant: Const) -> Const {
        let converted = importer.hooks.convert_const(importer.source(), constant);
        let image = importer.copy_const(converted);
        if importer.hooks.adds_pointee_types { pointers::type_constant(importer.destination(), image) } else { image }
    }

    fn import_attr_list(importer: &mut Importer<'_, Self>, list: AttrList) -> AttrList {
        let source = importer.source();
        let converted = importer.hooks.attributes.convert(source, list).0;
        importer.copy_attr_list(converted)
    }

    #[inline]
    fn import_node(importer: &mut Importer<'_, Self>, node: Node) -> NodeMapping {
        let source = importer.source();
        let Self { nodes, findings, .. } = &mut importer.hooks;
        NodeMapping::Copy(nodes.convert(source, node, findings))
    }
}

impl Hooks<'_, '_> {
    /// Returns the constant of `module` that replaces `constant`. Its operands are not converted.
    fn convert_const(&mut self, module: &Module, constant: Const) -> Const {
        let (ty, target) = (module.const_type(constant), self.target);
        let (description, versions) = match module.const_kind(constant) {
            ConstKind::Expr(expr) => {
                let opcode = convert_cast_opcode(module, expr.opcode, module.const_type(expr.operands[0]), ty);
                let versions = opcode.const_expr_versions().unwrap_or(Versions::NONE);
                if versions.contains(target) {
                    return self.convert_expression(module, ty, ConstExpr { opcode, ..expr });
                }
                (format!("the constant expression `{opcode}`"), versions)
            }
            kind if kind.versions().contains(target) => return constant,
            ConstKind::PtrAuth([parts @ .., symbol]) if target >= 19 && module.is_zero(*symbol) => {
                return module.constant(ty, ConstKind::PtrAuth(parts));
            }
            kind => ("the constant `ptrauth`".into(), kind.versions()),
        };
        self.unsupported.push(Unsupported { item: constant.into(), description, versions });
        module.undef(ty)
    }

    fn convert_expression(&mut self, module: &Module, ty: Type, expr: ConstExpr<'_>) -> Const {
        let flags = retain_flags(expr.opcode, expr.flags, self.target, self.findings);
        let ConstExprProperties::Gep { source, mut in_range } = expr.properties else {
            return module.constant(ty, ConstKind::Expr(ConstExpr { flags, ..expr }));
        };
        if in_range.take_if(|range| !range.versions().contains(self.target)).is_some() {
            self.findings.weaken("flag", "inrange");
        }
        let mut operands = expr.operands.to_vec();
        self.layout.convert_indices(module, source, operands[1..].iter_mut().map(Some));
        let properties = ConstExprProperties::Gep { source: self.layout.memory_type(source), in_range };
        module.constant(ty, ConstKind::Expr(ConstExpr { flags, operands: &operands, properties, ..expr }))
    }
}

/// Rejects each of `unsupported` in every global that uses it. A constant that only metadata uses is weakened.
fn report_unsupported(module: &Module, unsupported: &[Unsupported], findings: &mut Findings) {
    if unsupported.is_empty() {
        return;
    }
    let mut users = FxHashMap::<Reference, Vec<Reference>>::default();
    let is_strong = |reference: Reference| matches!(reference, Reference::Const(_) | Reference::Type(_));
    for item in module.find_reachable(module.globals(), is_strong) {
        module.for_each_reference(item, |operand| users.entry(operand).or_default().push(item));
    }
    let mut findings_by_global = FxHashMap::<Global, Findings>::default();
    for Unsupported { item, description, versions } in unsupported {
        let (mut worklist, mut visited, mut is_used) = (vec![*item], FxHashSet::default(), false);
        while let Some(item) = worklist.pop() {
            if let Some(global) = item.as_global() {
                findings_by_global.entry(global).or_default().reject(description, *versions);
                is_used = true;
            } else {
                worklist.extend(users.get(&item).into_iter().flatten().filter(|&&user| visited.insert(user)));
            }
        }
        match item {
            _ if is_used => {}
            Reference::Const(_) => findings.weaken("constant in metadata, now", "undef"),
            _ => findings.reject(description, *versions),
        }
    }
    for global in module.globals() {
        findings_by_global.get(&global).into_iter().for_each(|own| findings.merge(own, module, global));
    }
}
