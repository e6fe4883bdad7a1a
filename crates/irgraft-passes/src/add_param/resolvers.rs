//! Indirect calls without the slot: a resolver for each signature maps a function's address to its body.
//!
//! ```text
//! call %p(%x)     %body = call @irgraft.resolve(%p)
//!                 %body != null ? call %body(%context, %x) : call %p(%x)
//! ```

use irgraft_ir::{
    AttrKind, Call, Context, EditError, Flags, Function, Global, Inst, IntPredicate, Linkage, Module, Type, Value,
};
use irgraft_transform::{SignatureChange, SignatureOutcome, ThunkReason};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::context::ParamAbi;
use super::markers::{Markers, called_type};
use super::memory_effects::no_memory_attribute;
use crate::instrument::add_function;

/// The signature that a call and its target share. It omits pointee types, since a virtual call names the base class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SignatureKey {
    ty: Type,
    pub abi: ParamAbi,
}

impl SignatureKey {
    pub fn new(ir_context: &Context, ty: Type, abi: ParamAbi) -> Self {
        let parts = ir_context.signature(ty).expect("calls and functions have function types");
        let erased =
            |&ty: &Type| ir_context.address_space(ty).map_or(ty, |space| ir_context.pointer_to(Type::I8, space));
        let params: SmallVec<_, 8> = parts.params.iter().map(erased).collect();
        Self { ty: ir_context.function_type(erased(&parts.result), &params), abi }
    }

    /// Returns the keys of the possible targets of `call`, if it is indirect. A call without a prototype looks variadic.
    pub fn from_call(function: Function<'_>, inst: Inst, call: &Call<'_>) -> SmallVec<Self, 2> {
        let can_branch = call.callee.as_const().is_none()
            && !function.flags(inst).contains(Flags::MUSTTAIL)
            && call.bundles().all(|(tag, _)| function.text(tag) != "preallocated");
        let Some(parts) = function.signature(call.signature).filter(|_| can_branch) else { return SmallVec::new() };
        let possible = [(false, call.args.len() == parts.params.len()), (true, parts.variadic)];
        let abis = possible
            .into_iter()
            .filter(|way| way.1)
            .map(|way| ParamAbi::from_attributes(&function, call.attributes, way.0));
        let fitting = abis.filter(|abi| abi.index <= parts.params.len());
        fitting.map(|abi| Self::new(&function, call.signature, abi)).collect()
    }
}

/// A possible target of an indirect call.
pub(super) struct Target {
    address: Global,
    body: Global,
    key: SignatureKey,
}

impl Target {
    pub fn new(
        ir_context: &Context,
        change: &SignatureChange,
        outcome: &SignatureOutcome,
        abi: ParamAbi,
    ) -> Option<Self> {
        let data = ir_context.global(change.function);
        // Referencing an inline function whose address this module does not take would only prevent its removal.
        let is_inline = data.linkage == Linkage::LinkOnceOdr;
        let is_reached = outcome.thunk_reason? == ThunkReason::AddressTaken
            || (outcome.thunk_reason? == ThunkReason::Visible && !is_inline);
        // Only its own comdat may reference a local member, since the linker may discard that comdat.
        let is_confined = data.linkage.is_local() && data.comdat.is_some();
        let body = outcome.changed.filter(|_| is_reached && !is_confined)?;
        Some(Self { address: change.function, body, key: SignatureKey::new(ir_context, data.value_type(), abi) })
    }
}

pub(super) struct Resolvers {
    by_key: FxHashMap<SignatureKey, Global>,
    /// Maps an address to its body, for bodies that take the context first and in a register.
    plain_bodies: FxHashMap<Global, Global>,
}

/// The ABI with which `irgraft_call_with` passes the context.
pub(super) const FIRST: ParamAbi = ParamAbi { index: 0, in_memory: false };

impl Resolvers {
    /// Adds a resolver for each key that both a call and a target have.
    pub fn add(module: &mut Module, markers: &Markers, targets: Vec<Target>) -> Result<Self, EditError> {
        let plain = targets.iter().filter(|target| target.key.abi == FIRST);
        let plain_bodies = plain.map(|target| (target.address, target.body)).collect();
        let mut grouped = FxHashMap::<SignatureKey, Vec<Target>>::default();
        targets.into_iter().for_each(|target| grouped.entry(target.key).or_default().push(target));

        let call_keys = module.map_functions(|function| {
            let calls = function.all_insts().filter_map(|inst| Some((inst, function.as_call(inst)?)));
            calls.flat_map(|(inst, call)| SignatureKey::from_call(function, inst, &call)).collect::<Vec<_>>()
        });
        let marker_keys: Vec<_> = markers
            .signatures
            .iter()
            .map(|&marker_type| SignatureKey::new(module, called_type(module, marker_type), FIRST))
            .collect();
        let mut by_key = FxHashMap::default();
        for key in call_keys.into_iter().flatten().chain(marker_keys) {
            if let Some(targets) = grouped.remove(&key) {
                by_key.insert(key, add_resolver(module, &targets)?);
            }
        }
        Ok(Self { by_key, plain_bodies })
    }

    pub fn get(&self, key: SignatureKey) -> Option<Global> {
        self.by_key.get(&key).copied()
    }

    /// Returns the body for the constant `address`, if it takes the context [first](FIRST).
    pub fn plain_body(&self, ir_context: &Context, address: Value) -> Option<Global> {
        self.plain_bodies.get(&ir_context.strip_const_casts(address.as_const()?).as_global()?).copied()
    }
}

fn add_resolver(module: &mut Module, targets: &[Target]) -> Result<Global, EditError> {
    let pointer = module.pointer_to(Type::I8, module.data_layout().program_address_space());
    // Inlined, it would make code grow with sites times targets.
    let restrictions = [AttrKind::NoInline, AttrKind::NoUnwind, AttrKind::WillReturn].map(Into::into);
    let attributes = [&restrictions[..], &[no_memory_attribute(module)]].concat();
    let mut function = add_function(module, "irgraft.resolve", pointer, &[pointer], &attributes)?;
    let address = function.params().as_slice()[0];
    let mut code = function.at_entry();
    let mut found = Value::from(code.zero(pointer));
    for target in targets {
        let is_match = code.compare(IntPredicate::Eq, address, target.address)?;
        found = code.select(is_match, code.const_pointer_cast(target.body, pointer), found)?.into();
    }
    code.ret(found)?;
    Ok(function.id())
}
