use crate::support::*;
use irgraft_source::{Error, Placement, Source};

#[track_caller]
fn format_layers(source: &Source, name: &str) -> String {
    let [declaration] = &source.types_of(name).unwrap()[..] else { panic!("several are called {name}") };
    declaration.layers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" > ")
}

#[test]
#[ignore = "needs LLVM"]
fn c_types_decompose_into_layers() {
    let source = read_fixture("type_chains.c");
    for (name, expected) in [
        ("a", "int"),
        ("aaaa", "pointer > pointer > int"),
        ("pointers", "array of 4 > pointer > int"),
        ("matrix", "pointer > array of 2 > array of 3 > int"),
        ("qualified", "const restrict pointer > const volatile int"),
        ("rows", "pointer > typedef row > array of 3 > typedef text > pointer > const char"),
        ("handlers", "array of 2 > pointer > function (int, ...) > pointer > function (text) > void"),
        ("head", "atomic > pointer > struct node"),
        ("same", "typeof (aaaa) > pointer > pointer > int"),
        ("odd", "_BitInt(37)"),
        ("z", "complex > double"),
        ("lanes", "vector of 4 > int"),
        ("corner::grid", "array of variable length > array of variable length > int"),
        ("next", "pointer > struct node"),
        ("text", "typedef text > pointer > const char"),
        ("main", "function () > int"),
    ] {
        assert_eq!(format_layers(&source, name), expected);
    }
    assert!(matches!(source.types_of("absent"), Err(Error::NotFound { .. })));
    assert_eq!(
        compile_and_run(&unwrap_edited(source.add_global("row *(*more)(text)", Placement::Before("corner")))),
        ""
    );
}

#[test]
#[ignore = "needs LLVM"]
fn cpp_types_decompose_into_layers() {
    let source = read_fixture("type_chains.cpp");
    for (name, expected) in [
        ("ref", "reference > int"),
        ("field", "pointer to member of Widget > int"),
        ("method", "pointer to member of Widget > const function (int) > int"),
        ("pair", "Pair<const int> > Array<const int *, 2>"),
        ("deduced", "auto > pointer > int"),
        ("parenthesised", "decltype((value)) > reference > int"),
        ("Array::items", "array of unknown length > T"),
    ] {
        assert_eq!(format_layers(&source, name), expected);
    }
    assert_eq!(compile_and_run(&unwrap_edited(source.add_global("Pair<Widget> more", Placement::End))), "");
}

#[test]
#[ignore = "needs LLVM"]
fn lookup_prefers_file_scope_and_lists_all_ties() {
    let source = c("#include <stdio.h>\nextern int a[]; int a[2]; void f(char a, long b); void g(short b) {}");
    assert_eq!(format_layers(&source, "a"), "array of 2 > int");
    assert_eq!(format_layers(&source, "f::a"), "char");
    assert_eq!(format_layers(&source, "getchar"), "function () > int");
    let names: Vec<_> = source.types_of("b").unwrap().into_iter().map(|found| found.name).collect();
    assert_eq!(names, ["f::b", "g::b"]);
}

#[test]
#[ignore = "needs LLVM"]
fn syntax_tree_excludes_headers() {
    let source = c("#include <stdio.h>\nstruct { int x; } s;\nint main(void) {\n  return 7;\n}\n");
    let main = "FunctionDecl main 'int (void)' <3:1-5:2>
  CompoundStmt <3:16-5:2>
    ReturnStmt <4:3-4:11>
      IntegerLiteral 7 'int' <4:10-4:11>
";
    assert_eq!(source.syntax_tree(Some("main")).unwrap().to_string(), main);
    let tree = source.syntax_tree(None).unwrap();
    let kinds: Vec<_> = tree.nodes().iter().take(4).map(|node| (node.kind.as_str(), node.name.as_deref())).collect();
    assert_eq!(
        kinds,
        [("StructDecl", None), ("FieldDecl", Some("x")), ("VarDecl", Some("s")), ("FunctionDecl", Some("main"))]
    );

    let mut json = Vec::new();
    tree.write_json(&mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let literal = &json[2]["children"][0]["children"][0]["children"][0];
    let (start, end) = (serde_json::json!({"line": 4, "column": 10}), serde_json::json!({"line": 4, "column": 11}));
    let expected = serde_json::json!({"kind": "IntegerLiteral", "name": "7", "type": "int", "start": start, "end": end, "children": []});
    assert_eq!(*literal, expected);
}

#[test]
#[ignore = "needs LLVM"]
fn nested_structs_are_walked_once() {
    let source = c(format!("{} int x; {}", "struct {".repeat(40), "} a;".repeat(40)));
    assert_eq!(source.syntax_tree(None).unwrap().nodes().len(), 81);
    unwrap_edited(source.add_global("int b", Placement::End));
}
