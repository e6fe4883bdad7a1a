//! Tests of input just below and above each limit, with 1 GB of address space.

#![cfg(target_os = "linux")]

use irgraft::ir::limits;
use irgraft::prelude::*;

use crate::support::{CommandOutput, IRGRAFT, TestDirectory};

fn run_with_memory_limit(directory: &TestDirectory, args: &str) -> CommandOutput {
    directory.run("sh", ["-c", &format!("ulimit -v 1000000; exec \"$0\" {args}"), IRGRAFT])
}

/// Asserts that `text(within)` round-trips through both formats, and that `text(size)` is rejected for each size in `past`.
#[track_caller]
fn assert_limit(text: impl Fn(usize) -> String, within: usize, past: [usize; 2], words: &[&str]) {
    let directory = TestDirectory::new();
    directory.write("in.ll", text(within));
    let direct = run_with_memory_limit(&directory, "-j2 convert in.ll").success().stdout;
    run_with_memory_limit(&directory, "-j2 convert in.ll -o in.bc").success();
    assert!(
        direct.contains("@g = ") && run_with_memory_limit(&directory, "-j2 convert in.bc").success().stdout == direct
    );
    for size in past {
        directory.write("in.ll", text(size));
        run_with_memory_limit(&directory, "-j2 convert in.ll").failure(1, words);
    }
}

#[test]
fn parser_rejects_nesting_over_limit() {
    let limit = limits::MAX_NESTING_DEPTH as usize;
    for (start, open, inner, close) in [
        ("@g = external global ", "[1 x ", "i8", "]"),
        ("@g = global ptr ", "getelementptr (i8, ptr ", "@g", ", i64 1)"),
        ("@g = external global i8, !note ", "!{", "null", "}"),
    ] {
        let text = |depth| [start, &open.repeat(depth), inner, &close.repeat(depth)].concat();
        assert_limit(text, limit, [limit + 1, 100_000], &["nesting is too deep", "256 levels"]);
    }
}

#[test]
fn parser_rejects_integers_over_limit() {
    let (bits, digits) = (limits::MAX_INTEGER_BITS as usize, limits::MAX_INTEGER_DIGITS);
    assert_limit(|bits| format!("@g = global i{bits} 1"), bits, [bits + 1, 1 << 31], &["8388608 bits"]);
    let number = |digits| format!("@g = global i300000 {}", "9".repeat(digits));
    assert_limit(number, digits, [digits + 1, 1 << 22], &["65536 digits"]);
}

#[test]
fn wide_negative_integers_use_memory_linear_in_their_text() {
    let (directory, bits) = (TestDirectory::new(), limits::MAX_INTEGER_BITS);
    let text: String = (1..=3000).map(|number| format!("@g{number} = global i{bits} -{number}\n")).collect();
    assert!(
        run_with_memory_limit(directory.write("in.ll", &text), "-j2 convert in.ll").success().stdout.ends_with(&text)
    );
}

#[test]
fn parser_rejects_unknown_field_count_over_limit() {
    let (directory, limit) = (TestDirectory::new(), limits::MAX_UNKNOWN_FIELDS);
    let fields = |count| (0..count).map(|number| format!(", new{number}: 1")).collect::<String>();
    let text = |count| format!("!list = !{{!0}}\n!0 = !DIBasicType(size: 8{})", fields(count));
    assert!(
        run_with_memory_limit(directory.write("in.ll", text(limit)), "-j2 convert in.ll")
            .success()
            .stdout
            .contains(&fields(limit))
    );
    run_with_memory_limit(directory.write("in.ll", text(limit + 1)), "-j2 convert in.ll")
        .failure(1, &["unknown fields", "256"]);
}

#[test]
fn parser_rejects_type_alias_size_over_limit() {
    let alias = |parts| format!("%t = type [1 x {{ {} }}] @g = external global %t", vec!["i8"; parts - 2].join(", "));
    let limit = limits::MAX_TYPE_ALIAS_SIZE;
    assert_limit(alias, limit - 1, [limit + 1, 100_000], &["4096 parts"]);
}

#[test]
fn parser_rejects_address_space_over_limit() {
    let limit = limits::MAX_ADDRESS_SPACE as usize;
    assert_limit(
        |space| format!("@g = external addrspace({space}) global i8"),
        limit,
        [limit + 1, 1 << 40],
        &["16777215"],
    );
}

#[test]
fn bitcode_reader_rejects_expanded_type_size_over_limit() {
    let directory = TestDirectory::new();
    let doubled = |times| {
        let mut module = irgraft::parse("").unwrap();
        let ty = (0..times).fold(module.struct_type(&[]), |half, _| module.struct_type(&[half, half]));
        module.add_variable("g", module.zero(ty)).unwrap();
        directory.write("in.bc", Format::Bitcode.to_bytes(&module).unwrap());
        run_with_memory_limit(&directory, "-j2 convert in.bc --no-verify -o out.bc")
    };
    doubled(limits::MAX_EXPANDED_SIZE.ilog2() - 2).success();
    doubled(limits::MAX_EXPANDED_SIZE.ilog2()).failure(1, &["more than 67108864 elements"]);
}

/// A module block with one abbreviation, of `count` literal zeros, and the module's version.
fn encode_module_with_abbreviation(count: u64) -> Vec<u8> {
    let pack = |fields: &[(u64, u32)]| {
        let bits = Vec::from_iter(fields.iter().flat_map(|&(value, width)| (0..width).map(move |at| value >> at & 1)));
        let mut bytes =
            Vec::from_iter(bits.chunks(8).map(|byte| byte.iter().rfold(0, |all, &bit| all << 1 | bit as u8)));
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    };
    let define = [(2, 3), (16 | count & 15, 5), (16 | count >> 4 & 15, 5), (count >> 8, 5)];
    let (literals, version, end) = (vec![(1, 9); count as usize], [(3, 3), (1, 6), (1, 6), (2, 6)], [(0, 3)]);
    let body = pack(&[&define[..], &literals, &version, &end].concat());
    let enter = pack(&[(1, 2), (8, 8), (3, 4)]);
    [b"BC\xC0\xDE", &enter[..], &(body.len() as u32 / 4).to_le_bytes(), &body].concat()
}

#[test]
fn bitcode_reader_rejects_abbreviation_operands_over_limit() {
    let directory = TestDirectory::new();
    directory.write("within.bc", encode_module_with_abbreviation(limits::MAX_ABBREVIATION_OPERANDS));
    directory.write("past.bc", encode_module_with_abbreviation(limits::MAX_ABBREVIATION_OPERANDS + 1));
    run_with_memory_limit(&directory, "-j2 verify within.bc").success();
    run_with_memory_limit(&directory, "-j2 verify past.bc").failure(1, &["257 operands", "the limit is 256"]);
}

#[test]
fn thread_creation_failure_suggests_fewer_jobs() {
    let directory = TestDirectory::new();
    directory.write("in.ll", "");
    let script = "ulimit -v 1000000; RUST_MIN_STACK=2000000000 exec \"$0\" -j2 verify in.ll";
    directory.run("sh", ["-c", script, IRGRAFT]).failure(1, &["cannot start the threads", "`-j`"]);
}
