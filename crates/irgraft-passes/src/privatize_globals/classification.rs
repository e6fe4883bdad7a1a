//! Decides which variables move into the instance, and why the others stay shared.

use irgraft_analysis::{VariableAccesses, assembly, find_base_object, find_variable_accesses};
use irgraft_ir::{AttrSet, Const, Function, Global, GlobalKind, Linkage, Module, Type, Use};
use irgraft_transform::requires_constant;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hidden_state::is_system_variable;
use super::report::format_names;
use crate::instrument::is_runtime_symbol;
use crate::{PassError, Selection};

/// The reason that all instances share a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SharingReason {
    Excluded,
    ThreadLocal,
    Section,
    Assembly,
    ConstantOperand,
    SpecialStorage,
    Instrumentation,
    External,
}

impl SharingReason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Excluded => "excluded by `only` or `skip`",
            Self::ThreadLocal => "thread-local",
            Self::Section => "placed in a section",
            Self::Assembly => "named in assembly",
            Self::ConstantOperand => "used where the address must be a constant",
            Self::SpecialStorage => "externally initialized or in another address space",
            Self::Instrumentation => "added by instrumentation",
            Self::External => "defined outside the module",
        }
    }
}

pub(super) struct Classification {
    /// The variables that each instance has a copy of, in module order. Constants that point to one are included.
    pub moved: Vec<Global>,
    /// The aliases of moved variables.
    pub aliases: Vec<Global>,
    /// The variables that stay shared although they are mutable or point to a moved variable, in module order.
    pub shared: Vec<(Global, SharingReason)>,
    /// The local variables that need no copy, because nothing can write them.
    pub read_only: Vec<Global>,
    pub accesses: FxHashMap<Global, VariableAccesses>,
}

/// Records in `fixed` each global that the assembly `text` names.
fn scan_assembly(module: &Module, text: &[u8], fixed: &mut Vec<(Global, SharingReason)>) {
    // Some object formats put an underscore before each symbol.
    let names = assembly::words(text).flat_map(|word| [Some(word), word.strip_prefix(b"_")]).flatten();
    fixed.extend(names.filter_map(|name| Some((module.find_global(name)?, SharingReason::Assembly))));
}

/// Returns the globals whose address `function` needs at link time.
fn scan_function(module: &Module, function: Function<'_>) -> Vec<(Global, SharingReason)> {
    let (mut fixed, reads_arguments) = (Vec::new(), assembly::reads_arguments(function));
    if !reads_arguments && !module.may_have_inline_assembly() && function.function_data().personality.is_none() {
        return fixed;
    }
    for user in function.all_insts() {
        let called_assembly = function.as_call(user).and_then(|call| module.called_assembly(&call));
        if let Some(called) = called_assembly {
            scan_assembly(module, module.text(called.text), &mut fixed);
        } else if !reads_arguments && !function.opcode(user).is_exception_pad() {
            continue;
        }
        for (operand, value) in function.operands(user).enumerate() {
            if let Some(constant) = value.as_const()
                && (reads_arguments || requires_constant(function, Use { user, operand }))
            {
                module.for_each_global_in(constant, |global| fixed.push((global, SharingReason::ConstantOperand)));
            }
        }
    }
    fixed
}

/// Returns the variables whose address must stay a link-time constant.
fn find_fixed_addresses(module: &Module) -> FxHashMap<Global, SharingReason> {
    let mut fixed = module.map_functions(|function| scan_function(module, function)).concat();
    scan_assembly(module, &module.assembly, &mut fixed);
    fixed.into_iter().filter_map(|(global, reason)| Some((find_base_object(module, global.into())?, reason))).collect()
}

/// Returns why the variable `global` cannot move, if a property of the variable itself prevents it.
fn find_storage_reason(module: &Module, global: Global) -> Option<SharingReason> {
    let data = module.global(global);
    let variable = data.as_variable()?;
    Some(match () {
        () if data.thread_local.is_some() => SharingReason::ThreadLocal,
        () if is_defined_elsewhere(module, global) => SharingReason::External,
        () if is_runtime_symbol(module, global) || module.global_name(global).starts_with(b"__llvm_") => {
            SharingReason::Instrumentation
        }
        // `#pragma clang section` sets attributes instead of a section.
        () if data.section.is_some() || variable.attributes != AttrSet::EMPTY => SharingReason::Section,
        () if variable.externally_initialized || data.address_space() != 0 => SharingReason::SpecialStorage,
        () => return None,
    })
}

fn is_defined_elsewhere(module: &Module, global: Global) -> bool {
    module.is_declaration(global) || module.global(global).linkage == Linkage::AvailableExternally
}

