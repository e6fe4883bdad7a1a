//! Derives the IR signature that a C compiler gives `f_r(void *instance, ...)` from that of `f`.
//!
//! On most targets the instance is just one more parameter. But in the x86-64 System V ABI, clang splits a small struct
//! into two parameters only if registers are free for both. The instance takes a register, so a struct that had the last
//! one is passed in memory instead.

use irgraft_ir::{
    Align, Architecture, AttrIndex, AttrKind, Attribute, CallingConvention, Context, Field, Function, InstKind,
    NodeKind, NodeView, OperatingSystem, Type, TypeKind, Value, dwarf,
};

use super::c_types::{get_param_types, strip_qualifiers};

const X86_64_INTEGER_REGISTER_COUNT: usize = 6;
const RISCV_INTEGER_REGISTER_COUNT: usize = 8;

/// `DIFlagTypePassByReference`
const FLAG_PASS_BY_REFERENCE: u64 = 0x80_0000;

/// The maximum nesting of structs that is searched for an aligned member. Invalid debug info may have cycles.
const MAX_MEMBER_DEPTH: usize = 16;

/// The conventions in which a C declaration determines the IR signature in the same way as in the default one.
const SUPPORTED_CONVENTIONS: [CallingConvention; 6] = [
    CallingConvention::C,
    CallingConvention::X86_64_SYSV,
    CallingConvention::WIN64,
    CallingConvention::X86_STDCALL,
    CallingConvention::ARM_AAPCS,
    CallingConvention::ARM_AAPCS_VFP,
];

const NEEDS_DEBUG_INFO: &str = "the instance may displace a struct from its registers, and only debug info can tell";
const RECLASSIFIES_STRUCT: &str = "the instance changes how a later struct with floating-point members is passed";

/// Two consecutive IR parameters that are the halves of one source parameter.
#[derive(Clone, Copy)]
pub(super) struct SplitParam {
    /// The index of the first half.
    pub index: usize,
    /// The alignment of the source parameter on the stack.
    pub align: Align,
}

/// How the signature of `f_r` differs from that of `f`.
#[derive(Clone, Copy)]
pub(super) struct EntryAbi {
    /// The index of the instance, which follows an `sret` parameter.
    pub instance_index: usize,
    /// The parameter that `f_r` receives in memory.
    pub spilled: Option<SplitParam>,
}

impl SplitParam {
    fn new(index: usize, is_16_byte_aligned: bool) -> Self {
        Self { index, align: Align::new(if is_16_byte_aligned { 16 } else { 8 }).unwrap_or(Align::ONE) }
    }

    fn contains(self, index: usize) -> bool {
        (self.index..self.index + 2).contains(&index)
    }
}

fn has_param_attribute(function: Function<'_>, index: usize, kind: AttrKind) -> bool {
    function.has_attr(function.attr_list(), AttrIndex::Param(index), kind)
}

/// Returns the number of 64-bit integer registers that parameter `index` needs.
fn count_integer_registers(function: Function<'_>, index: usize) -> usize {
    let ty = function.function_signature().params[index];
    match function.type_kind(ty) {
        _ if has_param_attribute(function, index, AttrKind::ByVal) => 0,
        TypeKind::Pointer { .. } => 1,
        TypeKind::Int(bits) => bits.div_ceil(64) as usize,
        TypeKind::Array { element, len } if function.int_bits(element).is_some() => len as usize,
        _ => 0,
    }
}

/// Returns the parameter that occupies the last of `register_count` integer registers, if one does.
fn find_last_register_param(function: Function<'_>, register_count: usize) -> Option<usize> {
    let mut free_count = register_count;
    (0..function.params().len()).find(|&index| {
        free_count = free_count.checked_sub(count_integer_registers(function, index)).unwrap_or(free_count);
        free_count == 0
    })
}

