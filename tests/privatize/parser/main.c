// Runs two calculators, first interleaved and then on two threads.
#include <pthread.h>
#include <stdio.h>

#include "library_r.h"

static void *accumulate(void *instance) {
  for (int round = 0; round < 2000; round++) evaluate_r(instance, "s = s + (x * 2 - x)");
  return NULL;
}

int main(void) {
  void *instances[] = {lib_instance_create(), lib_instance_create()};
  pthread_t threads[2];
  evaluate_r(instances[0], "x = 3");
  evaluate_r(instances[1], "x = 5");
  for (int index = 0; index < 2; index++) printf("%ld ", evaluate_r(instances[index], "x * x"));
  for (int index = 0; index < 2; index++) pthread_create(&threads[index], NULL, accumulate, instances[index]);
  for (int index = 0; index < 2; index++) {
    pthread_join(threads[index], NULL);
    printf("%ld ", evaluate_r(instances[index], "s"));
    lib_instance_destroy(instances[index]);
  }
}
