//! Calls that could produce wrong IR without an error either do the right thing or return an error.

use irgraft::ir::{Access, GlobalUse};
use irgraft::prelude::*;

use crate::support::{assert_contains_ir, blocks, edit, insts, text};

const INTEGERS: &str = "
    declare i32 @printf(ptr, ...)
    define void @f(ptr %p, i8 %byte) { ret void }";

#[track_caller]
fn assert_error<T>(result: Result<T, impl ToString>, expected: &str) {
    assert_eq!(result.err().expect("the edit must fail").to_string(), expected);
}

#[test]
fn integers_keep_their_width_where_no_type_is_expected() {
    let mut module = irgraft::parse(INTEGERS).unwrap();
    let mut function = edit(&mut module, "f");
    let (printf, pointer) = (function.find_global("printf").unwrap(), function.param(0).unwrap());
    let pair = function.struct_type(&[Type::I8, Type::I8]);
    let mut builder = function.at_entry();
    builder.call(printf, (pointer, 5_000_000_000_i64, 7, 8_usize, u32::MAX)).unwrap();
    builder.gep(Type::I8, pointer, [1_i64 << 44]).unwrap();
    builder.gep(Type::I8, pointer, [3_000_000_000_u32]).unwrap();
    builder.gep(pair, pointer, [2_usize, 1]).unwrap();
    assert_contains_ir(&module, "(ptr %p, i64 5000000000, i32 7, i64 8, i32 -1)");
    assert_contains_ir(&module, "i8, ptr %p, i64 17592186044416");
    assert_contains_ir(&module, "i8, ptr %p, i64 3000000000");
    assert_contains_ir(&module, "{ i8, i8 }, ptr %p, i64 2, i32 1");
}

#[test]
fn integers_that_do_not_fit_are_rejected() {
    let mut module = irgraft::parse(INTEGERS).unwrap();
    let mut function = edit(&mut module, "f");
    let ([pointer, byte], pair) =
        ([0, 1].map(|index| function.param(index).unwrap()), function.struct_type(&[Type::I8; 2]));
    let mut builder = function.at_entry();
    assert_error(builder.add(byte, 300), "the integer 300 does not fit in `i8`");
    assert_error(builder.add(byte, -129), "the integer -129 does not fit in `i8`");
    assert_error(builder.sdiv(byte, 200), "the integer 200 does not fit in a signed `i8`");
    assert_error(builder.compare(IntPredicate::Slt, byte, 128), "the integer 128 does not fit in a signed `i8`");
    assert_error(
        builder.gep(Type::I8, pointer, [u64::MAX]),
        "the integer 18446744073709551615 does not fit in a signed `i64`",
    );
    assert_error(
        builder.gep(pair, pointer, [0, 2]),
        "invalid `getelementptr` index 2 at position 1 for source element type `{ i8, i8 }`",
    );
    builder.and(byte, 255).and(builder.add(byte, -128)).unwrap();
    assert_contains_ir(&module, "{ %1 = and i8 %byte, -1 %2 = add i8 %byte, -128 ret void");
}

#[test]
fn kind_of_an_erased_instruction_is_erased() {
    let source = "define i32 @f(i32 %x) { %sum = add i32 %x, 1  %result = call i32 @f(i32 0)  unreachable }";
    let mut module = irgraft::parse(source).unwrap();
    let mut function = edit(&mut module, "f");
    for inst in insts(&function, ["sum", "result"]) {
        function.erase(inst).unwrap();
        assert!(matches!(function.kind(inst), InstKind::Erased));
        assert!(function.as_call(inst).is_none());
    }
    assert!(matches!(function.kind(function.all_insts().next().unwrap()), InstKind::Unreachable));
}

#[test]
fn intrinsic_names_are_checked_against_the_module_version() {
    let mut module = irgraft::parse("define void @f(i8* %p, i32 %x) { ret void }").unwrap();
    let before = text(&module);
    let mut function = edit(&mut module, "f");
    let x = function.param(1).unwrap();
    let mut builder = function.at_entry();
    assert_error(builder.intrinsic("trpa", &[], Type::VOID, ()), "`llvm.trpa` is not an intrinsic");
    assert_error(
        builder.intrinsic("scmp", &[Type::I8, Type::I32], Type::I8, [x, x]),
        "`llvm.scmp` exists in LLVM 19 to 23, but the module is for LLVM 14",
    );
    assert_error(
        builder.intrinsic("ctpop.typo", &[], Type::I32, [x]),
        "`llvm.ctpop.typo` is not an intrinsic; the overload for these types is `llvm.ctpop.i32`",
    );
    assert_error(builder.intrinsic("fabs", &[], Type::I32, [x]), "`llvm.fabs` has no overload of type `i32 (i32)`");
    assert_error(builder.intrinsic("ctpop", &[Type::I64], Type::I64, [x]), "`%x` has type `i32`, but `i64` is needed");
    assert_eq!(text(&module), before);

    let mut function = edit(&mut module, "f");
    let mut builder = function.at_entry();
    builder.intrinsic("llvm.trap", &[], Type::VOID, ()).unwrap();
    builder.intrinsic("ctpop", &[], Type::I32, [x]).unwrap();
    builder.intrinsic("ctpop", &[Type::I64], Type::I64, [7]).unwrap();
    assert_contains_ir(
        &module,
        "@llvm.trap() %1 = call i32 @llvm.ctpop.i32(i32 %x) %2 = call i64 @llvm.ctpop.i64(i64 7)",
    );
}

