// `pthread_exit` unwinds through functions that were compiled without exceptions, one of which is not instrumented.
#include <pthread.h>

void traced_inner(void) { pthread_exit(0); }
void call_inner(void) { traced_inner(); }
void *traced_outer(void *argument) {
  call_inner();
  return argument;
}

int main(void) {
  pthread_t thread;
  return pthread_create(&thread, 0, traced_outer, 0) || pthread_join(thread, 0);
}
