// An exception that leaves irgraft_call_with puts the caller's context back, for destructors and for handlers.
// passes: add-param<value=1>
// prints: 3 2 1 1
#include <cstdio>
#include <irgraft.h>

static long read() { return reinterpret_cast<long>(irgraft_context()); }
static long (*volatile through_pointer)() = read;

struct Shown {
  ~Shown() { std::printf("%ld ", through_pointer()); }
};

static void *inner(void *) {
  Shown shown;
  throw read();
}

static void *outer(void *) {
  Shown shown;
  return irgraft_call_with(reinterpret_cast<void *>(3), inner, nullptr);
}

int main() {
  try {
    irgraft_call_with(reinterpret_cast<void *>(2), outer, nullptr);
  } catch (long) {
    std::printf("%ld %ld\n", read(), through_pointer());
  }
}
