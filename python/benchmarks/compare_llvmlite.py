"""Times irgraft beside llvmlite: `python python/benchmarks/compare_llvmlite.py MODULE.bc...`"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import irgraft
import llvmlite.binding


def measure_seconds(work: Callable[[], object]) -> float:
    """Returns the shorter time of two runs of `work`."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return min(times)


def list_opcodes(module: Any) -> list[str]:
    """Walks a module of either library."""
    return [inst.opcode for function in module.functions for block in function.blocks for inst in block.instructions]


def insert_named_instructions(count: int) -> None:
    """Inserts and names `count` instructions, one call at a time."""
    function = irgraft.Module().add_function("f", "i32 (i32)")
    build, value = function.at_entry(), function.arguments[0]
    for _ in range(count):
        build.add(value, 1).name = "sum"


def main() -> None:
    """Prints llvmlite's time over irgraft's for each module, and the growth of irgraft's time for editing."""
    print("| module | parse, ms | times as fast | walk, ms | times as fast |\n|---|--:|--:|--:|--:|")
    for path in map(Path, sys.argv[1:]):
        parsers = [partial(parse, path.read_bytes()) for parse in (irgraft.parse, llvmlite.binding.parse_bitcode)]
        parse_time, peer_parse_time = map(measure_seconds, parsers)
        walk_time, peer_walk_time = (measure_seconds(partial(list_opcodes, parse())) for parse in parsers)
        print(
            f"| {path.stem} | {parse_time * 1e3:.0f} | {peer_parse_time / parse_time:.1f} "
            f"| {walk_time * 1e3:.0f} | {peer_walk_time / walk_time:.1f} |"
        )
    small, large = (measure_seconds(partial(insert_named_instructions, count)) for count in (10_000, 100_000))
    print(f"\n100,000 named instructions: {large * 1e3:.0f} ms, {large / small:.1f} times the time of 10,000")


if __name__ == "__main__":
    main()
