//! Decides whether a call can be inlined without changing the program's behavior.

use irgraft_analysis::assembly;
use irgraft_ir::{AttrIndex, AttrKind, Attribute, Call, Flags, Function, Global, Inst, Module, Opcode, StringId, Type};

use super::attributes;
use crate::error::{Result, invalid};

/// The intrinsics that are tied to the function that contains them. Each is a prefix of the intrinsic's name.
const FUNCTION_BOUND_INTRINSICS: [&str; 9] = [
    "va_start",
    "localescape",
    "icall.branch.funnel",
    "experimental.deoptimize",
    "experimental.guard",
    "experimental.convergence.entry",
    "eh.sjlj.setjmp",
    "eh.return",
    "coro.id",
];

/// The intrinsics that inspect the current frame. An `alwaysinline` function expects them to see its caller's.
const FRAME_INTRINSICS: [&str; 5] =
    ["returnaddress", "addressofreturnaddress", "frameaddress", "sponentry", "eh.dwarf.cfa"];

/// Returns the callee of `inst` in `caller`, or an error that says why the call cannot be inlined.
pub(super) fn check_call(module: &Module, caller: Global, inst: Inst) -> Result<Global> {
    let caller = module.try_function(caller)?;
    caller.check_value(inst)?;
    let Some(call) = caller.as_call(inst).filter(|_| caller.opcode(inst) != Opcode::CallBr) else {
        return invalid!("`{}` is not a `call` or an `invoke`", caller.describe(inst));
    };
    let Some(callee) = call.target else {
        return invalid!("cannot inline an indirect call in `{}`", module.describe_global(caller.id()));
    };
    let callee = module.try_function(callee)?;
    let reason = (find_callee_problem(module, callee).or_else(|| find_call_site_problem(caller, inst, &call, callee)))
        .or_else(|| find_exception_problem(caller, &call, callee))
        .map(str::to_owned)
        .or_else(|| callee.all_insts().find_map(|inst| find_inst_problem(callee, inst)))
        .or_else(|| {
            attributes::find_conflict(caller, callee).map(|name| format!("their `{name}` attributes are incompatible"))
        });
    let Some(reason) = reason else { return Ok(callee.id()) };
    invalid!(
        "cannot inline `{}` into `{}`: {reason}",
        module.describe_global(callee.id()),
        module.describe_global(caller.id())
    )
}

fn find_callee_problem(module: &Module, callee: Function<'_>) -> Option<&'static str> {
    let interposition = module.module_flag("SemanticInterposition").and_then(|flag| flag.as_const());
    let is_preemptible = interposition.is_some_and(|flag| !module.is_zero(flag)) && !callee.data().is_dso_local();
    Some(match () {
        () if callee.data().linkage.is_interposable() || is_preemptible => {
            "the linker may replace the callee with another definition"
        }
        () if assembly::reads_arguments(callee) => {
            "the callee is naked, or its assembly reads its arguments from their registers"
        }
        () if callee.addressed_blocks().len() > 0 => "the callee has a block whose address is taken",
        () if callee.has_attribute(AttrKind::ReturnsTwice) => "the callee returns twice",
        () if callee.blocks().any(|block| callee.terminator(block).is_none()) => {
            "the callee has a block without a terminator"
        }
        () => return None,
    })
}

fn find_call_site_problem(
    caller: Function<'_>,
    inst: Inst,
    call: &Call<'_>,
    callee: Function<'_>,
) -> Option<&'static str> {
    let get_param_attributes = |index| {
        [call.attributes, callee.attr_list()]
            .into_iter()
            .flat_map(move |list| caller.context().attributes(caller.attrs_at(list, AttrIndex::Param(index))))
    };
    let mut attributes = (0..call.args.len()).flat_map(get_param_attributes);
    let has_byval = attributes.clone().any(|attribute| attribute.kind() == Some(AttrKind::ByVal));
    let is_unsupported = |attribute: &Attribute| match *attribute {
        Attribute::Type(AttrKind::ByVal, ty) => caller.layout_of(ty).is_none(),
        _ => matches!(attribute.kind(), Some(AttrKind::InAlloca | AttrKind::Preallocated)),
    };
    let is_musttail = caller.flags(inst).contains(Flags::MUSTTAIL);
    let collectors = caller.function_data().gc.zip(callee.function_data().gc);
    Some(match () {
        () if call.signature != callee.data().value_type() => "the call has another function type than the callee",
        () if call.convention != callee.function_data().convention => {
            "the call has another calling convention than the callee"
        }
        () if call.bundles().any(|(tag, _)| tag != StringId::FUNCLET) => "the call has an operand bundle",
        () if attributes.any(is_unsupported) => {
            "an argument is `inalloca`, `preallocated`, or `byval` without a fixed size"
        }
        () if is_musttail
            && (has_byval || caller.function_signature().result != callee.function_signature().result) =>
        {
            "the `musttail` call has a `byval` argument or casts its result"
        }
        () if caller.type_of(inst) == Type::TOKEN => "the call returns a token",
        () if collectors.is_some_and(|(left, right)| left != right) => "they use different garbage collectors",
        () if caller.has_attribute(AttrKind::Naked) => "the caller is naked",
        () if caller.block_of(inst).and_then(|block| caller.terminator(block)).is_none() => {
            "the call's block has no terminator"
        }
        () => return None,
    })
}

