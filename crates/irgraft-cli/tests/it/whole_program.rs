//! Tests of `--embed-bitcode` and `--whole-program`.

#![cfg(target_os = "linux")]

use crate::support::{IRGRAFT, TestDirectory, repository_path};
use crate::traces::rows;

/// Creates a program whose files call each other in the order `main`, `used`, `native`, `leaf`.
fn create_project() -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write("main.c", "int used(void); int main(void) { return used() - 3; }")
        .write("used.c", "int native(void); int used(void) { return native() + 1; }")
        .write("native.c", "int leaf(void); int native(void) { return leaf() + 1; }")
        .write("leaf.c", "int leaf(void) { return 1; }")
        .write("unused.c", "__attribute__((constructor)) static void unused(void) {}");
    directory
}

/// Runs the shell `script`, in which `$CC` is `irgraft cc` with `options`, and returns its standard error.
#[track_caller]
fn run_script(directory: &TestDirectory, options: &str, script: &str) -> String {
    let script = format!(
        "IRGRAFT=$0; run_cc() {{ \"$IRGRAFT\" cc --clang clang-22 {options} -- \"$@\"; }}; CC=run_cc\n{script}"
    );
    directory.run("sh", ["-ec", &script, IRGRAFT]).success().stderr
}

/// Builds `libparts.a`, in which only `native.o` has no bitcode.
const BUILD_ARCHIVE: &str = "$CC -O1 -fPIC -c main.c used.c leaf.c unused.c; clang-22 -fPIC -c native.c
    ar rcs libparts.a leaf.o native.o unused.o used.o";

#[test]
fn version_1_section_is_read_from_the_checked_in_object() {
    let module = irgraft::read(repository_path("tests/driver/embedded-v1.o")).unwrap();
    assert_eq!(Vec::from_iter(module.functions().map(|function| function.name().to_string())), ["leaf"]);
}

#[test]
#[ignore = "needs LLVM"]
fn executable_contains_the_bitcode_of_exactly_the_linked_objects() {
    let directory = create_project();
    assert_eq!(run_script(&directory, "--embed-bitcode", BUILD_ARCHIVE), "");
    // One object is assembled in a separate step, after irgraft's temporary files are removed.
    let script = "$CC -S main.c; $CC main.s -L. -lparts -Wl,--gc-sections -o app; rm lib* leaf.o used.o
        \"$IRGRAFT\" link ./app -o app.ll; clang-22 app.ll native.o -o rebuilt; ./rebuilt";
    let stderr = run_script(&directory, "--embed-bitcode", script);
    assert!(stderr.contains("native.c"), "{stderr}");
    let module = irgraft::read(directory.path("app.ll")).unwrap();
    let mut names = Vec::from_iter(module.definitions().into_iter().map(|global| module.global_name(global)));
    names.sort();
    assert_eq!(names, ["leaf", "main", "used"]);
}

