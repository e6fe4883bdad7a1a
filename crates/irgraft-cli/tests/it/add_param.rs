//! Tests of the IR that `add-param` writes.

use crate::support::{CommandOutput, TestDirectory};

const LINUX: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n";

fn try_rewrite(passes: &str, module: &str) -> CommandOutput {
    TestDirectory::new().write("in.ll", module).irgraft(["rewrite", "in.ll", "-p", passes, "--explain"])
}

fn rewrite(passes: &str, module: &str) -> CommandOutput {
    try_rewrite(passes, &[LINUX, module].concat()).success()
}

/// Returns the definition of `name`, from `define` to its last instruction.
#[track_caller]
fn find_definition<'a>(text: &'a str, name: &str) -> &'a str {
    let header = text.lines().find(|line| line.starts_with("define") && line.contains(&format!("@{name}(")));
    let start = text.find(header.unwrap_or_else(|| panic!("no `@{name}` in:\n{text}"))).unwrap();
    text[start..].split("\n}").next().unwrap()
}

/// Returns the function attributes of `name`.
fn find_attributes<'a>(text: &'a str, name: &str) -> &'a str {
    let group = find_definition(text, name).split([' ', '\n']).find(|word| word.starts_with('#'));
    group.and_then(|group| text.split(&format!("attributes {group} = ")).nth(1)?.lines().next()).unwrap_or_default()
}

