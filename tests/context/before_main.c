// Constructors get `value`; init runs once, though main is entered again, and then main has its caller's context.
// passes: add-param<type=i32;value=-5;init=make_context>
// prints: -5 -5 | 7 9 | 1 7
#include <stdio.h>
#include <stdlib.h>

int irgraft_context(void);
void *irgraft_call_with(int context, void *(*function)(void *), void *argument);
int main(int count, char **arguments);

static int made;
static int read(void) { return irgraft_context(); }
static int (*volatile through_pointer)(void) = read;

int make_context(void) {
  printf("%d | ", read());
  return made++, 7;
}

__attribute__((constructor)) static void early(void) { printf("%d ", through_pointer()); }
static void late(void) { printf("| %d %d\n", made, through_pointer()); }
static void *again(void *unused) { return main(0, NULL), NULL; }

int main(int count, char **arguments) {
  printf("%d ", read());
  if (count == 0) return 0;
  irgraft_call_with(9, again, NULL);
  return atexit(late);
}
