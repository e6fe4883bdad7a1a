"""Counts how often each opcode occurs: `python count_opcodes.py app.ll`"""

import sys
from collections import Counter

import irgraft

module = irgraft.read(sys.argv[1])
counts = Counter(instruction.opcode for function in module.functions for instruction in function.instructions)
for opcode, count in sorted(counts.items()):
    print(opcode, count)
