import irgraft
import numpy
import pytest


def test_instructions_match_their_classes(module):
    phi, call, add, compare, branch = module.get_function("sum").blocks[1].instructions
    match add:
        case irgraft.BinaryOp(left, irgraft.ConstantInt(increment), opcode="add"):
            assert (left, increment) == (phi, 1)
        case _:
            pytest.fail(f"{add!r} did not match")
    assert isinstance(call, irgraft.Call) and call.target == module.get_function("square")
    assert [(str(value), block.name) for value, block in phi.incoming] == [("i32 0", "entry"), (str(add), "loop")]
    assert (compare.predicate, branch.condition) == ("slt", compare)
    assert set(add.users) == {phi, compare}
    assert module.get_function("square").users == [call]


def test_everything_has_text(module):
    square = module.get_function("square")
    assert str(square.instructions[0]) == "%y = mul nsw i32 %x, %x"
    assert "define internal i32 @square(i32 noundef %x) nounwind {" in str(square)
    assert "call i32 @square(i32 %i), !dbg !5" in str(module.get_function("sum"))
    assert (square.attributes, square.arguments[0].attributes) == (["nounwind"], ["noundef"])
    assert (str(square.value_type), repr(square)) == ("i32 (i32)", "<Function @square>")


def test_constants_types_and_metadata_are_readable(module):
    assert [member.value for member in module.get_global("pair").initializer.operands] == [-1, 2]
    assert module.get_global("wide").initializer.value == -(2**65)
    expression = module.get_global("second").initializer
    assert (expression.opcode, expression.operands[0]) == ("getelementptr", module.get_global("pair"))
    (pair,) = module.struct_types
    assert (pair.name, pair.size, pair.field_offsets) == ("pair", 16, [0, 8])
    call = module.get_function("sum").blocks[1].instructions[1]
    assert str(call.source_location) == "sum.c:4:7"
    assert call.metadata["dbg"].fields["scope"].fields["name"] == "sum"


def test_analyses_describe_the_control_flow(module):
    function = module.get_function("sum")
    entry, loop, done = function.blocks
    assert set(loop.predecessors) == {entry, loop}
    assert function.compute_dominators().get_parent(done) == loop
    assert function.compute_post_dominators().dominates(done, entry)
    assert [(found.header, found.exit_blocks) for found in function.find_loops()] == [(loop, [done])]
    assert module.compute_call_graph().get_callees(function) == [module.get_function("square")]
    assert "<svg" in function._repr_svg_()


def test_numpy_takes_buffers_without_copying(module):
    function = module.get_function("sum")
    opcodes = numpy.asarray(function.opcode_buffer)
    assert not opcodes.flags.owndata
    assert [irgraft.OPCODES[code] for code in opcodes] == [instruction.opcode for instruction in function.instructions]
    assert numpy.asarray(function.control_edge_buffer).reshape(-1, 2).tolist() == [[0, 1], [1, 1], [1, 2]]
    assert list(function.block_buffer) == [0, 1, 1, 1, 1, 1, 2]
    assert list(module.get_function("square").data_edge_buffer) == [0, 1]


def test_errors_have_positions_and_kinds(tmp_path):
    with pytest.raises(irgraft.ParseError) as caught:
        irgraft.parse("\n@g = global i32 oops")
    assert (caught.value.line, caught.value.column) == (2, 17)
    with pytest.raises(FileNotFoundError, match="missing") as caught:
        irgraft.read(tmp_path / "missing.ll")
    assert isinstance(caught.value, irgraft.FileError)


def test_whole_program_operations_round_trip(module, tmp_path):
    module.write(tmp_path / "módulo.bc")
    assert irgraft.diff(module, irgraft.read(tmp_path / "módulo.bc")) == ""
    part, rest = module.extract(["sum"]), module.extract(["sum"], delete=True)
    assert [function.name for function in part.definitions] == ["sum"]
    assert {function.name for function in irgraft.link([part, rest]).definitions} == {"sum", "square"}
    with pytest.raises(irgraft.LinkError, match="sum"):
        irgraft.link([part, tmp_path / "módulo.bc"])
    converted = module.convert(14)
    assert converted.llvm_version == 14 and "%pair*" in str(converted)
    assert irgraft.parse(converted.to_bitcode()).llvm_version == 14
