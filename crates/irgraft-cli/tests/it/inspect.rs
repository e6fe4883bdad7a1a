//! `irgraft inspect`, but for the views of struct layouts.

use serde_json::{Value, json};

use crate::support::{IRGRAFT, TestDirectory, repository_path};

const APP: &str = r#"
target triple = "x86_64-unknown-linux-gnu"

@table = constant [2 x ptr] [ptr @_ZN2ns3sumEi, ptr null]

declare i32 @puts(ptr)
declare void @llvm.trap()

define i32 @_ZN2ns3sumEi(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %step, label %done
step:
  %next = add i32 %i, %i
  br label %test
done:
  %r = call i32 @main(ptr getelementptr (i8, ptr @table, i64 8))
  ret i32 %r
dead:
  call void @llvm.trap()
  unreachable
}

define i32 @main(ptr %0) {
  %2 = call i32 @_ZN2ns3sumEi(i32 1), !note !0
  %3 = call i32 @_ZN2ns3sumEi(i32 %2)
  call void %0()
  switch i32 %3, label %4 [ i32 1, label %6 i32 2, label %6 ]
4:
  %5 = call i32 @puts(ptr @table)
  br label %6
6:
  ret i32 0
}

!llvm.ident = !{!1}
!0 = !{ptr @table}
!1 = !{!"clang version 22.1.0"}
"#;

