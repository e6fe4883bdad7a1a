// A new thread starts with the context of its creator, however it is created.
// passes: add-param<value=1>
// prints: 1 1 1 7 7 7
#include <pthread.h>
#include <stdio.h>
#include <threads.h>

#include <thread>

#include "irgraft.h"

static int print_context(void *) { return printf("%ld ", (long)irgraft_context()); }

static void *start_threads(void *) {
  pthread_t posix_thread;
  pthread_create(&posix_thread, nullptr, [](void *argument) { return print_context(argument), argument; }, nullptr);
  pthread_join(posix_thread, nullptr);
  thrd_t c_thread;
  thrd_create(&c_thread, print_context, nullptr);
  thrd_join(c_thread, nullptr);
  std::thread(print_context, nullptr).join();
  return nullptr;
}

int main() {
  start_threads(nullptr);
  irgraft_call_with((void *)7, start_threads, nullptr);
}
