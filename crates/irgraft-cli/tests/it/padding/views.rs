//! `inspect layout` and `inspect padding`.

use serde_json::{Value, json};

use crate::support::{TestDirectory, repository_path};

const MODULE: &str = "target datalayout = \"e-i64:64\"
%struct.tight = type { i32, i32 }
%struct.item = type { i8, i32, i8 }
%struct.table = type { i8, [100 x %struct.item] }
@items = global [4 x %struct.item] zeroinitializer
define void @_Z4copyi(i64 %i) {
  %slot = alloca %struct.tight
  %padding = load i16, ptr getelementptr (i8, ptr @items, i64 2)
  %to = getelementptr inbounds %struct.item, ptr getelementptr (i8, ptr @items, i64 10), i64 %i
  store i16 %padding, ptr %to
  ret void
}
define void @other() {
  ret void
}";

fn inspect(args: &[&str]) -> String {
    TestDirectory::new()
        .write("m.ll", MODULE)
        .irgraft([&["inspect", args[0], "m.ll"], &args[1..]].concat())
        .success()
        .stdout
}

fn as_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn layout_shows_fields_holes_a_map_and_a_smaller_order() {
    let expected = "\
%struct.item: 12 bytes, aligned to 4, 6 bytes of padding (50%)
    offset     size  align     member          type
         0        1      1  a  #0              i8
         1        3         .  (hole)
         4        4      4  b  #1              i32
         8        1      1  c  #2              i8
         9        3         .  (tail padding)

         0  a...bbbb c...

  padding: 1-3, 9-11
  8 bytes, 4 fewer, in the order: #1, #0, #2
";
    for name in ["item", "struct item", "struct.item", "%struct.item"] {
        assert_eq!(inspect(&["layout", name]), expected);
    }
    let table = inspect(&["layout", "table"]);
    assert!(table.contains("padding: 1-3, 5-7 (100 times, every 12), 13-15 (100 times, every 12)"), "{table}");
    assert!(table.contains("       ...\n      1184  "), "{table}");
}

#[test]
fn layout_sorts_by_decreasing_padding() {
    let names = |args: &[&str]| {
        let listing = as_json(&inspect(&[&["layout", "--json"], args].concat()));
        Value::from_iter(listing["types"].as_array().unwrap().iter().map(|ty| ty["name"].clone()))
    };
    assert_eq!(names(&[]), json!(["%struct.table", "%struct.item", "%struct.tight"]));
    assert_eq!(names(&["--function", "copy"]), json!(["%struct.tight"]));
    assert!(inspect(&["layout", "--summary"]).contains("\n         6         12          8  %struct.item\n"));
}

#[test]
fn layout_as_json_gives_an_array_once() {
    let table = &as_json(&inspect(&["layout", "table", "--json"]))["types"][0];
    let repeats = json!([{ "stride": 12, "count": 100 }]);
    assert_eq!(table["holes"], json!([{ "offset": 1, "size": 3 }]));
    assert_eq!(table["padding"][2], json!({ "offset": 13, "size": 3, "repeats": repeats }));
    assert_eq!(
        table["leaves"][2],
        json!({ "name": "1[].1", "type": "i32", "offset": 8, "size": 4, "align": 4, "repeats": repeats })
    );
}

#[test]
fn an_unknown_type_is_an_error() {
    TestDirectory::new()
        .write("m.ll", MODULE)
        .irgraft(["inspect", "layout", "m.ll", "tem"])
        .failure(1, &["`tem`", "--summary"]);
}

#[test]
fn padding_lists_each_access_with_its_verdict() {
    let expected = "\
copy(int)
  load from @items bytes 2-3: kept, since the value goes to `store` in copy(int); `whole-program` would remove it
  store to @items bytes 10-11 + 12*i: kept, since another file may read the object; `whole-program` would remove it

2 accesses to padding: 0 removable, 2 kept
";
    assert_eq!(inspect(&["padding"]), expected);
    assert!(inspect(&["padding", "--whole-program"]).ends_with("2 removable, 0 kept\n"));
    assert_eq!(inspect(&["padding", "--function", "other"]), "no access lies wholly in padding\n");
}

#[test]
fn padding_names_the_source_variable_that_a_slot_is_part_of() {
    let path = repository_path("tests/padding/typed_pointers.ll");
    let output = TestDirectory::new().irgraft(["inspect", "padding", "--json", path.to_str().unwrap()]).success();
    let first = &as_json(&output.stdout)["accesses"][0];
    assert_eq!((&first["file"], &first["line"], &first["removable"]), (&json!("item.c"), &json!(3), &json!(true)));
    assert_eq!(first["places"], json!([{ "object": "local", "offset": 2, "size": 2, "stride": 0, "written": true }]));
}
