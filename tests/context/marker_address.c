// The markers work through pointers too, and without prototypes.
// passes: add-param<value=3>
// prints: 3 8 3
#include <stdio.h>

void *irgraft_context();
void *irgraft_call_with();

static void *(*volatile context)(void) = irgraft_context;
static void *(*volatile call_with)(void *, void *(*)(void *), void *) = irgraft_call_with;
static void *read(void *unused) { return context(); }

int main(void) {
  long before = (long)context(), inside = (long)call_with((void *)8, read, NULL);
  printf("%ld %ld %ld\n", before, inside, (long)irgraft_context());
  return 0;
}
