#include <coroutine>
#include <stdio.h>

struct Task {
  struct promise_type {
    std::coroutine_handle<> continuation = std::noop_coroutine();
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    struct Transfer : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> own) noexcept {
        return own.promise().continuation;
      }
    };
    Transfer final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<promise_type> handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle.promise().continuation = caller;
    return handle;
  }
  void await_resume() {}
};

// Frees its frame before its ramp returns the result.
struct Eager {
  struct promise_type {
    Eager get_return_object() { return {7}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  int value;
};

Eager finish_at_once() { co_return; }
Task run_step() { co_return; }

// Overflows the stack unless each transfer is a tail call.
Task run_loop() {
  for (int index = 0; index < 100000; index++) co_await run_step();
}

// Throws from its resume part, which has no entry and so must have no exit.
Task traced_throw() {
  throw 1;
  co_return;
}

int main() {
  run_loop().handle.resume();
  try {
    traced_throw().handle.resume();
  } catch (int) {
    printf("caught");
  }
  return finish_at_once().value != 7;
}
