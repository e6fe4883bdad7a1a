//! Extracting part of a module, and linking the parts again.

use fastrand::Rng;
use irgraft::ir::LlvmVersion;
use irgraft::prelude::*;
use irgraft::{DiffOptions, ExtractOptions, GlobalSelection, Input, Linker};

use crate::random_modules::random_module;
use crate::support::{assert_contains_ir, text};

const PROGRAM: &str = r#"
module asm "nop"
%Used = type { i32 }
%Unused = type { i8 }
$shared = comdat any
@.str = private constant [2 x i8] c"a\00"
@count = internal global %Used zeroinitializer
@other = global %Unused zeroinitializer
@guard = linkonce_odr global i8 0, comdat($shared)
@table = constant ptr blockaddress(@jump, %target)
@second_name = alias void (), ptr @leaf
declare void @puts(ptr)
define linkonce_odr void @shared() comdat { ret void }
define internal void @leaf() { call void @puts(ptr @.str)  ret void }
define void @jump() { br label %target  target: call void @shared(), !note !1  ret void }
define void @main() { call void @leaf()  store i32 1, ptr @count, !note !0  ret void }
!0 = !{!"for main"}
!1 = !{!"for jump"}
"#;

fn extract(module: &Module, function: &str, recursive: bool, delete: bool) -> Module {
    let selected = GlobalSelection::new(&[function], &[""; 0]).unwrap().find_definitions(module).unwrap();
    irgraft::extract(module, &selected, ExtractOptions { recursive, delete })
}

fn list_definitions(module: &Module) -> String {
    irgraft::verify(module).unwrap();
    let definitions = module.globals_in_text_order().filter(|&global| !module.is_declaration(global));
    Vec::from_iter(definitions.map(|global| module.global_name(global).to_string())).join(" ")
}

#[test]
fn extracted_function_has_only_what_it_needs() {
    let part = extract(&irgraft::parse(PROGRAM).unwrap(), "main", false, false);
    assert_contains_ir(
        &part,
        "%Used = type { i32 } @count = external hidden global %Used declare hidden void @leaf() define void @main()",
    );
    let part = text(&part);
    assert!(["Unused", "for jump", "puts", "module asm"].iter().all(|word| !part.contains(word)), "{part}");
}

#[test]
fn inseparable_and_referenced_definitions_are_selected() {
    let module = irgraft::parse(PROGRAM).unwrap();
    for (function, recursive, delete, expected) in [
        ("shared", false, false, "guard shared"),
        ("jump", false, false, "table jump"),
        ("second_name", false, false, "second_name leaf"),
        ("main", true, false, ".str count second_name leaf main"),
        ("main", true, true, "other guard table shared jump"),
    ] {
        assert_eq!(list_definitions(&extract(&module, function, recursive, delete)), expected);
    }
}

#[test]
fn unmatched_glob_is_an_error() {
    let selection = GlobalSelection::new(&["main", "puts"], &["main"]).unwrap();
    let error = selection.find_definitions(&irgraft::parse(PROGRAM).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "no defined function matches `puts`\nno defined global matches `main`");
}

#[test]
fn locals_stay_visible_until_every_part_is_linked() {
    let module = irgraft::parse(PROGRAM).unwrap();
    let (main, rest) = (extract(&module, "main", false, false), extract(&module, "main", false, true));
    let (leaf, rest) = (extract(&rest, "leaf", false, false), extract(&rest, "leaf", false, true));
    let link = |first: &Module, second: &Module| {
        let mut linker = Linker::new();
        linker.add_module_ref("first", first).add_module_ref("second", second);
        linker.link().unwrap().module
    };
    let partial = link(&main, &rest);
    assert_contains_ir(&partial, "@.str = hidden constant");
    assert_eq!(irgraft::diff(&module, &link(&partial, &leaf), &DiffOptions::default()).to_string(), "");
}

/// Returns a random module for `version` whose globals have random linkages.
fn generate_module(random: &mut Rng, version: LlvmVersion) -> Module {
    use Linkage::*;
    let mut module = random_module(random, version).unwrap();
    for global in Vec::from_iter(module.globals()) {
        module.global_mut(global).linkage =
            random.choice([External, External, Internal, Private, LinkOnceOdr, Weak]).unwrap();
    }
    module
}

