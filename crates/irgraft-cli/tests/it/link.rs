//! The inputs of `irgraft link`, and programs that are linked and split with it.

use std::collections::BTreeSet;

use crate::support::{CommandOutput, TestDirectory, repository_path};

const MAIN: &str = "declare void @first()  declare extern_weak void @optional()
    define i32 @main(i32 %argc, ptr %argv) { call void @first()  call void @optional()  ret i32 0 }";

/// The members of a library. `first` needs `second`, which precedes it.
const MEMBERS: [(&str, &str); 4] = [
    ("second", "define void @second() { ret void }"),
    ("first", "declare void @second()  define void @first() { call void @second()  ret void }"),
    ("optional", "define void @optional() { ret void }"),
    ("unused", "define void @unused() { ret void }"),
];

fn run_line(directory: &TestDirectory, line: &str) -> CommandOutput {
    directory.irgraft(line.split(' '))
}

/// Creates `main.ll`, the members as `lib/NAME.bc`, and the archives `lib/regular.a` and `lib/thin.a`.
fn create_library() -> TestDirectory {
    let directory = TestDirectory::new();
    let (mut regular, mut thin) = (b"!<arch>\n".to_vec(), b"!<thin>\n".to_vec());
    for (name, text) in MEMBERS {
        let bitcode = irgraft::Format::Bitcode.to_bytes(&irgraft::parse(text).unwrap()).unwrap();
        let header = format!("{:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", format!("{name}.bc/"), 0, 0, 0, 644, bitcode.len());
        regular.extend([header.as_bytes(), &bitcode].concat());
        thin.extend(header.as_bytes());
        directory.write(&format!("lib/{name}.bc"), bitcode);
    }
    directory.write("main.ll", MAIN).write("lib/regular.a", regular).write("lib/thin.a", thin);
    directory
}

#[track_caller]
fn list_linked_functions(directory: &TestDirectory, arguments: &str) -> String {
    let module = irgraft::parse(run_line(directory, &format!("link {arguments}")).success().stdout).unwrap();
    Vec::from_iter(module.functions().map(|function| function.name().to_string())).join(" ")
}

#[test]
fn archive_members_are_taken_as_a_linker_takes_them() {
    let directory = create_library();
    for (arguments, expected) in [
        ("main.ll lib/regular.a", "main first second"),
        ("lib/regular.a main.ll", "main first second"),
        ("main.ll lib/thin.a", "main first second"),
        ("main.ll lib/regular.a --whole-archive", "main second first optional unused"),
        ("lib/regular.a --keep un*", "unused"),
        ("main.ll lib/regular.a --whole-archive --internalize", "main second first optional"),
    ] {
        assert_eq!(list_linked_functions(&directory, arguments), expected, "{arguments}");
    }
    run_line(&directory, "link lib/regular.a").failure(1, &["--whole-archive"]);
}

#[test]
fn directories_response_files_and_concatenations_are_expanded() {
    let directory = create_library();
    let concatenation = ["first", "second"]
        .map(|name| std::fs::read(directory.path(format!("lib/{name}.bc"))).unwrap())
        .join(&[0; 4][..]);
    directory.write("both.bc", concatenation).write("é b.ll", MAIN);
    directory.write("outer", "\u{feff}'é b.ll'\r\n@inner\r\n").write("inner", "both.bc").write("cycle", "@cycle");
    assert_eq!(list_linked_functions(&directory, "@outer"), "main first second");
    assert_eq!(list_linked_functions(&directory, "lib"), "first optional second unused");
    for _ in 0..2 {
        run_line(&directory, "link lib -o lib/all.bc").success();
    }
    run_line(&directory, "link @cycle").failure(1, &["includes itself"]);
}

#[test]
fn modules_of_one_file_are_named_by_their_source_files() {
    let directory = TestDirectory::new();
    for (source_names, expected) in [
        (["a.c", "b.c"], "both `all.bc(a.c)` and `all.bc(b.c)`"),
        (["a.c", "a.c"], "both `all.bc(a.c, module 1)` and `all.bc(a.c, module 2)`"),
        (["a.c", ""], "both `all.bc(a.c)` and `all.bc(module 2)`"),
    ] {
        let modules = source_names.map(|name| {
            let module = irgraft::parse(format!("source_filename = \"{name}\"  @count = global i32 0")).unwrap();
            irgraft::Format::Bitcode.to_bytes(&module).unwrap()
        });
        directory.write("all.bc", modules.concat());
        run_line(&directory, "link all.bc").failure(1, &[expected]);
    }
}

#[test]
fn nothing_is_written_on_an_error() {
    let directory = create_library();
    run_line(&directory, "link lib/first.bc lib/regular.a --whole-archive -o out.bc")
        .failure(1, &["`@first` is defined in both `lib/first.bc` and `lib/regular.a(first.bc)`"]);
    run_line(&directory, "link main.ll missing.bc -o out.bc").failure(1, &["missing.bc"]);
    run_line(&directory, "extract main.ll -f none -o out.bc").failure(1, &["matches `none`"]);
    run_line(&directory, "extract main.ll -o out.bc").failure(2, &["--function"]);
    assert_eq!(directory.names(), ["lib", "main.ll"]);
}

#[test]
fn output_is_converted_to_the_requested_version() {
    let directory = create_library();
    for line in ["link main.ll lib/regular.a --to 14", "extract main.ll -f main --to 14"] {
        assert!(run_line(&directory, line).success().stdout.contains("i8* %argv"), "{line}");
    }
}

