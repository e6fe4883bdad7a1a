//! Keeps the calling convention of the source version where the x86 back end changed it.
//!
//! Converted code may be linked with code that the source version compiled, such as Rust's standard library. So each
//! argument that the target would pass differently is rewritten to a form that all versions pass alike.

use irgraft_ir::{
    Align, Architecture, AttrIndex, AttrKind, AttrList, AttrSet, Attribute, Builder, CallingConvention, Context,
    Editor, Flags, Global, Inst, LlvmVersion, Module, Opcode, OperatingSystem, Signature, Type, TypeKind, Value, raw,
};
use smallvec::SmallVec;

use super::attributes::restricts_memory;
use super::half;
use super::report::Findings;
use super::values::{build_aggregate, change_value_type, reinterpret};
use crate::error::{Result, invalid};

/// How a back end passes an integer of 65 to 128 bits when fewer than two argument registers are left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WideIntegerRule {
    /// As two independent `i64` arguments.
    Split,
    /// On the stack, aligned to 16 bytes. The last register is skipped.
    StackSkippingRegister,
    /// On the stack, aligned to 16 bytes. The last register remains available.
    Stack,
}

impl WideIntegerRule {
    fn new(architecture: Architecture, version: LlvmVersion, bits: u32) -> Self {
        match (architecture, version.major(), bits) {
            (Architecture::X86_64, 18 | 19, _) => Self::StackSkippingRegister,
            (Architecture::X86_64, 20.., 128) | (Architecture::X86, 21.., 128) => Self::Stack,
            _ => Self::Split,
        }
    }
}

/// The replacement for one parameter or argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lowering {
    Unchanged,
    /// `{ i64, i64 }`
    Halves,
    /// `ptr byval(i128) align 16`, after an unused `i64` if `skips_register`.
    ByValue {
        skips_register: bool,
    },
    /// This type, which contains no `half`.
    Carrier(Type),
}

/// The replacements for the result and each argument of a function or call.
struct LoweredSignature {
    result: Type,
    lowerings: SmallVec<Lowering, 8>,
}

/// The differences between the calling conventions of the source and the target.
#[derive(Clone, Copy)]
pub struct AbiChange {
    source: LlvmVersion,
    architecture: Architecture,
    changes_wide_integers: bool,
    changes_half: bool,
}

impl AbiChange {
    /// Compares LLVM `source` with the version of `module`.
    pub fn new(module: &Module, source: LlvmVersion, findings: &mut Findings) -> Self {
        let (architecture, target) = (module.target().architecture(), module.features().version);
        let differs =
            |bits| WideIntegerRule::new(architecture, source, bits) != WideIntegerRule::new(architecture, target, bits);
        let is_win64 =
            architecture == Architecture::X86_64 && module.target().operating_system() == OperatingSystem::Windows;
        let changes_half = half::needs_lowering(module, source, findings);
        Self { source, architecture, changes_wide_integers: !is_win64 && (differs(127) || differs(128)), changes_half }
    }

    /// Rewrites the parameters, returns and calls of a body. [`convert_functions`](Self::convert_functions) must follow.
    pub fn convert_body(self, editor: &mut Editor<'_>) -> Result<()> {
        if !self.changes_wide_integers && !self.changes_half {
            return Ok(());
        }
        let function = editor.view();
        let calls: Vec<_> =
            function.all_insts().filter_map(|inst| Some((inst, self.lower_call(function, inst)?))).collect();
        calls.into_iter().try_for_each(|(inst, lowered)| lowered.rewrite_call(editor, inst))?;
        if let Some(lowered) = self.lower_function(editor, editor.id()) {
            lowered.rewrite_params_and_returns(editor)?;
        }
        if self.changes_half { half::expand_truncations(editor) } else { Ok(()) }
    }

