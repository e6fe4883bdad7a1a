//! What `announce`, `inject`, `count-calls` and `add-global` do to IR. These need no LLVM.

use crate::support::{CommandOutput, TestDirectory};

const LINUX: &str = "target triple = \"x86_64-pc-linux-gnu\"\n";

fn rewrite(passes: &str, module: &str) -> CommandOutput {
    TestDirectory::new().write("in.ll", module).irgraft(["rewrite", "in.ll", "-p", passes])
}

fn rewritten(passes: &str, module: &str) -> String {
    rewrite(passes, module).success().stdout
}

/// The instructions of the function `name`, without their indentation.
fn body<'a>(module: &'a str, name: &str) -> Vec<&'a str> {
    let lines = module.lines().skip_while(|line| !(line.starts_with("define") && line.contains(&format!("@{name}("))));
    lines.skip(1).take_while(|&line| line != "}").filter_map(|line| line.strip_prefix("  ")).map(str::trim).collect()
}

/// The function attributes on the line that starts with `start`, leading blanks aside.
fn attributes<'a>(module: &'a str, start: &str) -> &'a str {
    let line =
        module.lines().find(|line| line.trim().starts_with(start)).unwrap_or_else(|| panic!("no {start} in {module}"));
    let Some(group) = line.split(' ').find(|word| word.starts_with('#')) else { return "" };
    module.lines().find_map(|line| line.strip_prefix(&format!("attributes {group} = "))).unwrap()
}

#[test]
fn announce_follows_the_allocas_and_spares_naked_functions() {
    let module = "define void @f(i32 %x) { %slot = alloca i32  ret void }  define void @bare() naked { unreachable }";
    let out = rewritten("announce", &format!("{LINUX}{module}"));
    assert!(out.contains(r#"c"(irgraft) Hello from: f\0A(irgraft) number of arguments: 1\0A""#), "{out}");
    assert_eq!(body(&out, "f")[1..], ["call void @irgraft.announce(i32 0, i32 57)", "ret void"]);
    assert_eq!(body(&out, "bare"), ["unreachable"]);
    assert!(out.contains("\"syscall\""), "{out}");
    assert!(out.lines().filter(|line| line.starts_with("declare")).all(|line| line.contains("extern_weak")), "{out}");
}

#[test]
fn added_code_can_be_unwound_through() {
    let out = rewritten("announce", &format!("{LINUX}define void @f() {{ ret void }}"));
    for start in
        ["define internal void @irgraft.announce", "define linkonce_odr hidden void @irgraft.announce.print_to_error"]
    {
        assert!(attributes(&out, start).contains("uwtable"), "{out}");
    }
}

#[test]
fn a_static_function_does_not_hide_the_c_library() {
    let out =
        rewritten("announce", "target triple = \"i686-pc-linux-gnu\"  define internal void @write() { ret void }");
    assert!(out.contains("declare i32 @write(") && out.contains("define internal void @write."), "{out}");
    assert!(out.contains(r"Hello from: write\0A"), "{out}");
}

#[test]
fn all_work_with_typed_pointers() {
    let passes = "announce<stream=stdout>,inject<call=hook;at=entry+load+exit;args=name+address+function>,count-calls";
    let out = rewritten(
        passes,
        &format!(
            "{LINUX}declare void @g()  define i32 @f(i32* %p) {{ call void @g()  %v = load i32, i32* %p  ret i32 %v }}"
        ),
    );
    assert!(out.contains("bitcast i32* %p to i8*") && !out.contains(" ptr "), "{out}");
}
