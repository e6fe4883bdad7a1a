// With no variable to help, the context reaches variadic functions, aliases, calls with no prototype, and main again.
// passes: add-param<no-globals;type=i64;value=1;init=make_context>
// prints: 46 46 46 41 42 40 | 86 86 86 81 82 80 | 1
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <irgraft.h>

long make_context(void) { return 40; }

__attribute__((noinline)) long sum(int count, ...) {
  long total = (long)irgraft_context();
  va_list rest;
  va_start(rest, count);
  while (count--) total += va_arg(rest, int);
  va_end(rest);
  return total;
}

__attribute__((noinline)) static long local_sum(int count, ...) { return sum(3, count, 2, 3); }
static long (*volatile sum_pointer)(int, ...) = sum;
__attribute__((noinline)) long add(int more) { return (long)irgraft_context() + more; }
long other_name(int) __attribute__((alias("add")));
static long (*volatile loose)() = add;
int main(int count, char **arguments);

static void *show(void *unused) {
  printf("%ld %ld %ld ", sum(3, 1, 2, 3), local_sum(1, 0), sum_pointer(3, 1, 2, 3));
  printf("%ld %ld %d | ", other_name(1), loose(2), main(0, NULL));
  return NULL;
}
static void *(*volatile show_pointer)(void *) = show;
static void from_outside(void) { printf("%ld\n", add(0)); }

int main(int count, char **arguments) {
  if (count == 0) return add(0);
  show(NULL);
  irgraft_call_with((void *)80, show_pointer, NULL);
  return atexit(from_outside);
}