/// As IR spells it, and as it is.
const ESCAPED_NAME: [&str; 2] = [r#"a\22b\5CN%s${x}<b>&amp;]é\0A\FF"#, "a\"b\\N%s${x}<b>&amp;]é\n\\xFF"];

fn app() -> TestDirectory {
    let directory = TestDirectory::new();
    let name = ESCAPED_NAME[0];
    directory
        .write("app.ll", APP)
        .write("odd.ll", format!("define void @\"{name}\"() {{ call void @\"{name}\"()  ret void }}"));
    directory
}

#[track_caller]
fn view(directory: &TestDirectory, line: &str) -> String {
    directory.irgraft(["inspect"].into_iter().chain(line.split(' '))).success().stdout
}

#[track_caller]
fn json_view(directory: &TestDirectory, line: &str) -> Value {
    serde_json::from_str(&view(directory, &format!("{line} --json"))).unwrap()
}

#[track_caller]
fn assert_view(line: &str, expected: &str) {
    let directory = app();
    let printed = view(&directory, line);
    assert_eq!(printed, expected.trim_start_matches('\n'), "\n{printed}");
}

#[test]
fn tree_lists_globals_blocks_and_opcodes() {
    assert_view(
        "tree app.ll --depth 1",
        "
module app.ll
├─ constant table
├─ declaration puts
├─ declaration llvm.trap
├─ function ns::sum(int)  _ZN2ns3sumEi  10 instructions
└─ function main  7 instructions
",
    );
    assert_view(
        "tree app.ll -f main",
        "
module app.ll
└─ function main  7 instructions
   ├─ %1
   │  ├─ call
   │  ├─ call
   │  ├─ call
   │  └─ switch
   ├─ %4
   │  ├─ call
   │  └─ br
   └─ %6
      └─ ret
",
    );
}

#[test]
fn stats_aggregates_files_and_continues_after_error() {
    let directory = app();
    directory.write("many/a.ll", APP).write("many/bad.ll", "define oops");
    directory.irgraft(["convert", "app.ll", "-o", "many/c.bc"]).success();
    let outcome = directory.irgraft(["inspect", "stats", "many", "--json"]).failure(1, &["bad.ll"]);
    let stats: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(stats["files"][0]["producer"], "clang version 22.1.0");
    assert_eq!(stats["files"][1]["target"], "x86_64-unknown-linux-gnu");
    assert_eq!(stats["files"][1]["llvm_version"], 22);
    let total = json!({"functions": 4, "declarations": 4, "variables": 2, "blocks": 16, "instructions": 34,
        "direct_calls": 10, "indirect_calls": 2});
    assert_eq!(stats["total"], total);
    assert_eq!(stats["opcodes"][0], json!({"opcode": "call", "count": 12}));
    assert_eq!(stats["largest_functions"][0]["instructions"], 10);
    assert_eq!(stats["callees"][0], json!({"name": "_ZN2ns3sumEi", "demangled": "ns::sum(int)", "calls": 4}));
    let text = view(&directory, "stats app.ll -f main --top 1");
    assert!(
        text.contains("1 function, 3 blocks, 7 instructions") && text.contains("2  ns::sum(int)\n  and 1 more"),
        "{text}"
    );
}

#[test]
fn uses_of_globals_and_locals() {
    assert_view(
        "uses app.ll @table",
        "
@table has 2 uses

in ns::sum(int)  _ZN2ns3sumEi
  %done  inside operand 0 of %r = call i32 @main(ptr getelementptr (i8, ptr @table, i64 8))

in main
  %4  operand 0 of %5 = call i32 @puts(ptr @table)

named by !0 = !{ptr @table}
",
    );
    assert_view(
        "uses app.ll %i",
        "
%i has 3 uses

in ns::sum(int)  _ZN2ns3sumEi
  defined by %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %test  operand 0 of %more = icmp slt i32 %i, %n
  %step  operand 0 of %next = add i32 %i, %i
  %step  operand 1 of %next = add i32 %i, %i
",
    );
    let directory = app();
    let uses = json_view(&directory, "uses app.ll ns::sum");
    assert_eq!(
        (&uses["globals"][0]["name"], &uses["functions"][0]["uses"][1]["operand"]),
        (&json!("table"), &json!(1))
    );
    directory.irgraft(["inspect", "uses", "app.ll", "@none"]).failure(1, &["no global `@none`"]);
    directory.irgraft(["inspect", "uses", "app.ll", "%i", "-f", "main"]).failure(1, &["no `%i` in `main`"]);
}

#[test]
fn dominators_prints_tree_and_frontiers() {
    assert_view(
        "dominators app.ll -f ns::sum --frontiers",
        "
ns::sum(int)  _ZN2ns3sumEi
└─ %entry
   └─ %test  frontier %test
      ├─ %step  frontier %test
      └─ %done
unreachable: %dead
",
    );
    assert_view("dominators app.ll -f main --post", "\nmain\n└─ %6\n   ├─ %1\n   └─ %4\n");
}

#[test]
fn a_deep_tree_and_a_wide_phi_print_in_linear_space() {
    let (directory, count) = (TestDirectory::new(), 2000);
    let chain = String::from_iter((0..count).map(|at| format!("b{at}: br i1 %c, label %b{}, label %end\n", at + 1)));
    let edges = Vec::from_iter((0..=count).map(|at| format!("[ %c, %b{at} ]"))).join(", ");
    directory.write(
        "deep.ll",
        format!("define i1 @f(i1 %c) {{ {chain} b{count}: br label %end end: %p = phi i1 {edges} ret i1 %p }}"),
    );
    for line in ["dominators deep.ll", "def-use deep.ll", "uses deep.ll %c"] {
        assert!(view(&directory, line).len() < 400 * count, "{line}");
    }
}

#[test]
fn cfg_labels_edges_and_loops() {
    assert_view(
        "cfg app.ll",
        "
ns::sum(int)  _ZN2ns3sumEi
  %entry  br → %test
  %test   br → %step (true), %done (false)  [loop header, depth 1]
  %step   br → %test  [in loop %test]
  %done   ret
  %dead   unreachable  [unreachable]

main
  %1  switch → %4 (default), %6 (1, 2)
  %4  br → %6
  %6  ret
",
    );
    let step = &json_view(&app(), "cfg app.ll")["functions"][0]["blocks"][2];
    assert_eq!(step["successors"], json!([{"block": "%test", "labels": [], "is_back_edge": true}]));
}

#[test]
fn calls_lists_callers_and_callees() {
    assert_view(
        "calls app.ll",
        "
ns::sum(int)  _ZN2ns3sumEi  [recursive, cycle 1]
  calls     main
  called by main ×2

main  [recursive, cycle 1]
  calls     ns::sum(int) ×2
  calls     puts
  called by ns::sum(int)
  makes     1 indirect call
",
    );
    assert_view("calls app.ll -f puts", "\nputs  [declared]\n  called by main\n");
    let count = |line| json_view(&app(), line)["functions"].as_array().unwrap().len();
    assert_eq!(["calls app.ll -f main", "calls app.ll -f main --depth 2"].map(count), [1, 2]);
}

#[test]
fn calls_lists_paths_between_functions() {
    assert_view("calls app.ll --from ns::sum --to puts", "\nns::sum(int) → main → puts\n");
    assert_view("calls app.ll --from puts --to main", "\nno path of direct calls\n");
    let paths = json_view(&app(), "calls app.ll --from * --to puts --max-paths 1");
    assert_eq!((&paths["paths"][0][0]["name"], &paths["truncated"]), (&json!("main"), &json!(true)));
    assert_eq!(view(&app(), "calls app.ll --from ns::sum --to puts --dot").matches(" -> ").count(), 2);
    app().irgraft(["inspect", "calls", "app.ll", "--from", "main", "--to", "none"]).failure(1, &["matches `none`"]);
}

#[test]
fn def_use_lists_each_use() {
    assert_view(
        "def-use app.ll -f main",
        "
main
  ptr %0
      operand 0 of call void %0()
  %2 = call i32 @_ZN2ns3sumEi(i32 1)
      operand 0 of %3 = call i32 @_ZN2ns3sumEi(i32 %2)
  %3 = call i32 @_ZN2ns3sumEi(i32 %2)
      operand 0 of switch i32 %3, label %4 [ i32 1, label %6 i32 2, label %6 ]
  %5 = call i32 @puts(ptr @table)  [unused]
",
    );
}

#[test]
fn dot_has_each_edge_once() {
    let directory = app();
    let edges = |line| view(&directory, line).matches(" -> ").count();
    assert_eq!(["cfg app.ll --dot", "calls app.ll --dot", "def-use app.ll -f main --dot"].map(edges), [7, 3, 3]);
    view(&directory, "cfg app.ll -o app.dot");
    assert_eq!(directory.read("app.dot"), view(&directory, "cfg app.ll --dot"));
}

#[test]
fn special_characters_in_names_are_escaped() {
    let directory = app();
    for name in ["tree", "dominators", "cfg", "calls", "def-use"] {
        assert_eq!(json_view(&directory, &format!("{name} odd.ll"))["functions"][0]["name"], ESCAPED_NAME[1], "{name}");
        assert!(view(&directory, &format!("{name} odd.ll")).contains(&ESCAPED_NAME[1].replace('\n', "\\n")), "{name}");
    }
    assert_eq!(json_view(&directory, "stats odd.ll")["callees"][0]["name"], ESCAPED_NAME[1]);
    assert_eq!(
        json_view(&directory, &format!("uses odd.ll @\"{}\"", ESCAPED_NAME[0]))["functions"][0]["name"],
        ESCAPED_NAME[1]
    );
}

#[test]
#[ignore = "needs Graphviz"]
fn images_preserve_names() {
    let directory = app();
    let in_xml = r"a&quot;b\N%s${x}&lt;b&gt;&amp;amp;]é\n\xFF";
    for (name, times) in [("cfg", 1), ("calls", 2), ("def-use", 1)] {
        assert_eq!(directory.irgraft(["inspect", name, "odd.ll", "-o", "odd.svg"]).success().stderr, "");
        let picture = directory.read("odd.svg");
        assert_eq!(picture.matches(in_xml).count(), times, "{picture}");
        view(&directory, &format!("{name} app.ll -o app.svg"));
        assert!(directory.read("app.svg").contains(">ns::sum(int)"));
    }
}

#[test]
fn failed_render_leaves_no_file() {
    let directory = app();
    let mut command = std::process::Command::new(IRGRAFT);
    command.args(["inspect", "cfg", "app.ll", "-o", "app.svg"]).env("PATH", directory.path("nowhere"));
    directory.pipe(&mut command, b"").failure(1, &["needs Graphviz", "--dot"]);
    directory.irgraft(["inspect", "cfg", "app.ll", "-o", "app.txt"]).failure(2, &[".svg"]);
    directory.irgraft(["inspect", "cfg", "app.ll", "-f", "none", "-o", "app.svg"]).failure(1, &["matches `none`"]);
    directory.write("app.ll", String::from_iter((0..3000).map(|at| format!("define void @f{at}() {{ ret void }}\n"))));
    directory.irgraft(["inspect", "calls", "app.ll", "-o", "app.svg"]).failure(1, &["3000 nodes", "--function"]);
    assert_eq!(directory.names(), ["app.ll", "odd.ll"]);
}

#[test]
#[ignore = "needs LLVM"]
fn documented_output_matches_commands() {
    let (directory, manual) =
        (TestDirectory::new(), std::fs::read_to_string(repository_path("docs/inspect.md")).unwrap());
    let blocks = |language| manual.split("```").filter_map(move |block| block.strip_prefix(language));
    directory.write("sum.c", blocks("c\n").next().unwrap());
    let flags = "--target=x86_64-pc-linux-gnu -O1 -fno-unroll-loops -fno-discard-value-names -S -emit-llvm sum.c";
    directory.run("clang-22", flags.split(' ')).success();
    let without_producer =
        |text: &str| Vec::from_iter(text.lines().filter(|line| !line.starts_with("  producer"))).join("\n");
    let samples = Vec::from_iter(blocks("console\n$ irgraft ").filter_map(|block| block.split_once('\n')));
    assert_eq!(samples.len(), 8);
    for (command, expected) in samples {
        let printed = directory.irgraft(command.split(' ').map(|word| word.trim_matches('\''))).success().stdout;
        assert_eq!(without_producer(&printed), without_producer(expected), "{command}");
    }
}
