// Each library has its own current instance, and the executable has copies of their exported variables.
#include "../check.h"
#include "left.h"
#include "right.h"

extern int left_total, right_total;
int left_add(int, int (*)(void)), right_add(int, int (*)(void));

static void *right;

static int read_both(void) { return left_add(0, 0) * 1000 + right_add(0, 0) * 100000; }
static int enter_right(void) { return right_add_r(right, 20, read_both); }

int main(void) {
  left_total = 5, right_total = 7;
  void *left = left_instance_create();
  right = right_instance_create();
  CHECK(left_add_r(left, 10, read_both) == 711011);
  CHECK(left_add_r(left, 0, enter_right) == 2111032);
  CHECK(left_add(1, 0) == 6 && left_total == 6 && right_total == 7);
  puts("done");
}
