// prints: done
#include "../check.h"
#include "types.h"

#include "library_r.h"

double sum_twice(int count, ...);

static int choose_second(const char *const *unused, ...) { return 1; }

int main(void) {
  void *instance = lib_instance_create();
  set_base_r(instance, 10000);
  struct pair pair = {1, 2};
  large big = {{0, 0, 0, 0, 7}};
  __int128 wide = (__int128)20 << 64;
  CHECK(pair_first_r(instance, pair, 3) == 10123);
  CHECK(pair_last_r(instance, 0, 0, 0, 4, pair, 3) == 14123);
  CHECK(pair_spilled_r(instance, 0, 0, 0, 0, 0, pair, 3) == 10123);
  CHECK(smalls_last_r(instance, 0, 0, 0, 0, (struct small){1}, (struct small){2}) == 10012);
  CHECK(mixed_last_r(instance, 0, 0, 0, 0, 0, (struct mixed){0.5, 3}, 0.25) == 10003.75);
  CHECK(wide_last_r(instance, 0, 0, 0, 0, big, (struct wide){wide}) == 10027);
#if __clang_major__ >= 18 // Earlier versions misalign an `__int128` on the stack.
  CHECK(int128_last_r(instance, 0, 0, 0, 0, big, wide) == 10027);
#endif
  big = make_large_r(instance, 5, 6, 7, pair);
  CHECK(big.values[0] == 10000 && big.values[1] == 5 && big.values[2] == 7 && big.values[3] == 1 && big.values[4] == 2);
  CHECK(make_pair_r(instance, -1, 65535).first == 9999 && make_pair_r(instance, -1, 65535).second == 65535);
  CHECK(halve_r(instance, 1) == 5000.5L && is_green_r(instance, GREEN, NULL, true) && add_base_alias_r(instance, 1) == 10001);
  int rows[2][2] = {{1, 2}, {3, 4}};
  CHECK((*select_row_r(instance, rows, choose_second))[1] == 4);

#define NINE_PAIRS 9, 1, 1., 2, 1., 3, 1., 4, 1., 5, 1., 6, 1., 7, 1., 8, 1., 9, .5
  CHECK(sum_twice_r(instance, NINE_PAIRS) == 20081 && sum_twice(NINE_PAIRS) == 81);
  big = collect_r(instance, 0, 0, 0, pair, 3L, 4L, 5L);
  CHECK(big.values[0] == 10000 && big.values[1] == 2 && big.values[2] == 3 && big.values[4] == 5);
  lib_instance_destroy(instance);
  puts("done");
}
