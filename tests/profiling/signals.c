// Threads make calls while a timer interrupts them, so that handlers run in the middle of recording an event.
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

static _Atomic int signal_count;

void run_leaf(void) {}

// Some of these calls fill a chunk while the interrupted code has reserved a word in it.
static void handle_signal(int number) {
  for (int call = 0; call < 200; call++) run_leaf();
  signal_count++;
}

static void *run_thread(void *unused) {
  for (int call = 0; call < 200000 || signal_count < 20; call++) run_leaf();
  return unused;
}

int main(void) {
  signal(SIGPROF, handle_signal);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 100}, {0, 100}}, 0);
  pthread_t threads[3];
  for (int index = 0; index < 3; index++) pthread_create(&threads[index], 0, run_thread, 0);
  for (int index = 0; index < 3; index++) pthread_join(threads[index], 0);
  signal(SIGPROF, SIG_IGN);
}
