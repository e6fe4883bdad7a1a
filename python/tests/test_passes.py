import re
import subprocess
import sys
from pathlib import Path
from typing import Literal

import irgraft
import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "python" / "examples"
SQUARES = ROOT / "examples" / "squares"


def run_python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_pass_receives_converted_options(module):
    received = []

    @irgraft.register_pass
    def record_options(module, min_size: int, only: list[str] | None = None, verbose: bool = False):
        received.append((module, min_size, only, verbose))
        return "recorded"

    assert module.run_passes("record-options<min-size=3;only=a;only=b;verbose>,add-param")[0] == "recorded"
    assert received == [(module, 3, ["a", "b"], True)]
    with pytest.raises(irgraft.PassError, match="`min-size` is required"):
        module.run_passes("record-options")
    with pytest.raises(irgraft.PassError, match="invalid value for `min-size`"):
        module.run_passes("record-options<min-size=big>")


def test_literal_options_and_flags_that_default_to_true(module):
    @irgraft.register_pass
    def show_options(module, level: Literal[1, 2] = 1, checks: bool = True):
        return f"{level!r} {checks}"

    assert module.run_passes("show-options,show-options<level=2;no-checks>") == ["1 True", "2 False"]
    with pytest.raises(irgraft.PassError, match="expected one of `1`, `2`, found `3`"):
        module.run_passes("show-options<level=3>")


def test_set_option_is_rejected():
    def select_names(module, names: set[str]):
        pass

    with pytest.raises(TypeError, match="a repeated option is a `list`"):
        irgraft.register_pass(select_names)


def test_exception_of_a_pass_keeps_its_traceback(module):
    @irgraft.register_pass(name="fail")
    def divide_by_zero(module):
        return str(1 / 0)

    with pytest.raises(ZeroDivisionError) as caught:
        module.run_passes("fail")
    assert caught.traceback[-1].name == "divide_by_zero"
    assert len(module.definitions) == 2


def test_notes_of_a_pass_become_warnings(module):
    module.triple = "x86_64-unknown-linux-gnu"
    module.get_function("square").at_entry().call(module.declare("rand", "i32 ()"))
    with pytest.warns(irgraft.PassWarning, match="privatize-globals: shared in the C library.*`rand`"):
        module.run_passes("privatize-globals")


def test_command_has_the_exit_statuses_of_the_binary():
    command = Path(sys.executable).with_name("irgraft")
    assert subprocess.run([command, "verify", f"{SQUARES}.ll"]).returncode == 0
    assert run_python("-m", "irgraft", "verify", "missing.ll").returncode == 1
    assert run_python("-m", "irgraft", "no-such-command").returncode == 2


def test_count_opcodes_example():
    assert "ret 3\n" in run_python(EXAMPLES / "count_opcodes.py", f"{SQUARES}.ll").stdout


def test_rewrite_sub_example(tmp_path):
    (tmp_path / "in.ll").write_text("define i32 @main(i32 %argc) { %d = sub i32 10, %argc  ret i32 %d }")
    run_python(EXAMPLES / "rewrite_sub.py", "in.ll", "out.ll", cwd=tmp_path, check=True)
    assert " sub " not in (tmp_path / "out.ll").read_text()
    assert subprocess.run(["lli-22", tmp_path / "out.ll"]).returncode == 9


def test_build_function_example():
    text = run_python(EXAMPLES / "build_function.py", check=True).stdout
    assert subprocess.run(["lli-22"], input=text, text=True).returncode == 21


def test_inject_call_example_as_a_compiler(tmp_path):
    passes = ["-p", "inject-call<prefix=in_>"]
    run_python(EXAMPLES / "inject_call.py", "cc", *passes, "--", f"{SQUARES}.c", "-o", tmp_path / "app", check=True)
    assert "in_square takes 1\n" in subprocess.check_output([tmp_path / "app"], text=True)


def test_programs_of_the_guide_run(tmp_path):
    (tmp_path / "app.ll").write_bytes(Path(f"{SQUARES}.ll").read_bytes())
    programs = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)
    assert len(programs) >= 3
    for program in programs:
        result = run_python("-c", program, "rewrite", "app.ll", "-p", "check-division<quiet>", cwd=tmp_path)
        assert result.returncode == 0, result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_forked_process_does_not_wait_for_the_threads_of_its_parent():
    program = f"""
import multiprocessing, irgraft
def link_and_rewrite(path):
    return irgraft.link([irgraft.read(path)]).run_passes("announce")
expected = link_and_rewrite("{SQUARES}.ll")
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(link_and_rewrite, ["{SQUARES}.ll"]).get(timeout=60) == expected
"""
    result = run_python("-c", program)
    assert result.returncode == 0, result.stderr
