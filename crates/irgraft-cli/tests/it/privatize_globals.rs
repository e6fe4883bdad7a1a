//! `privatize-globals` and `inspect globals`.

use crate::support::{CommandOutput, TestDirectory, repository_path};

const PASS: &str = "privatize-globals<prefix=lib;header=library_r.h>";
const TARGET: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n";

fn rewrite(module: &str, pass: &str) -> CommandOutput {
    TestDirectory::new().write("in.ll", [TARGET, module].concat()).irgraft(["rewrite", "in.ll", "-p", pass, "-o", "-"])
}

#[test]
fn aliases_past_the_limits_are_an_error() {
    // In `aliasee`, `@previous` is the alias before.
    let create_module = |count: u32, aliasee: &str| {
        let define =
            |index| format!("@a{} = alias i8, {}\n", index + 1, aliasee.replace("previous", &format!("a{index}")));
        let aliases: String = (0..count).map(define).collect();
        format!(
            "@a0 = global i8 0\n{aliases}@pointer = global ptr @a{count}\ndefine void @f() {{ store i8 1, ptr @a0 ret void }}"
        )
    };
    let run = |count, aliasee| rewrite(&create_module(count, aliasee), "privatize-globals<prefix=lib>");
    run(200, "ptr @previous").success();
    for (count, aliasee, expected) in [
        (300, "ptr @previous", "nest more than 256 levels deep"),
        (40, "getelementptr (i8, ptr @previous, i64 ptrtoint (ptr @previous to i64))", "more than 4096 aliases"),
        (1, "getelementptr (i8, ptr @previous, i64 ptrtoint (ptr @a1 to i64))", "aliases form a cycle"),
    ] {
        let output = run(count, aliasee);
        assert!(output.status == Some(1) && output.stderr.contains(expected), "{aliasee}: {}", output.stderr);
    }
}

#[test]
fn report_lists_all_shared_state() {
    let module = r#"
        module asm "incl in_assembly"
        @moved = internal global i32 0
        @never_written = internal global i32 7
        @in_assembly = global i32 0
        @immediate = global i32 0
        @in_section = constant ptr @moved, section "table"
        @per_thread = thread_local global i32 0
        @skipped = global i32 0
        @optind = external global i32
        @stderr = external global ptr
        @registrar = constant ptr @atexit
        declare i32 @rand()
        declare i32 @atexit(ptr)
        define void @free(ptr %block) { ret void }
        define i32 @step() {
          %stream = load ptr, ptr @stderr
          %limit = load i32, ptr @never_written
          store i32 %limit, ptr @moved
          store i32 1, ptr @optind
          call void asm "", "i"(ptr @immediate)
          %number = call i32 @rand()
          ret i32 %number
        }"#;
    let expected = [
        "moved 1 variable into an instance of 20 bytes, 5 shared; added 1 `_r` function",
        "shared, excluded by `only` or `skip`: `skipped`",
        "shared, thread-local: `per_thread`",
        "shared, placed in a section: `in_section`",
        "shared, named in assembly: `in_assembly`",
        "shared, used where the address must be a constant: `immediate`",
        "shared in the C library, the random number generator: `rand`",
        "shared in the C library, the option parser: `optind`",
        "always run on the default instance: `free`",
        "ignore the current instance when called through a pointer: `atexit`",
    ];
    let actual = rewrite(module, "privatize-globals<skip=skip*>").success().stderr.replace("privatize-globals: ", "");
    assert_eq!(Vec::from_iter(actual.lines()), expected);
}

#[test]
fn notification_threads_are_reported() {
    let notes = rewrite("declare i32 @timer_create(i32, ptr, ptr)", "privatize-globals").success().stderr;
    assert!(notes.contains("start on the default instance: `timer_create`"), "{notes}");
}

#[test]
fn unlinked_file_is_rejected() {
    let module = "@elsewhere = external global i32  define void @set() { store i32 1, ptr @elsewhere  ret void }";
    rewrite(module, "privatize-globals").failure(1, &["`elsewhere`", "link the library's files first"]);
    let notes = rewrite(module, "privatize-globals<skip=elsewhere>").success().stderr;
    assert!(notes.contains("shared, defined outside the module: `elsewhere`"), "{notes}");
}