/// Returns whether the debug type `ty`, of at most 16 bytes, is aligned to 16.
fn is_16_byte_aligned(context: &Context, ty: NodeView<'_>, depth: usize) -> bool {
    let members =
        ty.follow(Field::Elements).into_iter().flat_map(NodeView::children).map(|member| context.node(member));
    let members = members.filter(|member| member.kind() == NodeKind::DerivedType);
    let base = ty.follow(Field::BaseType).filter(|_| ty.int(Field::Tag) != dwarf::tag::pointer_type);
    let is_int128 = ty.kind() == NodeKind::BasicType
        && ty.int(Field::Size) == 128
        && matches!(ty.int(Field::Encoding), dwarf::encoding::signed | dwarf::encoding::unsigned);
    is_int128
        || ty.int(Field::Align) == 128
        || (depth > 0 && members.chain(base).any(|part| is_16_byte_aligned(context, part, depth - 1)))
}

/// Returns the split parameters of `function` according to its debug info, or `None` if that is absent or does not match.
fn find_splits_in_debug_info(function: Function<'_>) -> Option<Vec<SplitParam>> {
    let (params, mut splits) = (function.function_signature().params, Vec::new());
    let mut index = usize::from(has_param_attribute(function, 0, AttrKind::StructRet));
    for declared in get_param_types(function.node(function.subprogram()?).follow(Field::Type)?)? {
        let ty = strip_qualifiers(function.node(declared))?;
        let is_record = ty.kind() == NodeKind::CompositeType && ty.int(Field::Tag) != dwarf::tag::enumeration_type;
        let is_indirect = ty.int(Field::Flags) & FLAG_PASS_BY_REFERENCE != 0;
        if is_record && !is_indirect && ty.follow(Field::Elements).is_some_and(|members| members.elements().len() == 0)
        {
            continue;
        }
        let is_split = (65..=128).contains(&ty.int(Field::Size))
            && !is_indirect
            && !has_param_attribute(function, index, AttrKind::ByVal)
            && function.layout_of(*params.get(index)?)?.size <= 8;
        let is_aligned = || is_16_byte_aligned(&function, function.node(declared), MAX_MEMBER_DEPTH);
        splits.extend(is_split.then(|| SplitParam::new(index, is_aligned())));
        index += 1 + usize::from(is_split);
    }
    (index == params.len()).then_some(splits)
}

/// Returns the stack slot that unoptimized code stores parameter `index` in, if that is its only use.
fn find_stack_slot(function: Function<'_>, index: usize) -> Option<(Value, Option<Align>)> {
    let mut users = function.users(function.param(index)?);
    let (Some(InstKind::Store { mut address, .. }), None) =
        (users.next().map(|user| function.kind(user)), users.next())
    else {
        return None;
    };
    loop {
        address = match function.kind(address.as_inst()?) {
            InstKind::Alloca { align, .. } => return Some((address, align)),
            InstKind::GetElementPtr { base, .. } => base,
            InstKind::Cast { value, .. } => value,
            _ => return None,
        };
    }
}

