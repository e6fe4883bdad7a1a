"""Builds Euclid's algorithm, and a `main` that returns `gcd(1071, 462)`: `python build_function.py | lli`"""

import irgraft

module = irgraft.Module()
gcd = module.add_function("gcd", "i32 (i32, i32)")
test, step, done = (gcd.add_block(name) for name in ("test", "step", "done"))
a, b = test.add_phi("i32"), test.add_phi("i32")
gcd.at_entry().branch(test)

build = test.at_end()
build.branch_if(build.icmp("eq", b, 0), done, step)

build = step.at_end()
remainder = build.urem(a, b)
build.branch(test)

done.at_end().ret(a)
for phi, initial_value, next_value in zip((a, b), gcd.arguments, (b, remainder), strict=True):
    phi.add_incoming(initial_value, gcd.entry)
    phi.add_incoming(next_value, step)

build = module.add_function("main", "i32 ()").at_entry()
build.ret(build.call(gcd, [1071, 462]))
module.verify()
print(module)
