// An optimised interpreter jumps from handler to handler with every argument register in use, and no `musttail`.
// passes: add-param<value=7>
// prints: 7
#include <irgraft.h>
#include <stdio.h>

#ifdef __OPTIMIZE__
#define STEPS 3000000
#else
#define STEPS 1000
#endif

typedef long handler(long, long, long, long, long, long);
extern handler *table[2];

__attribute__((noinline)) long step(long left, long a, long b, long c, long d, long e) {
  if (!left) return (long)irgraft_context() + a + b + c + d + e - STEPS;
  return table[left & 1](left - 1, b, c, d, e, a + 1);
}
handler *table[2] = {step, step};

int main(void) { printf("%ld\n", table[0](STEPS, 0, 0, 0, 0, 0)); }
