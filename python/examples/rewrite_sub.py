"""Rewrites each `a - b` as `a + ~b + 1`: `python rewrite_sub.py app.ll out.ll`"""

import sys

import irgraft

module = irgraft.read(sys.argv[1])
for function in module.functions:
    for instruction in function.instructions:
        match instruction:
            case irgraft.BinaryOp(left, right, opcode="sub"):
                build = instruction.before()
                instruction.replace_with(build.add(build.add(left, build.not_(right)), 1))
module.write(sys.argv[2])