/// Returns the variable that `global` guards or that references it, if it is a C++ guard or lifetime-extended temporary.
fn find_owner(module: &Module, global: Global) -> Option<Global> {
    let name: &[u8] = module.global_name(global);
    let encoding = match name.strip_prefix(b"_ZGV") {
        Some(encoding) => encoding,
        None => name.strip_prefix(b"_ZGR")?.strip_suffix(b"_")?,
    };
    // A variable in the global namespace is not mangled, but its guard has the length of its name.
    let unmangled = &encoding[encoding.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
    module.find_global([b"_Z", encoding].concat()).or_else(|| module.find_global(unmangled))
}

/// Maps each variable to the variables whose initializers reference it, directly or through an alias.
fn find_referrers(module: &Module) -> FxHashMap<Global, Vec<Global>> {
    let mut referrers = FxHashMap::<Global, Vec<Global>>::default();
    for user in module.globals().filter(|&user| module.global(user).linkage != Linkage::Appending) {
        let initializer: Option<Const> = module.global(user).as_variable().and_then(|variable| variable.initializer);
        let Some(initializer) = initializer else { continue };
        module.for_each_global_in(initializer, |global| {
            if let Some(base) = find_base_object(module, global.into())
                && module.global(base).as_variable().is_some()
            {
                referrers.entry(base).or_default().push(user);
            }
        });
    }
    referrers
}

/// Returns the constant variables that `table` contains 32-bit offsets to, if it is one of LLVM's relative lookup tables.
fn find_offset_targets(module: &Module, table: Global) -> Vec<Global> {
    let initializer = module.global(table).as_variable().and_then(|variable| variable.initializer);
    let mut targets = Vec::new();
    for &entry in initializer.into_iter().flat_map(|initializer| module.const_operands(initializer)) {
        if module.const_type(entry) == Type::I32 {
            module.for_each_global_in(entry, |global| targets.push(global));
        }
    }
    targets.retain(|&target| module.global(target).as_variable().is_some_and(|variable| variable.constant));
    targets
}

fn is_used(accesses: &VariableAccesses) -> bool {
    [&accesses.readers, &accesses.writers, &accesses.address_takers].iter().any(|users| !users.is_empty())
}

impl Classification {
    /// Classifies the variables of `module`.
    ///
    /// # Errors
    /// If the module uses a selected mutable variable that it does not define, and so is only a part of its library.
    pub fn compute(module: &Module, selection: &Selection) -> Result<Self, PassError> {
        let (all_accesses, fixed) = (find_variable_accesses(module), find_fixed_addresses(module));
        let find_obstacle = |global| find_storage_reason(module, global).or_else(|| fixed.get(&global).copied());
        let (mut worklist, mut shared, mut read_only, mut undefined) =
            (Vec::new(), FxHashMap::default(), Vec::new(), Vec::new());
        for accesses in &all_accesses {
            let (global, data) = (accesses.variable, module.global(accesses.variable));
            // A guard is shared exactly if its variable is.
            let owner = find_owner(module, global).unwrap_or(global);
            let is_selected = selection.includes(module.global_name(owner));
            match find_obstacle(global).or_else(|| find_obstacle(owner)) {
                Some(SharingReason::External)
                    if !is_used(accesses) || is_system_variable(module.global_name(global)) => {}
                Some(SharingReason::External) if is_selected && data.linkage != Linkage::ExternWeak => {
                    undefined.push(global);
                }
                Some(reason) => _ = shared.insert(global, reason),
                None if data.linkage.is_local()
                    && accesses.writers.is_empty()
                    && accesses.address_takers.is_empty() =>
                {
                    read_only.push(global);
                }
                None if is_selected => worklist.push(global),
                None => _ = shared.insert(global, SharingReason::Excluded),
            }
        }
        if !undefined.is_empty() {
            return Err(format!(
                "the module uses mutable variables that it does not define: {}; link the library's files first, with \
                 `irgraft link` or `cc --whole-program`, or give `skip=NAME` for a variable of another library",
                format_names(module, &undefined)
            )
            .into());
        }

        let referrers = find_referrers(module);
        let mut moved = FxHashSet::from_iter(worklist.iter().copied());
        while let Some(global) = worklist.pop() {
            // A 32-bit offset cannot reach from an instance to the library's image.
            for target in find_offset_targets(module, global) {
                worklist.extend((find_obstacle(target).is_none() && moved.insert(target)).then_some(target));
            }
            for &referrer in referrers.get(&global).into_iter().flatten() {
                if shared.contains_key(&referrer) {
                    continue;
                }
                match find_obstacle(referrer) {
                    Some(reason) => _ = shared.insert(referrer, reason),
                    None => worklist.extend(moved.insert(referrer).then_some(referrer)),
                }
            }
        }
        read_only.retain(|global| !moved.contains(global));
        let is_moved_alias = |&global: &Global| {
            matches!(module.global(global).kind, GlobalKind::Alias(_))
                && find_base_object(module, global.into()).is_some_and(|base| moved.contains(&base))
        };
        Ok(Self {
            moved: module.globals().filter(|global| moved.contains(global)).collect(),
            aliases: module.globals().filter(is_moved_alias).collect(),
            shared: module.globals().filter_map(|global| Some((global, *shared.get(&global)?))).collect(),
            read_only,
            accesses: all_accesses.into_iter().map(|accesses| (accesses.variable, accesses)).collect(),
        })
    }

    /// Iterates over the globals that write `variable` or take its address.
    pub fn list_modifiers(&self, variable: Global) -> impl Iterator<Item = Global> {
        let accesses = self.accesses.get(&variable).into_iter();
        accesses.flat_map(|accesses| accesses.writers.iter().chain(&accesses.address_takers)).copied()
    }
}
