//! The type and the initial value of the context, and its parameter ABI.

use irgraft_ir::{AttrIndex, AttrKind, AttrList, AttrSet, Attribute, Const, Context, Module, Opcode, Type, TypeKind};
use irgraft_text::Parse;
use irgraft_transform::NewParam;

use crate::PassError;

/// Parses a decimal or `0x` integer, which may be negative.
pub(super) fn parse_number(text: &str) -> Option<i128> {
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// Returns whether [`Builder::convert`](irgraft_ir::Builder::convert) accepts `ty`.
pub(super) fn is_convertible(ir_context: &Context, ty: Type) -> bool {
    matches!(ir_context.type_kind(ty), TypeKind::Int(_) | TypeKind::Pointer { .. })
}

/// The index and the passing mode of the context parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ParamAbi {
    pub index: usize,
    /// The parameter is `byval`, and so uses no register. Callers of a variadic function have already assigned those.
    pub in_memory: bool,
}

impl ParamAbi {
    /// Chooses the ABI for a function or call with `attributes`: index 0, unless that would move `sret` to index 2.
    pub fn from_attributes(ir_context: &Context, attributes: AttrList, is_variadic: bool) -> Self {
        let has_sret_second = ir_context.has_attr(attributes, AttrIndex::Param(1), AttrKind::StructRet);
        Self { index: if has_sret_second { 2 } else { 0 }, in_memory: is_variadic }
    }
}

pub(crate) struct ContextType {
    pub ty: Type,
    pub bits: u32,
    /// The value before `main`.
    pub value: Const,
    /// `value` as the words of an unsigned integer.
    pub value_words: Vec<u64>,
    /// The symbol suffix of a function with the parameter. Modules with different types must not share those symbols.
    pub suffix: String,
    in_register: NewParam,
    in_memory: NewParam,
}

impl ContextType {
    pub fn new(module: &mut Module, spelling: &str, name: &str, value: i128) -> Result<Self, PassError> {
        let pointer_space = |spelling: &str| match spelling.strip_prefix("ptr")?.trim() {
            "" => Some(0),
            rest => rest.strip_prefix("addrspace(")?.strip_suffix(')')?.parse().ok().filter(|&space| space < 1 << 24),
        };
        // `ptr` is accepted in a module with typed pointers too.
        let ty = match pointer_space(spelling) {
            Some(space) => module.pointer_to(Type::I8, space),
            None => module.parse_type(spelling).map_err(|problem| format!("`type={spelling}`: {problem}"))?,
        };
        let (bits, suffix) = match module.type_kind(ty) {
            TypeKind::Int(bits) => (bits, format!(".ctx_i{bits}")),
            TypeKind::Pointer { address_space: 0, .. } => (module.data_layout().pointer_bits(0), ".ctx".into()),
            TypeKind::Pointer { address_space, .. } => {
                (module.data_layout().pointer_bits(address_space), format!(".ctx_p{address_space}"))
            }
            _ => return Err(format!("`type={spelling}` is neither a pointer nor an integer").into()),
        };
        if bits < 127 && !(-(1 << (bits - 1))..1 << bits).contains(&value) {
            return Err(format!("`value={value}` does not fit in `{spelling}`").into());
        }
        let number = module.int_from_words(module.int_type(bits), &[value as u64, (value >> 64) as u64], true);
        let value_words = module.unsigned_words(number);
        let value = match module.address_space(ty) {
            Some(_) if value == 0 => module.zero(ty),
            Some(_) => module.const_cast(Opcode::IntToPtr, number, ty),
            None => number,
        };

        let in_register = NewParam { name: module.intern_string(name), argument: value, attributes: AttrSet::EMPTY };
        let align = module.layout_of(ty).map(|layout| Attribute::Int(AttrKind::Alignment, layout.align.bytes()));
        let by_value: Vec<_> = [Attribute::Type(AttrKind::ByVal, ty)].into_iter().chain(align).collect();
        let argument = module.poison(module.pointer_to(ty, module.data_layout().alloca_address_space()));
        let in_memory = NewParam { argument, attributes: module.attr_set(&by_value), ..in_register };
        Ok(Self { ty, bits, value, value_words, suffix, in_register, in_memory })
    }

    /// Describes a context that points to an object with the parameter `attributes`, and initially to `initial`.
    pub fn for_object(
        module: &mut Module,
        name: &str,
        initial: Const,
        attributes: &[Attribute],
    ) -> Result<Self, PassError> {
        let context = Self::new(module, "ptr", name, 0)?;
        let in_register =
            NewParam { argument: initial, attributes: module.attr_set(attributes), ..context.in_register };
        Ok(Self { value: initial, in_register, ..context })
    }

    pub(super) fn param(&self, abi: ParamAbi) -> NewParam {
        if abi.in_memory { self.in_memory } else { self.in_register }
    }
}