    /// Gives each function its lowered type and attributes.
    pub fn convert_functions(self, module: &mut Module) -> Result<()> {
        for global in module.globals().collect::<Vec<_>>() {
            let Some(lowered) = self.lower_function(module, global) else { continue };
            let data = module.global(global);
            let mut data = data.copy_as(
                data.name().unwrap_or(irgraft_ir::StringId::EMPTY),
                lowered.function_type(module, data.value_type()),
            );
            if let Some(function) = data.as_function_mut() {
                function.attributes = lowered.attributes(module, function.attributes);
            }
            raw::set_global_data(module, global, data);
        }
        if self.changes_half { half::define_conversion_routines(module) } else { Ok(()) }
    }

    fn lower_function(self, context: &Context, global: Global) -> Option<LoweredSignature> {
        let data = context.global(global);
        let function = data.as_function().filter(|_| context.intrinsic_name(global).is_none())?;
        let signature = context.signature(data.value_type())?;
        self.lower(
            context,
            function.convention,
            function.attributes,
            signature.result,
            signature.params.iter().copied(),
        )
    }

    fn lower_call(self, function: irgraft_ir::Function<'_>, inst: Inst) -> Option<LoweredSignature> {
        let call = function.as_call(inst)?;
        let is_intrinsic = call.target.is_some_and(|callee| function.intrinsic_name(callee).is_some());
        if is_intrinsic || function.called_assembly(&call).is_some() {
            return None;
        }
        let arg_types = call.args.map(|arg| function.type_of(arg));
        self.lower(&function, call.convention, call.attributes, function.type_of(inst), arg_types)
    }

    /// Returns `None` if the source and the target pass these types alike.
    fn lower(
        self,
        context: &Context,
        convention: CallingConvention,
        attributes: AttrList,
        result: Type,
        params: impl Iterator<Item = Type> + Clone,
    ) -> Option<LoweredSignature> {
        const ARGUMENT_REGISTERS: u64 = 6;
        const RESULT_REGISTERS: u64 = 3;
        let get_wide_bits = |ty| context.int_bits(ty).filter(|bits| (65..=128).contains(bits));
        let has_wide_integer = self.changes_wide_integers
            && convention != CallingConvention::WIN64
            && params.clone().any(|ty| get_wide_bits(ty).is_some());
        if !has_wide_integer && !self.changes_half {
            return None;
        }
        // A large result is returned through a hidden pointer argument.
        let hidden_count = u64::from(count_registers(context, result) > RESULT_REGISTERS);
        let mut free_count =
            if self.architecture == Architecture::X86_64 { ARGUMENT_REGISTERS - hidden_count } else { 0 };
        let get_carrier = |ty| if self.changes_half { half::carrier_type(context, ty) } else { ty };
        let lowerings = params.enumerate().map(|(index, ty)| {
            use AttrKind::{ByVal, Nest, SwiftAsync, SwiftError, SwiftSelf};
            let has = |kind| context.has_attr(attributes, AttrIndex::Param(index), kind);
            if let Some(bits) = get_wide_bits(ty).filter(|_| has_wide_integer && free_count < 2) {
                let rule = WideIntegerRule::new(self.architecture, self.source, bits);
                let skips_register = free_count == 1 && rule == WideIntegerRule::StackSkippingRegister;
                free_count = if rule == WideIntegerRule::Stack { free_count } else { 0 };
                return match rule {
                    _ if rule == WideIntegerRule::new(self.architecture, context.features().version, bits) => {
                        Lowering::Unchanged
                    }
                    WideIntegerRule::Split => Lowering::Halves,
                    _ => Lowering::ByValue { skips_register },
                };
            }
            if ![ByVal, Nest, SwiftAsync, SwiftError, SwiftSelf].into_iter().any(has) {
                free_count = free_count.saturating_sub(count_registers(context, ty));
            }
            Some(get_carrier(ty)).filter(|&carrier| carrier != ty).map_or(Lowering::Unchanged, Lowering::Carrier)
        });
        let lowered = LoweredSignature { lowerings: lowerings.collect(), result: get_carrier(result) };
        (lowered.result != result || lowered.lowerings.iter().any(|&lowering| lowering != Lowering::Unchanged))
            .then_some(lowered)
    }
}

