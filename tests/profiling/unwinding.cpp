// Each call of run_next must be an outermost call, although main, which resumes after each jump, is not traced.
#include <coroutine>
#include <setjmp.h>

static jmp_buf target;

void run_next() {}
void run_jump() { longjmp(target, 1); }
void run_throw() { throw 1; }
void run_caller(void (*callee)()) { callee(); }

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

Task run_coroutine() { co_return; }

int main() {
  for (volatile int round = 0; round < 2; round = round + 1) {
    if (!setjmp(target)) run_caller(run_jump);
    run_next();
    try {
      run_caller(run_throw);
    } catch (int) {
      run_next();
    }
  }
  run_coroutine().handle.resume();
  run_next();
}
