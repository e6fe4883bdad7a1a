//! Hashes that are equal for structurally equal items of any two modules. They only propose pairs to compare.

use std::hash::{Hash, Hasher};

use irgraft_ir::{Const, ConstKind, Function, Global, Inst, InstProperties, Metadata, Module, Type, Value};
use rustc_hash::FxHasher;

use super::debug_info::{is_debug_inst, is_debug_node};
use super::pairing::base_name;
use super::shape::{TypeShape, normalize_fields};

/// How many levels of operands a hash covers.
const MAX_DEPTH: u32 = 2;

/// How many operands of one constant or node a hash covers, so that hashing shared operands takes bounded time.
const MAX_OPERANDS: usize = 16;

fn compute_hash(write: impl FnOnce(&mut FxHasher)) -> u64 {
    let mut hasher = FxHasher::default();
    write(&mut hasher);
    hasher.finish()
}

fn hash_type(module: &Module, ty: Type, hasher: &mut FxHasher) {
    match module.address_space(ty) {
        Some(address_space) => address_space.hash(hasher),
        None => TypeShape::new(module, ty).hash(hasher),
    }
}

fn hash_const(module: &Module, constant: Const, depth: u32, hasher: &mut FxHasher) {
    match module.const_kind(constant) {
        ConstKind::Global(global) => base_name(module, global).hash(hasher),
        kind @ (ConstKind::Int(_) | ConstKind::Float(_) | ConstKind::WideInt(_) | ConstKind::Bytes(_)) => {
            kind.hash(hasher)
        }
        kind => std::mem::discriminant(&kind).hash(hasher),
    }
    for &operand in module.const_operands(constant).iter().take(if depth < MAX_DEPTH { MAX_OPERANDS } else { 0 }) {
        hash_const(module, operand, depth + 1, hasher);
    }
}

fn hash_metadata(module: &Module, operand: Metadata, depth: u32, hasher: &mut FxHasher) {
    match operand {
        Metadata::String(text) => module.text(text).hash(hasher),
        Metadata::Const(constant) => hash_const(module, constant, MAX_DEPTH, hasher),
        Metadata::Node(node) if depth < MAX_DEPTH => {
            let view = module.node(node);
            let operands =
                normalize_fields(view).chain(view.elements().filter(|&element| !is_debug_node(module, element)));
            operands.take(MAX_OPERANDS).for_each(|operand| hash_metadata(module, operand, depth + 1, hasher));
        }
        _ => {}
    }
}

/// Returns a hash of the strings and constants near the root of the metadata graph `operand`.
pub(super) fn fingerprint_metadata(module: &Module, operand: Metadata) -> u64 {
    compute_hash(|hasher| hash_metadata(module, operand, 0, hasher))
}

/// Returns a hash of `inst` that ignores which local values it uses.
pub(super) fn fingerprint_inst(module: &Module, function: Function<'_>, inst: Inst) -> u64 {
    compute_hash(|hasher| {
        let descriptor = function.descriptor(inst);
        (descriptor.opcode, descriptor.flags).hash(hasher);
        hash_type(module, descriptor.ty, hasher);
        match descriptor.properties {
            InstProperties::Compare(predicate) => predicate.hash(hasher),
            InstProperties::Alloca { allocated: ty, .. } | InstProperties::Gep(ty) => hash_type(module, ty, hasher),
            _ => {}
        }
        for operand in function.operands(inst) {
            match operand {
                Value::Const(constant) => hash_const(module, constant, 0, hasher),
                _ => operand.as_node().into_iter().for_each(|node| hash_metadata(module, node.into(), 1, hasher)),
            }
        }
    })
}

/// Returns a hash of the type and the definition of `global` that ignores debug info.
pub(super) fn fingerprint_global(module: &Module, global: Global) -> u64 {
    compute_hash(|hasher| {
        let data = module.global(global);
        hash_type(module, data.value_type(), hasher);
        data.operands().for_each(|operand| hash_const(module, operand, 0, hasher));
        if let Some(function) = module.function(global) {
            let insts = function.all_insts().filter(|&inst| !is_debug_inst(function, inst));
            insts.for_each(|inst| hasher.write_u64(fingerprint_inst(module, function, inst)));
        }
    })
}
