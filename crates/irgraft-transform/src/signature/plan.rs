//! Selects the functions that change, and those that need a thunk.

use super::call_sites::{CallSites, binds_locally};
use super::{ParamSource, SignatureChange, SignatureOutcome, SkipReason, ThunkReason, attributes};
use irgraft_ir::{
    Architecture, AttrIndex, AttrKind, Attribute, CallingConvention, Function, Linkage, Module, OperatingSystem, Type,
};

/// The conventions of ordinary functions, which take any parameters. The rest are those of kernels, shaders, interrupt
/// handlers and language runtimes.
const GENERAL_CONVENTIONS: &[CallingConvention] = &[
    CallingConvention::C,
    CallingConvention::FAST,
    CallingConvention::COLD,
    CallingConvention::TAIL,
    CallingConvention::PRESERVE_MOST,
    CallingConvention::PRESERVE_ALL,
    CallingConvention::PRESERVE_NONE,
    CallingConvention::SWIFT,
    CallingConvention::SWIFT_TAIL,
    CallingConvention::X86_STDCALL,
    CallingConvention::X86_FASTCALL,
    CallingConvention::X86_THISCALL,
    CallingConvention::X86_VECTORCALL,
    CallingConvention::X86_REGCALL,
    CallingConvention::X86_64_SYSV,
    CallingConvention::WIN64,
    CallingConvention::ARM_APCS,
    CallingConvention::ARM_AAPCS,
    CallingConvention::ARM_AAPCS_VFP,
    CallingConvention::AARCH64_VECTOR,
    CallingConvention::AARCH64_SVE_VECTOR,
    CallingConvention::RISCV_VECTOR,
    CallingConvention::PTX_DEVICE,
    CallingConvention::SPIR_FUNC,
    CallingConvention::AMDGPU_GFX,
];

const INTERRUPT_CONVENTIONS: &[CallingConvention] = &[
    CallingConvention::X86_INTERRUPT,
    CallingConvention::AVR_INTERRUPT,
    CallingConvention::AVR_SIGNAL,
    CallingConvention::MSP430_INTERRUPT,
];

/// Whether LLVM turns loops, copies or other calls into calls to the C function `name`, except within that function.
pub(super) fn is_library_idiom(name: &[u8]) -> bool {
    matches!(name, b"memcpy" | b"memmove" | b"memset" | b"memcmp" | b"bcmp" | b"strlen" | b"wcslen" | b"calloc")
}

fn find_thunk_reason(function: Function<'_>, call_sites: &CallSites) -> Option<ThunkReason> {
    let (data, index) = (function.data(), function.id().index());
    Some(match () {
        () if !binds_locally(data) => ThunkReason::Interposable,
        () if call_sites.address_taken.contains(index) => ThunkReason::AddressTaken,
        () if !data.linkage.is_local() => ThunkReason::Visible,
        () if call_sites.named_in_assembly.contains(index) => ThunkReason::NamedInAssembly,
        () if is_library_idiom(function.name()) => ThunkReason::Library,
        () if data.comdat.is_some_and(|comdat| Some(comdat.name) == data.name()) => ThunkReason::ComdatKey,
        () if call_sites.mismatched.contains(index) => ThunkReason::MismatchedCall,
        () => return None,
    })
}

/// Returns the reason that `function` cannot change, if there is one.
fn find_skip_reason(function: Function<'_>, change: &SignatureChange, call_sites: &CallSites) -> Option<SkipReason> {
    let (data, convention) = (function.data(), function.function_data().convention);
    let facts = &call_sites.bodies[function.id().index()];
    let mut in_callers_frame = function.attr_sets(function.attr_list()).iter().skip(AttrIndex::Param(0).position());
    let is_interrupt = |attribute: &Attribute| matches!(*attribute, Attribute::String(key, _) if matches!(&**function.text(key), b"interrupt" | b"signal"));
    Some(match () {
        () if function.has_attribute(AttrKind::Naked) => SkipReason::Naked,
        () if facts.reads_arguments => SkipReason::AssemblyArguments,
        () if INTERRUPT_CONVENTIONS.contains(&convention)
            || function
                .attributes(function.attrs_at(function.attr_list(), AttrIndex::Function))
                .iter()
                .any(is_interrupt) =>
        {
            SkipReason::Interrupt
        }
        () if !GENERAL_CONVENTIONS.contains(&convention) => SkipReason::Convention,
        () if data.linkage == Linkage::AvailableExternally => SkipReason::AvailableExternally,
        () if in_callers_frame.any(|&set| {
            let mut kinds = function.attributes(set).iter().filter_map(Attribute::kind);
            kinds.any(|kind| matches!(kind, AttrKind::InAlloca | AttrKind::Preallocated))
        }) =>
        {
            SkipReason::ArgumentMemory
        }
        () if facts.escapes_frame => SkipReason::EscapedFrame,
        () if data.linkage.is_odr() && function.addressed_blocks().len() > 0 => SkipReason::SharedLabels,
        () if facts.tail_calls_out => SkipReason::TailCall,
        () if function.function_signature().variadic && moves_registers(function, change) => {
            SkipReason::VariadicRegisters
        }
        () => return None,
    })
}