#[track_caller]
fn assert_contains_all(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

const CALLS: &str = "
    @pointer = global ptr @taken
    declare ptr @irgraft_context()
    define internal ptr @leaf(i32 signext %x) { %c = call ptr @irgraft_context() ret ptr %c }
    define internal ptr @taken(i32 %x) { %c = call ptr @leaf(i32 signext %x) ret ptr %c }
    define dso_local ptr @public(ptr %p) {
        %a = call ptr @taken(i32 1)
        %b = call ptr %p(i32 2)
        %c = call ptr %p(i32 3)
        ret ptr %c
    }
    define dso_local i32 @main() { call ptr @public(ptr @taken) ret i32 0 }";

#[test]
fn direct_calls_pass_the_parameter_and_read_no_slot() {
    let text = rewrite("add-param", CALLS).stdout;
    assert_eq!(
        find_definition(&text, "leaf.ctx"),
        "define internal ptr @leaf.ctx(ptr %context, i32 signext %x) {\n  ret ptr %context"
    );
    assert_contains_all(find_definition(&text, "taken.ctx"), &["call ptr @leaf.ctx(ptr %context, i32 signext %x)"]);
    assert_contains_all(
        find_definition(&text, "public.ctx"),
        &["call ptr @taken.ctx(ptr %context, i32 1)", "call ptr %p(i32 2)"],
    );
    assert!(["taken.ctx", "public.ctx"].iter().all(|name| !find_definition(&text, name).contains("@irgraft")));
    assert!(!text.contains("@leaf(") && !text.contains("irgraft_context"));
}

#[test]
fn addresses_refer_to_read_only_thunks() {
    let CommandOutput { stdout: text, stderr, .. } = rewrite("add-param", CALLS);
    assert_contains_all(&text, &["@pointer = global ptr @taken\n", "call ptr @public.ctx(ptr %1, ptr @taken)"]);
    assert_contains_all(
        find_definition(&text, "taken"),
        &["%2 = call ptr @irgraft.current()", "@taken.ctx(ptr %2, i32 %0)"],
    );
    assert!(!find_definition(&text, "irgraft.current").contains("store"));
    assert_contains_all(&stderr, &["`taken` has a thunk: its address is taken", "`public` has a thunk: it is visible"]);
}

#[test]
fn no_globals_adds_no_variable_and_one_resolver_per_signature() {
    let CommandOutput { stdout: text, stderr, .. } = rewrite("add-param<no-globals;type=i16;name=id;value=7>", CALLS);
    assert_eq!(text.lines().filter(|line| line.starts_with('@')).collect::<Vec<_>>(), ["@pointer = global ptr @taken"]);
    assert_eq!(text.matches("define internal ptr @irgraft.resolve").count(), 1);
    assert_contains_all(
        find_definition(&text, "public.ctx_i16"),
        &["(i16 %id, i32 2)", "(i16 %id, i32 3)", "call ptr %p(i32 3)"],
    );
    assert_contains_all(find_definition(&text, "leaf.ctx_i16"), &["inttoptr i16 %id to ptr"]);
    assert_contains_all(find_definition(&text, "taken"), &["@taken.ctx_i16(i16 7, i32 %0)"]);
    assert_contains_all(&stderr, &["these get 7: `taken`, `public`"]);
}

#[test]
fn explain_reports_why_a_signature_is_kept() {
    let module = r#"
        module asm "jmp from_assembly"
        declare void @outside()
        define internal void @from_assembly() { ret void }
        define internal void @bare() naked { unreachable }
        define void @as_if_bare(ptr %p) { call void asm sideeffect "incq (%rdi)", ""() ret void }
        define internal void @clobbers(ptr %p) { call void asm sideeffect "xor %edi, %edi", "~{di}"() ret void }
        define internal ptr @site() alwaysinline { %a = call ptr @llvm.returnaddress(i32 0) ret ptr %a }
        define internal ptr @by_way_of() alwaysinline { %a = call ptr @site() ret ptr %a }
        define dso_local ptr @looks() { %a = call ptr @by_way_of() ret ptr %a }
        define dso_local ptr @above() { %a = call ptr @looks() ret ptr %a }
        declare ptr @llvm.returnaddress(i32)
        define x86_intrcc void @handler(ptr byval(i8) %frame) { ret void }
        define available_externally void @elsewhere() { ret void }
        define internal void @leaves() { musttail call void @outside() ret void }
        define internal void @stays() { ret void }
        define internal void @forks(ptr %p) { musttail call void %p(ptr %p) ret void }
        define internal void @chain(ptr %p) { musttail call void @forks(ptr %p) ret void }
        define dso_local void @many(...) { ret void }"#;
    let reasons = [
        "`from_assembly` has a thunk: assembly names it",
        "`bare` kept its signature: it is naked",
        "`as_if_bare` kept its signature: its assembly reads its arguments",
        "`looks` kept its signature: it looks at its caller's frame",
        "`above` has a thunk",
        "`handler` kept its signature: it is an interrupt handler",
        "`elsewhere` kept its signature: its real definition",
        "`leaves` kept its signature: it makes a `musttail` call",
        "`chain` kept its signature: it makes a `musttail` call",
        "`many` kept its signature: it is variadic",
    ];
    let stderr = rewrite("add-param", module).stderr;
    assert_contains_all(&stderr, &reasons);
    assert!(!stderr.contains("`stays`") && !stderr.contains("`clobbers`"));
}

#[test]
fn dispatcher_with_full_argument_registers_gets_no_thunk() {
    let handler = |name: &str, count: usize| {
        let args: Vec<_> = (0..count).map(|index| format!("ptr %p{index}")).collect();
        format!("define dso_local void @{name}({0}) {{ call void %p0({0}) ret void }}\n", args.join(", "))
    };
    let stderr = rewrite("add-param", &[handler("five", 5), handler("six", 6), handler("seven", 7)].concat()).stderr;
    assert_contains_all(
        &stderr,
        &["`five` has a thunk", "`six` kept its signature: it may jump", "`seven` has a thunk"],
    );
}

#[test]
fn added_code_does_not_reference_local_comdat_members() {
    let module = "
        $key = comdat any
        @key = linkonce_odr global ptr @member, comdat
        @entry = linkonce_odr alias void (), ptr @member
        define internal void @member() comdat($key) { ret void }
        define dso_local void @other() { ret void }
        define dso_local i32 @main(ptr %p) { call void @entry()  call void %p()  ret i32 0 }";
    let text = rewrite("add-param<no-globals>", module).stdout;
    assert_contains_all(find_definition(&text, "main"), &["call void @entry()"]);
    let resolver = find_definition(&text, "irgraft.resolve");
    assert!(resolver.contains("@other.ctx") && !resolver.contains("@member"), "{resolver}");
}

#[test]
fn memory_attributes_remain_valid() {
    let module = "
        define weak i32 @open() memory(none) speculatable { ret i32 1 }
        define internal i32 @closed() memory(none) { ret i32 1 }
        define internal i32 @near() memory(none) { %x = call i32 @open() memory(none) ret i32 %x }
        define internal i32 @far() memory(none) { %x = call i32 @near() ret i32 %x }
        define i32 @main() memory(none) nosync { ret i32 0 }";
    let text = rewrite("add-param", module).stdout;
    let expected =
        [("open", "read"), ("open.ctx", "none"), ("closed.ctx", "none"), ("near.ctx", "read"), ("far.ctx", "read")];
    for (function, access) in expected {
        assert_contains_all(find_attributes(&text, function), &[&format!("memory({access})")]);
    }
    assert!(!find_attributes(&text, "open").contains("speculatable"));
    assert_eq!(find_attributes(&text, "main"), "");
    let group = find_definition(&text, "near.ctx").split("@open() ").nth(1).unwrap().lines().next().unwrap();
    assert_contains_all(&text, &[&format!("attributes {group} = {{ memory(read) }}")]);
}

#[test]
fn add_param_rejects_invalid_options_and_targets() {
    try_rewrite("add-param,add-param", CALLS).failure(1, &["already has the parameter"]);
    try_rewrite("add-param", &rewrite("add-param<no-globals>", CALLS).stdout)
        .failure(1, &["already has the parameter"]);
    try_rewrite("add-param<type=float>", CALLS).failure(1, &["neither a pointer nor an integer"]);
    try_rewrite("add-param<type=i8;value=256>", CALLS).failure(1, &["does not fit"]);
    try_rewrite("add-param<value=ten>", CALLS).failure(2, &["not a whole number"]);
    try_rewrite("add-param<init=leaf>", CALLS).failure(1, &["`init=leaf` must be a function that takes nothing"]);
    let misused = "declare void @irgraft_context() define void @f() { call void @irgraft_context() ret void }";
    try_rewrite("add-param", misused).failure(1, &["`@f` calls `@irgraft_context` as `void ()`"]);
    for triple in ["thumbv7em-unknown-none-eabihf", "riscv32-unknown-elf", "nvptx64-nvidia-cuda"] {
        let module = format!("target triple = \"{triple}\"\n{CALLS}");
        try_rewrite("add-param", &module).failure(1, &["no thread-local storage", "add-param<no-globals>"]);
        try_rewrite("add-param<no-globals>", &module).success();
    }
}
