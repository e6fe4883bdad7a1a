// Prints the results of the functions in operations.ll for boundary values.
#include <math.h>
#include <stdio.h>

struct record { char first; __int128 wide; char last; };

void test_integers(int, int), test_wide_integers(int, int), test_reals(double, double), test_real(double, long double);
void copy_record(struct record *, long);
_Float16 scale_half(_Float16, double);
__int128 forward_wide(long, long, long, long, long, __int128, long, long, __int128);

void show_integer(long value) { printf("%ld\n", value); }
void show_real(double value) { printf("%a\n", isnan(value) ? NAN : value); }

__int128 subtract_wide(long a, long b, long c, long d, long e, __int128 x, long f, long g, __int128 y) {
  return x * f - y * g + a + b + c + d + e;
}

int main(void) {
  int integers[] = {0, 1, 2, 7, -1, -2147483647 - 1};
  double reals[] = {0.0, -0.0, 1.5, -2.25, 0x1p-1074, -0x1p-1023, 0x1p-1022, INFINITY, -INFINITY, NAN, -NAN};
  for (int i = 0; i < 6 * 6; i++) test_integers(integers[i / 6], integers[i % 6]);
  for (int i = 0; i < 6 * 6; i++) test_wide_integers(integers[i / 6], integers[i % 6]);
  for (int i = 0; i < 11 * 11; i++) test_reals(reals[i / 11], reals[i % 11]);
  for (int i = 0; i < 11; i++) test_real(reals[i], reals[i]);
  show_real(scale_half(1.5f16, 0.3));
  __int128 wide = forward_wide(1, 2, 3, 4, 5, (__int128)6 << 64 | 7, 8, 9, (__int128)10 << 64 | 11);
  show_integer(wide >> 64), show_integer(wide);
  struct record copy;
  copy_record(&copy, 1);
  printf("%d %ld %d\n", copy.first, (long)copy.wide, copy.last);
}
