//! Tests of the run time that passes import. These need no LLVM.

use irgraft::ir::{AttrIndex, AttrKind, LlvmVersion, Module};
use irgraft::passes::Pipeline;

const LINUX_TRIPLES: [&str; 2] = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];
const OTHER_TRIPLES: [&str; 8] = [
    "riscv64-unknown-linux-gnu",
    "mipsel-unknown-linux-gnu",
    "x86_64-unknown-freebsd14",
    "arm64-apple-macosx14.0.0",
    "x86_64-pc-windows-msvc",
    "wasm32-unknown-wasi",
    "thumbv7em-none-eabi",
    "",
];

fn try_rewrite(text: &str, version: LlvmVersion, passes: &str) -> Result<Module, String> {
    let input = irgraft::Input::from_reader("test.ll", text.as_bytes()).unwrap().for_version(Some(version));
    let mut module = input.parse().unwrap().module;
    Pipeline::parse(passes).unwrap().run(&mut module).map_err(|error| error.to_string())?;
    irgraft::verify(&module).map_err(|error| format!("invalid output: {error}"))?;
    Ok(module)
}

fn build_main(triple: &str) -> String {
    format!("target triple = \"{triple}\"\ndefine i32 @main() {{ ret i32 0 }}")
}

#[test]
fn runtime_is_valid_in_every_version() {
    let passes = "announce,announce<stream=stdout>,inject<call=hook>,count-calls,trace,add-param";
    for major in LlvmVersion::OLDEST.major()..=LlvmVersion::NEWEST.major() {
        let version = LlvmVersion::new(major).unwrap();
        let triple = LINUX_TRIPLES[major as usize % LINUX_TRIPLES.len()];
        try_rewrite(&build_main(triple), version, passes).unwrap_or_else(|error| panic!("LLVM {major}: {error}"));
    }
}

#[test]
fn runtime_is_valid_for_every_target_family() {
    let passes = "announce,announce<stream=stdout>,inject<call=hook>,count-calls";
    for triple in LINUX_TRIPLES.into_iter().chain(OTHER_TRIPLES) {
        for version in [LlvmVersion::OLDEST, LlvmVersion::NEWEST] {
            try_rewrite(&build_main(triple), version, passes).unwrap_or_else(|error| panic!("{triple}: {error}"));
        }
    }
}

#[test]
fn unsupported_target_gets_an_error_with_the_alternative() {
    for (triple, pass, alternative) in [
        ("nvptx64-nvidia-cuda", "announce", "unguarded"),
        ("amdgcn-amd-amdhsa", "count-calls", "unguarded"),
        ("avr", "count-calls", "unguarded"),
        ("nvptx64-nvidia-cuda", "inject<call=hook>", "unguarded"),
        ("arm64-apple-macosx14.0.0", "trace", "count-calls"),
    ] {
        let error = try_rewrite(&build_main(triple), LlvmVersion::NEWEST, pass).err().unwrap();
        assert!(error.contains(triple) && error.contains(alternative), "{error}");
    }
}

#[test]
fn added_functions_inherit_defaults_and_exclude_instrumentation() {
    let text = r#"target triple = "aarch64-unknown-linux-gnu"
        define i32 @main() sanitize_thread noredzone "branch-target-enforcement"
            "target-features"="+sve,+reserve-x18,-neon" { ret i32 0 }"#;
    for pass in ["announce", "count-calls", "trace", "inject<call=hook>", "add-param"] {
        let module = try_rewrite(text, LlvmVersion::NEWEST, pass).unwrap();
        let added: Vec<_> = module.functions().filter(|function| function.name().starts_with(b"irgraft.")).collect();
        assert!(!added.is_empty(), "{pass}");
        for function in added {
            let find_string = |key| module.string_attr(function.attr_list(), AttrIndex::Function, key);
            let name = function.name();
            assert!(find_string("branch-target-enforcement").is_some(), "{name}");
            assert_eq!(find_string("target-features").unwrap(), "+reserve-x18,-neon", "{name}");
            let expected =
                [AttrKind::NoRedZone, AttrKind::DisableSanitizerInstrumentation, AttrKind::NoSanitizeCoverage];
            assert!(expected.into_iter().all(|kind| function.has_attribute(kind)), "{name}");
            assert!(!function.has_attribute(AttrKind::SanitizeThread), "{name}");
        }
    }
}

#[test]
fn added_declarations_have_target_features_on_riscv() {
    let text =
        r#"target triple = "riscv64-unknown-linux-gnu"  define i32 @main() "target-features"="+d" { ret i32 0 }"#;
    let module = try_rewrite(text, LlvmVersion::NEWEST, "count-calls,inject<call=hook>").unwrap();
    for name in ["hook", "write"] {
        let list = module.global(module.find_global(name).unwrap()).as_function().unwrap().attributes;
        assert_eq!(module.string_attr(list, AttrIndex::Function, "target-features").unwrap(), "+d", "{name}");
    }
}

#[test]
fn opted_out_functions_and_sanitizer_callbacks_are_skipped() {
    let text = r#"target triple = "x86_64-unknown-linux-gnu"
        define void @first() disable_sanitizer_instrumentation { ret void }
        define void @second() noprofile { ret void }
        define void @third() "function-instrument"="xray-never" { ret void }
        define void @__sanitizer_cov_trace_pc() { ret void }"#;
    for pass in ["announce", "count-calls", "trace", "inject<call=hook>"] {
        assert_eq!(try_rewrite(text, LlvmVersion::NEWEST, pass).unwrap().globals().count(), 4, "{pass}");
    }
}

#[test]
fn add_param_keeps_functions_that_tools_recognize_by_symbol() {
    let text = r#"define void @removed() "dontcall-error"="use another" { ret void }
        define void @__tsan_default_options() { ret void }
        define void @ordinary() { ret void }
        !llvm.gcov = !{!0}
        !0 = !{}"#;
    let module = try_rewrite(text, LlvmVersion::NEWEST, "add-param").unwrap();
    let bodies = ["removed.ctx", "__tsan_default_options.ctx", "ordinary.ctx"].map(|name| module.find_global(name));
    assert_eq!(bodies.map(|body| body.is_some()), [false, false, true]);
    let is_profiled =
        |name| !module.function(module.find_global(name).unwrap()).unwrap().has_attribute(AttrKind::SkipProfile);
    assert_eq!(["ordinary", "ordinary.ctx"].map(is_profiled), [false, true]);
}

#[test]
fn repeated_pass_is_rejected_unless_its_options_differ() {
    let text = build_main(LINUX_TRIPLES[0]);
    for pass in ["announce", "count-calls", "trace"] {
        let error = try_rewrite(&text, LlvmVersion::NEWEST, &format!("{pass},{pass}")).err().unwrap();
        assert!(error.contains(&format!("already been rewritten by `{pass}`")), "{error}");
    }
    assert!(try_rewrite(&text, LlvmVersion::NEWEST, "announce,announce<format={line}>").is_ok());
}
