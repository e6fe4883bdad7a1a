//! Programs that use the run time: descriptors, forks, plugins, start-up, and other targets.

use crate::support::{CommandOutput, TestDirectory};
use crate::traces::{drive, rows};

const HEADERS: &str = "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <fcntl.h>\n#include <stdio.h>
    #include <stdlib.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";

/// Builds `./app` from the C `source`, with `passes` and the compiler `flags`.
fn build_app(passes: &str, flags: &str, source: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("main.c", [HEADERS, source].concat());
    drive(&directory, "cc", passes, &format!("{flags} main.c -o app")).success();
    directory
}

fn run_shell(directory: &TestDirectory, script: &str) -> CommandOutput {
    directory.run("sh", ["-c", script]).success()
}

#[test]
#[ignore = "needs LLVM"]
fn output_reaches_the_original_standard_error_and_not_a_reused_descriptor() {
    let source = r#"static void write_data(void) { write(2, "payload", 7); }
        int main(int count, char **arguments) {
          if (count > 1) closefrom(3);
          close(2);
          open("data", O_WRONLY | O_CREAT | O_TRUNC, 0644);
          write_data();
        }"#;
    let directory = build_app("announce<format={name}>,count-calls", "", source);
    let stderr = run_shell(&directory, "./app").stderr;
    assert_eq!(rows(stderr.strip_prefix("main\nwrite_data\n").unwrap()), ["1 main", "1 write_data"]);
    assert_eq!(directory.read("data"), "payload");
    for script in ["./app close-all", "./app 2>&-"] {
        run_shell(&directory, script);
        assert_eq!(directory.read("data"), "payload", "{script}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn forked_child_counts_from_zero_into_its_own_file() {
    let source = r#"void run_in_parent(void) {} void run_in_child(void) {}
        int main(int count, char **arguments) {
          run_in_parent();
          chdir("/");
          pid_t child = count > 1 ? _Fork() : fork();
          if (!child) { run_in_child(); exit(0); }
          wait(0);
          printf("%d %d", getpid(), child);
        }"#;
    let directory = build_app("count-calls", "", source);
    for (script, parent_file, child_file) in [
        ("IRGRAFT_COUNTS=counts ./app", "counts", "counts.CHILD"),
        ("IRGRAFT_COUNTS=%p.counts ./app without-handlers", "PARENT.counts", "CHILD.counts"),
    ] {
        let stdout = run_shell(&directory, script).stdout;
        let (parent, child) = stdout.split_once(' ').unwrap();
        assert_eq!(rows(&directory.read(&parent_file.replace("PARENT", parent))), ["1 main", "1 run_in_parent"]);
        assert_eq!(rows(&directory.read(&child_file.replace("CHILD", child))), ["1 run_in_child"]);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn daemon_does_not_keep_the_pipe_of_standard_error_open() {
    // The daemon waits for a file that the script creates only after the pipeline has ended.
    let source = r#"int main(void) {
          if (fork()) return 0;
          close(1);
          close(2);
          for (int attempt = 0; attempt < 1000 && access("released", F_OK); attempt++) usleep(10000);
          if (access("released", F_OK)) creat("timed-out", 0644);
        }"#;
    let directory = build_app("announce,count-calls", "", source);
    run_shell(&directory, "./app 2>&1 | cat; touch released; test ! -e timed-out");
}

#[test]
#[ignore = "needs LLVM"]
fn counts_survive_unloading_every_instrumented_image() {
    let directory = TestDirectory::new();
    let host = r#"int main(void) {
          for (int load = 0; load < 3; load++) {
            void *plugin = dlopen("./plugin.so", RTLD_NOW);
            ((void (*)(void))dlsym(plugin, "run_plugin"))();
            dlclose(plugin);
            if (dlopen("./plugin.so", RTLD_NOW | RTLD_NOLOAD)) return 1;
          }
        }"#;
    directory.write("plugin.c", "void run_plugin(void) {}").write("host.c", [HEADERS, host].concat());
    drive(&directory, "cc", "count-calls,trace", "-shared -fPIC plugin.c -o plugin.so").success();
    run_shell(&directory, "clang-22 host.c -o host");
    for _ in 0..2 {
        run_shell(&directory, "IRGRAFT_COUNTS=counts IRGRAFT_TRACE=trace ./host");
        assert_eq!(rows(&directory.read("counts")), ["3 run_plugin"]);
        assert_eq!(crate::profiling::read_calls(&directory, "trace"), ["3 run_plugin"]);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn static_programs_start_when_their_own_memcpy_is_instrumented() {
    let directory = TestDirectory::new();
    directory.write("hooks.c", "#include <stdio.h>\nvoid on_entry(const char *name) { puts(name); }").write(
        "main.c",
        "void *memcpy(void *target, const void *source, unsigned long size) {
          for (unsigned long index = 0; index < size; index++) ((volatile char *)target)[index] = ((char *)source)[index];
          return target;
        }
        int main(void) {}",
    );
    let passes = "inject<call=on_entry;args=name>,announce<stream=stdout;only=memcpy>,count-calls,trace,add-param";
    for flag in ["-static", "-static-pie"] {
        drive(&directory, "cc", passes, &format!("--hooks hooks.c -- {flag} main.c -o app")).success();
        let outcome = run_shell(&directory, "./app");
        assert!(outcome.stdout.lines().any(|line| line == "main"), "{flag}: {}", outcome.stdout);
        assert!(rows(&outcome.stderr).contains(&"1 main".to_owned()), "{flag}: {}", outcome.stderr);
    }
}

#[test]
#[ignore = "needs LLVM"]
#[cfg(target_arch = "x86_64")]
fn hooks_and_trace_work_without_constructors() {
    let source = r#"static int hook_count;
        void on_entry(void) { hook_count++; }
        static void run(void) {}
        void _start(void) { run(); __asm__ volatile("syscall" : : "a"(60), "D"(hook_count - 2)); }"#;
    for flags in ["-nostdlib -static", "-nostdlib", "-nostartfiles -Wl,--no-as-needed"] {
        let directory = build_app("inject<call=on_entry>,count-calls,trace<only=run>", flags, source);
        run_shell(&directory, "IRGRAFT_TRACE=trace ./app");
        assert_eq!(crate::profiling::read_calls(&directory, "trace"), ["1 run"], "{flags}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn coverage_callbacks_do_not_recurse() {
    let source = r#"static unsigned edge_count;
        void __sanitizer_cov_trace_pc_guard_init(unsigned *start, unsigned *stop) {}
        void __sanitizer_cov_trace_pc_guard(unsigned *guard) { edge_count++; }
        int main(void) { return edge_count == 0; }"#;
    let flags = "-fsanitize-coverage=trace-pc-guard -fno-sanitize-link-runtime";
    let directory = build_app("count-calls,trace,add-param", flags, source);
    assert_eq!(rows(&run_shell(&directory, "./app").stderr), ["1 main"]);
}

#[test]
#[ignore = "needs LLVM"]
fn passes_run_on_aarch64_with_branch_protection() {
    let source = r#"#include <pthread.h>
        void run_leaf(void) {}
        static void *run_thread(void *unused) { for (int call = 0; call < 20000; call++) run_leaf(); return unused; }
        int main(void) {
          pthread_t thread;
          pthread_create(&thread, 0, run_thread, 0);
          run_thread(0);
          pthread_join(thread, 0);
          if (!fork()) { run_leaf(); exit(0); }
          printf("%d", wait(0));
        }"#;
    let flags = "--target=aarch64-linux-gnu -mbranch-protection=standard -fuse-ld=lld-22 -O2 -static";
    let directory = build_app("announce<only=main;format={name}>,count-calls,trace,add-param", flags, source);
    let outcome = run_shell(&directory, "IRGRAFT_COUNTS=counts IRGRAFT_TRACE=trace qemu-aarch64-static -cpu max ./app");
    assert_eq!(outcome.stderr, "main\n");
    for (suffix, expected) in [
        (String::new(), &["40000 run_leaf", "2 run_thread", "1 main"][..]),
        (format!(".{}", outcome.stdout), &["1 run_leaf"]),
    ] {
        assert_eq!(rows(&directory.read(&format!("counts{suffix}"))), expected);
        assert_eq!(crate::profiling::read_calls(&directory, &format!("trace{suffix}")), expected);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn runtime_compiles_without_support_libraries_for_other_targets() {
    let directory = TestDirectory::new();
    directory.write("main.c", "int main(void) { return 0; }");
    for target in ["mipsel-linux-gnu", "riscv64-linux-gnu", "arm64-apple-macos14", "x86_64-windows-msvc", "wasm32-wasi"]
    {
        drive(&directory, "cc", "announce,count-calls,add-param", &format!("--target={target} -c main.c -o main.o"))
            .success();
        let undefined = run_shell(&directory, "llvm-nm-22 -u main.o").stdout;
        assert!(
            ["__atomic_", "__sync_", "memcpy", "memset"].iter().all(|name| !undefined.contains(name)),
            "{undefined}"
        );
    }
}
