// An always_inline helper reads the return address of the function that it is inlined into.
#include <stdio.h>

static inline __attribute__((always_inline)) void *return_site(void) { return __builtin_return_address(0); }
volatile long sink;
__attribute__((noinline)) void *allocate(long a, long b, long c, long d, long e, long f, long g) {
  sink = a + b + c + d + e + f + g;
  return return_site();
}

int main(void) {
  __typeof__(allocate) *volatile pointer = allocate;
  void *first = pointer(1, 2, 3, 4, 5, 6, 7), *second = pointer(1, 2, 3, 4, 5, 6, 7);
  printf("differ %d\n", first != second);
  return first == second;
}
