//! A parallel scan for the call sites and address uses of the functions to change.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::SignatureChange;
use irgraft_analysis::assembly;
use irgraft_ir::{
    AttrIndex, AttrKind, Call, Const, ConstKind, Flags, Function, Global, GlobalData, GlobalKind, Module, Opcode,
    Value, parallel, raw,
};

/// Aliases are followed this far. A call through a longer chain goes to the thunk.
const ALIAS_STEPS: usize = 8;

/// A direct call that can be rewritten.
#[derive(Clone, Copy)]
pub(super) struct CallSite {
    pub inst: u32,
    /// The index of its callee's change.
    pub change: u32,
    pub is_musttail: bool,
}

/// The scan results for one body.
#[derive(Default)]
pub(super) struct BodyFacts {
    pub sites: Vec<CallSite>,
    /// The calls of `llvm.coro.id`, which may name the function itself.
    pub coroutine_ids: Vec<u32>,
    /// It makes a `musttail` call that is not among `sites`.
    pub tail_calls_out: bool,
    /// It reads its return address or another frame, itself or in a function that is always inlined into it.
    pub inspects_caller: bool,
    pub escapes_frame: bool,
    /// It calls a pointer by its own type, as each handler of a threaded interpreter calls the next.
    pub dispatches: bool,
    /// Its assembly defines a label, so there can be only one copy of its code.
    pub defines_label: bool,
    /// Its assembly reads the arguments from their registers.
    pub reads_arguments: bool,
}

/// The classification of a callee.
#[derive(Clone, Copy)]
enum Target {
    Other,
    Change(u32),
    ReturnAddress,
    FrameAddress,
    LocalEscape,
    CoroutineId,
}

/// A set of indices that supports concurrent insertion.
pub(super) struct ConcurrentSet(Vec<AtomicBool>);

impl ConcurrentSet {
    fn new(len: usize) -> Self {
        Self(std::iter::repeat_with(AtomicBool::default).take(len).collect())
    }

    /// Returns whether `index` is new. Reading first keeps the cache line shared.
    fn insert(&self, index: usize) -> bool {
        !self.contains(index) && !self.0[index].swap(true, Relaxed)
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index].load(Relaxed)
    }
}

/// The scan results. All tables except `seen_constants` are indexed by global.
pub(super) struct CallSites {
    pub bodies: Vec<BodyFacts>,
    pub address_taken: ConcurrentSet,
    pub named_in_assembly: ConcurrentSet,
    pub mismatched: ConcurrentSet,
    targets: Vec<Target>,
    seen_constants: ConcurrentSet,
}

/// Returns whether a call to this definition always runs it or an equivalent definition.
pub(super) fn binds_locally(data: &GlobalData) -> bool {
    !data.linkage.is_interposable() && (data.is_dso_local() || data.linkage.is_odr())
}

fn target(module: &Module, global: Global, change_of: &[Option<u32>]) -> Target {
    if let Some(name) = module.intrinsic_name(global) {
        return match name.split(|&byte| byte == b'.').next().unwrap_or_default() {
            b"returnaddress" | b"addressofreturnaddress" | b"sponentry" => Target::ReturnAddress,
            b"frameaddress" => Target::FrameAddress,
            b"localescape" => Target::LocalEscape,
            _ if name == "coro.id" => Target::CoroutineId,
            _ => Target::Other,
        };
    }
    let step = |&alias: &Global| match module.global(alias).kind {
        GlobalKind::Alias(aliasee) => module.strip_const_casts(aliasee).as_global(),
        _ => None,
    };
    let chain = std::iter::successors(Some(global), step).take(ALIAS_STEPS);
    // The linker may replace a comdat with another file's, and then only the alias resolves.
    let is_comdat_local = |data: &GlobalData| data.linkage.is_local() && data.comdat.is_some();
    let is_open = |&link: &Global| {
        binds_locally(module.global(link)) && (link == global || !is_comdat_local(module.global(link)))
    };
    let change = chain.take_while(is_open).find_map(|link| change_of[link.index()]);
    change.map_or(Target::Other, Target::Change)
}

impl CallSites {
    pub fn new(module: &Module, changes: &[SignatureChange], change_of: &[Option<u32>]) -> Self {
        let count = module.global_count();
        let mut call_sites = Self {
            bodies: Vec::new(),
            address_taken: ConcurrentSet::new(count),
            named_in_assembly: ConcurrentSet::new(count),
            mismatched: ConcurrentSet::new(count),
            targets: parallel::map_globals(module, |global| target(module, global, change_of)),
            seen_constants: ConcurrentSet::new(module.const_count()),
        };
        for global in module.globals() {
            module.global(global).operands().for_each(|constant| call_sites.scan_constant(module, constant));
        }
        call_sites.scan_assembly(module, &module.assembly);
        let found = module.map_functions(|function| (function.id(), call_sites.scan(function, module, changes)));
        call_sites.bodies.resize_with(count, BodyFacts::default);
        found.into_iter().for_each(|(id, facts)| call_sites.bodies[id.index()] = facts);
        call_sites.propagate_inspection(module, changes);
        call_sites
    }

