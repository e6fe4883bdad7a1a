// prints: +m +g +m +g +m +g +l +l -l4 -g4 -m4 -l3 -g3 -m3 +l -l1 -g1 -m1
#include "../check.h"
#include "library_r.h"

extern "C" int bump(int step);

int main() {
  void *first = lib_instance_create(), *second = lib_instance_create();
  CHECK(bump_r(first, 2) == 6 && bump_r(second, 3) == 9 && bump_r(first, 2) == 12);
  try {
    fail_r(second);
    CHECK(false);
  } catch (int step) {
    CHECK(step == 3);
  }
  lib_instance_destroy(first);
  lib_instance_destroy(second);
  CHECK(bump(1) == 3);
}
