//! Finds the type tests, virtual calls and virtual functions that a module summary lists for whole-program
//! devirtualization and control-flow integrity.

use irgraft_ir::{
    Const, ConstKind, Context, Function, Global, Inst, InstProperties, MetadataValue, Opcode, Type, TypeKind, Value,
};
use md5::{Digest, Md5};

use super::uses::Numbering;

/// The type identifiers that one function uses, each as its GUID.
#[derive(Default)]
pub(super) struct TypeIdUses {
    /// The identifiers of the tests whose results the program uses.
    pub tests: Numbering<u64>,
    /// The identifier and the slot offset of each load from a virtual table whose type is assumed.
    pub assumed_calls: Numbering<[u64; 2]>,
    /// The same for each `llvm.type.checked.load`.
    pub checked_calls: Numbering<[u64; 2]>,
}

/// Returns the GUID of `name`: the low 64 bits of its MD5 hash.
fn compute_guid(name: &[u8]) -> u64 {
    u128::from_le_bytes(Md5::digest(name).into()) as u64
}

fn get_callee_name<'m>(function: Function<'m>, inst: Inst) -> Option<&'m [u8]> {
    Some(function.context().global_name(function.as_call(inst)?.target?))
}

impl TypeIdUses {
    pub fn from_function(function: Function<'_>) -> Self {
        let mut uses = Self::default();
        for inst in function.all_insts() {
            let Some(call) = function.as_call(inst) else { continue };
            // An identifier that is a node is local to the module, and is never in a summary.
            let Some(Value::Metadata(MetadataValue::String(type_id))) = call.args.clone().next_back() else { continue };
            let guid = compute_guid(function.text(type_id));
            match get_callee_name(function, inst) {
                Some(b"llvm.type.test" | b"llvm.public.type.test") => {
                    let is_assume = |user| get_callee_name(function, user) == Some(b"llvm.assume");
                    if !function.users(inst).all(is_assume) {
                        uses.tests.add(guid);
                    }
                    if function.users(inst).any(is_assume) {
                        uses.add_slot_loads(function, call.args.at(0), guid);
                    }
                }
                Some(b"llvm.type.checked.load" | b"llvm.type.checked.load.relative") => {
                    uses.tests.add(guid);
                    if let Some(offset) = get_integer(function, call.args.get(1)) {
                        uses.checked_calls.add([guid, offset]);
                    }
                }
                _ => {}
            }
        }
        uses
    }

    /// Adds each load at a constant offset from the virtual table pointer `vtable`.
    fn add_slot_loads(&mut self, function: Function<'_>, mut vtable: Value, guid: u64) {
        let (mut visited, mut worklist) = (Numbering::default(), Vec::new());
        while let Some(cast) = vtable.as_inst().filter(|&inst| function.opcode(inst) == Opcode::BitCast)
            && !visited.contains(cast)
        {
            visited.add(cast);
            vtable = function.operands(cast).at(0);
        }
        visited = Numbering::default();
        worklist.push((vtable, 0u64));
        while let Some((pointer, offset)) = worklist.pop() {
            for user in function.uses(pointer).filter(|used| used.operand == 0).map(|used| used.user) {
                let (distance, is_load) = match function.opcode(user) {
                    Opcode::Load => (Some(0), true),
                    Opcode::BitCast => (Some(0), false),
                    Opcode::GetElementPtr => (compute_gep_offset(function, user), false),
                    _ if get_callee_name(function, user)
                        .is_some_and(|name| name.starts_with(b"llvm.load.relative")) =>
                    {
                        (get_integer(function, function.operands(user).get(1)), true)
                    }
                    _ => continue,
                };
                match distance.map(|distance| offset.wrapping_add(distance)) {
                    Some(offset) if is_load => _ = self.assumed_calls.add([guid, offset]),
                    Some(offset) if !visited.contains(user) => {
                        visited.add(user);
                        worklist.push((user.into(), offset));
                    }
                    _ => {}
                }
            }
        }
    }
}

fn get_integer(function: Function<'_>, value: Option<Value>) -> Option<u64> {
    function.signed_value(value?.as_const()?).map(i64::cast_unsigned)
}

/// Returns the byte offset that `gep` adds, if its indices are constant.
fn compute_gep_offset(function: Function<'_>, gep: Inst) -> Option<u64> {
    let InstProperties::Gep(source) = function.properties(gep) else { return None };
    let (mut ty, mut offset) = (function.array_type(source, 0), 0u64);
    for index in function.operands(gep).skip(1) {
        let index = get_integer(function, Some(index))?;
        let (member, distance) = locate_member(&function, ty, index)?;
        (ty, offset) = (member, offset.wrapping_add(distance));
    }
    Some(offset)
}

/// Returns the type and the byte offset of member `index` of the struct or array type `ty`.
fn locate_member(context: &Context, ty: Type, index: u64) -> Option<(Type, u64)> {
    match context.type_kind(ty) {
        TypeKind::Array { element, .. } => Some((element, context.layout_of(element)?.size.wrapping_mul(index))),
        _ => Some((context.member_type(ty, index)?, *context.struct_layout(ty)?.offsets.get(index as usize)?)),
    }
}

/// Appends each function in the virtual table initializer `constant`, which starts at byte `offset`, with its offset.
pub(super) fn collect_virtual_functions(
    context: &Context,
    constant: Const,
    offset: u64,
    entries: &mut Vec<(Global, u64)>,
) {
    if let ConstKind::Aggregate(members) = context.const_kind(constant) {
        for (&member, index) in members.iter().zip(0..) {
            if let Some((_, distance)) = locate_member(context, context.const_type(constant), index) {
                collect_virtual_functions(context, member, offset.wrapping_add(distance), entries);
            }
        }
        return;
    }
    // A cast, a signed pointer and a relative pointer all have the function as their first operand.
    let innermost =
        std::iter::successors(Some(constant), |&outer| context.const_operands(outer).first().copied()).last();
    let is_function = |&global: &Global| {
        context.signature(context.global(global).value_type()).is_some()
            && context.global_name(global) != "__cxa_pure_virtual"
    };
    entries.extend(innermost.and_then(Const::as_global).filter(is_function).map(|function| (function, offset)));
}
