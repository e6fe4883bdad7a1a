// A function that reads its return address tells its callers apart, which it could not from behind a thunk.
#include <stdio.h>

__attribute__((noinline)) void *caller(void) { return __builtin_return_address(0); }

int main(void) {
  void *(*volatile pointer)(void) = caller;
  void *first = pointer(), *second = pointer();
  printf("differ %d\n", first != second);
  return first == second;
}
