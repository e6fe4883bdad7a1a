// A hook for `inject<call=site_hook;args=name+address+size>` that makes the program fail if it is never called.
#include <stddef.h>

static int was_called;

#ifdef __cplusplus
extern "C"
#endif
void site_hook(const char *name, void *address, size_t size) {
  if (!name) __builtin_trap();
  __atomic_store_n(&was_called, 1, __ATOMIC_RELAXED);
}

__attribute__((destructor)) static void check_was_called(void) {
  if (!__atomic_load_n(&was_called, __ATOMIC_RELAXED)) __builtin_trap();
}
