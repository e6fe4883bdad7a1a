//! The run time as checked-in assembly, which `cc` uses in place of its IR where the options allow.

use crate::support::TestDirectory;
use crate::traces::{drive, rows};

const PASSES: &str = "announce<only=main;format={name}>,count-calls,trace,add-param";

/// The run time calls the C library's `getauxval` and `fflush`, and must not bind to these.
const LIBRARY: &str = r#"__attribute__((used)) static long getauxval(void) { __builtin_trap(); }
    __attribute__((used)) static int fflush(void) { __builtin_trap(); }
    int run_leaf(void) { return 0; }"#;
const MAIN: &str = "int run_leaf(void); int main(void) { return run_leaf() + run_leaf(); }";

fn create_sources() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("library.c", LIBRARY).write("main.c", MAIN);
    directory
}

/// Returns the size of a cold function of the run time in the object that `flags` give.
fn get_cold_function_size(directory: &TestDirectory, flags: &str) -> String {
    drive(directory, "cc", "count-calls", &format!("{flags} -c main.c")).success();
    let symbols = directory.run("llvm-nm-22", ["--print-size", "main.o"]).success().stdout;
    let line = symbols.lines().find(|line| line.ends_with(" W irgraft.count.unload")).unwrap();
    line.split(' ').nth(1).unwrap().into()
}

#[test]
#[ignore = "needs LLVM"]
fn assembly_is_used_unless_an_option_constrains_the_code() {
    let directory = create_sources();
    let targets: [(_, &[_]); 2] = [
        (
            "x86_64",
            &["-fcf-protection", "-mretpoline", "-mcmodel=large", "-mstackrealign", "-fsanitize=thread", "-masm=intel"],
        ),
        ("aarch64", &["-mbranch-protection=standard", "-ffixed-x9", "-mharden-sls=all"]),
    ];
    for (architecture, constraints) in targets {
        let get_size =
            |flags| get_cold_function_size(&directory, &format!("--target={architecture}-linux-gnu {flags}"));
        let precompiled = get_size("-O0");
        for flags in ["-O2 -g", "-Os -fPIC -mgeneral-regs-only", "-O1 -fno-pic -ffp-contract=fast"] {
            assert_eq!(get_size(flags), precompiled, "{architecture} {flags}");
        }
        for flags in constraints {
            assert_ne!(get_size(flags), precompiled, "{architecture} {flags}");
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn precompiled_and_compiled_copies_link_in_either_order() {
    let directory = create_sources();
    let targets = [
        ("-fno-pic", "-fcf-protection", "-static", ""),
        ("-O2 -g", "-flto", "-flto -fuse-ld=lld-22 -Wl,--gc-sections", ""),
        ("--target=aarch64-linux-gnu", "-mbranch-protection=bti", "-fuse-ld=lld-22 -static", "qemu-aarch64-static"),
    ];
    for (flags, constraint, link_flags, emulator) in targets {
        drive(&directory, "cc", PASSES, &format!("{flags} -w -c library.c")).success();
        drive(&directory, "cc", PASSES, &format!("{flags} {constraint} -c main.c")).success();
        for objects in ["library.o main.o", "main.o library.o"] {
            let link = format!("clang-22 {flags} {link_flags} {objects} -o app");
            let script = format!("{link} && IRGRAFT_COUNTS=counts IRGRAFT_TRACE=trace {emulator} ./app");
            assert_eq!(directory.run("sh", ["-c", &script]).success().stderr, "main\n", "{link}");
            assert_eq!(rows(&directory.read("counts")), ["2 run_leaf", "1 main"], "{link}");
            assert_eq!(crate::profiling::read_calls(&directory, "trace"), ["2 run_leaf", "1 main"], "{link}");
        }
    }
}
