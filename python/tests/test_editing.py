import contextlib
import inspect
import random

import irgraft
import pytest


def test_builder_converts_numbers_and_strings(module):
    printf = module.declare("printf", "i32 (ptr, ...)")
    build = module.get_function("square").at_entry()
    call = build.call(printf, ["%d %ld %f", 1, 5_000_000_000, 0.5])
    assert [str(argument.type) for argument in call.arguments] == ["ptr", "i32", "i64", "double"]
    build.store(7, build.alloca("i16"))
    module.verify()
    assert "store i16 7" in str(module)


def test_stored_number_has_the_type_of_its_destination(module):
    build = module.get_function("square").at_entry()
    assert str(build.store(1, build.alloca("double")).value) == "double 1.000000e+00"
    assert str(build.atomic_rmw("add", build.alloca("i64"), 1).value) == "i64 1"
    for number, type_name in [(0, "ptr"), (0.5, "i8"), (True, "i32"), (0, "[4 x i64]")]:
        with pytest.raises(irgraft.WrongTypeError):
            build.store(number, build.alloca(type_name))


def test_declared_signature_applies_to_a_function_without_a_prototype():
    module = irgraft.parse("declare void @hook(...)  define void @f() { ret void }", llvm_version=22)
    call = module.get_function("f").at_entry().call(module.declare("hook", "void (i64)"), [-1])
    assert str(call) == "call void @hook(i64 -1)"


def test_rejected_edits_leave_the_module_unchanged(module):
    before, square = str(module), module.get_function("square")
    with pytest.raises(irgraft.WrongTypeError):
        square.at_entry().call(square, ["not an integer"])
    with pytest.raises(irgraft.EditError, match="does not fit"):
        square.at_entry().add(square.arguments[0], 1 << 40)
    with pytest.raises(irgraft.EditError, match="still uses"):
        square.instructions[0].erase()
    assert str(module) == before


def test_rejected_struct_leaves_its_name_free(module):
    with pytest.raises(irgraft.EditError):
        module.add_struct("Pair", ["i32", "label"], packed=True)
    module.add_struct("Pair", ["i32", "i8"], packed=True)
    assert "%Pair = type <{ i32, i8 }>" in str(module)


def test_erased_and_foreign_handles_raise(module):
    multiply, ret = module.get_function("square").instructions
    foreign = module.copy().get_function("square")
    multiply.replace_with(3)
    with pytest.raises(irgraft.EditError, match="erased"):
        _ = multiply.opcode
    with pytest.raises(irgraft.EditError):
        ret.set_operand(0, foreign.instructions[0])
    with pytest.raises(irgraft.EditError):
        ret.before().call(foreign, [1])
    assert str(ret) == "ret i32 3"


def test_signature_change_and_inlining_keep_the_module_valid(module):
    square = module.get_function("square").insert_parameter(0, "context", module.constant("ptr", "null"))
    (call,) = square.users
    assert "@square.new(ptr null, i32 %i)" in str(call)
    call.inline()
    assert module.remove_unreferenced_globals() == 1
    module.verify()
    assert "mul" in [instruction.opcode for instruction in module.get_function("sum").instructions]


def test_hidden_function_can_become_internal():
    module = irgraft.parse("define hidden void @f() { ret void }")
    module.get_function("f").linkage = "internal"
    module.verify()


def test_names_stay_unique_across_calls(module):
    function = module.get_function("square")
    values = [function.at_entry().add(function.arguments[0], 1) for _ in range(3)]
    for value in values:
        value.name = "x"
    assert len({"x", *(value.name for value in values)}) == 4


def list_handles(module):
    handles = [module, *module.globals, *module.struct_types, module.compute_call_graph()]
    for function in module.definitions:
        handles += [*function.arguments, *function.blocks, *function.instructions]
        handles += [function.at_entry(), function.compute_dominators()]
    return handles


@pytest.mark.parametrize("seed", range(8))
def test_random_calls_raise_only_ordinary_exceptions(module, seed):
    generator = random.Random(seed)
    modules = [module, module.copy()]
    handles = [handle for each in modules for handle in list_handles(each)]
    literals = [0, 1, 2, -1, 1 << 70, 0.5, True, None, "i32", "ptr", "void", "eq", "add", "zext", "name", [], [0]]

    def choose_argument():
        choice = generator.choice(handles if generator.random() < 0.6 else literals)
        return [choice] if generator.random() < 0.1 else choice

    success_count = 0
    for _ in range(4000):
        receiver = generator.choice(handles)
        name = generator.choice([name for name in dir(receiver) if name[0] != "_" and name != "write"] + ["__str__"])
        # A Rust panic is a `BaseException`, which this does not suppress.
        with contextlib.suppress(irgraft.Error, TypeError, OverflowError):
            result = getattr(receiver, name)
            if callable(result):
                result = result(*(choose_argument() for _ in range(count_positional_parameters(result))))
            results = result if isinstance(result, list) else [result]
            handles += [each for each in results[:4] if type(each).__module__ == "irgraft"]
            success_count += 1
    assert success_count > 1000
    for each in modules:
        with contextlib.suppress(irgraft.VerifyError):
            each.verify()
        assert "%pair" in str(each)


def count_positional_parameters(method):
    parameters = inspect.signature(method).parameters.values()
    return sum(parameter.kind != parameter.KEYWORD_ONLY for parameter in parameters)