/// Returns whether `function` has an instruction that requires a personality.
pub(super) fn has_exception_handling(function: Function<'_>) -> bool {
    function.function_data().personality.is_some()
        && function
            .all_insts()
            .map(|inst| function.opcode(inst))
            .any(|opcode| opcode.is_exception_pad() || opcode == Opcode::Resume)
}

fn find_exception_problem(caller: Function<'_>, call: &Call<'_>, callee: Function<'_>) -> Option<&'static str> {
    if !has_exception_handling(callee) {
        return None;
    }
    let get_personality = |function: Function<'_>| {
        function.function_data().personality.map(|personality| function.strip_const_casts(personality))
    };
    let outer_pad = call.successors.get(1).and_then(|unwind| caller.first_non_phi(unwind.as_block()?));
    let is_in_funclet =
        call.bundles().len() > 0 || outer_pad.is_some_and(|pad| caller.opcode(pad) != Opcode::LandingPad);
    let has_funclets =
        || callee.all_insts().any(|inst| matches!(callee.opcode(inst), Opcode::CatchSwitch | Opcode::CleanupPad));
    let get_exception_type = |function: Function<'_>| {
        function.blocks().find_map(|block| {
            let pad = function.first_non_phi(block).filter(|&first| function.opcode(first) == Opcode::LandingPad);
            let resume = function.terminator(block).filter(|&last| function.opcode(last) == Opcode::Resume);
            pad.map(Into::into)
                .or(resume.map(|resume| function.operands(resume).at(0)))
                .map(|value| function.type_of(value))
        })
    };
    Some(match () {
        () if get_personality(caller).is_some_and(|personality| Some(personality) != get_personality(callee)) => {
            "they have different personality functions"
        }
        () if is_in_funclet || (outer_pad.is_some() && has_funclets()) => {
            "the callee's exception pads would be nested in a funclet"
        }
        () if get_exception_type(caller).zip(get_exception_type(callee)).is_some_and(|(left, right)| left != right) => {
            "their landing pads have different types"
        }
        () => return None,
    })
}

/// Returns the reason that the instruction `inst` of `callee` cannot be copied to another function.
fn find_inst_problem(callee: Function<'_>, inst: Inst) -> Option<String> {
    let call = callee.as_call(inst)?;
    if let Some(name) = callee.called_intrinsic(inst) {
        let is_listed = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
        let inspects_frame = is_listed(&FRAME_INTRINSICS) && !callee.has_attribute(AttrKind::AlwaysInline);
        if inspects_frame || is_listed(&FUNCTION_BOUND_INTRINSICS) {
            return Some(format!("the callee calls `llvm.{name}`"));
        }
    }
    let reason = match () {
        () if callee.is_call_with(inst, AttrKind::ReturnsTwice) => {
            "the callee calls a function that returns twice, such as `setjmp`"
        }
        () if callee.is_call_with(inst, AttrKind::NoDuplicate) => "the callee has a `noduplicate` call",
        () if callee.function_signature().variadic && callee.flags(inst).contains(Flags::MUSTTAIL) => {
            "the callee forwards its variadic arguments"
        }
        () if callee.called_assembly(&call).is_some_and(|called| assembly::defines_label(callee.text(called.text))) => {
            "the callee's assembly defines a label"
        }
        () => return None,
    };
    Some(reason.to_owned())
}