/// Whether `change` may alter how many registers the fixed parameters take. One that is `byval` takes none.
fn moves_registers(function: Function<'_>, change: &SignatureChange) -> bool {
    let in_registers = change.params.iter().filter(|source| match source {
        ParamSource::Old(_) => true,
        ParamSource::New(param) => attributes::find(&function, param.attributes, AttrKind::ByVal).is_none(),
    });
    !in_registers.copied().eq((0..function.params().len()).map(ParamSource::Old))
}

/// Whether the integers and pointers that `function` takes fit in registers, and would not after `change`.
fn spills_arguments(function: Function<'_>, change: &SignatureChange) -> bool {
    let triple = function.target();
    let registers = match triple.architecture() {
        Architecture::X86_64 if triple.operating_system() == OperatingSystem::Windows => 4,
        Architecture::X86_64 => 6,
        Architecture::AArch64 | Architecture::Riscv64 => 8,
        _ => return false,
    };
    let old = function.function_signature().params;
    let is_word = |&ty: &Type| function.int_bits(ty).or(function.address_space(ty)).is_some();
    let new = change.params.iter().map(|source| match *source {
        ParamSource::Old(index) => old[index],
        ParamSource::New(param) => function.const_type(param.argument),
    });
    (old.iter().copied().filter(is_word).count()..new.filter(is_word).count()).contains(&registers)
}

/// Returns the reason that `function` cannot have a thunk, if there is one.
fn find_thunk_skip_reason(
    function: Function<'_>,
    change: &SignatureChange,
    call_sites: &CallSites,
) -> Option<SkipReason> {
    let facts = &call_sites.bodies[function.id().index()];
    Some(match () {
        () if function.function_signature().variadic => SkipReason::Variadic,
        () if facts.inspects_caller => SkipReason::InspectsCaller,
        () if function.has_attribute(AttrKind::ReturnsTwice) => SkipReason::ReturnsTwice,
        // Sibling-call optimization is not guaranteed, but optimized programs rely on it.
        () if facts.dispatches
            && !function.has_attribute(AttrKind::OptimizeNone)
            && spills_arguments(function, change) =>
        {
            SkipReason::SiblingCalls
        }
        () => return None,
    })
}

/// Returns the outcome of each change, in which `changed` is still the old global.
pub(super) fn plan(
    module: &Module,
    changes: &[SignatureChange],
    change_of: &[Option<u32>],
    call_sites: &CallSites,
    may_copy: bool,
) -> Vec<SignatureOutcome> {
    let function = |change: usize| module.function(changes[change].function).expect("each change has been checked");
    let tail_callees = |caller: irgraft_ir::Global| {
        call_sites.bodies[caller.index()].sites.iter().filter(|site| site.is_musttail).map(|site| site.change as usize)
    };
    let (mut outcomes, thunk_skip_reasons): (Vec<_>, Vec<_>) = irgraft_ir::parallel::map_items(changes, |change| {
        let function = module.function(change.function).expect("each change has been checked");
        let outcome = SignatureOutcome {
            changed: Some(change.function),
            skip_reason: find_skip_reason(function, change, call_sites),
            thunk_reason: find_thunk_reason(function, call_sites),
        };
        (outcome, find_thunk_skip_reason(function, change, call_sites))
    })
    .unzip();

    // Both ends of a `musttail` call must change alike, or else the caller must not change and must call a thunk.
    let mut tail_callers = vec![Vec::new(); changes.len()];
    for caller in module.functions().map(Function::id) {
        for callee in tail_callees(caller) {
            match change_of[caller.index()].map(|caller| caller as usize) {
                Some(caller) if changes[caller].params == changes[callee].params => tail_callers[callee].push(caller),
                Some(caller) => _ = outcomes[caller].skip_reason.get_or_insert(SkipReason::TailCall),
                None => _ = outcomes[callee].thunk_reason.get_or_insert(ThunkReason::TailCalled),
            }
        }
    }
    outcomes.iter_mut().filter(|outcome| outcome.skip_reason.is_some()).for_each(|outcome| outcome.changed = None);

    let (mut worklist, mut is_final): (Vec<_>, _) = ((0..changes.len()).collect(), vec![false; changes.len()]);
    while let Some(change) = worklist.pop() {
        let (outcome, function) = (&mut outcomes[change], function(change));
        if outcome.has_thunk()
            && let Some(reason) = thunk_skip_reasons[change]
        {
            // A table of block addresses would jump from the copy into the original.
            let is_copied = may_copy
                && outcome.thunk_reason != Some(ThunkReason::Interposable)
                && function.addressed_blocks().len() == 0
                && !call_sites.bodies[function.id().index()].defines_label
                && tail_callees(function.id()).next().is_none();
            (outcome.skip_reason, outcome.changed) = (Some(reason), is_copied.then_some(function.id()));
        }
        if outcome.changed.is_some() || std::mem::replace(&mut is_final[change], true) {
            continue;
        }
        for callee in tail_callees(function.id()) {
            outcomes[callee].thunk_reason.get_or_insert(ThunkReason::TailCalled);
            worklist.push(callee);
        }
        for &caller in &tail_callers[change] {
            outcomes[caller].skip_reason.get_or_insert(SkipReason::TailCall);
            outcomes[caller].changed = None;
            worklist.push(caller);
        }
    }
    outcomes
}
