// An ifunc resolver and the program's own memcpy run before a static C library has set up thread-local storage.
// passes: add-param<value=6>
// link: -static
// prints: 6 7 6
#include <stdio.h>
#include <irgraft.h>

static volatile long seen;
static long read(void) { return (long)irgraft_context(); }
static long (*volatile through_pointer)(void) = read;
static long (*resolve(void))(void) { return seen = read(), read; }
long chosen(void) __attribute__((ifunc("resolve")));

void *memcpy(void *to, const void *from, unsigned long size) {
  for (volatile char *out = to; size--;) out[size] = ((const char *)from)[size];
  return read() ? to : NULL;
}

static void *inside(void *unused) { return (void *)chosen(); }

int main(void) {
  long own = (long)irgraft_call_with((void *)7, inside, NULL);
  printf("%ld %ld %ld\n", seen, own, through_pointer());
  return 0;
}
