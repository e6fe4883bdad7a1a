//! Calls to intrinsics. Each is kept, redirected to the target's form of the intrinsic, expanded or rejected.

mod coroutines;
mod expansions;
mod floats;
mod lifetimes;
mod names;
mod signatures;
mod vectors;

use irgraft_ir::{
    AttrKind, Attribute, Callee, ConstKind, Context, Editor, Global, Inst, InstKind, Intrinsic, LlvmVersion, Module,
    Versions, raw,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::floats::build_min_max;
pub use self::names::rename_declarations;
use self::signatures::{Redirection, find_form};
use super::pointers;
use super::report::Findings;
use crate::error::Result;

enum Action {
    /// The target has the intrinsic in this form, with `immarg` parameters at these indices.
    Keep(SmallVec<usize, 4>),
    Redirect(Redirection),
    /// Calls are replaced with other instructions, if there is a rule for that.
    Expand,
    Reject,
}

/// What happens to the calls of one declaration.
struct Plan {
    /// The name without `llvm.` and type suffixes, or an empty string if no version has the intrinsic.
    name: &'static str,
    full_name: String,
    /// The versions that have the intrinsic with the declared type.
    versions: Versions,
    action: Action,
}

impl Plan {
    fn new(context: &Context, global: Global) -> Self {
        let (full_name, ty) = (context.global_name(global), context.global(global).value_type());
        // A shorter name would be another intrinsic: `llvm.memset.inline` is not an overload of `llvm.memset`.
        let name = Intrinsic::candidates(full_name).next().map_or("", Intrinsic::name);
        let ranges =
            Intrinsic::with_name(name).filter(|form| form.match_type(context, ty).is_some()).map(Intrinsic::versions);
        let overload_versions = signatures::get_overload_versions(context, name, ty);
        let versions = ranges.reduce(|oldest, newest| Versions { last: newest.last, ..oldest });
        let action = match find_form(context, name, ty) {
            Some(_)
                if !overload_versions.contains(context.features().version) || floats::lacks_lowering(context, name) =>
            {
                Action::Expand
            }
            Some((form, overloads)) if !signatures::needs_casts(context, form, &overloads, ty) => {
                Action::Keep(form.immediate_params().collect())
            }
            // The valid calls are converted as debug records.
            _ if name.starts_with("dbg.") => Action::Reject,
            _ if let Some(redirection) = Redirection::find(context, name, ty) => Action::Redirect(redirection),
            _ if versions.is_none() => Action::Reject,
            _ => Action::Expand,
        };
        let versions = versions.map_or(Versions::NONE, |versions| versions.intersection(overload_versions));
        Self { name, full_name: full_name.to_string(), versions, action }
    }
}

/// The plan for each intrinsic that a module declares.
pub struct IntrinsicPlans {
    plans: FxHashMap<Global, Plan>,
    adds_pointee_types: bool,
    /// Whether the source turns a resume before a suspend into a tail call, and the target does not.
    loses_symmetric_transfer: bool,
    /// Whether the module has lifetime markers with a size, and the target does not.
    upgrades_lifetimes: bool,
}

impl IntrinsicPlans {
    /// Plans the conversion to the version of `module`, and declares the intrinsics that calls are redirected to.
    pub fn new(module: &mut Module, source: LlvmVersion, adds_pointee_types: bool) -> Self {
        let declarations = module.globals().filter(|&global| module.intrinsic_name(global).is_some());
        let mut plans: Vec<_> = declarations.map(|global| (global, Plan::new(module, global))).collect();
        // A replacement may need the name of the declaration that it replaces.
        for (global, plan) in
            plans.iter().filter(|(_, plan)| matches!(plan.action, Action::Redirect(_) | Action::Expand))
        {
            _ = module.rename_global(*global, plan.full_name.replacen("llvm.", names::OBSOLETE_PREFIX, 1));
        }
        let mut upgrades_lifetimes = false;
        for (_, plan) in &mut plans {
            let Action::Redirect(redirection) = &mut plan.action else { continue };
            upgrades_lifetimes |= plan.name.starts_with("lifetime.") && module.features().version >= 22;
            if redirection.declare(module).is_err() {
                plan.action = Action::Reject;
            }
        }
        let loses_symmetric_transfer = source <= 18 && module.features().version > 18;
        Self { plans: plans.into_iter().collect(), adds_pointee_types, loses_symmetric_transfer, upgrades_lifetimes }
    }

    /// Applies the rules that need to see all the calls of a function.
    pub fn prepare_function(&self, editor: &mut Editor<'_>, findings: &mut Findings) -> Result<()> {
        if !self.upgrades_lifetimes {
            return Ok(());
        }
        let get_name = |inst| Some(self.plans.get(&editor.as_call(inst)?.target?)?.name);
        let markers: Vec<_> = editor
            .all_insts()
            .filter(|&inst| get_name(inst).is_some_and(|name| name.starts_with("lifetime.")))
            .collect();
        lifetimes::restrict_to_allocas(editor, &markers, findings)
    }

    /// Converts `inst`, a call to `callee`, if that is an intrinsic.
    #[inline]
    pub fn convert_call(&self, editor: &mut Editor<'_>, inst: Inst, callee: Global, findings: &mut Findings) {
        let Some(plan) = self.plans.get(&callee) else { return };
        if let Action::Keep(_) = plan.action {
            check_arguments(editor, inst, plan.name, findings);
        }
        if self.loses_symmetric_transfer && plan.name == "coro.resume" && coroutines::precedes_suspend(editor, inst) {
            findings.reject("symmetric transfer by `llvm.coro.resume`", Versions::until(18));
        }
        let is_converted = match &plan.action {
            Action::Keep(immediates) if !has_immediates(editor, inst, immediates) => Ok(false),
            Action::Keep(_) => self.specialize_pointees(editor, inst, plan).map(|()| true),
            Action::Redirect(redirection) => redirection.apply(editor, inst),
            Action::Expand => expansions::expand(editor, inst, plan.name, findings),
            Action::Reject => Ok(false),
        };
        let (detail, versions) = match (is_converted, &plan.action) {
            (Ok(true), _) => return,
            (Err(error), _) => (format!(" ({error})"), plan.versions),
            (_, Action::Keep(_)) => {
                let has_no_immediate =
                    |form: &Intrinsic| has_immediates(editor, inst, &form.immediate_params().collect::<Vec<_>>());
                let form = Intrinsic::with_name(plan.name).find(has_no_immediate);
                (" with an argument that is not constant".into(), form.map_or(Versions::NONE, Intrinsic::versions))
            }
            _ if plan.versions == Versions::NONE => (" is unknown, or has an unknown signature".into(), Versions::NONE),
            _ => (String::new(), plan.versions),
        };
        findings.reject(format!("the intrinsic `{}`{detail}", plan.full_name), versions);
    }

    /// With typed pointers, `elementtype` must be the pointee, so each such type needs its own declaration.
    fn specialize_pointees(&self, editor: &mut Editor<'_>, inst: Inst, plan: &Plan) -> Result<()> {
        let Some(call) = editor.as_call(inst).filter(|_| self.adds_pointee_types) else { return Ok(()) };
        let is_element_type = |attribute: &Attribute| attribute.kind() == Some(AttrKind::ElementType);
        if !editor.attr_sets(call.attributes).iter().any(|&set| editor.attributes(set).iter().any(is_element_type)) {
            return Ok(());
        }
        let signature = pointers::typed_signature(editor, call.signature, call.attributes);
        let name = format!("{}.{}", plan.full_name, editor.display_type(signature));
        let Callee { address, .. } = editor.declare_function(name, signature)?;
        raw::set_operand(editor, inst, editor.operands(inst).len() - 1, address);
        Ok(())
    }
}

/// Returns whether the call `inst` passes a literal number at each of `indices`.
#[inline]
fn has_immediates(editor: &Editor<'_>, inst: Inst, indices: &[usize]) -> bool {
    indices.iter().all(|&index| {
        let kind = editor.operands(inst).get(index).and_then(|arg| Some(editor.const_kind(arg.as_const()?)));
        matches!(kind, Some(ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_)))
    })
}