/// Returns the split parameter that IR parameter `index` is a half of, if there is one.
fn find_split(function: Function<'_>, index: usize) -> Result<Option<SplitParam>, &'static str> {
    if let Some(splits) = find_splits_in_debug_info(function) {
        return Ok(splits.into_iter().find(|split| split.contains(index)));
    }
    let neighbors = [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < function.params().len());
    // Optimized code may store unrelated parameters in one struct.
    let is_unoptimized =
        (0..function.params().len()).filter(|&other| !has_param_attribute(function, other, AttrKind::StructRet)).all(
            |other| has_param_attribute(function, other, AttrKind::ByVal) || find_stack_slot(function, other).is_some(),
        );
    // Clang marks scalars as `noundef`, but not the parts of structs.
    let is_defined = |index| has_param_attribute(function, index, AttrKind::NoUndef);
    if let Some(slot) = find_stack_slot(function, index).filter(|_| is_unoptimized) {
        let is_half = |&other: &usize| find_stack_slot(function, other) == Some(slot);
        let is_aligned = slot.1.is_some_and(|align| align.bytes() >= 16);
        match Vec::from_iter((0..function.params().len()).filter(is_half))[..] {
            [first, second] if second == first + 1 => return Ok(Some(SplitParam::new(first, is_aligned))),
            [_] => return Ok(None),
            _ => {}
        }
    }
    // Clang splits an `__int128` into two `i64 noundef` up to version 21.
    let may_end_int128 =
        function.features().version < 22 && function.function_signature().params[..=index].ends_with(&[Type::I64; 2]);
    let is_scalar = is_defined(index) || neighbors.clone().all(is_defined);
    if is_scalar && !may_end_int128 { Ok(None) } else { Err(NEEDS_DEBUG_INFO) }
}

/// Recurses no deeper than types nest.
fn contains_float(context: &Context, ty: Type) -> bool {
    context.float_kind(ty).is_some()
        || (context.address_space(ty).is_none() && context.subtypes(ty).any(|member| contains_float(context, member)))
}

fn find_x86_64_spill(function: Function<'_>) -> Result<Option<SplitParam>, &'static str> {
    let Some(last) = find_last_register_param(function, X86_64_INTEGER_REGISTER_COUNT) else { return Ok(None) };
    let is_wide = count_integer_registers(function, last) > 1;
    let spilled = if is_wide { None } else { find_split(function, last)? };
    // The spilled parameter frees a register, in which such a struct might now fit.
    let may_fit = |index| match function.find_attr(function.attr_list(), AttrIndex::Param(index), AttrKind::ByVal) {
        Some(&Attribute::Type(_, ty)) => {
            function.layout_of(ty).is_some_and(|layout| layout.size <= 16) && contains_float(&function, ty)
        }
        _ => false,
    };
    if (is_wide || spilled.is_some()) && (last..function.params().len()).any(may_fit) {
        return Err(RECLASSIFIES_STRUCT);
    }
    Ok(spilled)
}

/// Rejects a `function` that may have a struct of an integer and a float in the last integer register. Clang passes
/// those in separate registers only while one of each kind is free.
fn check_riscv_flattening(function: Function<'_>) -> Result<(), &'static str> {
    let Some(last) = find_last_register_param(function, RISCV_INTEGER_REGISTER_COUNT) else { return Ok(()) };
    let params = function.function_signature().params;
    let has_float_neighbor = [last.wrapping_sub(1), last + 1]
        .iter()
        .filter_map(|&index| params.get(index))
        .any(|&ty| function.float_kind(ty).is_some());
    if has_float_neighbor && !has_param_attribute(function, last, AttrKind::NoUndef) {
        Err(RECLASSIFIES_STRUCT)
    } else {
        Ok(())
    }
}

impl EntryAbi {
    /// Returns the ABI of the `_r` variant of `function`, or the reason that it cannot be derived.
    pub fn from_function(function: Function<'_>) -> Result<Self, &'static str> {
        let convention = function.function_data().convention;
        let is_special = |index| {
            [AttrKind::InReg, AttrKind::InAlloca, AttrKind::Preallocated]
                .iter()
                .any(|&kind| has_param_attribute(function, index, kind))
                || (index > 0 && has_param_attribute(function, index, AttrKind::StructRet))
        };
        if !SUPPORTED_CONVENTIONS.contains(&convention) || (0..function.params().len()).any(is_special) {
            return Err("the calling convention is not supported");
        }
        let is_system_v = match convention {
            CallingConvention::C => function.target().operating_system() != OperatingSystem::Windows,
            _ => convention == CallingConvention::X86_64_SYSV,
        };
        let spilled = match function.target().architecture() {
            Architecture::X86_64 if is_system_v => find_x86_64_spill(function)?,
            Architecture::Riscv32 | Architecture::Riscv64 | Architecture::LoongArch64 => {
                check_riscv_flattening(function).map(|()| None)?
            }
            _ => None,
        };
        Ok(Self { instance_index: usize::from(has_param_attribute(function, 0, AttrKind::StructRet)), spilled })
    }
}
