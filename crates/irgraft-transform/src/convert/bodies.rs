//! The pass over each function body, and the rules for flags, attachments and operand bundles.

use irgraft_ir::{
    AttrIndex, AttrKind, AttrList, CallProperties, CallingConvention, ConstKind, Editor, Field, Flags, Global, Inst,
    InstDescriptor, InstProperties, LlvmVersion, Metadata, Module, Node, NodeBuilder, NodeKind, Opcode, StringId, Type,
    TypeKind, Value,
};
use smallvec::SmallVec;

use super::abi::AbiChange;
use super::attributes::AttributeConverter;
use super::debug_info::DebugRecords;
use super::intrinsics::IntrinsicPlans;
use super::layout::LayoutChange;
use super::report::Findings;
use super::{asm_goto, atomics, wide_integers};
use crate::ExpandConstants;
use crate::error::Result;

/// The operand bundles that later versions added. An older back end would ignore or reject them.
const BUNDLE_VERSIONS: [(&str, u32); 4] =
    [("ptrauth", 15), ("kcfi", 16), ("convergencectrl", 17), ("deactivation-symbol", 22)];

/// The plans that the conversion of each body follows.
pub struct BodyConverter<'a> {
    pub source: LlvmVersion,
    pub layout: &'a LayoutChange,
    pub abi: AbiChange,
    pub intrinsics: &'a IntrinsicPlans,
    pub debug_records: &'a DebugRecords,
}

