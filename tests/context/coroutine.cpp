// A coroutine keeps the context that it was made under, and its resumer keeps its own, also across an exception.
// passes: add-param<value=1>
// flags: -Xclang -disable-llvm-passes
// prints: 5 5 | 1 5 5 | 1 5 | 1
#include <coroutine>
#include <cstdio>
#include <irgraft.h>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
};

static long read() { return reinterpret_cast<long>(irgraft_context()); }
static long (*volatile through_pointer)() = read;

static Task count() {
  for (int i = 0; i < 2; i++) {
    std::printf("%ld %ld | ", read(), through_pointer());
    co_await std::suspend_always{};
  }
  throw through_pointer();
}

static void *make(void *) { return count().handle.address(); }

int main() {
  auto task = std::coroutine_handle<>::from_address(irgraft_call_with(reinterpret_cast<void *>(5), make, nullptr));
  std::printf("%ld ", through_pointer());
  task.resume();
  std::printf("%ld ", through_pointer());
  try {
    task.resume();
  } catch (long inside) {
    std::printf("%ld | %ld\n", inside, through_pointer());
  }
  task.destroy();
}
