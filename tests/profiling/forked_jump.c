// A forked child jumps to a `setjmp` from before the fork, and then makes another call.
#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

static jmp_buf target;

void run_jump(void) { longjmp(target, 1); }

void run_next(void) {}

void run_fork(void) {
  if (setjmp(target)) return run_next();
  if (!fork()) run_jump();
  wait(0);
}

int main(void) { run_fork(); }