#[test]
fn relative_lookup_table_moves_with_all_its_targets() {
    let offset = |name: &str| {
        format!("i32 trunc (i64 sub (i64 ptrtoint (ptr @{name} to i64), i64 ptrtoint (ptr @table to i64)) to i32)")
    };
    let module = format!(
        "@count = internal global i32 0
        @pointer = internal constant ptr @count
        @null = internal constant ptr null
        @table = private constant [2 x i32] [{}, {}]",
        offset("pointer"),
        offset("null")
    );
    let notes = rewrite(&module, "privatize-globals").success().stderr;
    assert!(notes.contains("moved 4 variables"), "{notes}");
}

#[test]
fn invalid_requests_are_rejected() {
    let module = "define void @lib_instance_create() { ret void }";
    rewrite(module, "privatize-globals<prefix=\"a */ b\">").failure(2, &["not a C identifier"]);
    rewrite(module, "privatize-globals<prefix=lib>").failure(1, &["already defines `lib_instance_create`"]);
    rewrite(module, "privatize-globals<header=out.h>").failure(1, &["compile with `-g`"]);
    rewrite(module, "add-param,privatize-globals").failure(1, &["already been rewritten"]);
    let oversized = "@a = global [4611686018427387904 x i8] zeroinitializer
        @b = global [4611686018427387904 x i8] zeroinitializer";
    rewrite(oversized, "privatize-globals").failure(1, &["`@"]);
}

#[test]
fn possibly_split_int128_gets_no_variant() {
    let module = format!("define i64 @wide({}) {{ ret i64 %5 }}", ["i64 noundef"; 6].join(", "));
    assert!(rewrite(&module, "privatize-globals").success().stderr.contains("only debug info can tell: `wide`"));
}

#[test]
fn functions_without_a_safe_variant_are_listed() {
    let module = "
        define void @parse() { ret void }
        define hidden void @parse_r() { ret void }
        define i64 @ambiguous(i64 noundef, i64 noundef, i64 noundef, i64 noundef, i64 %a, i64 %b) { ret i64 %b }";
    let CommandOutput { stdout, stderr, .. } = rewrite(module, "privatize-globals<only=typo>").success();
    for note in ["the name is in use: `parse`", "only debug info can tell: `ambiguous`", "`only=typo` matches no"] {
        assert!(stderr.contains(note), "{stderr}");
    }
    assert!(!stdout.contains("@ambiguous_r"), "{stdout}");
}

#[test]
fn inspect_globals_lists_readers_and_writers() {
    let module = "
        @table = global [4 x i16] zeroinitializer
        @pointer = constant ptr @table
        define i16 @get(i64 %index) { %at = getelementptr i16, ptr @table, i64 %index  %value = load i16, ptr %at  ret i16 %value }
        define void @set() { store i16 1, ptr getelementptr (i16, ptr @table, i64 1)  ret void }";
    let actual = TestDirectory::new().write("in.ll", module).irgraft(["inspect", "globals", "in.ll"]).success().stdout;
    let expected =
        "table  8 bytes\n  read by get\n  written by set\n  address taken by pointer\n1 mutable global, 8 bytes\n";
    assert_eq!(actual, expected);
}

/// Returns the absolute path of `name` in `tests/privatize`.
fn get_input_path(name: &str) -> String {
    repository_path("tests/privatize").join(name).display().to_string()
}

/// Runs `compiler` with the space-separated `flags`, then `args`.
fn compile(directory: &TestDirectory, compiler: &str, flags: &str, args: &[&str]) {
    directory.run(compiler, flags.split_whitespace().chain(args.iter().copied())).success();
}

fn run_program(directory: &TestDirectory) -> String {
    directory.run(directory.path("program"), [""; 0]).success().stdout.trim_end().to_owned()
}

