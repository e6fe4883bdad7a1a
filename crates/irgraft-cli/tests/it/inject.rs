//! `inject` and selection, checked by what instrumented programs print.

use crate::support::{CommandOutput, TestDirectory, repository_path};

/// Builds and runs `tests/inject/NAME` with the hooks beside it, and returns its standard output.
#[track_caller]
fn run_program(name: &str, clang: &str, passes: &str, flags: &str) -> String {
    let directory = TestDirectory::new();
    let [source, hooks] =
        [name, "hooks.c"].map(|file| repository_path("tests/inject").join(file).display().to_string());
    let driver = if name.ends_with(".cpp") { "c++" } else { "cc" };
    let arguments = [driver, "--clang", clang, "-p", passes, "--hooks", &hooks, "--", &source, "-o", "app"];
    directory.irgraft(arguments.into_iter().chain(flags.split_whitespace())).success();
    directory.run("sh", ["-c", "ulimit -s 1024 && ./app"]).success().stdout
}

fn rewrite_text(passes: &str, module: &str) -> CommandOutput {
    TestDirectory::new().write("in.ll", module).irgraft(["rewrite", "in.ll", "-p", passes]).success()
}

/// Returns the argument lists of the calls of `@hook` in `module`.
fn find_hook_arguments(module: &str) -> Vec<&str> {
    module.lines().filter_map(|line| line.trim().strip_prefix("call void @hook(")?.strip_suffix(')')).collect()
}

const NESTING: &str = "inject<call=print_event;args=43+name;only=traced_*;skip=*.__await*>,\
                       inject<call=print_event;at=exit;args=45+name;only=traced_*;skip=*.__await*>";

#[test]
fn rewrite_warns_of_a_glob_that_matches_nothing() {
    let stderr = rewrite_text("inject<asm=nop;only=f;only=g*>", "define void @f() { ret void }").stderr;
    assert!(
        stderr.contains("warning: inject: `only=g*` matches no function") && !stderr.contains("only=f"),
        "{stderr}"
    );
}

#[test]
fn values_that_are_absent_or_too_wide_are_zero() {
    let module = "
        declare void @callee(i8, i128, <2 x i8>, i32, i1)
        define void @f() { call void @callee(i8 -1, i128 5, <2 x i8> <i8 1, i8 2>, i32 undef, i1 true)  ret void }";
    let passes = "inject<call=hook;at=call;args=arg0+arg1+arg2+arg3+arg4+arg5+return+value;unguarded>";
    let expected = ["i64 255, i64 0, i64 0, i64 0, i64 1, i64 0, i64 0, i64 0"];
    assert_eq!(find_hook_arguments(&rewrite_text(passes, module).stdout), expected);
}

#[test]
fn library_assembly_and_neon_accesses_are_sites() {
    let module = r#"
        declare ptr @__memcpy_chk(ptr, ptr, i64, i64)
        declare i128 @__atomic_fetch_add_16(ptr, i128, i32)
        declare void @by_value(ptr byval([5 x i64]))
        declare void @llvm.aarch64.neon.st3.v4i32.p0(<4 x i32>, <4 x i32>, <4 x i32>, ptr)
        define void @f(ptr %p, ptr %q, <4 x i32> %v) {
          call ptr @__memcpy_chk(ptr %p, ptr %q, i64 7, i64 9)
          call i128 @__atomic_fetch_add_16(ptr %p, i128 1, i32 5)
          call void @by_value(ptr byval([5 x i64]) %q)
          call i32 asm "", "=r,=*m,r,*m,~{cc}"(ptr elementtype(i16) %p, i32 0, ptr elementtype(i8) %q)
          call void @llvm.aarch64.neon.st3.v4i32.p0(<4 x i32> %v, <4 x i32> %v, <4 x i32> %v, ptr %p)
          ret void
        }"#;
    for (kind, expected) in [
        ("load", ["ptr %q, i64 7", "ptr %p, i64 16", "ptr %q, i64 40", "ptr %q, i64 1"]),
        ("store", ["ptr %p, i64 7", "ptr %p, i64 16", "ptr %p, i64 2", "ptr %p, i64 48"]),
    ] {
        let output = rewrite_text(&format!("inject<call=hook;at={kind};args=address+size;unguarded>"), module).stdout;
        assert_eq!(find_hook_arguments(&output), expected);
    }
}

