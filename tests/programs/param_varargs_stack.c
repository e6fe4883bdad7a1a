// Variadic arguments on the stack keep their alignment when something is put ahead of them.
#include <stdarg.h>
#include <stdio.h>

struct large { long a, b, c; };

__attribute__((noinline)) static struct large gather(int first, ...) {
  va_list rest;
  va_start(rest, first);
  long double wide = va_arg(rest, long double);
  struct large large = va_arg(rest, struct large);
  long double last = va_arg(rest, long double);
  va_end(rest);
  return (struct large){first + (long)wide, large.a + large.c, (long)last};
}

int main(void) {
  struct large got = gather(1, 20.0L, (struct large){3, 4, 5}, 600.0L);
  printf("values %ld %ld %ld\n", got.a, got.b, got.c);
  return !(got.a == 21 && got.b == 8 && got.c == 600);
}
