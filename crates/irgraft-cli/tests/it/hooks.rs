//! Tests of `--hooks`.

#![cfg(target_os = "linux")]

use crate::support::TestDirectory;
use crate::traces::drive;

/// Hooks with state, which a constructor initializes and a destructor prints.
const HOOKS: &str = r#"#include <stdio.h>
static int entry_count;
__attribute__((constructor)) static void start(void) { entry_count = 10; puts("start"); }
__attribute__((destructor)) static void finish(void) { printf("total %d\n", entry_count); }
void on_entry(const char *name) { printf("%d %s\n", ++entry_count, name); }
"#;

fn create_project() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("hooks.c", HOOKS).write("main.c", "int main(void) { return 0; }");
    directory
}

#[track_caller]
fn build_with_hooks(directory: &TestDirectory, hooks: &str, args: &str) {
    let outcome = drive(directory, "cc", "inject<call=on_entry;args=name>", &format!("--hooks {hooks} -- {args}"));
    assert_eq!(outcome.success().stderr, "");
}

#[track_caller]
fn run_app(directory: &TestDirectory) -> String {
    directory.run("./app", [""; 0]).success().stdout
}

#[test]
#[ignore = "needs LLVM"]
fn hooks_may_be_an_archive_or_a_versioned_library() {
    let directory = create_project();
    directory.run("clang-22", ["-fPIC", "-c", "hooks.c"]).success();
    directory.run("ar", ["rcs", "libhooks.a", "hooks.o"]).success();
    directory.run("clang-22", ["-shared", "hooks.o", "-Wl,-soname,libhooks.so.1", "-o", "libhooks.so.1"]).success();
    for hooks in ["libhooks.a", "libhooks.so.1"] {
        build_with_hooks(&directory, hooks, "-o app -x c -- main.c");
        assert_eq!(run_app(&directory), "start\n11 main\ntotal 11\n", "{hooks}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn cxx_hooks_link_into_a_c_program() {
    let directory = create_project();
    let hooks = "extern \"C\" int puts(const char *);
        extern \"C\" void on_entry(const char *name) { try { throw name; } catch (const char *text) { puts(text); } }";
    build_with_hooks(directory.write("hooks.cpp", hooks), "hooks.cpp", "main.c -o app");
    assert_eq!(run_app(&directory), "main\n");
}

#[test]
#[ignore = "needs LLVM"]
fn partial_links_do_not_include_the_hooks() {
    let directory = create_project();
    build_with_hooks(&directory, "hooks.c", "-nostdlib -no-pie -Wl,--relocatable main.c -o first.o");
    build_with_hooks(&directory, "hooks.c", "-nostdlib -no-pie -Wl,-Ur first.o -o second.o");
    build_with_hooks(&directory, "hooks.c", "second.o -o app");
    assert_eq!(run_app(&directory), "start\n11 main\ntotal 11\n");
}

#[test]
#[ignore = "needs LLVM"]
fn process_has_one_copy_of_the_hooks_despite_a_version_script() {
    let directory = create_project();
    directory
        .write("value.c", "int get_value(void) { return 0; }")
        .write("value.map", "V1 { global: get_value; local: *; };")
        .write("main.c", "int get_value(void); int main(void) { return get_value(); }");
    for linker in ["bfd", "lld"] {
        let common = format!("-fuse-ld={linker} -Wl,--gc-sections,-z,defs");
        let library = "-fPIC -shared value.c -Wl,--version-script=value.map -o libvalue.so";
        build_with_hooks(&directory, "hooks.c", &format!("{common} {library}"));
        let program = format!("{common} main.c ./libvalue.so -o app");
        build_with_hooks(&directory, "hooks.c", &program);
        assert_eq!(run_app(&directory), "start\n11 main\n12 get_value\ntotal 12\n", "{linker}");

        // A program that has no hooks uses the library's copy.
        directory.run("clang-22", program.split(' ')).success();
        assert_eq!(run_app(&directory), "start\n11 get_value\ntotal 11\n", "{linker}");
    }
}
