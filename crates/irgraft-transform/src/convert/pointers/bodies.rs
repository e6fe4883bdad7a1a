//! Infers the pointee types of the values in a function, and casts the operands that need another type.

use irgraft_ir::{Call, Editor, Function, Inst, InstDescriptor, InstProperties, Opcode, Type, Value, raw};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constants::{cast_constant, strip_bitcast};
use super::erase::remove_identity_casts;
use super::types::{is_pointer, required_pointee, typed_signature, with_pointee};
use crate::error::Result;

/// Types the body of `editor`, in which every pointer value is `i8*`.
pub fn add_pointee_types(editor: &mut Editor<'_>) -> Result<()> {
    remove_identity_casts(editor)?;
    for param in editor.params() {
        let ty = editor.function_signature().params[param.index()];
        raw::set_value_type(editor, param.into(), ty);
    }
    let (insts, mut merges) = (editor.all_insts(), Vec::new());
    for inst in insts.clone() {
        if let Some(ty) = infer_result_type(editor.view(), inst) {
            raw::set_value_type(editor, inst.into(), ty);
        } else if matches!(editor.opcode(inst), Opcode::Phi | Opcode::Select | Opcode::Freeze)
            && editor.pointee(editor.type_of(inst)).is_some()
        {
            merges.push(inst);
        }
    }
    for inst in merges {
        if let Some(ty) = infer_merge_type(editor.view(), inst) {
            raw::set_value_type(editor, inst.into(), ty);
        }
    }
    let mut caster = Caster::default();
    insts.into_iter().try_for_each(|inst| caster.cast_operands(editor, inst))
}

/// Returns the type of `inst` if that follows from the instruction itself.
#[inline]
fn infer_result_type(function: Function<'_>, inst: Inst) -> Option<Type> {
    let ty = function.type_of(inst);
    match (function.opcode(inst), function.properties(inst)) {
        (_, InstProperties::Alloca { allocated, .. }) => Some(with_pointee(&function, ty, allocated)),
        (_, InstProperties::Gep(source)) => {
            let mut indices = function.operands(inst).skip(2);
            Some(with_pointee(
                &function,
                ty,
                indices.try_fold(source, |ty, index| function.gep_step(ty, index.as_const()))?,
            ))
        }
        // Only an intrinsic can return another pointer than `i8*`.
        (Opcode::Call, _) if function.pointee(ty).is_some() => {
            let callee = function.as_call(inst)?.target.filter(|&callee| function.intrinsic_name(callee).is_some())?;
            Some(function.signature(function.global(callee).value_type())?.result)
        }
        _ => None,
    }
}

/// Returns the type of the phi, `select` or `freeze` `inst`, if its operands of known pointee type agree.
fn infer_merge_type(function: Function<'_>, inst: Inst) -> Option<Type> {
    let (default, mut agreed) = (function.type_of(inst), None);
    for value in function.operands(inst).chain([inst.into()]) {
        let ty = match value {
            Value::Inst(source) if !has_insertion_point_after(function, source) => return None,
            _ => function.type_of(strip_cast(function, value)),
        };
        if ty != default && function.pointee(ty).is_some() && *agreed.get_or_insert(ty) != ty {
            return None;
        }
    }
    agreed
}

/// Returns whether a cast of `inst` can be inserted where it dominates all the uses of `inst`.
fn has_insertion_point_after(function: Function<'_>, inst: Inst) -> bool {
    let get_terminator = || function.terminator(function.block_of(inst)?);
    match function.opcode(inst) {
        Opcode::Phi => get_terminator().is_some_and(|last| function.opcode(last) != Opcode::CatchSwitch),
        opcode => !opcode.is_terminator(),
    }
}

#[inline]
fn strip_cast(function: Function<'_>, value: Value) -> Value {
    value.as_const().map_or(value, |constant| strip_bitcast(&function, constant).into())
}

/// Returns the function type at `call`: that of its callee if the two differ only in pointee types.
fn infer_call_type(function: Function<'_>, call: &Call<'_>) -> Type {
    let is_variadic = |ty| function.signature(ty).map(|signature| signature.variadic);
    let erase = |ty| with_pointee(&function, ty, Type::I8);
    let declared = call.target.map(|callee| function.global(callee).value_type()).filter(|&ty| {
        ty != call.signature
            && is_variadic(ty) == is_variadic(call.signature)
            && function.subtypes(ty).map(erase).eq(function.subtypes(call.signature))
    });
    typed_signature(&function, declared.unwrap_or(call.signature), call.attributes)
}

/// What an operand requires of a pointer.
#[derive(Clone, Copy)]
enum Requirement {
    AnyPointee,
    Pointee(Type),
    Exactly(Type),
}