impl BodyConverter<'_> {
    /// Converts every body of `module` to the module's version.
    pub fn convert_all(&self, module: &mut Module, attributes: &mut AttributeConverter<'_>, findings: &mut Findings) {
        let Ok(results) = module.edit_functions(|editor| {
            let mut own_findings = Findings::default();
            let call_attributes = self.convert_body(editor, &mut own_findings);
            Ok::<_, std::convert::Infallible>((editor.id(), own_findings, call_attributes))
        });
        for (function, own_findings, call_attributes) in results {
            findings.merge(&own_findings, module, function);
            call_attributes.into_iter().for_each(|list| attributes.record_use(module, list, function, findings));
        }
    }

    /// Returns the attribute list of each call that remains.
    fn convert_body(&self, editor: &mut Editor<'_>, findings: &mut Findings) -> Vec<AttrList> {
        let target = editor.features().version;
        if target > self.source {
            let result = editor.expand_constants(|context, constant| match context.const_kind(constant) {
                ConstKind::Expr(expr) => expr.opcode.const_expr_versions().is_some_and(|range| range.last < target),
                _ => false,
            });
            findings.check(result.map(drop));
        }
        let function = editor.view();
        let insts: Vec<_> = function.blocks().flat_map(|block| function.insts_and_records(block)).collect();
        // Debug records go first, since they look at attachments that are then removed.
        let result = self.debug_records.convert_function(editor, &insts, findings);
        findings.check(result);
        let result = self.intrinsics.prepare_function(editor, findings);
        findings.check(result);
        let mut call_attributes = Vec::new();
        for inst in insts {
            if editor.contains(inst) && !editor.opcode(inst).is_debug_record() {
                let result = self.convert_inst(editor, inst, findings);
                findings.check(result);
                if editor.contains(inst)
                    && let InstProperties::Call(CallProperties { attributes, .. }) = editor.view().properties(inst)
                    && attributes != AttrList::EMPTY
                {
                    call_attributes.push(attributes);
                }
            }
        }
        findings.check(self.abi.convert_body(editor));
        call_attributes
    }

    fn convert_inst(&self, editor: &mut Editor<'_>, inst: Inst, findings: &mut Findings) -> Result<()> {
        use Opcode::*;
        convert_flags(editor, inst, findings)?;
        self.convert_attachments(editor, inst, findings)?;
        match editor.opcode(inst) {
            Call | Invoke | CallBr => self.convert_call(editor, inst, findings),
            AtomicRmw => atomics::convert_rmw(editor, inst),
            Load | Store if atomics::needs_integer_access(editor.view(), inst) => {
                atomics::access_as_integer(editor, inst)
            }
            Alloca | Load | Store | GetElementPtr => self.layout.convert_inst(editor, inst, findings),
            // A block without predecessors may have such a phi.
            Phi if editor.operands(inst).is_empty() => editor.replace(inst, editor.poison(editor.type_of(inst))),
            PtrToAddr | BitCast => convert_cast(editor, inst),
            UDiv | SDiv | URem | SRem => wide_integers::convert_division(editor, inst, self.source),
            UiToFp | SiToFp | FpToUi | FpToSi => wide_integers::convert_float_cast(editor, inst, self.source),
            _ => Ok(()),
        }
    }

    fn convert_call(&self, editor: &mut Editor<'_>, inst: Inst, findings: &mut Findings) -> Result<()> {
        let (Some(call), target) = (editor.as_call(inst), editor.features().version) else { return Ok(()) };
        check_convention(call.convention, target, findings);
        let (callee, mut has_unknown_assumption) = (call.target, false);
        // Before LLVM 21, only a convergent call may have a convergence token.
        let needs_convergent = target < 21
            && call.bundles().any(|(tag, _)| editor.text(tag) == "convergencectrl")
            && !editor.view().call_has_attr(&call, AttrIndex::Function, AttrKind::Convergent);
        for (tag, mut inputs) in call.bundles() {
            if inputs.any(|input| matches!(input, Value::Metadata(_))) {
                findings.require(target, 20, "metadata in an operand bundle");
            }
            let tag = editor.text(tag);
            if let Some(&(_, first)) = BUNDLE_VERSIONS.iter().find(|row| tag == row.0) {
                findings.require(target, first, format_args!("the operand bundle `{tag}`"));
            }
            has_unknown_assumption |= !is_known_assumption(tag, target);
        }
        if has_unknown_assumption && editor.called_intrinsic(inst).is_some_and(|name| name == "assume") {
            findings.weaken("operand bundle of", "llvm.assume");
            editor.edit_call(inst, |context, call| {
                call.bundles.retain(|bundle| is_known_assumption(context.text(bundle.0), target));
            })?;
        }
        if needs_convergent {
            editor.edit_call(inst, |context, call| {
                call.attributes = context.with_attr(call.attributes, AttrIndex::Function, AttrKind::Convergent);
            })?;
        }
        if let Some(callee) = callee {
            add_call_location(editor, inst, callee)?;
        }
        match callee {
            Some(callee) => self.intrinsics.convert_call(editor, inst, callee, findings),
            None if editor.opcode(inst) == Opcode::CallBr => asm_goto::convert(editor, inst)?,
            None => {}
        }
        Ok(())
    }

    fn convert_attachments(&self, editor: &mut Editor<'_>, inst: Inst, findings: &mut Findings) -> Result<()> {
        let mut changes = SmallVec::<_, 2>::new();
        for (kind, node) in editor.view().attachments(inst) {
            changes.extend(self.convert_attachment(editor, inst, kind, node));
        }
        changes.into_iter().try_for_each(|(name, node)| {
            findings.weaken("metadata", name);
            editor.set_attachment(inst, &name[1..], node)
        })
    }

    /// Returns the name and the replacement of an attachment that the target cannot keep.
    fn convert_attachment(
        &self,
        editor: &Editor<'_>,
        inst: Inst,
        kind: StringId,
        node: Node,
    ) -> Option<(&'static str, Option<Node>)> {
        let (target, ty) = (editor.features().version, editor.type_of(inst));
        let text_at = |index| editor.node(node).element(index).as_string().map(|text| &**editor.text(text));
        // A violation gives poison since LLVM 17. It was undefined behavior before, which `!noundef` also makes it.
        let may_be_violated = || target < 17 && self.source >= 17 && editor.attachment(inst, "noundef").is_none();
        Some(match &**editor.text(kind) {
            b"DIAssignID" if !DebugRecords::tracks_assignments(target) => ("!DIAssignID", None),
            b"range" if may_be_violated() || (target < 17 && editor.scalar_type(ty) != ty) => ("!range", None),
            b"nonnull" if may_be_violated() => ("!nonnull", None),
            b"align" if may_be_violated() => ("!align", None),
            b"annotation" if target < 17 && editor.node(node).children().next().is_some() => ("!annotation", None),
            b"prof" if target < 22 && text_at(0) == Some(b"unknown") => ("!prof", None),
            b"prof" if target < 19 && text_at(1) == Some(b"expected") => {
                let mut weights: Vec<Metadata> = editor.node(node).elements().collect();
                weights.remove(1);
                ("!prof", Some(editor.tuple(weights)))
            }
            _ => return None,
        })
    }
}

