//! Routing of exceptions through a cleanup, so that added code observes them unwinding_to_caller a function.
//!
//! An exception passes a plain `call` without running any code, and also a `landingpad` that neither catches it nor is a
//! cleanup. So such calls become `invoke`s of one new cleanup, and every landing pad becomes a cleanup. With funclets,
//! the edges that unwind to the caller are redirected to the new cleanup as well.

use irgraft_ir::{
    AttrIndex, AttrKind, Block, Call, CallProperties, EditError, Editor, Flags, Function, Inst, InstDescriptor,
    InstKind, InstProperties, Opcode, StringId, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::personality::CleanupKind;

/// The kinds of metadata that LLVM allows on a `call` but not on an `invoke`.
const CALL_ONLY_METADATA: [&str; 3] = ["tbaa", "noalias.addrspace", "DIAssignID"];

/// The paths on which an exception leaves a function without running any of its code.
#[derive(Default)]
pub(super) struct UnwindPaths {
    /// Each call that may unwind, in layout order, with the instruction or debug record that follows it.
    calls: Vec<(Inst, Inst)>,
    /// The `catchswitch`es and `cleanupret`s that unwind to the caller.
    edges: Vec<Inst>,
    landing_pads: Vec<Inst>,
    uses_funclets: bool,
}

fn may_unwind(function: Function<'_>, inst: Inst, call: &Call<'_>) -> bool {
    let callee_may_unwind = match function.called_assembly(call) {
        Some(assembly) => assembly.unwind,
        None => call.target.is_none_or(|target| function.intrinsic_name(target).is_none()),
    };
    callee_may_unwind
        && function.opcode(inst) == Opcode::Call
        && !function.call_has_attr(call, AttrIndex::Function, AttrKind::NoUnwind)
}

impl UnwindPaths {
    /// Finds the paths in `function`, except for those through `excluded_calls`.
    pub fn find(function: Function<'_>, cleanup_kind: Option<CleanupKind>, excluded_calls: &FxHashSet<Inst>) -> Self {
        let mut paths = Self { uses_funclets: cleanup_kind == Some(CleanupKind::Funclet), ..Self::default() };
        let (mut calls, mut edges) = (Vec::new(), Vec::new());
        let (mut parents, mut unwinding_to_caller) = (FxHashMap::default(), FxHashSet::default());
        for block in function.blocks() {
            let insts = function.insts_and_records(block);
            for (inst, next) in insts.clone().zip(insts.skip(1).map(Some).chain([None])) {
                match function.kind(inst) {
                    InstKind::Call(call) if may_unwind(function, inst, &call) && !excluded_calls.contains(&inst) => {
                        let funclet = call.bundles().find(|bundle| bundle.0 == StringId::FUNCLET);
                        let pad = funclet.and_then(|bundle| bundle.1.get(0)?.as_inst());
                        calls.extend(next.map(|next| ((inst, next), pad)));
                    }
                    InstKind::LandingPad { .. } => paths.landing_pads.push(inst),
                    InstKind::CleanupRet { pad, unwind: None } => {
                        unwinding_to_caller.extend(pad.as_inst());
                        edges.push((inst, pad.as_inst()));
                    }
                    InstKind::CatchSwitch { parent, unwind, .. } => {
                        parents.insert(inst, parent.as_inst());
                        unwinding_to_caller.extend(unwind.is_none().then_some(inst));
                        edges.push((inst, Some(inst)));
                    }
                    InstKind::FuncletPad { opcode, parent, .. } => {
                        parents.insert(inst, parent.as_inst());
                        unwinding_to_caller.extend((opcode == Opcode::CatchPad).then_some(inst));
                    }
                    _ => {}
                }
            }
        }
        // All edges out of a funclet must agree, so only those change whose funclets all unwind to the caller.
        let reaches_caller = |pad: Option<Inst>| {
            let ancestors = std::iter::successors(pad, |pad| parents.get(pad).copied()?);
            ancestors.take(parents.len() + 1).all(|pad| unwinding_to_caller.contains(&pad))
        };
        paths.calls.extend(calls.into_iter().filter(|call| reaches_caller(call.1)).map(|call| call.0));
        paths.edges.extend(edges.into_iter().filter(|edge| reaches_caller(edge.1)).map(|edge| edge.0));
        paths.uses_funclets = paths.landing_pads.is_empty() && (paths.uses_funclets || !parents.is_empty());
        paths
    }

    pub fn needs_cleanup(&self) -> bool {
        !self.calls.is_empty() || !self.edges.is_empty()
    }

    /// Redirects these paths to a new cleanup, if one is needed, and returns its terminator.
    pub fn reroute(&self, function: &mut Editor<'_>) -> Result<Option<Inst>, EditError> {
        for &pad in &self.landing_pads {
            function.set_flags(pad, Flags::CLEANUP)?;
        }
        if !self.needs_cleanup() {
            return Ok(None);
        }
        let cleanup = function.add_block("");
        let exit = self.fill_cleanup(function, cleanup)?;
        // In reverse order, so that each split moves few instructions.
        for &(call, next) in self.calls.iter().rev() {
            let normal = function.split_block(next)?;
            function.next_inst(call).map_or(Ok(()), |branch| function.erase(branch))?;
            let mut operands: Vec<_> = function.operands(call).collect();
            let callee = operands.pop();
            operands.extend([normal.into(), cleanup.into()].into_iter().chain(callee));
            let flags = function.flags(call) & Opcode::Invoke.allowed_flags();
            let InstProperties::Call(properties) = function.descriptor(call).properties else {
                unreachable!("`calls` contains only calls")
            };
            let bundles = properties.bundles.to_vec();
            let properties = CallProperties {
                signature: properties.signature,
                attributes: properties.attributes,
                convention: properties.convention,
                arg_count: properties.arg_count,
                bundles: &bundles,
            };
            let descriptor = InstDescriptor {
                opcode: Opcode::Invoke,
                ty: function.type_of(call),
                flags,
                properties: InstProperties::Call(properties),
            };
            function.redefine(call, descriptor, &operands)?;
            CALL_ONLY_METADATA.iter().try_for_each(|kind| function.set_attachment(call, kind, None))?;
        }
        for &edge in &self.edges {
            let mut operands: Vec<_> = function.operands(edge).collect();
            operands.insert(1, cleanup.into());
            let descriptor = InstDescriptor::new(function.opcode(edge), function.type_of(edge));
            let properties = match descriptor.opcode {
                Opcode::CatchSwitch => InstProperties::CatchSwitch { unwinds_to_caller: false },
                _ => InstProperties::None,
            };
            function.redefine(edge, descriptor.with_properties(properties), &operands)?;
        }
        Ok(Some(exit))
    }

    fn fill_cleanup(&self, function: &mut Editor<'_>, cleanup: Block) -> Result<Inst, EditError> {
        let default_type = function.struct_type(&[function.byte_pointer(), Type::I32]);
        let exception_type = self.landing_pads.first().map_or(default_type, |&pad| function.type_of(pad));
        let no_parent = Value::from(function.zero(Type::TOKEN));
        let mut builder = function.at_end(cleanup)?;
        let (pad, exit) = match self.uses_funclets {
            true => (
                builder.insert(InstDescriptor::new(Opcode::CleanupPad, Type::TOKEN), &[no_parent])?,
                Opcode::CleanupRet,
            ),
            false => (
                builder
                    .insert(InstDescriptor::new(Opcode::LandingPad, exception_type).with_flags(Flags::CLEANUP), &[])?,
                Opcode::Resume,
            ),
        };
        builder.insert(InstDescriptor::new(exit, Type::VOID), &[pad.into()])
    }
}
