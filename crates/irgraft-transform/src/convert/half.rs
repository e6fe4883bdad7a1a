//! `half` on x86-64 in LLVM 14.
//!
//! Since LLVM 15, `half` is passed in SSE registers, as the psABI says and as the routines of libgcc and compiler-rt
//! expect. LLVM 14 passes it in integer registers, and calls conversion routines that libgcc does not have.

use irgraft_ir::{
    Architecture, Context, Editor, FloatKind, InstKind, Linkage, LlvmVersion, Module, Opcode, OperatingSystem, Type,
    TypeKind, raw,
};

use super::report::Findings;
use super::values::{integer_type_like, reinterpret, scalarize};
use crate::error::Result;

/// Returns whether `module`, which came from LLVM `source`, has `half` values that LLVM 14 would treat differently.
/// Rejects the types that the x86 back end of LLVM 14 cannot be made to handle.
pub fn needs_lowering(module: &Module, source: LlvmVersion, findings: &mut Findings) -> bool {
    let (architecture, target) = (module.target().architecture(), module.features().version);
    if source < 15 || target >= 15 || !matches!(architecture, Architecture::X86 | Architecture::X86_64) {
        return false;
    }
    let has_type = |kind| raw::all_types(module).any(|ty| module.float_kind(ty) == Some(kind));
    if has_type(FloatKind::BFloat) {
        findings.require(target, 15, "the type `bfloat` on x86");
    }
    if architecture == Architecture::X86 && has_type(FloatKind::Half) {
        findings.require(target, 15, "the type `half` on 32-bit x86");
    }
    architecture == Architecture::X86_64 && has_type(FloatKind::Half)
}

fn is_half(context: &Context, ty: Type) -> bool {
    context.float_kind(context.scalar_type(ty)) == Some(FloatKind::Half)
}

/// Returns the type that LLVM 14 passes in the registers in which later versions pass `ty`.
pub fn carrier_type(context: &Context, ty: Type) -> Type {
    carrier_type_within(context, ty, irgraft_ir::limits::MAX_NESTING_DEPTH)
}

fn carrier_type_within(context: &Context, ty: Type, depth: u32) -> Type {
    match context.type_kind(ty) {
        TypeKind::Float(FloatKind::Half) => Type::FLOAT,
        TypeKind::Vector { .. } if is_half(context, ty) => integer_type_like(context, ty),
        TypeKind::Array { element, len } if depth > 0 => {
            context.array_type(carrier_type_within(context, element, depth - 1), len)
        }
        TypeKind::Struct { fields, .. } if depth > 0 => {
            let carriers: Vec<_> = fields.iter().map(|&field| carrier_type_within(context, field, depth - 1)).collect();
            if carriers == fields { ty } else { context.struct_type(&carriers) }
        }
        _ => ty,
    }
}

/// The routines of Darwin take and return `half` in integer registers in every version.
fn has_sse_routines(context: &Context) -> bool {
    context.target().operating_system() != OperatingSystem::Darwin
}

/// Replaces each `fptrunc` to `half` from a type wider than `float` with a call that reads the result from `xmm0`.
pub fn expand_truncations(editor: &mut Editor<'_>) -> Result<()> {
    for inst in editor.all_insts() {
        let InstKind::Cast { opcode: Opcode::FpTrunc, value, to } = editor.kind(inst) else { continue };
        let from = editor.scalar_type(editor.type_of(value));
        let name = match editor.float_kind(from).filter(|_| is_half(editor, to) && has_sse_routines(editor)) {
            Some(FloatKind::Double) => "__truncdfhf2",
            Some(FloatKind::X86Fp80) => "__truncxfhf2",
            Some(FloatKind::Fp128) => "__trunctfhf2",
            _ => continue,
        };
        let routine = editor.declare_function(name, editor.function_type(Type::FLOAT, &[from]))?;
        let result = scalarize(&mut editor.before(inst)?, to, &[value], |builder, args| {
            let carrier = builder.call(routine, args)?;
            reinterpret(builder, carrier.into(), builder.scalar_type(to))
        })?;
        editor.replace(inst, result)?;
    }
    Ok(())
}

/// Defines the two routines that LLVM 14 calls for all other operations on `half`, in terms of the standard ones.
pub fn define_conversion_routines(module: &mut Module) -> Result<()> {
    let routines = [
        ("__gnu_h2f_ieee", "__extendhfsf2", Type::FLOAT, Type::I16),
        ("__gnu_f2h_ieee", "__truncsfhf2", Type::I16, Type::FLOAT),
    ];
    for (name, standard_name, result, param) in routines {
        if module.find_global(name).is_some() || !has_sse_routines(module) {
            continue;
        }
        let standard = module.declare_function(standard_name, module.function_type(Type::FLOAT, &[Type::FLOAT]))?;
        let mut editor = module.add_function(name, module.function_type(result, &[param]))?;
        let (id, params): (_, Vec<_>) = (editor.id(), editor.params().collect());
        let builder = &mut editor.at_entry();
        let arg = reinterpret(builder, params[0].into(), Type::FLOAT)?;
        let converted = builder.call(standard, [arg])?;
        let value = reinterpret(builder, converted.into(), result)?;
        builder.ret(value)?;
        module.global_mut(id).linkage = Linkage::Internal;
        // Only the back end calls it.
        module.keep_globals(&[id], false)?;
    }
    Ok(())
}