#[test]
fn output_does_not_depend_on_the_thread_count() {
    let directory = TestDirectory::new();
    for index in 0..40 {
        let text = format!(
            "%S = type [{0} x i8]  %T = type {{ %S }}  @.str = private constant %T zeroinitializer  @p{index} = global ptr @.str, !note !0
             @shared = weak global i32 {index}  !0 = distinct !{{!0, !1}}  !1 = !{{i32 {0}}}",
            index % 3
        );
        directory.write(&format!("parts/{index}.ll"), text);
    }
    let outputs =
        [1, 2, 8].map(|jobs| run_line(&directory, &format!("link parts --emit bc -j {jobs}")).success().bytes);
    assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
}

#[test]
fn calls_selects_a_function_by_the_name_of_its_alias() {
    let directory = TestDirectory::new();
    directory.write(
        "app.ll",
        "@outer = alias void (), ptr @inner  @inner = alias void (), ptr @target
         define void @target() { ret void }  define void @main() { call void @outer()  ret void }",
    );
    for (options, expected) in [
        ("--from main --to outer", "main → target\n"),
        ("--from main --to *er", "main → target\n"),
        ("-f inner", "target\n  called by main\n"),
    ] {
        assert_eq!(run_line(&directory, &format!("inspect calls app.ll {options}")).success().stdout, expected);
    }
}

/// Returns the external definitions of the module in `file`, each with its linkage.
fn list_symbols(directory: &TestDirectory, file: &str) -> BTreeSet<String> {
    let module = irgraft::read(directory.path(file)).unwrap();
    let exported =
        module.globals().filter(|&global| !module.is_declaration(global) && !module.global(global).linkage.is_local());
    exported.map(|global| format!("{} {}", module.global(global).linkage, module.global_name(global))).collect()
}

#[test]
#[ignore = "needs LLVM"]
fn linked_programs_run_and_match_llvm_link() {
    for (program, compiler) in [("multi_inline_shared", "clang++"), ("multi_weak_override", "clang")] {
        for version in [14, 22] {
            let (directory, compiler) = (TestDirectory::new(), format!("{compiler}-{version}"));
            let files = std::fs::read_dir(repository_path("tests/programs").join(program))
                .unwrap()
                .map(|entry| entry.unwrap().path());
            let sources = files.filter(|path| path.extension().is_some_and(|extension| extension != "h"));
            directory.run(&compiler, ["-g", "-c", "-emit-llvm"].map(Into::into).into_iter().chain(sources)).success();
            let inputs = directory.names().join(" ");
            directory.run(format!("llvm-link-{version}"), format!("{inputs} -o expected.bc").split(' ')).success();
            run_line(&directory, &format!("link {inputs} -o all.bc")).success();
            assert_eq!(list_symbols(&directory, "all.bc"), list_symbols(&directory, "expected.bc"));

            for line in [
                "link all.bc --internalize -o small.bc",
                "extract all.bc -f main -o a.bc",
                "extract all.bc -f main --delete -o b.bc",
                "link a.bc b.bc -o again.bc",
                "diff all.bc again.bc",
            ] {
                run_line(&directory, line).success();
            }
            for modules in ["all.bc", "small.bc", "a.bc b.bc"] {
                for module in modules.split(' ') {
                    let verified =
                        directory.run(format!("opt-{version}"), ["-passes=verify", "-disable-output", module]);
                    assert_eq!(verified.success().stderr, "");
                }
                directory.run(&compiler, format!("{modules} -o program").split(' ')).success();
                directory.run(directory.path("program"), [""; 0]).success();
            }
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn inputs_without_bitcode_are_reported_and_their_references_kept() {
    let directory = TestDirectory::new();
    directory.write("main.c", "int native(void); int callback(void) { return 0; } int main(void) { return native(); }");
    directory.write(
        "native.c",
        "int callback(void); static int get(void) { return callback(); } int native(void) { return get(); }",
    );
    for line in ["-c -fembed-bitcode main.c", "-c native.c", "main.o native.o -fuse-ld=lld -o app"] {
        directory.run("clang-22", line.split(' ')).success();
    }
    let linked = run_line(&directory, "link main.o native.o --internalize")
        .failure(0, &["1 input had no bitcode", "`native.o`"]);
    assert!(linked.stdout.contains("define dso_local i32 @callback()"), "{}", linked.stdout);
    run_line(&directory, "link app").failure(0, &["had no bitcode", "`app(native.c)`, `app(native)`"]);
    run_line(&directory, "link native.o").failure(1, &["`native.o` has no bitcode"]);
}

#[test]
#[ignore = "needs LLVM"]
fn assembly_functions_without_bitcode_are_reported_beside_source_files() {
    let directory = TestDirectory::new();
    directory.write(
        "main.c",
        r#"__asm__(".text; .globl in_module; in_module: ret");
        void in_module(void), in_file(void); int main(void) { in_module(); in_file(); }"#,
    );
    directory.write("native.c", "static int get(void) { return 0; } int native(void) { return get(); }");
    directory.write("code.s", ".text; .globl in_file; in_file: ret\n");
    for line in ["-c -fembed-bitcode main.c", "-c native.c code.s", "main.o native.o code.o -fuse-ld=lld -o app"] {
        directory.run("clang-22", line.split(' ')).success();
    }
    run_line(&directory, "link app").failure(0, &["2 inputs had no bitcode", "`app(native.c)`, `app(in_file)`"]);
}