/// Rewrites the library in the directory `name` with `pass`, links its `main`, and returns the program's output and the
/// output that `main` expects.
fn build_and_run(name: &str, version: u32, flags: &str, pass: &str) -> (String, String) {
    let (compiler, extension, standard) = match name {
        "objects" => (format!("clang++-{version}"), "cpp", "-std=c++17"),
        _ => (format!("clang-{version}"), "c", ""),
    };
    let [library, main] = ["library", "main"].map(|stem| get_input_path(&format!("{name}/{stem}.{extension}")));
    let text = std::fs::read_to_string(&main).unwrap();
    let read_directive = |key| text.lines().find_map(|line| line.strip_prefix(key)).unwrap_or_default();
    let (directory, common) = (TestDirectory::new(), format!("{standard} {}", read_directive("// flags: ")));
    let emit = |flags: &str| {
        compile(&directory, &compiler, &format!("{common} {flags} -w -c -emit-llvm -o in.bc"), &[&library])
    };
    if !flags.contains("-g") {
        emit("-g");
        directory.irgraft(["rewrite", "in.bc", "-p", PASS, "-o", "out.bc"]).success();
    }
    emit(flags);
    directory.irgraft(["rewrite", "in.bc", "-p", pass, "-o", "out.bc"]).success();
    assert_eq!(
        directory.run(format!("opt-{version}"), ["-passes=verify", "-disable-output", "out.bc"]).success().stderr,
        ""
    );
    let level = flags.split(' ').next().unwrap();
    let link_flags = format!("{common} {level} -I. -pthread -Werror=incompatible-pointer-types out.bc -o program");
    if name == "abi" {
        // An alias has no parameter types of its own, so this checks that it takes those of its aliasee.
        assert!(directory.read("library_r.h").contains("long add_base_alias_r(void *instance, long);"));
    }
    compile(&directory, &compiler, &link_flags, &[&main]);
    (run_program(&directory), read_directive("// prints: ").to_owned())
}

fn check_program(name: &str, configurations: &[(u32, &str)]) {
    for &(version, flags) in configurations {
        let pass = if flags.contains("-g") { PASS } else { "privatize-globals<prefix=lib>" };
        let (actual, expected) = build_and_run(name, version, flags, pass);
        assert_eq!(actual, expected, "clang {version} {flags}");
    }
}

const BEFORE_OPTIMIZATION: &str = "-O2 -g -fPIC -Xclang -disable-llvm-passes";
const CONFIGURATIONS: [(u32, &str); 4] = [(22, "-O0 -g"), (22, BEFORE_OPTIMIZATION), (22, "-O2 -g"), (14, "-O0 -g")];

#[test]
#[ignore = "needs LLVM"]
fn instances_have_their_own_storage_and_exit_handlers() {
    check_program("storage", &CONFIGURATIONS);
}

#[test]
#[ignore = "needs LLVM"]
fn variants_follow_the_c_abi() {
    check_program("abi", &[&CONFIGURATIONS[..], &[(22, "-O0")]].concat());
}

#[test]
#[ignore = "needs LLVM"]
fn instances_construct_and_destroy_static_objects() {
    check_program("objects", &CONFIGURATIONS);
}

#[test]
#[ignore = "needs LLVM"]
fn skipped_objects_are_constructed_and_destroyed_once() {
    let pass = "privatize-globals<prefix=lib;header=library_r.h;skip=global;skip=*local>";
    let directory = TestDirectory::new();
    let main = r#"#include "library_r.h"
        int main() { for (int step : (int[]){1, 2}) { void *it = lib_instance_create(); bump_r(it, step); lib_instance_destroy(it); } }"#;
    compile(&directory, "clang++-22", "-g -c -emit-llvm -o in.bc", &[&get_input_path("objects/library.cpp")]);
    directory.write("main.cpp", main).irgraft(["rewrite", "in.bc", "-p", pass, "-o", "out.bc"]).success();
    compile(&directory, "clang++-22", "out.bc main.cpp -o program", &[]);
    assert_eq!(run_program(&directory), "+m +g +m +l -m1 +m -m2 -l3 -g3 -m0");
}

