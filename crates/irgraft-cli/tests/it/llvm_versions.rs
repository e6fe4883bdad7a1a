//! Reads, verifies, rewrites and round-trips the checked-in output of every supported clang. It needs no LLVM.

use irgraft::analysis::{CompareOptions, compare_modules};
use irgraft::ir::LlvmVersion;
use irgraft::passes::Pipeline;
use irgraft::prelude::*;

use crate::support::repository_path;

const PASS_LISTS: [&str; 2] = [
    "inject<call=hook;at=entry+exit+call+load+store;args=name+line+address>,announce,add-param",
    "count-calls,add-param<no-globals>,strip-padding,add-global<name=added>",
];

/// Returns each supported version, with its text and bitcode samples parsed and verified.
fn read_samples() -> impl Iterator<Item = (u32, [Module; 2])> {
    (LlvmVersion::OLDEST.major()..=LlvmVersion::NEWEST.major()).map(|version| {
        let modules = ["ll", "bc"].map(|extension| {
            let path = repository_path(&format!("tests/llvm_versions/llvm{version}.{extension}"));
            let module = irgraft::read(&path).unwrap_or_else(|error| panic!("{error}"));
            irgraft::verify(&module).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(module.features().version.major(), version, "{}", path.display());
            module
        });
        (version, modules)
    })
}

#[track_caller]
fn assert_structurally_equal(expected: &Module, actual: &Module, context: &str) {
    let diff = compare_modules(expected, actual, CompareOptions { debug_info: true, ..CompareOptions::default() });
    let names = diff.globals.iter().map(|global| global.old.map(|old| expected.describe_global(old)));
    assert_eq!((Vec::from_iter(names), diff.named_nodes.len()), (vec![], 0), "{context}");
}

#[track_caller]
fn assert_round_trips(module: &Module, context: &str) {
    for format in [Format::Text, Format::Bitcode] {
        let context = format!("{context}, through {format:?}");
        let reread = format.to_bytes(module).and_then(irgraft::parse);
        let reread = reread.unwrap_or_else(|error| panic!("{context}: {error}"));
        irgraft::verify(&reread).unwrap_or_else(|error| panic!("{context}: {error}"));
        assert_eq!(reread.features().version, module.features().version, "{context}");
        assert_structurally_equal(module, &reread, &context);
    }
}

#[test]
fn text_and_bitcode_samples_agree_and_round_trip() {
    for (version, [text, bitcode]) in read_samples() {
        assert_structurally_equal(&text, &bitcode, &format!("LLVM {version}"));
        assert_round_trips(&text, &format!("llvm{version}.ll"));
        assert_round_trips(&bitcode, &format!("llvm{version}.bc"));
    }
}

#[test]
fn rewritten_samples_verify_and_round_trip() {
    for (version, modules) in read_samples() {
        for (mut module, passes) in modules.into_iter().zip(PASS_LISTS) {
            let context = format!("LLVM {version} after {passes}");
            Pipeline::parse(passes).unwrap().run(&mut module).unwrap_or_else(|error| panic!("{context}: {error}"));
            assert!(module.find_global("dispatch.ctx").is_some(), "{context}");
            assert_round_trips(&module, &context);
        }
    }
}
