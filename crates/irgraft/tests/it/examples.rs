//! Each example, on a program that is then built and run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use irgraft::prelude::*;
use irgraft_test_support::run_command;

/// Calls `add` three times, `main` and `mix` once.
const SMALL_PROGRAM: &str = r#"
    #include <stdio.h>
    static int add(int a, int b) { return a + b; }
    static long mix(long n) {
        long total = 0;
        for (int i = 0; i < 3; i++) total += i % 2 ? add(i, 7) - n : n - add(i, 2);
        return total;
    }
    int main(void) { printf("%ld\n", mix(100)); }
"#;

/// Programs of the repository with control flow that is hard on a pass. Each checks itself.
const STRESS_PROGRAMS: &[&str] =
    &["cxx_exceptions.cpp", "computed_goto.c", "setjmp_longjmp.c", "musttail_chain.c", "vectors.c"];

/// `cargo test` builds examples only when no target is named, so they are built here.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    capture_stdout(Command::new(env!("CARGO")).args(["build", "--workspace", "--examples"]));
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug").join("examples")
});

#[track_caller]
fn capture_stdout(command: &mut Command) -> String {
    run_command(command).success().stdout
}

fn example(name: &str, args: &[impl AsRef<OsStr>]) -> String {
    capture_stdout(Command::new(EXAMPLES.join(name)).args(args))
}

/// A program's IR, in its own temporary directory.
struct Program {
    directory: tempfile::TempDir,
    ir: PathBuf,
    llvm: u32,
}

impl Program {
    fn compile(llvm: u32, name: &str, source: &str, flags: &[&str]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let [file, ir] = [name, "program.bc"].map(|name| directory.path().join(name));
        std::fs::write(&file, source).unwrap();
        let mut clang = Command::new(format!("clang-{llvm}"));
        capture_stdout(clang.current_dir(&directory).args(["-g", "-c", "-emit-llvm", name, "-o"]).arg(&ir).args(flags));
        Self { directory, ir, llvm }
    }

    /// Runs an example on it, and returns what that printed.
    fn rewrite(&self, name: &str) -> String {
        example(name, &[&self.ir, &self.ir])
    }

    fn run(&self) -> String {
        let binary = self.directory.path().join("program");
        // The verifier runs first, since clang would only warn of broken debug info and drop it.
        capture_stdout(
            Command::new(format!("opt-{}", self.llvm)).args(["-passes=verify", "-disable-output"]).arg(&self.ir),
        );
        capture_stdout(Command::new(format!("clang++-{}", self.llvm)).arg(&self.ir).arg("-o").arg(&binary));
        capture_stdout(&mut Command::new(binary))
    }

    fn count(&self, opcode: Opcode) -> usize {
        let module = irgraft::read(&self.ir).unwrap();
        module.map_functions(|f| f.all_insts().filter(|&inst| f.opcode(inst) == opcode).count()).iter().sum()
    }
}

fn small_programs() -> [Program; 2] {
    [14, 22].map(|llvm| Program::compile(llvm, "small.c", SMALL_PROGRAM, &[]))
}

fn assert_stress_programs_unchanged(name: &str, flags: &[&str]) {
    for file in STRESS_PROGRAMS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/programs").join(file);
        let program = Program::compile(22, file, &std::fs::read_to_string(path).unwrap(), flags);
        let before = program.run();
        program.rewrite(name);
        assert_eq!(program.run(), before, "{file}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn module_tree_and_count_opcodes_describe_a_module() {
    let program = Program::compile(22, "two.c", "int two(int x, int y) { return x * x + y; }", &["-O1"]);
    assert_eq!(example("module-tree", &[&program.ir]), "function two\n  block 0\n    mul\n    add\n    ret\n");
    assert_eq!(example("count-opcodes", &[&program.ir]), "add 1\nmul 1\nret 1\n");
}

#[test]
#[ignore = "needs LLVM"]
fn inject_call_announces_each_function() {
    for program in small_programs() {
        program.rewrite("inject-call");
        assert_eq!(program.run(), format!("main takes 0\nmix takes 1\n{}102\n", "add takes 2\n".repeat(3)));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn count_in_global_counts_entries() {
    for program in small_programs() {
        program.rewrite("count-in-global");
        assert_eq!(program.run(), "102\n5 entries\n");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn rewrite_sub_leaves_no_sub() {
    for program in small_programs() {
        program.rewrite("rewrite-sub");
        assert_eq!((program.count(Opcode::Sub), program.count(Opcode::Xor)), (0, 2));
        assert_eq!(program.run(), "102\n");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn float_equality_allows_for_rounding_and_no_more() {
    let source = r#"int printf(const char *, ...);
        int same(double a, double b) { return a == b; }
        int differ(float a, float b) { return a != b; }
        int main(void) {
            double inf = __builtin_inf(), nan = __builtin_nan("");
            printf("%d%d%d%d%d%d ", same(.1 + .2, .3), same(1, 1.001), same(0, 0), same(inf, inf), same(inf, 1), same(nan, nan));
            printf("%d%d", differ(.1f + .6f, .7f), differ(1e-30f, 2e-30f));
        }"#;
    for llvm in [14, 22] {
        let program = Program::compile(llvm, "floats.c", source, &[]);
        assert_eq!(program.run(), "001100 11");
        assert_eq!(
            program.rewrite("float-equality"),
            "floats.c:2:49: `oeq` on `double`\nfloats.c:3:49: `une` on `float`\n"
        );
        assert_eq!(program.run(), "101100 01");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn duplicate_block_preserves_behavior() {
    for program in small_programs() {
        let before = program.count(Opcode::SRem);
        program.rewrite("duplicate-block");
        assert_eq!((before, program.count(Opcode::SRem)), (1, 2));
        assert_eq!(program.run(), "102\n");
    }
    assert_stress_programs_unchanged("duplicate-block", &["-O2"]);
}

#[test]
#[ignore = "needs LLVM"]
fn promote_allocas_leaves_only_the_phis_that_are_needed() {
    for program in small_programs() {
        assert_eq!(program.rewrite("promote-allocas"), "promoted 5\n");
        let counts = [Opcode::Alloca, Opcode::Load, Opcode::Store, Opcode::Phi].map(|opcode| program.count(opcode));
        assert_eq!(counts, [0, 0, 0, 3]);
        assert_eq!(program.run(), "102\n");
    }
    assert_stress_programs_unchanged("promote-allocas", &[]);
}

#[test]
#[ignore = "needs LLVM"]
fn build_function_runs_what_it_built() {
    let printed = example("build-function", &["lli-22"]);
    assert!(printed.contains("define i32 @gcd(") && printed.ends_with("gcd(1071, 462) = 21\n"), "{printed}");
}

#[test]
#[ignore = "needs LLVM"]
fn inline_small_preserves_behavior() {
    for program in small_programs() {
        assert_eq!(program.rewrite("inline-small"), "inlined 3 calls\n");
        assert_eq!(program.run(), "102\n");
    }
    assert_stress_programs_unchanged("inline-small", &[]);
}