#[test]
fn replacing_a_global_updates_constant_expressions() {
    let source = "@old = global i64 0  @new = global i64 0
        define ptr @f(ptr %p) { store i8 0, ptr @old  ret ptr getelementptr (i8, ptr @old, i64 4) }";
    let mut module = irgraft::parse(source).unwrap();
    let [old, new] = ["old", "new"].map(|name| module.find_global(name).unwrap());
    let mut function = edit(&mut module, "f");
    assert_error(
        function.replace_all_uses_with(old, function.param(0).unwrap()),
        "cannot replace `@old` with the non-constant `%p` inside a constant operand of `ret`; call `expand_constants` first",
    );
    function.replace_all_uses_with(old, new).unwrap();
    assert_contains_ir(&module, "store i8 0, ptr @new ret ptr getelementptr (i8, ptr @new, i64 4)");
    assert_eq!(edit(&mut module, "f").replace_uses_if(new, old, |_, _| true), Ok(2));
    assert_eq!(module.uses_of_global(new), []);
}

#[test]
fn aggregate_with_wrong_members_is_rejected() {
    let mut module = Module::default();
    let ty = module.array_type(Type::I32, 3);
    assert_error(module.try_aggregate(ty, &[]), "`[3 x i32]` has 3 members, but 0 were given");
    assert_error(module.try_aggregate(ty, &[module.i64(0); 3]), "`member 0` has type `i64`, but `i32` is needed");
    module.add_variable("short", module.aggregate(ty, &[])).unwrap();
    assert!(irgraft::verify(&module).is_err());
}

#[test]
fn declare_rejects_a_local_function_of_another_type() {
    let mut module = irgraft::parse("define internal i32 @log(ptr %p) { ret i32 0 }").unwrap();
    let error = module.declare("log", "double (double)").unwrap_err().to_string();
    assert!(
        error.contains(
            "cannot declare `@log` as `double (double)`: it exists with `internal` linkage and type `i32 (ptr)`"
        ),
        "{error}"
    );
    assert!(module.declare("log", "i32 (ptr)").is_ok());
}

#[test]
fn parallel_declarations_with_two_signatures_match_a_sequential_edit() {
    let source: String = (0..200).map(|index| format!("define void @f{index}(i8* %p) {{ ret void }}\n")).collect();
    let add_call = |function: &mut Editor<'_>| -> Result<Inst, PassError> {
        let is_first = function.name() == "f0";
        if is_first && rayon::current_thread_index().is_some() {
            // Gives the other threads the opportunity to declare the function first.
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let hook = function.declare("hook", if is_first { "void (i64)" } else { "void (i32)" })?;
        Ok(function.at_entry().call(hook, [1])?)
    };
    let [mut parallel, mut sequential] = [(); 2].map(|()| irgraft::parse(source.clone()).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| parallel.edit_functions(add_call).map(drop).unwrap());
    for id in sequential.definitions() {
        add_call(&mut sequential.edit(id).unwrap()).unwrap();
    }
    assert_contains_ir(&parallel, "declare void @hook(i64)");
    assert_eq!(text(&parallel), text(&sequential));
}

#[test]
fn use_index_follows_block_addresses_after_move_body() {
    let source = "@table = global ptr blockaddress(@from, %target)
        define void @from() { br label %target  target: ret void }
        declare void @to()";
    let mut module = irgraft::parse(source).unwrap();
    let [table, from, to] = ["table", "from", "to"].map(|name| module.find_global(name).unwrap());
    assert_eq!(module.uses_of_global(from), [GlobalUse::Global(table)]);
    module.move_body(from, to).unwrap();
    assert_eq!((module.uses_of_global(from), module.uses_of_global(to)), (vec![], vec![GlobalUse::Global(table)]));
}

#[test]
fn rejected_instructions_leave_no_casts() {
    let source = "declare void @take(i8*)
        define i8* @f(i32* %p) { entry: br label %next  next: ret i8* null }";
    let mut module = irgraft::parse(source).unwrap();
    let before = text(&module);
    let mut function = edit(&mut module, "f");
    let ([next], take, pointer) =
        (blocks(&function, ["next"]), function.find_global("take").unwrap(), function.param(0).unwrap());
    let mut builder = function.at_entry();
    assert_error(
        builder.invoke(take, [pointer], next, next),
        "in `%entry`, `invoke` is not allowed before other instructions",
    );
    assert!(builder.ret(pointer).is_err());
    assert!(builder.load_with(Type::I8, pointer, Access::plain(None), Flags::NSW).is_err());
    assert!(builder.store_with(Const::TRUE, pointer, Access::plain(None), Flags::NSW).is_err());
    assert_eq!(text(&module), before);
}
