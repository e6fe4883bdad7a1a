// An await_suspend that returns a handle runs with its coroutine's context, and the resumer then has its own again.
// passes: add-param<value=1>
// flags: -Xclang -disable-llvm-passes
// prints: 5 1
#include <coroutine>
#include <cstdio>
#include <irgraft.h>

static long read() { return reinterpret_cast<long>(irgraft_context()); }
static long (*volatile through_pointer)() = read;

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

struct Transfer : std::suspend_always {
  std::coroutine_handle<> await_suspend(std::coroutine_handle<>) {
    std::printf("%ld ", through_pointer());
    return std::noop_coroutine();
  }
};

static Task transfer() { co_await Transfer{}; }

static void *create(void *) { return transfer().handle.address(); }

int main() {
  auto task = std::coroutine_handle<>::from_address(irgraft_call_with(reinterpret_cast<void *>(5), create, nullptr));
  task.resume();
  std::printf("%ld\n", through_pointer());
  task.destroy();
}
