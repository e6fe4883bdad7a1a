//! Block ids and record codes. The codes of instructions, attributes and node kinds are in the IR's definition tables.

macro_rules! codes {
    ($($name:ident = $code:expr),* $(,)?) => { $(pub const $name: u64 = $code;)* };
}

pub mod block {
    macro_rules! blocks {
        ($($name:ident = $code:literal, $words:literal;)*) => {
            codes!($($name = $code),*);

            pub fn name(id: u64) -> Option<&'static str> {
                match id {
                    $($name => Some($words),)*
                    _ => None,
                }
            }
        };
    }

    blocks! {
        INFO = 0, "block info";
        MODULE = 8, "module";
        ATTRIBUTE_LISTS = 9, "attribute list";
        ATTRIBUTE_GROUPS = 10, "attribute group";
        CONSTANTS = 11, "constants";
        FUNCTION = 12, "function";
        IDENTIFICATION = 13, "identification";
        NAMES = 14, "value name";
        METADATA = 15, "metadata";
        ATTACHMENTS = 16, "metadata attachment";
        TYPES = 17, "type";
        THIN_LTO_SUMMARY = 20, "ThinLTO summary";
        BUNDLE_TAGS = 21, "operand bundle tag";
        METADATA_KINDS = 22, "metadata kind";
        STRING_TABLE = 23, "string table";
        FULL_LTO_SUMMARY = 24, "full LTO summary";
        SYMBOL_TABLE = 25, "symbol table";
        SYNC_SCOPES = 26, "sync scope";
    }

    /// The record code in blocks that contain only a list of names or a blob.
    pub const ONLY_RECORD: u64 = 1;
    /// `SETBID`: selects the block id that the following abbreviations in the block info apply to.
    pub const SELECT: u64 = 1;
}

pub mod identification {
    codes!(PRODUCER = 1, EPOCH = 2);

    /// Parses the major version from a producer name such as `LLVM22.1.0`. Returns `None` for Apple, Zig and others.
    pub fn llvm_major(producer: &[u8]) -> Option<u32> {
        let digits = producer.strip_prefix(b"LLVM")?.split(|&byte| byte == b'.').next()?;
        std::str::from_utf8(digits).ok()?.parse().ok()
    }
}

pub mod module {
    codes! {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASSEMBLY = 4, SECTION = 5, VARIABLE = 7, FUNCTION = 8, GC = 11,
        COMDAT = 12, NAMES_OFFSET = 13, ALIAS = 14, SOURCE_FILENAME = 16, HASH = 17, IFUNC = 18,
        ASSEMBLY_PROPERTY = 19, GUIDS = 20,
    }

    /// The version in which operands are relative and names are in the string table.
    pub const CURRENT_VERSION: u64 = 2;
    /// The bit in a variable's flags that marks its type field as the value type rather than the pointer type.
    pub const EXPLICIT_TYPE: u64 = 2;
}

pub mod attribute {
    codes!(LIST = 2, GROUP = 3);
    // The encoding tags of the entries of an attribute group.
    codes!(FLAG = 0, INT = 1, KEY = 3, KEY_VALUE = 4, TYPE = 6, RANGE = 7, RANGES = 8);

    /// `memory(...)` stores its encoding version above this bit.
    pub const MEMORY_VERSION_SHIFT: u32 = 56;
}

pub mod types {
    codes! {
        COUNT = 1, VOID = 2, LABEL = 5, OPAQUE = 6, INTEGER = 7, TYPED_POINTER = 8, ARRAY = 11, VECTOR = 12,
        METADATA = 16, X86_MMX = 17, STRUCT = 18, NAME = 19, NAMED_STRUCT = 20, FUNCTION = 21, TOKEN = 22,
        X86_AMX = 24, POINTER = 25, TARGET = 26, BYTE = 27,
    }
}

pub mod constant {
    codes! {
        SET_TYPE = 1, ZERO = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, PLAIN_GEP = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15,
        SHUFFLE = 16, COMPARE = 17, RESIZING_SHUFFLE = 19, INBOUNDS_GEP = 20, BLOCK_ADDRESS = 21, DATA = 22,
        UNTYPED_ASM = 23, GEP_IN_INDEX = 24, UNARY = 25, POISON = 26, DSO_LOCAL_EQUIVALENT = 27,
        UNTYPED_UNWINDING_ASM = 28, NO_CFI = 29, ASM = 30, GEP_IN_RANGE = 31, GEP = 32, PTRAUTH = 33,
        DEACTIVATABLE_PTRAUTH = 34, BYTE = 35, WIDE_BYTE = 36,
    }
}