/// Returns what operand `index` of `inst` requires, if it is a pointer. `inst` is not a call.
fn get_requirement(function: Function<'_>, inst: Inst, index: usize) -> Requirement {
    use Opcode::*;
    let operands = function.operands(inst);
    let get_stored_type = |index| with_pointee(&function, function.type_of(operands.at(index)), Type::I8);
    match (function.opcode(inst), index) {
        (Load, _) => Requirement::Pointee(function.type_of(inst)),
        (Store, 1) => Requirement::Pointee(get_stored_type(0)),
        (CmpXchg | AtomicRmw, 0) => Requirement::Pointee(get_stored_type(1)),
        (GetElementPtr, _) if let InstProperties::Gep(source) = function.properties(inst) => {
            Requirement::Pointee(source)
        }
        (Phi | Select | Freeze, _) => Requirement::Exactly(function.type_of(inst)),
        // The first operand decides, unless only the second needs an instruction to be cast.
        (ICmp, 0) if operands.at(1).as_const().is_some() => Requirement::AnyPointee,
        (ICmp, _) => {
            let is_second_decisive = operands.at(0).as_const().is_some() && operands.at(1).as_const().is_none();
            Requirement::Exactly(function.type_of(operands.at(is_second_decisive.into())))
        }
        (PtrToInt | AddrSpaceCast | BitCast | VaArg | CatchPad | CleanupPad, _) => Requirement::AnyPointee,
        _ => Requirement::Pointee(Type::I8),
    }
}

/// Inserts at most one cast for each value and type.
#[derive(Default)]
struct Caster {
    casts: FxHashMap<(Value, Type), Inst>,
    /// For each instruction in a run of allocas and phis, an instruction after that run.
    run_ends: FxHashMap<Inst, Inst>,
}

impl Caster {
    fn cast_operands(&mut self, editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
        if editor.opcode(inst).is_call() {
            return self.cast_arguments(editor, inst);
        }
        for index in 0..editor.operands(inst).len() {
            if is_pointer(editor, editor.type_of(editor.operands(inst).at(index))) {
                self.cast_operand(editor, inst, index, get_requirement(editor.view(), inst, index))?;
            }
        }
        Ok(())
    }

    fn cast_arguments(&mut self, editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
        let Some(call) = editor.as_call(inst) else { return Ok(()) };
        let (attributes, arg_count) = (call.attributes, call.args.len());
        let (signature, callee_index) = (infer_call_type(editor.view(), &call), editor.operands(inst).len() - 1);
        for index in 0..=callee_index {
            if !is_pointer(editor, editor.type_of(editor.operands(inst).at(index))) {
                continue;
            }
            let requirement = match editor.signature(signature).and_then(|signature| signature.params.get(index)) {
                _ if index == callee_index => Requirement::Pointee(signature),
                Some(&param) => Requirement::Exactly(param),
                None if index < arg_count
                    && let Some(pointee) = required_pointee(editor, attributes, index) =>
                {
                    Requirement::Pointee(pointee)
                }
                None => Requirement::AnyPointee,
            };
            self.cast_operand(editor, inst, index, requirement)?;
        }
        raw::set_call_signature(editor, inst, signature);
        Ok(())
    }

    fn cast_operand(
        &mut self,
        editor: &mut Editor<'_>,
        user: Inst,
        index: usize,
        requirement: Requirement,
    ) -> Result<()> {
        let operand = editor.operands(user).at(index);
        let uncast_type = editor.type_of(strip_cast(editor.view(), operand));
        let ty = match requirement {
            Requirement::AnyPointee => uncast_type,
            Requirement::Pointee(pointee) => with_pointee(editor, uncast_type, pointee),
            Requirement::Exactly(ty) => ty,
        };
        let cast = match operand {
            _ if ty == editor.type_of(operand) => return Ok(()),
            Value::Const(constant) => cast_constant(editor, constant, ty).into(),
            _ if let Some(&cast) = self.casts.get(&(operand, ty)) => cast.into(),
            _ => {
                let shared_point = self.find_insertion_point(editor.view(), operand);
                let builder = editor.before(shared_point.unwrap_or(user))?;
                let cast = builder.located(None).insert(InstDescriptor::new(Opcode::BitCast, ty), &[operand])?;
                self.casts.extend(shared_point.map(|_| ((operand, ty), cast)));
                cast.into()
            }
        };
        raw::set_operand(editor, user, index, cast);
        Ok(())
    }

    /// Returns the instruction before which a cast of `value` dominates all its uses, if there is one.
    fn find_insertion_point(&mut self, function: Function<'_>, value: Value) -> Option<Inst> {
        let mut next = match value {
            Value::Inst(inst) => function.next_inst(inst).filter(|_| has_insertion_point_after(function, inst))?,
            _ => function.insts(function.entry()).next()?,
        };
        let mut skipped = SmallVec::<_, 8>::new();
        while matches!(function.opcode(next), Opcode::Alloca | Opcode::Phi) || function.opcode(next).is_exception_pad()
        {
            if let Some(&end) = self.run_ends.get(&next) {
                next = end;
                break;
            }
            skipped.push(next);
            next = function.next_inst(next)?;
        }
        self.run_ends.extend(skipped.into_iter().map(|inst| (inst, next)));
        Some(next)
    }
}