#[test]
fn random_splits_link_back_to_the_original() {
    for seed in 0..200 {
        let (mut random, version) = (Rng::with_seed(seed.into()), LlvmVersion::nearest(14 + seed % 10));
        let module = generate_module(&mut random, version);
        let (selected, recursive) = (Vec::from_iter(module.globals().filter(|_| random.bool())), random.u8(..4) == 0);
        let mut halves =
            [false, true].map(|delete| irgraft::extract(&module, &selected, ExtractOptions { recursive, delete }));
        random.shuffle(&mut halves);
        let mut linker = Linker::new();
        for half in &halves {
            irgraft::verify(half).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            let format = if random.bool() { Format::Text } else { Format::Bitcode };
            linker.add_input(Input::from_bytes("half", format.to_bytes(half).unwrap()).for_version(Some(version)));
        }
        let linked = linker.link().unwrap_or_else(|error| panic!("seed {seed}: {error}")).module;
        let difference = irgraft::diff(&module, &linked, &DiffOptions::default());
        assert!(difference.is_empty(), "seed {seed}:\n{difference}\n{}", text(&module));
    }
}

/// Extracts `function` from `bitcode`, and checks that decoding on demand changes nothing. Returns the count of bodies
/// that were decoded.
fn check_extraction_on_demand(bitcode: &[u8], function: &str) -> usize {
    let (input, selection) = (Input::from_bytes("m", bitcode), GlobalSelection::new(&[function], &[""; 0]).unwrap());
    let select =
        |module: &Module, functions: &[Global]| selection.select_bodies(module, functions, ExtractOptions::default());
    let modules = [input.parse_selected(select), input.parse()].map(|parsed| parsed.unwrap().module);
    let [actual, expected] = modules.each_ref().map(|module| text(&extract(module, function, false, false)));
    assert_eq!(actual, expected, "{function}");
    modules[0].functions().count()
}

#[test]
fn extraction_decodes_only_the_bodies_that_it_needs() {
    let source = format!(
        "{PROGRAM}
        define internal void @local() personality ptr @puts {{ call void @shared()  ret void }}
        define internal void @local_caller() {{ call void @local()  ret void }}"
    );
    let users = "define void @owner() { br label %target  target: ret void }
        define ptr @user() { ret ptr blockaddress(@owner, %target) }  define void @unrelated() { ret void }";
    let interpreter = "@labels = internal constant ptr blockaddress(@run, %target)
        define internal void @run() { br label %target  target: ret void }
        define ptr @peek() { ret ptr @labels }  define void @unrelated() { ret void }";
    let shared_table = format!(
        "{interpreter}  define void @second() {{ br label %target  target: ret void }}
        @both = constant [2 x ptr] [ptr blockaddress(@run, %target), ptr blockaddress(@second, %target)]"
    );
    // `@jump` is always decoded, because `@table` has the address of one of its blocks.
    let cases =
        [("main", 2), ("local", 2), ("local_caller", 2), ("local*", 6), ("leaf", 6), ("shared", 6), ("jump", 1)];
    for (source, cases) in [
        (&*source, &cases[..]),
        (users, &[("owner", 3), ("user", 3), ("unrelated", 1)]),
        (interpreter, &[("run", 1)]),
        (&shared_table, &[("run", 4)]),
    ] {
        let module = Input::from_bytes("m", source).for_version(Some(LlvmVersion::NEWEST)).parse().unwrap().module;
        let bitcode = Format::Bitcode.to_bytes(&module).unwrap();
        for &(function, expected) in cases {
            assert_eq!(check_extraction_on_demand(&bitcode, function), expected, "{function}");
        }
    }
}

#[test]
fn random_extractions_are_the_same_on_demand() {
    for seed in 0..50 {
        let mut module = generate_module(&mut Rng::with_seed(seed.into()), LlvmVersion::nearest(14 + seed % 10));
        // The random names are not valid globs.
        let functions = Vec::from_iter(module.functions().map(|function| function.id()));
        for function in &functions {
            module.rename_global(*function, format!("function{}", function.index())).unwrap();
        }
        let bitcode = Format::Bitcode.to_bytes(&module).unwrap();
        for function in module.functions() {
            check_extraction_on_demand(&bitcode, &function.name().to_string());
        }
    }
}
