// Each side of a swapcontext keeps its own context.
// passes: add-param<value=1>
// prints: 2 1 2 1
#include <stdio.h>
#include <ucontext.h>
#include <irgraft.h>

static ucontext_t home, away;
static char stack[1 << 16];
static long read(void) { return (long)irgraft_context(); }
static long (*volatile through_pointer)(void) = read;

static void *visit(void *unused) {
  printf("%ld ", through_pointer());
  swapcontext(&away, &home);
  printf("%ld ", through_pointer());
  return NULL;
}

static void begin(void) { irgraft_call_with((void *)2, visit, NULL); }

int main(void) {
  getcontext(&away);
  away.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  away.uc_link = &home;
  makecontext(&away, begin, 0);
  swapcontext(&home, &away);
  printf("%ld ", through_pointer());
  swapcontext(&home, &away);
  printf("%ld\n", through_pointer());
  return 0;
}
