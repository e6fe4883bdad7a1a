//! The abbreviations of the most frequent records.

use irgraft_ir::{NodeKind, Opcode};

use crate::codes::{block, call, constant, function, metadata, names};
use crate::stream::Operand::{Char6, Fixed, Literal, Vbr};
use crate::stream::{Abbreviation, BitWriter, Operand};

/// A usually small number, such as a type id or a relative value id.
const SMALL: Operand = Vbr(6);
/// A metadata id or a line number.
const LARGE: Operand = Vbr(8);

/// Declares the abbreviations of each block, and the abbreviation id width that they need.
macro_rules! abbreviations {
    ($($block:ident, $width:ident { $($name:ident = $code:expr, [$($operand:expr),*] $(, then $array:expr)?;)* })*) => {
        $(
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum $block { $($name),* }

            pub const $width: u32 = ([$($block::$name),*].len() + 4).next_power_of_two().ilog2();
            $(pub const $name: Abbreviation = Abbreviation {
                index: $block::$name as u64,
                code: $code,
                operands: &[$($operand),*],
                array: [$(Some($array),)? None][0],
            };)*
        )*

        const INHERITED: &[(u64, &[Abbreviation])] = &[$((block::$block, &[$($name),*])),*];
    };
}

abbreviations! {
    FUNCTION, FUNCTION_WIDTH {
        LOAD = Opcode::Load.code(), [SMALL, SMALL, Fixed(3), Literal(0)];
        STORE = Opcode::Store.code(), [SMALL, SMALL, Fixed(3), Literal(0)];
        ALLOCA = Opcode::Alloca.code(), [SMALL, SMALL, LARGE, Fixed(7)];
        GEP = Opcode::GetElementPtr.code(), [Fixed(3), SMALL], then SMALL;
        ONE_INDEX_GEP = Opcode::GetElementPtr.code(), [Fixed(3), SMALL, SMALL, SMALL];
        TWO_INDEX_GEP = Opcode::GetElementPtr.code(), [Fixed(3), SMALL, SMALL, SMALL, SMALL];
        BINARY = function::BINARY, [SMALL, SMALL, Fixed(4)];
        FLAGGED_BINARY = function::BINARY, [SMALL, SMALL, Fixed(4), Fixed(2)];
        CAST = function::CAST, [SMALL, SMALL, Fixed(4)];
        FLAGGED_CAST = function::CAST, [SMALL, SMALL, Fixed(4), Fixed(2)];
        COMPARE = Opcode::ICmp.code(), [SMALL, SMALL, Fixed(6)];
        JUMP = Opcode::Br.code(), [SMALL];
        BRANCH = Opcode::Br.code(), [SMALL, SMALL, SMALL];
        RETURN = Opcode::Ret.code(), [], then Vbr(4);
        UNREACHABLE = Opcode::Unreachable.code(), [];
        PHI = Opcode::Phi.code(), [], then SMALL;
        EXTRACT_VALUE = Opcode::ExtractValue.code(), [SMALL, Fixed(2)];
        PLAIN_CALL = Opcode::Call.code(), [SMALL, Literal(call::EXPLICIT_TYPE), SMALL, LARGE], then SMALL;
        CALL = Opcode::Call.code(), [SMALL, Fixed(16), SMALL, LARGE], then SMALL;
        INVOKE = Opcode::Invoke.code(), [SMALL, Fixed(14), SMALL, SMALL, SMALL, LARGE], then SMALL;
        LOCATION = function::LOCATION, [LARGE, SMALL, LARGE, LARGE];
        UNINLINED_LOCATION = function::LOCATION, [LARGE, SMALL, LARGE, Literal(0)];
        ATOM_LOCATION = function::LOCATION, [LARGE, SMALL, LARGE, LARGE, Literal(0), SMALL, Fixed(3)];
        SAME_LOCATION = function::SAME_LOCATION, [];
        SIMPLE_DBG_VALUE = function::SIMPLE_DBG_VALUE, [LARGE, LARGE, LARGE, SMALL];
        DBG_DECLARE = Opcode::DbgDeclare.code(), [LARGE, LARGE, LARGE, LARGE];
    }
    CONSTANTS, CONSTANTS_WIDTH {
        SET_TYPE = constant::SET_TYPE, [SMALL];
        ZERO = constant::ZERO, [];
        INTEGER = constant::INTEGER, [LARGE];
        AGGREGATE = constant::AGGREGATE, [], then LARGE;
        CONSTANT_CAST = constant::CAST, [Fixed(4), SMALL, LARGE];
        STRING = constant::STRING, [], then Fixed(8);
        WORD_C_STRING = constant::C_STRING, [], then Char6;
        ASCII_C_STRING = constant::C_STRING, [], then Fixed(7);
        C_STRING = constant::C_STRING, [], then Fixed(8);
    }
    NAMES, NAMES_WIDTH {
        WORD_NAME = names::VALUE, [LARGE], then Char6;
        ASCII_NAME = names::VALUE, [LARGE], then Fixed(7);
        NAME = names::VALUE, [LARGE], then Fixed(8);
        WORD_BLOCK_NAME = names::BLOCK, [SMALL], then Char6;
        ASCII_BLOCK_NAME = names::BLOCK, [SMALL], then Fixed(7);
        BLOCK_NAME = names::BLOCK, [SMALL], then Fixed(8);
    }
    ATTACHMENTS, ATTACHMENTS_WIDTH {
        ATTACHMENT = metadata::ATTACHMENT, [SMALL, Vbr(4), LARGE];
    }
    METADATA, METADATA_WIDTH {
        STRINGS = metadata::STRINGS, [SMALL, SMALL];
        VALUE = metadata::VALUE, [SMALL, LARGE];
        TUPLE = NodeKind::Tuple.code(), [], then LARGE;
        LOCATION_NODE = NodeKind::Location.code(), [Fixed(1), LARGE, SMALL, LARGE, LARGE, Literal(0)];
        INDEX_OFFSET = metadata::INDEX_OFFSET, [Fixed(32), Fixed(32)];
    }
}

pub const MODULE_WIDTH: u32 = 3;
pub const STRING_TABLE: Abbreviation = Abbreviation { index: 0, code: block::ONLY_RECORD, operands: &[], array: None };

pub fn write_block_info(out: &mut BitWriter) {
    let open = out.enter(block::INFO, 2);
    for &(id, abbreviations) in INHERITED {
        out.record(block::SELECT, &[id]);
        for abbreviation in abbreviations {
            match (id, abbreviation.code) {
                (block::METADATA, metadata::STRINGS) => out.define_with_blob(abbreviation),
                _ => out.define(abbreviation),
            }
        }
    }
    out.exit(open);
}