/// Returns the number of general-purpose registers that a value of type `ty` occupies on x86-64.
fn count_registers(context: &Context, ty: Type) -> u64 {
    let (mut count, mut worklist) = (0_u64, vec![(ty, 1_u64)]);
    // No caller distinguishes counts above the number of argument registers.
    while let Some((ty, repetitions)) = worklist.pop().filter(|_| count < 8) {
        match context.type_kind(ty) {
            TypeKind::Int(bits) | TypeKind::Byte(bits) => count += repetitions * u64::from(bits.div_ceil(64)),
            TypeKind::Pointer { .. } => count += repetitions,
            TypeKind::Array { element, len } => worklist.push((element, repetitions.saturating_mul(len).min(8))),
            TypeKind::Struct { fields, .. } => worklist.extend(fields.iter().map(|&field| (field, repetitions))),
            _ => {}
        }
    }
    count
}

impl Lowering {
    const STACK_ALIGN: u64 = 16;

    fn skips_register(self) -> bool {
        self == Self::ByValue { skips_register: true }
    }

    fn lowered_type(self, context: &Context, original: Type) -> Type {
        match self {
            Self::Unchanged => original,
            Self::Halves => context.struct_type(&[Type::I64; 2]),
            Self::ByValue { .. } => context.pointer_to(Type::I128, 0),
            Self::Carrier(ty) => ty,
        }
    }

    /// Builds the lowered form of the argument `value`, before `call`.
    fn encode(self, editor: &mut Editor<'_>, call: Inst, value: Value) -> Result<Value> {
        let ty = self.lowered_type(editor, editor.type_of(value));
        let slot = matches!(self, Self::ByValue { .. }).then(|| add_aligned_slot(editor)).transpose()?;
        let builder = &mut editor.before(call)?;
        if let Self::Unchanged | Self::Carrier(_) = self {
            return reinterpret(builder, value, ty);
        }
        let wide = builder.convert(value, Type::I128)?;
        match slot {
            Some(slot) => builder.store(wide, slot).map(|_| slot.into()),
            None => build_aggregate(builder, ty, |builder, index, _| {
                let shifted = if index == 0 { wide } else { builder.lshr(wide, 64)?.into() };
                builder.convert(shifted, Type::I64)
            }),
        }
    }

    /// Builds a value of type `original` from the lowered parameter `value`.
    fn decode(self, builder: &mut Builder<'_, '_>, value: Value, original: Type) -> Result<Value> {
        let wide = match self {
            Self::Unchanged | Self::Carrier(_) => return reinterpret(builder, value, original),
            Self::ByValue { .. } => builder.load(Type::I128, value)?,
            Self::Halves => {
                let (low, high) = (builder.extract_value(value, &[0])?, builder.extract_value(value, &[1])?);
                let (low, high) = (builder.convert(low, Type::I128)?, builder.convert(high, Type::I128)?);
                let shifted = builder.shl(high, 64)?;
                builder.or(shifted, low)?
            }
        };
        builder.convert(wide, original)
    }
}

fn add_aligned_slot(editor: &mut Editor<'_>) -> Result<Inst> {
    let slot = editor.add_alloca(Type::I128)?;
    let properties =
        irgraft_ir::InstProperties::Alloca { allocated: Type::I128, align: Align::new(Lowering::STACK_ALIGN) };
    let descriptor = irgraft_ir::InstDescriptor::new(Opcode::Alloca, editor.type_of(slot)).with_properties(properties);
    editor.redefine(slot, descriptor, &[editor.i32(1).into()]).map(|()| slot)
}

