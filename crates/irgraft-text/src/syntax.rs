//! The versions that have each piece of syntax. The versions of IR constructs are in the IR's definition tables.

use irgraft_ir::{FieldType, NumberNames, Versions};

/// `ptr`, which LLVM 14 accepts only behind an option.
pub const OPAQUE_POINTERS: Versions = irgraft_ir::TypeKind::Pointer { address_space: 0, pointee: None }.versions();
/// `addrspace("A")`.
pub const SYMBOLIC_ADDRESS_SPACES: Versions = Versions::since(16);
/// `splat (i32 1)`.
pub const SPLAT_KEYWORD: Versions = Versions::since(18);
/// `DW_CC_LLVM_DeviceKernel`, the new name of [`OPENCL_KERNEL`].
pub const DEVICE_KERNEL: Versions = Versions::since(21);
/// `DW_CC_LLVM_OpenCLKernel`.
pub const OPENCL_KERNEL: Versions = Versions::until(20);
/// `f0x...`, `+inf`, `+qnan` and inexact decimals.
pub const MODERN_FLOAT_LITERALS: Versions = Versions::since(23);
/// A null vector of pointers is printed as `splat (ptr null)`.
pub const NULL_POINTER_SPLATS: Versions = Versions::since(23);
/// `memory(target_mem: read)`, which abbreviates both target locations.
pub const TARGET_MEMORY_SHORTHAND: Versions = Versions::since(23);
/// `module asm` with properties, or with several strings.
pub const ASSEMBLY_BLOCKS: Versions = Versions::since(23);

/// Returns the largest number that text allows in place of one of the `names` of the enumeration `ty`. Bitcode has no
/// such limit.
pub fn get_max_enumerator(ty: FieldType, names: &NumberNames) -> u64 {
    match ty {
        FieldType::Tag | FieldType::Language | FieldType::LanguageName => u16::MAX.into(),
        FieldType::Encoding | FieldType::Convention | FieldType::MacroType => u8::MAX.into(),
        _ => names.rows.last().map_or(0, |last| last.0.into()),
    }
}
