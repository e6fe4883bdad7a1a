// Signatures in which the instance moves other arguments between registers and the stack.
#include <stdarg.h>

#include "types.h"

typedef struct { int unused; } private_type;
static long base;

void set_base(long value) { base = value; }
long pair_first(struct pair p, int a) { return base + p.first * 100 + p.second * 10 + a; }
long pair_last(int a, int b, int c, int d, struct pair p, int e) { return base + d * 1000 + p.first * 100 + p.second * 10 + e; }
long pair_spilled(int a, int b, int c, int d, int e, struct pair p, int f) { return base + p.first * 100 + p.second * 10 + f; }
long smalls_last(int a, int b, int c, int d, struct small x, struct small y) { return base + x.value * 10 + y.value; }
double mixed_last(int a, int b, int c, int d, int e, struct mixed m, double x) { return base + m.real + m.integer + x; }
long wide_last(int a, int b, int c, int d, large l, struct wide w) { return base + l.values[4] + (long)(w.value >> 64); }
long int128_last(int a, int b, int c, int d, large l, __int128 w) { return base + l.values[4] + (long)(w >> 64); }
large make_large(int a, int b, int c, struct pair p) { return (large){{base, a, c, p.first, p.second}}; }
struct pair make_pair(signed char a, unsigned short b) { return (struct pair){base + a, b}; }
long double halve(long double x) { return (base + x) / 2; }
int is_green(enum color color, private_type *unused, _Bool flag) { return color == GREEN && flag; }
int (*select_row(int (*rows)[2], int (*choose)(const char *const *, ...)))[2] { return rows + choose(0); }

double sum_list(int count, va_list list) {
  double sum = base;
  while (count--) sum += va_arg(list, int) * va_arg(list, double);
  return sum;
}

double sum_twice(int count, ...) {
  double sum = 0;
  for (int round = 0; round < 2; round++) {
    va_list list;
    va_start(list, count);
    sum += sum_list(count, list);
    va_end(list);
  }
  return sum;
}

large collect(int a, int b, int c, struct pair p, ...) {
  va_list list;
  va_start(list, p);
  large result = {{base, p.second}};
  for (int index = 2; index < 5; index++) result.values[index] = va_arg(list, long);
  va_end(list);
  return result;
}

long add_base(long value) { return base + value; }
long add_base_alias(long value) __attribute__((alias("add_base")));