/// Rejects the call `inst` to the intrinsic `name` if only later versions accept its arguments or its position.
fn check_arguments(editor: &Editor<'_>, inst: Inst, name: &str, findings: &mut Findings) {
    let (Some(call), target) = (editor.as_call(inst), editor.features().version) else { return };
    let unwinds_within_funclet = || {
        let pad = editor.first_non_phi(call.successors.get(1)?.as_block()?)?;
        let (InstKind::FuncletPad { parent, .. } | InstKind::CatchSwitch { parent, .. }) = editor.kind(pad) else {
            return None;
        };
        parent.as_inst()
    };
    let is_struct_return =
        |index| editor.has_attr(call.attributes, irgraft_ir::AttrIndex::Param(index), irgraft_ir::AttrKind::StructRet);
    if matches!(name, "experimental.gc.result" | "experimental.gc.relocate") && call.args.at(0).as_const().is_some() {
        findings.require(target, 19, format_args!("`llvm.{name}` of a constant token"));
    } else if name == "experimental.gc.statepoint" && (0..call.args.len()).any(is_struct_return) {
        findings.require(target, 15, "a statepoint with an `sret` argument");
    } else if call.bundles().len() == 0 && unwinds_within_funclet().is_some() {
        findings.require(target, 19, format_args!("an `invoke` of `llvm.{name}` without a `funclet` bundle"));
    }
}