/// LLVM 14 requires a location on each call to a function with debug info, even if that is only declared.
fn add_call_location(editor: &mut Editor<'_>, inst: Inst, callee: Global) -> Result<()> {
    if editor.features().version < 15
        && editor.location(inst).is_none()
        && editor.global_attachment(callee, StringId::DBG).is_some()
        && let Some(scope) = editor.subprogram()
    {
        let location =
            editor.add_node(NodeBuilder::new(NodeKind::Location).set(Field::Line, 0).set(Field::Scope, scope));
        editor.set_attachment(inst, "dbg", Some(location))?;
    }
    Ok(())
}

/// Rejects `convention` unless `target` has it.
pub fn check_convention(convention: CallingConvention, target: LlvmVersion, findings: &mut Findings) {
    if !convention.versions().contains(target) {
        let name = convention.spelling().unwrap_or_default();
        findings.reject(format!("the calling convention `{name}`"), convention.versions());
    }
}

/// Returns whether LLVM `target` accepts a bundle called `tag` on `llvm.assume`.
fn is_known_assumption(tag: &[u8], target: LlvmVersion) -> bool {
    match tag {
        b"ignore" => true,
        b"separate_storage" => target >= 16,
        _ => AttrKind::from_spelling(tag).is_some_and(|kind| kind.versions().contains(target)),
    }
}

/// Returns the subset of `flags` that `opcode` may have in LLVM `target`, and counts the others as weakened.
pub fn retain_flags(opcode: Opcode, flags: Flags, target: LlvmVersion, findings: &mut Findings) -> Flags {
    let allowed = opcode.allowed_flags_in(target);
    // `inbounds` implies `nusw`.
    let implied = if flags.contains(Flags::INBOUNDS) { Flags::NUSW } else { Flags::NONE };
    flags.without(allowed | implied).spellings().for_each(|flag| findings.weaken("flag", flag));
    flags & allowed
}

fn convert_flags(editor: &mut Editor<'_>, inst: Inst, findings: &mut Findings) -> Result<()> {
    let (opcode, flags, target) = (editor.opcode(inst), editor.flags(inst), editor.features().version);
    if flags.is_empty() || opcode == Opcode::AtomicRmw {
        return Ok(());
    }
    let mut kept = retain_flags(opcode, flags, target, findings);
    if target < 20
        && kept.intersects(Flags::FAST)
        && matches!(editor.type_kind(editor.type_of(inst)), TypeKind::Struct { .. })
    {
        (kept & Flags::FAST).spellings().for_each(|flag| findings.weaken("flag", flag));
        kept = kept.without(Flags::FAST);
    }
    if kept == flags { Ok(()) } else { editor.set_flags(inst, kept) }
}

/// Returns the opcode in the module's version for the cast `opcode` from type `from` to type `to`.
pub fn convert_cast_opcode(context: &irgraft_ir::Context, opcode: Opcode, from: Type, to: Type) -> Opcode {
    let target = context.features().version;
    match (opcode, context.type_kind(context.scalar_type(from)), context.type_kind(context.scalar_type(to))) {
        (Opcode::PtrToAddr, ..) if !opcode.versions().contains(target) => Opcode::PtrToInt,
        (_, TypeKind::Pointer { .. }, byte @ TypeKind::Byte(_)) if !byte.versions().contains(target) => {
            Opcode::PtrToInt
        }
        (_, byte @ TypeKind::Byte(_), TypeKind::Pointer { .. }) if !byte.versions().contains(target) => {
            Opcode::IntToPtr
        }
        _ => opcode,
    }
}

fn convert_cast(editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
    let (operand, ty): (Value, _) = (editor.operands(inst).at(0), editor.type_of(inst));
    match convert_cast_opcode(editor, editor.opcode(inst), editor.type_of(operand), ty) {
        opcode if opcode == editor.opcode(inst) => Ok(()),
        opcode => editor.redefine(inst, InstDescriptor::new(opcode, ty), &[operand]),
    }
}
