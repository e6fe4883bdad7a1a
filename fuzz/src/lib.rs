//! The invariants that hold for any input bytes.

use std::sync::{LazyLock, Once};

use irgraft::analysis::{CompareOptions, compare_modules};
use irgraft::ir::LlvmVersion;
use irgraft::passes::Pipeline;
use irgraft::prelude::*;
use irgraft::{Input, Linker};

const PASSES: &str = "announce, add-param, add-param<no-globals>, count-calls, trace, privatize-globals, strip-padding<assume-unobserved>, \
    inject<call=hook;at=entry+exit+block+call;args=name+file+line+id>, inject<call=hook;at=load+store;args=address+size>, \
    add-global<name=added>";

/// Keeps all work on the fuzzer's own thread, so that coverage is deterministic.
pub fn use_one_thread() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap());
}

/// Checks that nothing panics on `bytes`, and that a valid module stays valid and is preserved by every copy.
pub fn check_input(bytes: &[u8]) {
    static PIPELINE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::parse(PASSES).unwrap());
    use_one_thread();
    let input = Input::from_bytes("input", bytes);
    let Ok(irgraft::Parsed { module, .. }) = input.parse() else { return };
    let is_valid = input.verify(&module, false).is_ok();
    check_round_trips(&module, is_valid);
    check_copies(&module, is_valid);
    if is_valid {
        check_conversions(&module);
    }
    check_link(&[bytes, bytes], false);
    check_link(&[bytes], false);
    for step in PIPELINE.steps() {
        let mut rewritten = module.clone();
        if step.run(&mut rewritten).is_ok() {
            let verification = irgraft::verify(&rewritten);
            assert!(!is_valid || verification.is_ok(), "{} broke a valid module: {verification:?}", step.text);
        }
    }
}

/// Checks that nothing panics on `bytes` as an archive, an object or a program, nor on the modules in them.
pub fn check_container(bytes: &[u8]) {
    use_one_thread();
    let _ = Input::from_bytes("input", bytes).parse();
    check_link(&[b"declare void @f()", bytes], false);
    check_link(&[bytes], true).inspect(check_conversions);
}

/// Links `inputs`, checks that the result can be written and read, and returns it.
fn check_link(inputs: &[&[u8]], whole_archive: bool) -> Option<Module> {
    let mut linker = Linker::new();
    linker.whole_archive = whole_archive;
    inputs.iter().for_each(|&bytes| _ = linker.add_input(Input::from_bytes("input", bytes)));
    let module = linker.link().ok()?.module;
    check_round_trips(&module, true);
    Some(module)
}

/// Checks that the valid `module` converts without a panic to the oldest, a middle and the newest version.
fn check_conversions(module: &Module) {
    for version in [Some(LlvmVersion::OLDEST), LlvmVersion::new(18), Some(LlvmVersion::NEWEST)].into_iter().flatten() {
        if let Ok((converted, _)) = irgraft::convert(module.clone(), version) {
            // The input may break a rule that only `version` has, which the command reports as an error.
            check_round_trips(&converted, irgraft::verify(&converted).is_ok());
        }
    }
}

/// Writes `module` in both formats. If it `is_valid`, checks that reading each output gives an equal module.
pub fn check_round_trips(module: &Module, is_valid: bool) {
    for format in [Format::Text, Format::Bitcode] {
        // A writer may reject a module that its format cannot represent.
        if let Ok(bytes) = format.to_bytes(module)
            && is_valid
        {
            let output = Input::from_bytes("output", bytes).for_version(Some(module.features().version));
            let reread = output.parse().unwrap_or_else(|error| panic!("cannot read the written {format:?}: {error}"));
            assert_equal_and_valid(module, &reread.module, &format!("a round trip through {format:?}"));
        }
    }
}

/// Copies `module` with `clone` and with the importer. If it `is_valid`, checks that each copy is equal to it.
fn check_copies(module: &Module, is_valid: bool) {
    let (cloned, mut imported) = (module.clone(), module.new_empty());
    let import_result = imported.import_module(module);
    if is_valid {
        import_result.expect("an empty module accepts a valid module");
        assert_equal_and_valid(module, &cloned, "`Module::clone`");
        assert_equal_and_valid(module, &imported, "the importer");
    }
}

fn assert_equal_and_valid(original: &Module, copy: &Module, operation: &str) {
    irgraft::verify(copy).unwrap_or_else(|error| panic!("{operation} broke a valid module: {error}"));
    let diff = compare_modules(original, copy, CompareOptions { debug_info: true, ..CompareOptions::default() });
    let (globals, named_nodes) = (diff.globals, diff.named_nodes);
    assert!(globals.is_empty() && named_nodes.is_empty(), "{operation} changed {globals:?} and {named_nodes:?}");
}