    /// Propagates `inspects_caller` from each `alwaysinline` function to its callers.
    fn propagate_inspection(&mut self, module: &Module, changes: &[SignatureChange]) {
        let is_inlined =
            |&id: &Global| module.function(id).is_some_and(|own| own.has_attribute(AttrKind::AlwaysInline));
        let inspecting = module.globals().filter(|id| self.bodies[id.index()].inspects_caller);
        let mut worklist: Vec<_> = inspecting.filter(is_inlined).collect();
        if worklist.is_empty() {
            return;
        }
        let mut callers = vec![Vec::new(); self.bodies.len()];
        for caller in module.globals() {
            for site in &self.bodies[caller.index()].sites {
                callers[changes[site.change as usize].function.index()].push(caller);
            }
        }
        while let Some(callee) = worklist.pop() {
            let is_new = |caller: &Global| !std::mem::replace(&mut self.bodies[caller.index()].inspects_caller, true);
            worklist.extend(callers[callee.index()].iter().copied().filter(is_new).filter(is_inlined));
        }
    }

    /// A block's address follows the body, so it does not count as that of its function.
    #[inline]
    fn scan_constant(&self, module: &Module, constant: Const) {
        if let Some(global) = constant.as_global() {
            self.address_taken.insert(global.index());
        } else if constant.index().is_some_and(|index| self.seen_constants.insert(index)) {
            if let ConstKind::InlineAsm(asm) = module.const_kind(constant) {
                self.scan_assembly(module, module.text(asm.text));
            }
            // Constants nest no deeper than `limits::MAX_NESTING_DEPTH`.
            module.const_operands(constant).iter().for_each(|&part| self.scan_constant(module, part));
        }
    }

    fn scan_assembly(&self, module: &Module, text: &[u8]) {
        for word in assembly::words(text) {
            // Some object formats put an underscore ahead of each symbol.
            for global in
                [Some(word), word.strip_prefix(b"_")].into_iter().flatten().filter_map(|w| module.find_global(w))
            {
                self.named_in_assembly.insert(global.index());
            }
        }
    }

    fn scan(&self, function: Function<'_>, module: &Module, changes: &[SignatureChange]) -> BodyFacts {
        let mut facts = BodyFacts { reads_arguments: assembly::reads_arguments(function), ..BodyFacts::default() };
        let own_type = function.data().value_type();
        raw::visit_constant_operands(function, |constant| self.scan_constant(module, constant));
        for (inst, call) in function.calls() {
            let index = inst.index() as u32;
            let is_musttail = function.flags(inst).contains(Flags::MUSTTAIL);
            let mut is_site = false;
            match call.target.map_or(Target::Other, |target| self.targets[target.index()]) {
                Target::Change(change) => {
                    let requested = &changes[change as usize];
                    is_site = function.opcode(inst) != Opcode::CallBr
                        && can_rewrite_call(module, &call, requested, is_musttail);
                    if is_site {
                        facts.sites.push(CallSite { inst: index, change, is_musttail });
                    } else {
                        self.mismatched.insert(requested.function.index());
                    }
                }
                Target::ReturnAddress => facts.inspects_caller = true,
                Target::FrameAddress => {
                    let depth = call.args.get(0).and_then(Value::as_const);
                    facts.inspects_caller |= !depth.is_some_and(|depth| module.is_zero(depth));
                }
                Target::LocalEscape => facts.escapes_frame = true,
                Target::CoroutineId => facts.coroutine_ids.push(index),
                Target::Other => {
                    let text = module.called_assembly(&call).map(|called| module.text(called.text));
                    facts.dispatches |= call.signature == own_type && call.callee.as_const().is_none();
                    facts.defines_label |= text.is_some_and(|text| assembly::defines_label(text));
                }
            }
            facts.tail_calls_out |= is_musttail && !is_site;
            if let (None, Value::Const(callee)) = (call.target, call.callee) {
                self.scan_constant(module, callee);
            }
        }
        facts
    }
}

/// Returns whether `change` can be applied to `call`, whose type may differ from its callee's.
fn can_rewrite_call(module: &Module, call: &Call<'_>, change: &SignatureChange, is_musttail: bool) -> bool {
    let own = module.global(change.function).value_type();
    let count = |ty| module.signature(ty).map_or(0, |signature| signature.params.len());
    let has_enough = call.signature == own
        || if is_musttail { count(call.signature) == count(own) } else { count(call.signature) >= count(own) };
    let keeps_sret_early = |index| {
        change.position(index).is_some_and(|position| position < 2)
            || !module.has_attr(call.attributes, AttrIndex::Param(index), AttrKind::StructRet)
    };
    has_enough && (0..2).all(keeps_sret_early)
}