impl LoweredSignature {
    /// Returns the lowered form of each of `items`, with `padding` before each that skips a register.
    fn interleave<T: Copy>(&self, items: impl IntoIterator<Item = T>, padding: T) -> Vec<T> {
        let pairs = items.into_iter().zip(&self.lowerings);
        pairs
            .flat_map(|(item, lowering)| lowering.skips_register().then_some(padding).into_iter().chain([item]))
            .collect()
    }

    fn function_type(&self, context: &Context, original: Type) -> Type {
        let Some(Signature { params, variadic, .. }) = context.signature(original) else { return original };
        let types = params.iter().zip(&self.lowerings).map(|(&ty, lowering)| lowering.lowered_type(context, ty));
        let params = &self.interleave(types, Type::I64);
        context.intern_type(TypeKind::Function(Signature { result: self.result, params, variadic }))
    }

    fn attributes(&self, context: &Context, original: AttrList) -> AttrList {
        let by_value =
            [Attribute::Type(AttrKind::ByVal, Type::I128), Attribute::Int(AttrKind::Alignment, Lowering::STACK_ALIGN)];
        let param_sets = self.lowerings.iter().enumerate().map(|(index, lowering)| match lowering {
            Lowering::Unchanged => context.attrs_at(original, AttrIndex::Param(index)),
            Lowering::ByValue { .. } => context.attr_set(&by_value),
            _ => AttrSet::EMPTY,
        });
        let mut function_set = context.attributes(context.attrs_at(original, AttrIndex::Function)).to_vec();
        if self.lowerings.iter().any(|lowering| matches!(lowering, Lowering::ByValue { .. })) {
            // The function now reads argument memory, and its parameters may have moved.
            function_set
                .retain(|attribute| !restricts_memory(attribute) && attribute.kind() != Some(AttrKind::AllocSize));
        }
        let result_set = context
            .attrs_at(context.without_attrs(original, AttrIndex::Return, &[AttrKind::NoFpClass]), AttrIndex::Return);
        let mut sets = vec![context.attr_set(&function_set), result_set];
        sets.extend(self.interleave(param_sets, AttrSet::EMPTY));
        context.attr_list(&sets)
    }

    fn rewrite_call(&self, editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
        if editor.flags(inst).contains(Flags::MUSTTAIL) {
            return invalid!(
                "a `musttail` call passes an `i128` or `half` whose calling convention differs between the versions"
            );
        }
        let (old_args, old_result): (Vec<_>, _) =
            (editor.operands(inst).take(self.lowerings.len()).collect(), editor.type_of(inst));
        let args = old_args.into_iter().zip(&self.lowerings).map(|(arg, lowering)| lowering.encode(editor, inst, arg));
        let args = self.interleave(args.collect::<Result<Vec<_>>>()?, editor.i64(0).into());
        change_value_type(editor, inst.into(), self.result, |builder| reinterpret(builder, inst.into(), old_result))?;
        editor.edit_call(inst, |context, call| {
            (call.signature, call.attributes) =
                (self.function_type(context, call.signature), self.attributes(context, call.attributes));
            (call.args, call.flags) = (args, call.flags.without(Flags::TAIL | Flags::FAST));
        })
    }

    fn rewrite_params_and_returns(&self, editor: &mut Editor<'_>) -> Result<()> {
        for (param, &lowering) in editor.params().zip(&self.lowerings) {
            let original = editor.type_of(param);
            let ty = lowering.lowered_type(editor, original);
            change_value_type(editor, param.into(), ty, |builder| lowering.decode(builder, param.into(), original))?;
        }
        raw::replace_params(
            editor,
            &self.interleave((0..self.lowerings.len()).map(raw::Slot::Old), raw::Slot::New(Type::I64)),
        );
        for block in editor.blocks() {
            if let Some(ret) = editor.terminator(block).filter(|&last| editor.opcode(last) == Opcode::Ret)
                && let Some(value) = editor.operands(ret).get(0)
            {
                let value = reinterpret(&mut editor.before(ret)?, value, self.result)?;
                raw::set_operand(editor, ret, 0, value);
            }
        }
        Ok(())
    }
}