#[test]
fn unknown_personality_gets_no_cleanup() {
    let module = "
        target triple = \"x86_64-pc-linux-gnu\"
        declare i32 @catch_only(...)
        declare void @raise()
        define void @forward() { call void @raise()  ret void }
        define void @handle() personality ptr @catch_only {
          call void @raise()
          invoke void @forward() to label %done unwind label %caught
        caught:
          %exception = landingpad { ptr, i32 } catch ptr null
          br label %done
        done:
          ret void
        }";
    let CommandOutput { stdout, stderr, .. } = rewrite_text("inject<call=hook;at=exit;unguarded>", module);
    assert!(stdout.contains("@forward() personality ptr @__gcc_personality_v0"), "{stdout}");
    let handle = stdout.split_once("define void @handle").unwrap().1.split_once("\n}").unwrap().0;
    assert!(!handle.contains("cleanup") && handle.contains("call void @raise()"), "{handle}");
    assert!(stderr.contains("skipped the exits of `@handle` by exception"), "{stderr}");
}

#[test]
#[ignore = "needs LLVM"]
fn hooks_receive_arguments_results_and_names() {
    let passes = "inject<call=print_values;args=demangled+arg0+arg1+arg2+arg9;only=ns::scale>,\
                  inject<call=print_values;at=exit;args=name+return+0+0+0;only=ns::scale>,\
                  inject<call=print_values;at=call;args=callee+arg0+arg1+0+0;only=main>";
    let expected = "_ZN2ns5scaleEidc fffffffe 3ff8000000000000 0 0\n\
                    ns::scale(int, double, char) fffffffe 3ff8000000000000 7 0\n\
                    _ZN2ns5scaleEidc c0400000 0 0 0\n\
                    (none) 0 0 0 0\n";
    for (clang, level) in [("clang-14", "-O0"), ("clang-22", "-O2")] {
        let actual = run_program("values.cpp", clang, passes, level);
        assert_eq!(actual, expected, "{clang}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn each_active_lane_and_atomic_update_reports_its_value() {
    let passes = "inject<call=print_access;at=store;args=83+address+size+value>,\
                  inject<call=print_access;at=load;args=76+address+size+value>";
    let expected = "L1:4=b L3:4=d S1:4=b S2:4=d S3:4=1 S0:4=4 L0:4=4 S0:4=9 L0:4=9 S0:4=9 L2:4=d ";
    for clang in ["clang-19", "clang-22"] {
        assert_eq!(run_program("accesses.ll", clang, passes, "-w"), expected, "{clang}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn guaranteed_tail_calls_use_no_stack() {
    let passes = "inject<call=ignore_site;at=exit>,inject<call=ignore_site;at=block>";
    assert_eq!(run_program("tail_calls.ll", "clang-22", passes, "-w"), "");
}

#[test]
#[ignore = "needs LLVM"]
fn thread_exit_unwinds_through_c_frames() {
    for flags in ["-O0 -pthread", "-O2 -pthread -static", "-O2 -pthread -fuse-ld=lld"] {
        let expected = "+traced_outer +traced_inner -traced_inner -traced_outer ";
        assert_eq!(run_program("c_frames.c", "clang-22", NESTING, flags), expected, "{flags}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn c_frames_link_without_an_unwinder() {
    let directory = TestDirectory::new();
    directory.write("a.c", "void hook(void) {} void (*volatile callback)(void); void _start(void) { callback(); }");
    let passes = "inject<call=hook;at=exit;unguarded>";
    directory
        .irgraft(["cc", "--clang", "clang-22", "-p", passes, "--", "-O2", "-nostdlib", "-static", "a.c"])
        .success();
}

#[test]
#[ignore = "needs LLVM"]
fn coroutines_keep_symmetric_transfer_and_paired_exits() {
    let passes = format!("{NESTING},inject<call=ignore_site;at=block+call+load+store;args=address+value>");
    for (clang, flags) in [("clang-19", "-std=c++20 -O1"), ("clang-22", "-std=c++20 -O0 -fsanitize=address")] {
        let expected = "+_Z12traced_throwv -_Z12traced_throwv caught";
        assert_eq!(run_program("coroutines.cpp", clang, &passes, flags), expected, "{clang}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn addresses_leave_constants_and_inline_functions_intact() {
    let passes = "inject<call=ignore_site;at=entry+call+load+store;args=address+function+value+arg0>,\
                  inject<call=print_contents;at=load;args=address+size;only=apply_mask>";
    for clang in ["clang-14", "clang-22"] {
        assert_eq!(run_program("constants.c", clang, passes, "-O2"), "4 1 4 1 ", "{clang}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn addresses_survive_whole_program_devirtualization() {
    let flags = "-O2 -flto=thin -fwhole-program-vtables -fvisibility=hidden -fuse-ld=lld";
    assert_eq!(
        run_program("virtual_call.cpp", "clang-22", "inject<call=ignore_site;at=call;args=address>", flags),
        "16"
    );
}
