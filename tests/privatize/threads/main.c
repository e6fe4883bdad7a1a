// flags: -fopenmp
// prints: 1031 1061 3
#include <stdio.h>

#include "library_r.h"

int add(int amount);

int main(void) {
  printf("%d ", add_on_threads_r(lib_instance_create(), 10));
  printf("%d ", add_on_threads_r(lib_instance_create(), 20));
  // The same workers are back on the default instance.
#pragma omp parallel num_threads(3)
  add(1);
  printf("%d\n", add(0));
}