pub mod metadata {
    codes! {
        VALUE = 2, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, NAMED_LIST = 10, ATTACHMENT = 11, STRINGS = 35,
        GLOBAL_ATTACHMENT = 36, INDEX_OFFSET = 38, INDEX = 39, ARG_LIST = 46,
    }
}

pub mod summary {
    use irgraft_ir::Linkage::{self, *};

    codes! {
        FUNCTION = 1, VARIABLE = 3, ALIAS = 7, VERSION = 10, TYPE_TESTS = 11, ASSUMED_VIRTUAL_CALLS = 12,
        CHECKED_VIRTUAL_CALLS = 13, FLAGS = 20, TYPE_ID_METADATA = 22, VTABLE = 23,
    }
    // The bits of the module's flags, and of a function's.
    codes!(SPLIT_LTO_UNIT = 1 << 3, UNIFIED_LTO = 1 << 9, MAY_THROW = 1 << 7, HAS_UNKNOWN_CALL = 1 << 8);

    /// The summary format of LLVM 14, which every later version reads.
    pub const WRITTEN_VERSION: u64 = 9;

    /// A summary encodes a linkage as its index here, not with the code of a module record.
    pub const LINKAGES: [Linkage; 11] = [
        External,
        AvailableExternally,
        LinkOnce,
        LinkOnceOdr,
        Weak,
        WeakOdr,
        Appending,
        Internal,
        Private,
        ExternWeak,
        Common,
    ];
}

pub mod names {
    codes!(VALUE = 1, BLOCK = 2);
}

/// The function record codes that do not correspond to exactly one opcode.
pub mod function {
    use irgraft_ir::Opcode;

    /// Returns the record code of a non-atomic instruction with `opcode`.
    #[inline]
    pub const fn record_code(opcode: Opcode) -> u64 {
        match opcode {
            Opcode::FNeg => UNARY,
            _ if opcode.is_binary() => BINARY,
            _ if opcode.is_cast() => CAST,
            _ => opcode.code(),
        }
    }

    codes! {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, SAME_LOCATION = 33, LOCATION = 35, UNTYPED_ATOMIC_RMW = 38,
        ATOMIC_LOAD = 41, ATOMIC_STORE = 45, BUNDLE = 55, UNARY = 56, BLOCK_ADDRESS_USERS = 60, SIMPLE_DBG_VALUE = 64,
    }

    /// Precedes an operand bundle input that is metadata.
    pub const METADATA_INPUT: u64 = 1 << 31;
    /// A flag bit in the operation field of an `atomicrmw`.
    pub const ELEMENTWISE: u64 = 1 << 5;
    /// The sync scopes with fixed ids 0 and 1.
    pub const FIXED_SCOPES: [&str; 2] = ["singlethread", ""];
}

/// The bits of the calling convention field of a call.
pub mod call {
    use irgraft_ir::Flags;

    pub const TAIL_BITS: [(Flags, u64); 3] = [(Flags::TAIL, 1), (Flags::MUSTTAIL, 1 << 14), (Flags::NOTAIL, 1 << 16)];
    codes!(EXPLICIT_TYPE = 1 << 15, HAS_FLAGS = 1 << 17, INVOKE_EXPLICIT_TYPE = 1 << 13, CONVENTION = 0x3ff);
}

/// The flags in the alignment field of an `alloca`. The alignment is in bits 0 to 4 and 8 to 10.
pub mod alloca {
    codes!(INALLOCA = 1 << 5, EXPLICIT_TYPE = 1 << 6, SWIFTERROR = 1 << 7);
}

/// The versions that have each encoding. The versions of IR constructs are in the IR's definition tables.
pub mod encoding {
    use irgraft_ir::Versions;

    /// The record that lists the functions which use the addresses of a function's blocks.
    pub const BLOCK_ADDRESS_USERS: Versions = Versions::since(15);
    /// The address space field of an `alloca`.
    pub const ALLOCA_ADDRESS_SPACE: Versions = Versions::since(15);
    /// A splat vector as the record of its element.
    pub const SCALAR_SPLATS: Versions = Versions::since(19);
    /// The getter and the setter of an Objective-C property are swapped between text and bitcode.
    pub const SWAPPED_ACCESSORS: Versions = Versions::until(21);
    /// The file, line and scope of a fixed-point type.
    pub const FIXED_POINT_LOCATION: Versions = Versions::since(23);
    /// The record with a property of module-level assembly.
    pub const ASSEMBLY_PROPERTIES: Versions = Versions::since(23);
    /// The layouts of `memory(...)`, by their number.
    pub const MEMORY_LAYOUTS: [Versions; 3] = [Versions::since(16), Versions::since(21), Versions::since(23)];
}
