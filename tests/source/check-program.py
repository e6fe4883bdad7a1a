#!/usr/bin/env python3
"""Checks `irgraft source` on the C files of one real program, which must print the same on every run.

It adds globals and a local to each file, then builds and runs the result; clones statements picked at random, and has
clang compile each result; and compares the CPU time of each edit with that of `clang -fsyntax-only`.
"""

import argparse
import collections
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
Command = list[str | Path]
MIN_CLONED = 0.85
MAX_COST = 2.5


def run(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, errors="replace").stdout


def cpu_time(command: Command) -> float:
    """The least user and system time of three runs."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(3):
        start = used()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(used() - start)
    return min(times)


def statements(node: Node) -> Iterator[str]:
    """Where each statement of a block, and each body of a loop or `if`, starts."""
    children = node["children"]
    parts = {"CompoundStmt": children, "IfStmt": children[1:], "ForStmt": children[-1:], "WhileStmt": children[-1:]}
    for child in parts.get(node["kind"], []):
        if child["kind"] != "NullStmt":
            yield "{line}:{column}".format(**child["start"])
    for child in children:
        yield from statements(child)


class Check:
    def __init__(self, irgraft: Path, clang: str, files: list[Path], scratch: Path) -> None:
        self.clang, self.files, self.scratch = clang, files, scratch
        self.source: Command = [irgraft, "source"]
        self.flags: Command = [f"-I{directory}" for directory in sorted({file.parent for file in files})]
        self.costs: dict[str, list[float]] = collections.defaultdict(list)
        self.trees: dict[Path, list[Node]] = {
            file: json.loads(run(self.command("ast", file, "--json"))) for file in files
        }

    def command(self, *words: str | Path) -> Command:
        return [*self.source, *words, "--", *self.flags]

    def output(self, files: list[Path]) -> str:
        run([self.clang, "-w", *self.flags, *files, "-lm", "-o", self.scratch / "program"])
        return run([self.scratch / "program"])

    def measure(self, kind: str, file: Path, edit: Command) -> None:
        self.costs[kind].append(cpu_time(edit) / cpu_time([self.clang, "-fsyntax-only", *self.flags, file]))

    def add_globals(self) -> bool:
        copies = [self.scratch / f"{index}-{file.name}" for index, file in enumerate(self.files)]
        for index, (file, copy) in enumerate(zip(self.files, copies, strict=False)):
            shutil.copyfile(file, copy)
            functions = [node for node in self.trees[file] if node["kind"] == "FunctionDecl" and any(statements(node))]
            edits = {"add-global": [f"int **aaaa{index}"]}
            if functions:
                edits["add-global --before"] = ["static int a = 0", "--before", random.choice(functions)["name"]]
                edits["add-global --in"] = ["void (*hooks_[2])(int) = {0}", "--in", random.choice(functions)["name"]]
            for kind, words in edits.items():
                self.measure(kind, file, self.command("add-global", file, *words))
                run(self.command("add-global", copy, *words, "--in-place"))
        is_same = self.output(copies) == self.output(self.files)
        print(f"add-global: {len(copies)} files edited; the output is {'the same' if is_same else 'DIFFERENT'}")
        return is_same

    def clone(self, count: int) -> bool:
        positions = sorted(
            {(file, at) for file, tree in self.trees.items() for node in tree for at in statements(node)}
        )
        cloned, measured = 0, set()
        for file, at in random.sample(positions, count):
            copy = self.scratch / file.name
            shutil.copyfile(file, copy)
            result = subprocess.run(
                self.command("clone", copy, "--at", at, "--in-place"), capture_output=True, text=True
            )
            is_untouched = copy.read_bytes() == file.read_bytes()
            if (result.returncode, is_untouched) not in [(0, False), (1, True)]:
                sys.exit(f"{file}:{at}: status {result.returncode}, untouched: {is_untouched}")
            if is_untouched:
                print(f"{file.name}:{at}: {result.stderr.splitlines()[0]}")
                continue
            run([self.clang, "-w", "-fsyntax-only", *self.flags, copy])
            cloned += 1
            if file not in measured:
                measured.add(file)
                self.measure("clone", file, self.command("clone", file, "--at", at))
        print(f"clone: {cloned} of {count} statements cloned and compiled; the rest rejected, with the file untouched")
        return cloned >= MIN_CLONED * count

    def report_costs(self) -> bool:
        for kind, costs in self.costs.items():
            print(f"{kind}: {statistics.median(costs):.2f} times -fsyntax-only, at worst {max(costs):.2f}")
        return all(cost <= MAX_COST for costs in self.costs.values() for cost in costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("irgraft", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--clones", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        check = Check(options.irgraft, options.clang, options.files, Path(scratch))
        sys.exit(0 if all([check.add_globals(), check.clone(options.clones), check.report_costs()]) else 1)


if __name__ == "__main__":
    main()
