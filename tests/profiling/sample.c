// The source of sample.trace, which was recorded with
// `IRGRAFT_TRACE=sample.trace irgraft run -p trace sample.c`. The file must stay readable by later versions.
#include <pthread.h>
#include <unistd.h>

// fibonacci(10) makes 177 calls.
static int fibonacci(int index) { return index < 2 ? index : fibonacci(index - 1) + fibonacci(index - 2); }

void wait_milliseconds(int duration) { usleep(1000 * duration); }

static void *run_worker(void *unused) {
  wait_milliseconds(300);
  return unused;
}

int main(void) {
  pthread_t worker;
  pthread_create(&worker, 0, run_worker, 0);
  wait_milliseconds(100);
  wait_milliseconds(200);
  pthread_join(worker, 0);
  return fibonacci(10) - 55;
}