#[test]
#[ignore = "needs LLVM"]
fn passes_run_once_on_the_archive_members_that_the_linker_takes() {
    let (directory, options) = (create_project(), "--whole-program -p count-calls");
    run_script(&directory, options, BUILD_ARCHIVE);
    directory.write("inputs.txt", "main.o\r\n'libparts.a'\r\n");
    for (link_args, expected) in [
        ("-fuse-ld=bfd main.o -L. -lparts", &["1 leaf", "1 main", "1 used"][..]),
        ("-fuse-ld=gold -Wl,@inputs.txt", &["1 leaf", "1 main", "1 used"]),
        ("-fuse-ld=lld -s libparts.a main.o", &["1 leaf", "1 main", "1 used"]),
        ("main.o -L. -Wl,--whole-archive -lparts -Wl,--no-whole-archive", &["1 leaf", "1 main", "1 unused", "1 used"]),
        (
            "main.o -Wl,--push-state,--whole-archive libparts.a -Wl,--pop-state",
            &["1 leaf", "1 main", "1 unused", "1 used"],
        ),
    ] {
        let mut actual = rows(&run_script(&directory, options, &format!("$CC {link_args} -o app; ./app")));
        actual.sort();
        assert_eq!(actual, expected, "{link_args}");
    }
    let stderr = run_script(&directory, &format!("{options} --explain"), "$CC main.o libparts.a");
    assert_eq!(stderr.matches("count-calls: ").count(), 1, "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn context_crosses_files_in_a_shared_library_with_lto() {
    let directory = TestDirectory::new();
    directory
        .write("get.c", "#include <irgraft.h>\nvoid *get(void *unused) { return irgraft_context(); }")
        .write(
            "call.c",
            "#include <irgraft.h>\nvoid *get(void *);
            static void *forward(void *unused) { return get(0); }
            long call(void) { return (long)irgraft_call_with((void *)7, forward, 0); }",
        )
        .write("main.c", "long call(void); int main(void) { return call() != 7; }");
    let script = "$CC -O1 -fPIC -fvisibility=hidden -flto=thin -c get.c
        $CC -O1 -fPIC -fno-semantic-interposition -flto=thin -fuse-ld=lld -shared -Wl,-z,defs call.c get.o -o libcall.so
        clang-22 main.c ./libcall.so -o app; ./app";
    assert_eq!(run_script(&directory, "--whole-program -p 'add-param<no-globals>'", script), "");
}

#[test]
#[ignore = "needs LLVM"]
fn wrap_and_exclude_libs_keep_their_effect_after_merging() {
    let (directory, options) = (create_project(), "--whole-program -p 'announce<only=leaf>'");
    directory.write("wrapper.c", "int __real_used(void); int __wrap_used(void) { return __real_used() + 5; }");
    run_script(&directory, options, BUILD_ARCHIVE);
    let script = "$CC main.o wrapper.c libparts.a -Wl,--wrap=used -o app
        $CC -shared main.o libparts.a -Wl,--exclude-libs,ALL -o libapp.so";
    run_script(&directory, options, script);
    directory.run("./app", [""; 0]).failure(5, &["leaf"]);
    let exported = directory.run("nm", ["-D", "--defined-only", "libapp.so"]).success().stdout;
    assert!(exported.contains(" main") && !exported.contains(" used"), "{exported}");
}

#[test]
#[ignore = "needs LLVM"]
fn partial_link_with_native_code_is_linked_unchanged() {
    let (directory, options) = (create_project(), "--whole-program --optimized -p 'announce<format={name}>'");
    let script = format!(
        "{BUILD_ARCHIVE}; $CC -r main.o unused.o -o first.o; $CC -r used.o native.o -o mixed.o
        $CC first.o mixed.o leaf.o -o app; ./app"
    );
    let expected = "warning: only part of `mixed.o` has bitcode, so it is linked without passes\nmain\nleaf\n";
    assert_eq!(run_script(&directory, options, &script).replace("unused\n", ""), expected);
}

#[test]
#[ignore = "needs LLVM"]
fn dependency_file_lists_the_original_inputs() {
    let (directory, options) = (create_project(), "--whole-program -p count-calls");
    run_script(&directory, options, BUILD_ARCHIVE);
    for linker in ["bfd", "lld"] {
        let script =
            format!("$CC -fuse-ld={linker} main.o libparts.a -Wl,--dependency-file=app.d -o app; cat app.d >&2");
        let rules = run_script(&directory, options, &script);
        assert!(
            rules.starts_with("app:") && rules.contains(" main.o") && !rules.contains("whole-program.o"),
            "{rules}"
        );
    }
}

#[test]
#[ignore = "needs LLVM"]
fn duplicate_definition_names_both_objects() {
    let script = format!("{BUILD_ARCHIVE}; cp leaf.o copy.o; ! $CC main.o leaf.o copy.o libparts.a");
    let stderr = run_script(&create_project(), "--whole-program -p count-calls", &script);
    assert!(stderr.contains("leaf.o") && stderr.contains("copy.o"), "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn gc_sections_keeps_the_bitcode_that_only_dead_code_references() {
    let directory = TestDirectory::new();
    directory
        .write("main.c", "extern int table[]; int dead(void) { return table[0]; } int main(void) { return 0; }")
        .write("table.c", "int table[] = {1};");
    let script = "$CC -ffunction-sections -fuse-ld=bfd -Wl,--gc-sections main.c table.c -o app
        \"$IRGRAFT\" link ./app -o app.bc; clang-22 app.bc -o rebuilt";
    assert_eq!(run_script(&directory, "--embed-bitcode", script), "");
}

#[test]
#[ignore = "needs LLVM"]
fn assembly_label_without_a_type_is_reported_as_missing_bitcode() {
    let directory = TestDirectory::new();
    directory
        .write("main.c", "void routine(void); int main(void) { routine(); }")
        .write("routine.s", ".text\n.globl routine\nroutine: nop\n");
    let script = "$CC -fuse-ld=lld main.c routine.s -o app; \"$IRGRAFT\" link ./app -o app.bc";
    let stderr = run_script(&directory, "--embed-bitcode", script);
    assert!(stderr.contains("`./app(routine)`"), "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn inputs_are_replaced_in_linker_scripts_and_every_library_option() {
    let (directory, options) = (create_project(), "--whole-program -p 'count-calls<only=leaf>'");
    run_script(&directory, options, BUILD_ARCHIVE);
    directory
        .write("input.ld", "INPUT(main.o)")
        .write("group.ld", "GROUP(libparts.a)")
        .write("libnested.so", "/* A script. */ INPUT(input.ld -lparts)");
    for link_args in [
        "input.ld libparts.a",
        "-fuse-ld=lld group.ld main.o",
        "-L. -Wl,--whole-archive -lnested -Wl,--no-whole-archive",
        "main.o -Wl,-L,.,--whole-archive,-l,parts,--no-whole-archive",
        "main.o -Wl,--library-path=.,--whole-archive,--library=parts,--no-whole-archive",
        "-L. -l:main.o libparts.a",
    ] {
        let actual = rows(&run_script(&directory, options, &format!("$CC {link_args} -o app; ./app")));
        assert_eq!(actual, ["1 leaf"], "{link_args}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn template_instance_that_a_native_object_references_is_kept() {
    let directory = TestDirectory::new();
    directory
        .write(
            "main.cpp",
            "template <class T> T get() { return 1; }\nint native();\nint main() { return get<int>() - native(); }",
        )
        .write("native.cpp", "template <class T> T get();\nint native() { return get<int>(); }");
    let script = "clang-22 -c native.cpp; $CC -Xclang -disable-llvm-passes -O1 -c main.cpp
        $CC -s main.o native.o -o app; ./app";
    run_script(&directory, "--whole-program -p count-calls", script);
}

#[test]
#[ignore = "needs LLVM"]
fn multiple_definitions_and_defsym_select_the_same_definition_as_the_linker() {
    let (directory, options) = (TestDirectory::new(), "--whole-program -p count-calls");
    directory
        .write("main.c", "int get(void); int main(void) { return get(); }")
        .write("zero.c", "int get(void) { return 0; } int get_zero(void) { return 0; }")
        .write("one.c", "int get(void) { return 1; }")
        .write("other.c", "int get_zero(void) { return 0; }");
    run_script(&directory, options, "$CC -O1 -c main.c zero.c one.c other.c; clang-22 -c zero.c -o native.o");
    for link_args in [
        "zero.o one.o -Wl,-z,muldefs",
        "native.o one.o -fuse-ld=lld -Wl,--allow-multiple-definition",
        "one.o other.o -Wl,--defsym=get=get_zero",
    ] {
        run_script(&directory, options, &format!("$CC main.o {link_args} -o app; ./app"));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn files_that_cannot_be_merged_are_linked_without_passes() {
    let directory = TestDirectory::new();
    directory
        .write("main.c", r#"__asm__("label: nop"); int main(void) { return 0; }"#)
        .write("label.c", r#"__asm__("label: nop");"#)
        .write("wide.c", "int wide;");
    for (script, expected) in [
        ("$CC -fshort-wchar -c wide.c; $CC main.c wide.o -o app; ./app", "wchar_size"),
        ("$CC main.c label.c -o app; ./app", "as one module"),
    ] {
        let stderr = run_script(&directory, "--whole-program -p count-calls", script);
        assert!(stderr.contains("`app` is linked without passes") && stderr.contains(expected), "{stderr}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn linker_report_on_standard_output_is_printed_once() {
    let script = format!("{BUILD_ARCHIVE}; $CC -fuse-ld=bfd main.o libparts.a -Wl,--print-memory-usage >&2");
    let stderr = run_script(&create_project(), "--whole-program -p count-calls", &script);
    assert_eq!(stderr.matches("Memory region").count(), 1, "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn exception_passes_through_a_file_without_exceptions() {
    let directory = TestDirectory::new();
    directory.write("forward.c", "void fail(void); void forward(void) { fail(); }").write(
        "main.cpp",
        r#"extern "C" void forward(); extern "C" void fail() { throw 0; }
        int main() { try { forward(); } catch (int status) { return status; } return 1; }"#,
    );
    let script = "$CC -O1 main.cpp forward.c -lstdc++ -o app; ./app";
    run_script(&directory, "--whole-program -p count-calls", script);
}

#[test]
#[ignore = "needs LLVM"]
fn first_weak_definition_is_selected_from_a_native_object() {
    let directory = TestDirectory::new();
    directory
        .write("main.c", "int get(void); int main(void) { return get(); }")
        .write("zero.c", "__attribute__((weak)) int get(void) { return 0; }")
        .write("one.c", "__attribute__((weak)) int get(void) { return 1; }");
    let script = "clang-22 -c zero.c; $CC -O1 main.c zero.o one.c -o app; ./app";
    run_script(&directory, "--whole-program -p count-calls", script);
}
