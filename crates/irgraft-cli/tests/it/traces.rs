//! What instrumented programs print.

use crate::support::{CommandOutput, IRGRAFT, TestDirectory, repository_path};

/// `irgraft COMMAND` with clang 22 and `passes`, then `args`, which are split at blanks.
pub fn drive(directory: &TestDirectory, command: &str, passes: &str, args: &str) -> CommandOutput {
    directory.irgraft([command, "--clang", "clang-22", "-p", passes].into_iter().chain(args.split_whitespace()))
}

/// The rows of a table from `count-calls`, as `COUNT NAME`.
pub fn rows(table: &str) -> Vec<String> {
    let rows = table.strip_prefix("       calls  function\n").unwrap_or_else(|| panic!("no table: {table}"));
    rows.lines().map(|row| row.trim_start().replacen("  ", " ", 1)).collect()
}

fn copy_program(directory: &TestDirectory, name: &str) {
    directory.write(name, std::fs::read(repository_path("tests/programs").join(name)).unwrap());
}

#[test]
#[ignore = "needs LLVM"]
fn announcements_keep_step_with_standard_output() {
    let directory = TestDirectory::new();
    directory.write("a.c", "#include <stdio.h>\nvoid two(int a, int b) {}\nint main(void) { printf(\"x\"); two(1, 2); puts(\"y\"); return 3; }");
    for clang in ["clang-14", "clang-22"] {
        let passes = "announce<stream=stdout;format={name}/{argc} {file}:{line}>";
        let outcome = directory.irgraft(["run", "--clang", clang, "-p", passes, "a.c"]).failure(3, &[]);
        assert_eq!(outcome.stdout, "main/0 a.c:3\nxtwo/2 a.c:2\ny\n");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn odd_names_come_out_as_they_are() {
    let directory = TestDirectory::new();
    let name = r#"@"%s $0 {name} \22\5C\0A\FF""#;
    directory.write(
        "a.ll",
        format!("define void {name}() {{ ret void }} define i32 @main() {{ call void {name}() ret i32 0 }}"),
    );
    let script = "\"$0\" run --clang clang-22 -p 'announce<format={name}>,count-calls' a.ll 2>&1";
    let printed = directory.run("sh", ["-c", script, IRGRAFT]).success().bytes;
    let name = b"%s $0 {name} \"\\\n\xff\n";
    let expected =
        [b"main\n", &name[..], b"       calls  function\n           1  ", name, b"           1  main\n"].concat();
    assert_eq!(printed.escape_ascii().to_string(), expected.escape_ascii().to_string());
}

#[test]
#[ignore = "needs LLVM"]
fn rows_of_static_functions_are_separate_and_sorted() {
    let (directory, mut expected) = (TestDirectory::new(), Vec::new());
    let (mut shared, mut calls) = (String::new(), String::new());
    for number in 0..300 {
        let count = 1 + number * 7 % 11;
        shared += &format!("static void f{number}(void) {{}}\n");
        calls += &format!("for (int i = 0; i < {count}; i++) f{number}();\n");
        expected.extend(["a.c", "b.c"].map(|file| (std::cmp::Reverse(count), format!("f{number}  ({file})"))));
    }
    directory.write("a.c", format!("{shared} void other(void); int main(void) {{ {calls} other(); }}"));
    directory.write("b.c", format!("{shared} void other(void) {{ {calls} }}"));
    let mut command = std::process::Command::new(IRGRAFT);
    command.args(["run", "--clang", "clang-22", "-p", "count-calls<only=f*>", "a.c", "b.c"]);
    directory
        .pipe(command.env("IRGRAFT_COUNT", "no").env("IRGRAFT_COUNTS", "table").env("IRGRAFT_COUNTS2", "no"), b"")
        .success();
    expected.sort();
    let expected: Vec<_> = expected.iter().map(|(count, name)| format!("{} {name}", count.0)).collect();
    assert_eq!(rows(&directory.read("table")), expected);
}

#[test]
#[ignore = "needs LLVM"]
fn counts_survive_threads_and_the_optimiser() {
    let directory = TestDirectory::new();
    directory.write("square.c", "int square(int x) { return x * x; }").write(
        "main.c",
        "#include <pthread.h>
        __attribute__((const)) int square(int);
        static void *work(void *p) { for (int i = 0; i < 500000; i++) square(3); return p; }
        __attribute__((destructor)) static void last(void) { square(1); }
        int main(void) {
          pthread_t threads[4];
          for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, work, 0);
          for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
        }",
    );
    for clang in ["clang-14", "clang-22"] {
        let outcome = directory.irgraft([
            "run",
            "--clang",
            clang,
            "-p",
            "count-calls",
            "-O2",
            "--cflag=-w",
            "main.c",
            "square.c",
        ]);
        assert_eq!(rows(&outcome.success().stderr), ["2000001 square", "4 work", "1 last", "1 main"]);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn one_table_covers_hidden_libraries_and_unloaded_plugins() {
    let directory = TestDirectory::new();
    let shared = "namespace ns { inline int shared(int x) { return x; } }\n";
    directory.write("exports", "{ global: plugin; remember; local: *; };");
    directory.write("plugin.cc", format!("{shared} extern \"C\" void plugin() {{ ns::shared(1); }}"));
    directory.write(
        "library.c",
        "static void (*later)(void); void remember(void (*f)(void)) { later = f; }
        __attribute__((destructor)) static void unload(void) { later(); }",
    );
    directory.write("main.cc", format!("#include <dlfcn.h>\n{shared} extern \"C\" void remember(void (*)());
        static void back() {{ ns::shared(2); }}
        int main() {{
          remember(back);
          for (int i = 0; i < 2; i++) {{ void *p = dlopen(\"./plugin.so\", RTLD_NOW); ((void (*)())dlsym(p, \"plugin\"))(); dlclose(p); }}
        }}"));
    let hidden = "-O2 -shared -fPIC -Wl,--version-script=exports,--gc-sections";
    drive(&directory, "c++", "count-calls", &format!("{hidden} plugin.cc -o plugin.so")).success();
    drive(&directory, "cc", "count-calls", &format!("{hidden} library.c -o library.so")).success();
    drive(&directory, "c++", "count-calls", "main.cc ./library.so -o app").success();
    assert_eq!(directory.run("env", ["IRGRAFT_COUNTS=counts", "./app"]).success().stderr, "");
    assert_eq!(
        rows(&directory.read("counts")),
        ["3 ns::shared(int)", "2 plugin", "1 back()", "1 main", "1 remember", "1 unload"]
    );
    directory.run("env", ["IRGRAFT_COUNTS=no/counts", "./app"]).failure(0, &["cannot create", "2  plugin"]);
}

#[test]
#[ignore = "needs LLVM"]
fn hooks_see_exits_by_exception_and_do_not_recurse() {
    let directory = TestDirectory::new();
    directory.write(
        "hooks.c",
        "#include <stdio.h>\nvoid helper(void);
        void hook(const char *name, int sign) { helper(); printf(\"%c%s \", sign, name); }",
    );
    directory.write(
        "a.cc",
        "extern \"C\" {
        void helper() {}
        void thrower() { throw 1; }
        void passer() { thrower(); }
        void wrong_catch() { try { passer(); } catch (char) {} }
        }
        int main() { try { wrong_catch(); } catch (int) {} }",
    );
    for (clang, level) in [("clang-14", "-O0"), ("clang-22", "-O2")] {
        let passes = "inject<call=hook;args=name+43>,inject<call=hook;at=exit;args=name+45>";
        let outcome = directory.irgraft(["run", "--clang", clang, "-p", passes, level, "--hooks", "hooks.c", "a.cc"]);
        assert_eq!(
            outcome.success().stdout,
            "+main +wrong_catch +passer +thrower -thrower -passer -wrong_catch -main "
        );
    }
}

#[test]
#[ignore = "needs LLVM"]
fn resolvers_of_a_static_program_are_safe() {
    let directory = TestDirectory::new();
    copy_program(&directory, "ifunc.c");
    directory.write("hooks.c", "#include <stdio.h>\nvoid hook(void) { putchar('.'); }");
    let passes =
        "announce<stream=stdout;format={name};only=resolve;only=main>,inject<call=hook;only=resolve;only=main>";
    let outcome = drive(&directory, "run", passes, "--hooks hooks.c --cflag=-static ifunc.c").success();
    assert!(outcome.stdout.starts_with(".main\ndirect 3\n"), "{}", outcome.stdout);
}

#[test]
#[ignore = "needs LLVM"]
fn documented_rustc_recipe_counts_calls() {
    let manual = std::fs::read_to_string(repository_path("docs/cargo.md")).unwrap();
    let recipe =
        manual.split_once("## Without cargo").unwrap().1.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let directory = TestDirectory::new();
    directory.write(
        "app.rs",
        "fn fib(n: u32) -> u32 { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
        fn main() { println!(\"{}\", fib(10)); }",
    );
    let script = recipe.replace("\nirgraft ", "\n\"$0\" --quiet ").replace("\nclang ", "\nclang-22 ");
    let outcome = directory.run("sh", ["-ec", &script, IRGRAFT]).success();
    assert_eq!(
        (outcome.stdout.as_str(), rows(&outcome.stderr)),
        ("55\n", vec!["177 app::fib".into(), "1 app::main".into()])
    );
}
