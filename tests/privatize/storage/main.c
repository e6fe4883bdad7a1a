// prints: s6 f6 d6 s8 f8 d8 f5 d5 f105 d105
#include "../check.h"
#include "library_r.h"

extern int exported, exported_alias;
int add(int), bump_exported(void), are_addresses_consistent(void);

static void *first, *second;

void record_event(char event, int value) { printf("%c%d ", event, value); }
static int read_current(void *target) { return add(0) * 100 + add_r(second, 0) * 10 + add(0); }
static int jump_from_second(void *target) { return jump_r(second, target), 0; }

int main(void) {
  first = lib_instance_create(), second = lib_instance_create();
  CHECK(add_r(first, 1) == 6 && add_r(second, 3) == 8 && add(100) == 105);
  CHECK(next_ticket_r(first) == 1 && next_ticket_r(first) == 2 && next_ticket_r(second) == 1);
  CHECK(read_table_r(first, 0, 0) == 6 && read_table_r(second, 0, 0) == 8 && read_table_r(second, 1, 0) == 2);
  CHECK(*choose_r(first, 1) == 6 && choose_r(first, 0) != choose_r(second, 0));
  CHECK(are_addresses_consistent_r(first) && are_addresses_consistent_r(second) && are_addresses_consistent());

  exported = 20;
  CHECK(bump_exported_r(first) == 14 && bump_exported_r(first) == 16 && read_table_r(first, 1, 1) == 12);
  CHECK(exported == 20 && bump_exported() == 24 && *(volatile int *)&exported == 21);

  long last = (1 << 28) - 1;
  CHECK(touch_huge_r(first, last) == 1 && touch_huge_r(first, last) == 2 && touch_huge_r(second, last) == 1);
  CHECK(sort_pair_r(first) == 1 && sort_pair_r(first) == 2 && sort_pair_r(second) == 1);
  CHECK(raise_signal_r(first) == 1 && raise_signal_r(first) == 2 && raise_signal_r(second) == 1);
  CHECK(call_back_r(first, read_current) == 686 && call_back_r(first, jump_from_second) == -6 && add(0) == 105);

  CHECK(register_handler_r(first) == 14 && register_handler_r(second) == 14);
  lib_instance_destroy(first);
  lib_instance_destroy(second);
  lib_instance_destroy(NULL);
  quit_r(lib_instance_create());
  return 1;
}