#[test]
#[ignore = "needs LLVM"]
fn functions_in_init_and_fini_sections_run_for_each_instance() {
    let source = r#"#include <stdio.h>
        #define PLACE_IN(name) __attribute__((used, section(name)))
        void *irgraft_instance_create(void), irgraft_instance_destroy(void *);
        static int digits;
        static void append_one(void) { digits = digits * 10 + 1; }
        static void append_two(void) { digits = digits * 10 + 2; }
        static void print_digits(void) { printf("%d ", digits); }
        PLACE_IN(".init_array") static void (*const late)(void) = append_two;
        PLACE_IN(".init_array.00200") static void (*const early[])(void) = {append_one};
        PLACE_IN(".fini_array") static void (*const last)(void) = print_digits;
        int main(void) { digits = 7; irgraft_instance_destroy(irgraft_instance_create()); }"#;
    let directory = TestDirectory::new();
    directory.write("main.c", source);
    compile(&directory, "clang-22", "-c -emit-llvm main.c -o in.bc", &[]);
    directory.irgraft(["rewrite", "in.bc", "-p", "privatize-globals", "-o", "out.bc"]).success();
    compile(&directory, "clang-22", "out.bc -o program", &[]);
    assert_eq!(run_program(&directory), "12 7");
}

#[test]
#[ignore = "needs LLVM and its OpenMP library"]
fn threads_and_openmp_regions_inherit_the_instance() {
    check_program("threads", &CONFIGURATIONS[..2]);
}

#[test]
#[ignore = "needs LLVM"]
fn two_shared_libraries_have_separate_current_instances() {
    let directory = TestDirectory::new();
    for name in ["left", "right"] {
        let flags = format!("-O2 -g -fPIC -Dtotal={name}_total -Dadd={name}_add -c -emit-llvm -o in.bc");
        compile(&directory, "clang-22", &flags, &[&get_input_path("two_libraries/library.c")]);
        let pass = format!("privatize-globals<prefix={name};header={name}.h>");
        directory.irgraft(["rewrite", "in.bc", "-p", &pass, "-o", "out.bc"]).success();
        compile(&directory, "clang-22", &format!("-O2 -fPIC -shared out.bc -o {name}.so"), &[]);
    }
    let flags = "-fno-pic -no-pie -I. ./left.so ./right.so -o program";
    compile(&directory, "clang-22", flags, &[&get_input_path("two_libraries/main.c")]);
    assert_eq!(run_program(&directory), "done");
}

#[test]
#[ignore = "needs LLVM"]
fn whole_program_build_reports_shared_state() {
    let directory = TestDirectory::new();
    directory.write("main.c", "int rand(void); int main(void) { return rand(); }");
    let args = ["cc", "--whole-program", "-p", "privatize-globals", "--", "main.c", "-o", "program"];
    let notes = directory.irgraft(args).success().stderr;
    assert_eq!(notes, "privatize-globals: shared in the C library, the random number generator: `rand`\n");
}

#[test]
#[ignore = "needs LLVM, flex and bison"]
fn generated_parsers_run_on_two_threads_without_a_race() {
    let directory = TestDirectory::new();
    compile(&directory, "bison", "-d -o grammar.c", &[&get_input_path("parser/grammar.y")]);
    compile(&directory, "flex", "-o lexer.c", &[&get_input_path("parser/lexer.l")]);
    let flags = "-O1 -g -fsanitize=thread -Xclang -disable-llvm-passes -c -emit-llvm grammar.c lexer.c";
    compile(&directory, "clang-22", flags, &[]);
    directory.irgraft(["link", "grammar.bc", "lexer.bc", "-o", "in.bc"]).success();
    directory.irgraft(["rewrite", "in.bc", "-p", PASS, "-o", "out.bc"]).success();
    compile(&directory, "clang-22", "-O1 -fsanitize=thread -I. out.bc -o program", &[&get_input_path("parser/main.c")]);
    assert_eq!(run_program(&directory), "9 25 6000 10000");
}
