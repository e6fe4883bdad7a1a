// Threads and OpenMP regions that a library starts.
#include <pthread.h>

static int total;

int add(int amount) { return __atomic_add_fetch(&total, amount, __ATOMIC_RELAXED); }
static void *add_one(void *unused) { return add(1), unused; }

int add_on_threads(int amount) {
  pthread_t thread;
  pthread_create(&thread, 0, add_one, 0);
  pthread_join(thread, 0);
#pragma omp parallel num_threads(3)
  add(amount);
#pragma omp parallel num_threads(3)
#pragma omp master
  for (int index = 0; index < 10; index++) {
#pragma omp task
    add(100);
  }
  return total;
}
