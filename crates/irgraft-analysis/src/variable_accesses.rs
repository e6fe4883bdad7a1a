//! Finds the functions that read, write or take the address of each mutable global variable.

use irgraft_ir::{
    Const, ConstExpr, ConstKind, Context, Function, Global, GlobalKind, Linkage, Module, Opcode, Use, limits,
};

/// The accesses of one mutable global variable. Each list is in module order, without duplicates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "GlobalStatus")]
pub struct VariableAccesses {
    /// The variable, which may be a declaration.
    pub variable: Global,
    /// The functions that load from the variable.
    pub readers: Vec<Global>,
    /// The functions that store to the variable.
    pub writers: Vec<Global>,
    /// The functions, variables and aliases that let the address escape, so that any code may access the variable.
    pub address_takers: Vec<Global>,
    /// Whether every use is the pointer operand of a `load` or a `store`, with no cast, offset or alias in between.
    pub has_only_direct_accesses: bool,
}

#[derive(Clone, Copy)]
enum UseKind {
    Read,
    Write,
    Escape,
    /// Any use that rules out [`VariableAccesses::has_only_direct_accesses`].
    Indirect,
}

fn is_mutable_variable(context: &Context, global: Global) -> bool {
    let data = context.global(global);
    data.as_variable().is_some_and(|variable| !variable.constant) && data.linkage != Linkage::Appending
}

fn derives_pointer(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast)
}

/// Returns the global that the constant `pointer` points into, looking through casts, offsets and aliases.
pub fn find_base_object(context: &Context, mut pointer: Const) -> Option<Global> {
    // The aliases of an unverified module may form a cycle.
    for _ in 0..limits::MAX_NESTING_DEPTH {
        pointer = match context.const_kind(pointer) {
            ConstKind::Global(global) => match context.global(global).kind {
                GlobalKind::Alias(aliasee) => aliasee,
                _ => return Some(global),
            },
            ConstKind::Expr(ConstExpr { opcode, operands, .. }) if derives_pointer(opcode) => operands[0],
            _ => return None,
        };
    }
    None
}

/// Calls `visit` with each mutable variable that `constant` references, directly or through an alias.
fn for_each_variable_in(context: &Context, constant: Const, mut visit: impl FnMut(Global)) {
    context.for_each_global_in(constant, |global| {
        let base = find_base_object(context, global.into());
        base.filter(|&base| is_mutable_variable(context, base)).into_iter().for_each(&mut visit);
    });
}

/// Calls `record` with the kinds of `root`, a use of a pointer, and of the uses of pointers that are derived from it.
fn classify_use(function: Function<'_>, root: Use, mut record: impl FnMut(UseKind)) {
    let mut worklist = smallvec::SmallVec::<_, 8>::from([root]);
    while let Some(Use { user, operand }) = worklist.pop() {
        let opcode = function.opcode(user);
        let calls =
            |prefix: &str| function.called_intrinsic(user).is_some_and(|name| name.starts_with(prefix.as_bytes()));
        let copies = || calls("memcpy") || calls("memmove");
        let kinds: &[UseKind] = match (opcode, operand) {
            (Opcode::Load, _) => &[UseKind::Read],
            (Opcode::Store, 1) => &[UseKind::Write],
            (Opcode::AtomicRmw | Opcode::CmpXchg, 0) => &[UseKind::Read, UseKind::Write, UseKind::Indirect],
            (_, 0) if derives_pointer(opcode) || calls("threadlocal.address") => {
                worklist.extend(function.uses(user));
                &[UseKind::Indirect]
            }
            (_, 0) if copies() || calls("memset") => &[UseKind::Write, UseKind::Indirect],
            (_, 1) if copies() => &[UseKind::Read, UseKind::Indirect],
            _ => &[UseKind::Escape],
        };
        kinds.iter().copied().for_each(&mut record);
    }
}

fn scan_body(function: Function<'_>) -> Vec<(Global, UseKind)> {
    let mut uses = Vec::new();
    let may_reference_variable = |constant: Const| match constant.as_global().map(|global| function.global(global)) {
        Some(data) => data.as_function().is_none() && !data.as_variable().is_some_and(|variable| variable.constant),
        None => constant.index().is_some() && !function.const_operands(constant).is_empty(),
    };
    for (used, constant) in function.find_constant_uses(may_reference_variable) {
        match find_base_object(&function, constant) {
            Some(base) if is_mutable_variable(&function, base) => {
                uses.extend((constant != base.into()).then_some((base, UseKind::Indirect)));
                classify_use(function, used, |kind| uses.push((base, kind)));
            }
            _ if function.const_operands(constant).is_empty() => {}
            _ => for_each_variable_in(&function, constant, |variable| uses.push((variable, UseKind::Escape))),
        }
    }
    uses
}

/// Returns the accesses of each mutable global variable of `module`, in module order.
///
/// ```
/// let module = irgraft::parse("@n = global i32 0  define i32 @get() { %n = load i32, ptr @n  ret i32 %n }")?;
/// let accesses = irgraft::analysis::find_variable_accesses(&module);
/// assert_eq!(accesses[0].readers, module.definitions());
/// assert!(accesses[0].writers.is_empty());
/// # Ok::<(), irgraft::passes::PassError>(())
/// ```
pub fn find_variable_accesses(module: &Module) -> Vec<VariableAccesses> {
    let (mut all, mut indices) = (Vec::new(), vec![0; module.global_count()]);
    for variable in module.globals().filter(|&global| is_mutable_variable(module, global)) {
        indices[variable.index()] = all.len();
        let [readers, writers, address_takers] = Default::default();
        all.push(VariableAccesses { variable, readers, writers, address_takers, has_only_direct_accesses: true });
    }
    let mut record = |user: Global, variable: Global, kind: UseKind| {
        let accesses = &mut all[indices[variable.index()]];
        accesses.has_only_direct_accesses &= matches!(kind, UseKind::Read | UseKind::Write);
        let users: &mut Vec<Global> = match kind {
            UseKind::Read => &mut accesses.readers,
            UseKind::Write => &mut accesses.writers,
            UseKind::Escape => &mut accesses.address_takers,
            UseKind::Indirect => return,
        };
        if users.last() != Some(&user) {
            users.push(user);
        }
    };
    let mut bodies = module.map_functions(scan_body).into_iter();
    for user in module.globals() {
        for constant in module.global(user).operands() {
            for_each_variable_in(module, constant, |variable| record(user, variable, UseKind::Escape));
        }
        let uses = module.function(user).and_then(|_| bodies.next());
        uses.into_iter().flatten().for_each(|(variable, kind)| record(user, variable, kind));
    }
    all
}
