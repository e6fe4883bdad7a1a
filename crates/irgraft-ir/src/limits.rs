//! The limits on input, each well above what compilers emit. Readers reject input that exceeds one.

/// The maximum size of an input file, in bytes. Offsets in the model are 32 bits wide.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// The maximum nesting depth of types, of constants, and of inline metadata.
///
/// Only these three are traversed recursively, so this bounds the stack. A named struct counts as one level.
pub const MAX_NESTING_DEPTH: u32 = 256;

/// The maximum width of an integer type, as in LLVM.
pub const MAX_INTEGER_BITS: u32 = 1 << 23;

/// The maximum number of digits in an integer literal. Decimal conversion takes superlinear time.
pub const MAX_INTEGER_DIGITS: usize = 1 << 16;

/// The maximum number of component types in a non-struct type alias, such as `%pair = type [2 x i32]`.
pub const MAX_TYPE_ALIAS_SIZE: usize = 1 << 12;

/// The maximum number of unknown fields in one debug-info node.
pub const MAX_UNKNOWN_FIELDS: usize = 256;

/// The highest address space, as in LLVM.
pub const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// The maximum number of globals, constants, strings or nodes in a module, and of instructions in a function.
pub const MAX_ITEM_COUNT: u32 = 1 << 26;

/// The maximum number of components of a fully expanded type or constant. Bitcode shares components, so a few records
/// can represent exponentially long text.
pub const MAX_EXPANDED_SIZE: u32 = 1 << 26;

/// The maximum number of operands in a bitcode abbreviation. Literal operands take no bits in a record.
pub const MAX_ABBREVIATION_OPERANDS: u64 = 256;
