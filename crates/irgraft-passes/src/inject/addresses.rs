//! Passing addresses to a hook without changing what the program compiles to.
//!
//! Taking an address is not neutral. It keeps a local variable in memory, it requires a function to have a symbol, and
//! whole-program devirtualization mistakes any call that has a virtual function's address as an operand for a call of it.

use bstr::ByteSlice;
use irgraft_analysis::CallGraph;
use irgraft_ir::{
    Access, Align, AttrIndex, AttrKind, Builder, EditError, Editor, Flags, Function, Global, Inst, InstKind, Linkage,
    Module, Node, Opcode, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::Extent;
use crate::instrument::{close_over_callers, is_coroutine};

/// Returns whether `inst` compiles or links only if the optimizer folds some value to a constant.
fn requires_folding(function: Function<'_>, inst: Inst) -> bool {
    let Some(call) = function.as_call(inst) else { return false };
    if let Some(assembly) = function.called_assembly(&call) {
        let mut constraints = function.text(assembly.constraints).split_str(",");
        let is_immediate = |code: &u8| matches!(code, b'i' | b'n' | b's' | b'e' | b'Z' | b'I'..=b'P');
        return constraints.any(|codes| !codes.contains(&b'{') && codes.iter().any(is_immediate))
            && call.args.into_iter().any(|argument| argument.as_const().is_none());
    }
    let callee = call.target.and_then(|target| function.global(target).as_function());
    function
        .called_intrinsic(inst)
        .is_some_and(|name| name.starts_with(b"is.constant") || name.starts_with(b"objectsize"))
        || callee.is_some_and(|callee| {
            ["dontcall-error", "dontcall-warn"]
                .iter()
                .any(|key| function.string_attr(callee.attributes, AttrIndex::Function, key).is_some())
        })
}

/// The facts about a module that decide which addresses are safe to pass.
#[derive(Default)]
pub(super) struct AddressRules {
    /// The functions that rely on constant folding, and those that they may be inlined into.
    folded_functions: FxHashSet<Global>,
    /// The functions whose address may not link, or whose out-of-line body may not compile.
    symbolless_functions: FxHashSet<Global>,
    has_type_tests: bool,
}

impl AddressRules {
    pub fn from_module(module: &Module) -> Self {
        let roots = module.map_functions(|function| {
            function.all_insts().any(|inst| requires_folding(function, inst)).then_some(function.id())
        });
        let roots = Vec::from_iter(roots.into_iter().flatten());
        let mut rules = Self::default();
        if !roots.is_empty() {
            let is_inlinable =
                |callee, _| module.function(callee).is_some_and(|f| !f.has_attribute(AttrKind::NoInline));
            rules.folded_functions = close_over_callers(&CallGraph::new(module), roots, is_inlinable);
        }
        let has_folding = !rules.folded_functions.is_empty();
        for function in module.functions() {
            let (id, linkage) = (function.id(), function.data().linkage);
            let is_always_inlined = function.has_attribute(AttrKind::AlwaysInline);
            let is_symbolless = match linkage {
                // C++ guarantees a definition elsewhere; C's `inline` does not.
                Linkage::AvailableExternally => is_always_inlined || !function.name().starts_with(b"_Z"),
                Linkage::Internal | Linkage::Private | Linkage::LinkOnceOdr => {
                    is_always_inlined && rules.folded_functions.contains(&id)
                }
                _ => false,
            };
            rules.symbolless_functions.extend(is_symbolless.then_some(id));
            // Its result may be the constant that a caller relies on.
            rules.folded_functions.extend((has_folding && is_always_inlined).then_some(id));
        }
        let type_tests =
            ["llvm.type.test", "llvm.public.type.test", "llvm.type.checked.load", "llvm.type.checked.load.relative"];
        rules.has_type_tests = type_tests.iter().any(|name| module.find_global(name).is_some());
        rules
    }

    /// Returns whether taking the address of `function` is safe.
    pub fn has_symbol(&self, function: Global) -> bool {
        !self.symbolless_functions.contains(&function)
    }
}

/// Returns the address that `inst` derives its result from, if it is a `getelementptr` or a `bitcast`.
fn find_base(function: Function<'_>, inst: Inst) -> Option<Inst> {
    let is_derived = matches!(function.opcode(inst), Opcode::GetElementPtr | Opcode::BitCast);
    is_derived.then(|| function.operands(inst).at(0).as_inst())?
}

/// Returns `alloca` and the addresses derived from it, bases first, unless one of them escapes.
fn collect_private_addresses(function: Function<'_>, alloca: Inst) -> Option<Vec<Inst>> {
    let mut addresses = vec![alloca];
    let mut index = 0;
    while let Some(&address) = addresses.get(index) {
        for user in function.users(address) {
            let is_harmless =
                |name: &[u8]| ["lifetime.", "memcpy.", "memmove.", "memset."].iter().any(|p| name.starts_with_str(p));
            match function.kind(user) {
                InstKind::Load { .. } => {}
                InstKind::Store { value, .. } if value != address => {}
                _ if find_base(function, user) == Some(address) => addresses.push(user),
                _ if function.called_intrinsic(user).is_some_and(|name| is_harmless(name)) => {}
                _ => return None,
            }
        }
        index += 1;
    }
    Some(addresses)
}

/// The kind of metadata that marks an address in [`AddressSlots`], so that a later `inject` does not report its accesses.
const SLOT_METADATA: &str = "irgraft.slot";

fn mark_slot(function: &mut Editor<'_>, address: Inst) -> Result<Inst, EditError> {
    let empty = function.tuple(std::iter::empty::<Node>());
    function.set_attachment(address, SLOT_METADATA, Some(empty)).map(|()| address)
}

/// Returns whether `inst` accesses the [`AddressSlots`] of an earlier `inject`, or reads a variable to update its copy.
pub(super) fn is_slot_access(function: Function<'_>, inst: Inst) -> bool {
    let is_slot = |value: Value| value.as_inst().is_some_and(|slot| function.attachment(slot, SLOT_METADATA).is_some());
    let is_copy = |store: Inst| match function.kind(store) {
        InstKind::Store { value, address, .. } => {
            value == inst && is_slot(address) && !function.flags(store).contains(Flags::VOLATILE)
        }
        _ => false,
    };
    match function.kind(inst) {
        InstKind::Load { address, .. } => is_slot(address) || function.next_inst(inst).is_some_and(is_copy),
        InstKind::Store { address, .. } => is_slot(address),
        InstKind::Call(call) => call.args.get(0).is_some_and(is_slot),
        _ => false,
    }
}

/// The stack slots that one function uses to pass addresses safely.
#[derive(Default)]
pub(super) struct AddressSlots {
    /// Maps addresses in local variables that must not escape to the same offsets in copies of those variables.
    shadows: FxHashMap<Inst, Inst>,
    /// A slot through which pointers pass to hide their origin from devirtualization.
    opaque_slot: Option<Inst>,
}

impl AddressSlots {
    /// Adds a copy of each variable that one of `accessed` points into and that must not escape.
    ///
    /// A variable that escapes stops being a constant for `__builtin_constant_p` and `"i"` operands. In a coroutine it
    /// moves to the frame, which may be freed before its last use.
    pub fn add(
        function: &mut Editor<'_>,
        rules: &AddressRules,
        accessed: impl Iterator<Item = Value>,
    ) -> Result<Self, EditError> {
        let mut slots = Self::default();
        let view = function.view();
        if rules.folded_functions.contains(&view.id()) || is_coroutine(view) {
            let accessed = FxHashSet::from_iter(accessed.filter_map(Value::as_inst));
            let allocas = view.insts(view.entry()).filter(|&inst| view.opcode(inst) == Opcode::Alloca);
            let variables = allocas.filter_map(|alloca| collect_private_addresses(view, alloca));
            let variables = variables.filter(|addresses| addresses.iter().any(|address| accessed.contains(address)));
            for address in Vec::from_iter(variables.flatten()) {
                let base = find_base(function.view(), address);
                let shadow = function.after(address)?.copy(address)?;
                if let Some(base) = base {
                    function.set_operand(shadow, 0, slots.shadows[&base])?;
                }
                function.set_attachment(shadow, "DIAssignID", None)?;
                function.set_attachment(shadow, "coro.outside.frame", None)?;
                slots.shadows.insert(address, mark_slot(function, shadow)?);
            }
        }
        if rules.has_type_tests {
            let slot = function.add_alloca(function.byte_pointer())?;
            slots.opaque_slot = Some(mark_slot(function, slot)?);
        }
        Ok(slots)
    }

    /// Returns an address at which the hook finds the `extent` that is now at `address`.
    pub fn expose(&self, builder: &mut Builder<'_, '_>, address: Value, extent: Extent) -> Result<Value, EditError> {
        let Some(&shadow) = address.as_inst().and_then(|inst| self.shadows.get(&inst)) else { return Ok(address) };
        match extent {
            Extent::Type(ty) => {
                let unaligned = Access::plain(Some(Align::ONE));
                let contents = builder.load_with(ty, address, unaligned, Flags::NONE)?;
                builder.store_with(contents, shadow, unaligned, Flags::NONE)?;
            }
            Extent::Bytes(length) => {
                let types = [builder.type_of(shadow), builder.type_of(address), builder.type_of(length)];
                builder.intrinsic("memcpy", &types, Type::VOID, (shadow, address, length, false))?;
            }
            Extent::Lanes(_) => {}
        }
        Ok(shadow.into())
    }

    /// Returns a copy of `value` that devirtualization cannot trace back to a virtual table.
    pub fn hide_origin(&self, builder: &mut Builder<'_, '_>, value: Value) -> Result<Value, EditError> {
        let is_computed_pointer = value.as_inst().is_some() && builder.address_space(builder.type_of(value)).is_some();
        let Some(slot) = self.opaque_slot.filter(|_| is_computed_pointer) else { return Ok(value) };
        let (pointer, access) = (builder.convert(value, builder.byte_pointer())?, Access::plain(None));
        builder.store_with(pointer, slot, access, Flags::VOLATILE)?;
        builder.load_with(builder.byte_pointer(), slot, access, Flags::VOLATILE).map(Value::Inst)
    }
}
