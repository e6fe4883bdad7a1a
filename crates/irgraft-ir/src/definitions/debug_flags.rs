//! The bits of `flags` and `spFlags` that irgraft tests. [`NumberNames`](super::NumberNames) names all of them.

#![allow(missing_docs, reason = "each is the DIFlag or DISPFlag of that name, or a plural for a set of them")]

pub const FLAG_FORWARD_DECLARATION: u64 = 0x4;
pub const FLAG_BLOCK_BY_REFERENCE: u64 = 0x10;
pub const FLAG_ARTIFICIAL: u64 = 0x40;
pub const FLAG_VECTOR: u64 = 0x800;
pub const FLAG_STATIC_MEMBER: u64 = 0x1000;
pub const FLAGS_REFERENCE: u64 = 0x6000;
pub const FLAGS_PASSING: u64 = 0xc0_0000;
pub const FLAGS_ENDIAN: u64 = 0x1800_0000;
pub const FLAG_ALL_CALLS_DESCRIBED: u64 = 0x2000_0000;

pub const SUBPROGRAM_VIRTUALITY: u64 = 0x3;
pub const SUBPROGRAM_LOCAL: u64 = 0x4;
pub const SUBPROGRAM_DEFINITION: u64 = 0x8;
pub const SUBPROGRAM_OPTIMIZED: u64 = 0x10;
