//! `irgraft diff` and `irgraft rewrite --diff`

use crate::support::TestDirectory;

const APP: &str = "
@0 = private constant i32 7

define internal i32 @leaf(i32 %0) #0 {
  %2 = load i32, ptr @0, align 4, !note !0
  %3 = add i32 %0, %2
  %4 = mul i32 %3, %3
  %5 = icmp eq i32 %4, 0
  br i1 %5, label %6, label %7
6:
  br label %7
7:
  %8 = phi i32 [ %4, %1 ], [ 1, %6 ]
  ret i32 %8
}

define i32 @main() #1 {
  %1 = call i32 @leaf(i32 1), !note !1
  ret i32 %1
}

attributes #0 = { noinline }
attributes #1 = { cold }

!0 = !{!\"a; #1 %2\"}
!1 = !{i32 1}
";

fn diff(directory: &TestDirectory, file: &str, passes: &str) -> String {
    directory.irgraft(["rewrite", file, "-p", passes, "--diff"]).success().stdout
}

/// The section of `diff` under `title`.
#[track_caller]
fn section<'a>(diff: &'a str, title: &str) -> &'a str {
    let (_, rest) = diff.split_once(&format!("@@ {title}\n")).unwrap_or_else(|| panic!("no `{title}` in:\n{diff}"));
    rest.split("\n@@ ").next().unwrap()
}

#[test]
fn old_values_nodes_and_groups_keep_their_numbers() {
    let directory = TestDirectory::new();
    directory.write("app.ll", APP).irgraft(["convert", "app.ll", "-o", "app.bc"]).success();
    for file in ["app.ll", "app.bc"] {
        let diff = diff(&directory, file, "add-param");
        assert_eq!(
            section(&diff, "function leaf, now leaf.ctx"),
            "\
-define internal i32 @leaf(i32 %0) #0 {
+define internal i32 @leaf.ctx(ptr %context, i32 %0) #0 {
   %2 = load i32, ptr @0, align 4, !note !0
   %3 = add i32 %0, %2
"
        );
        assert_eq!(
            section(&diff, "function main"),
            " define i32 @main() #1 {
-  %1 = call i32 @leaf(i32 1), !note !1
+  %new.1 = call ptr @irgraft.start()
+  %1 = call i32 @leaf.ctx(ptr %new.1, i32 1), !note !1
   ret i32 %1
 }
"
        );
        assert!(section(&diff, "new function irgraft.start").lines().all(|line| line.starts_with('+')));
        for title in ["module", "metadata"] {
            assert!(section(&diff, title).lines().all(|line| line.starts_with('+')), "{diff}");
        }
    }
}

#[test]
fn only_what_changed_is_shown() {
    let directory = TestDirectory::new();
    directory.write("app.ll", APP);
    let changes = diff(&directory, "app.ll", "inject<call=hook;only=main>");
    assert!(changes.contains("@@ function main") && !changes.contains("function leaf"), "{changes}");
    assert_eq!(diff(&directory, "app.ll", "strip-padding"), "");
}

#[test]
fn the_module_that_is_written_is_the_same_as_without() {
    let directory = TestDirectory::new();
    directory.write("app.ll", APP).irgraft(["rewrite", "app.ll", "-p", "announce", "-o", "plain.ll"]).success();
    let outcome = directory.irgraft(["rewrite", "app.ll", "-p", "announce", "-o", "both.ll", "--diff"]).success();
    assert_eq!(
        (directory.read("both.ll"), outcome.stdout),
        (directory.read("plain.ll"), diff(&directory, "app.ll", "announce"))
    );
}

#[test]
fn diff_has_the_exit_statuses_of_diff() {
    let directory = TestDirectory::new();
    directory.write("a.ll", APP).write("b.ll", APP.replace("mul i32", "mul nsw i32")).write("bad.ll", "define");
    directory.irgraft(["convert", "a.ll", "-o", "a.bc"]).success();
    let run = |line: &str| directory.irgraft(line.split(' '));
    assert_eq!(run("diff a.ll a.bc --debug-info").success().stdout, "");
    assert_eq!(run("diff a.bc b.ll --function main").success().stdout, "");
    assert!(
        run("diff a.bc b.ll").failure(1, &[]).stdout.contains("-  %4 = mul i32 %3, %3\n+  %4 = mul nsw i32 %3, %3\n")
    );
    assert_eq!(
        run("diff a.bc b.ll --stat").failure(1, &[]).stdout,
        "     -1     +1  function leaf\n     -1     +1  in 1 change\n"
    );
    let json: serde_json::Value =
        serde_json::from_str(&run("diff a.bc b.ll --json --stat").failure(1, &[]).stdout).unwrap();
    let change = serde_json::json!({"kind": "function", "name": "leaf", "old_name": "leaf", "status": "changed", "removed": 1, "added": 1});
    assert_eq!(json, serde_json::json!({"identical": false, "changes": [change]}));
    run("diff a.ll bad.ll").failure(2, &["bad.ll"]);
    run("diff a.ll b.ll --function none").failure(2, &["matches `none`"]);
}

#[test]
fn selected_function_includes_its_private_variables() {
    let directory = TestDirectory::new();
    directory.write("a.ll", APP).write("b.ll", APP.replace("constant i32 7", "constant i32 8"));
    let run = |line: &str| directory.irgraft(line.split(' '));
    let changes = run("diff a.ll b.ll --function leaf").failure(1, &[]).stdout;
    assert!(changes.contains("private constant i32 8"), "{changes}");
    assert_eq!(run("diff a.ll b.ll --function main").success().stdout, "");
}
