// Virtual calls that may throw share a handler, which needs values from before each of them.
#include <cstdio>

struct Step {
  virtual int next(int value) { return value + 1; }
};
struct Failing : Step {
  int next(int value) override { return value > 2 ? throw value : value * 2; }
};

__attribute__((noinline)) static int run(Step *first, Step *second) {
  int stage = 1, value = 1;
  try {
    value = first->next(value);
    stage = 2;
    while (value < 50) value = second->next(value);
  } catch (int thrown) {
    return stage * 1000 + value * 10 + thrown;
  }
  return value;
}

int main() {
  Step plain;
  Failing failing;
  Step *volatile steps[] = {&plain, &failing};
  int finished = run(steps[1], steps[0]), failed = run(steps[0], steps[1]);
  std::printf("results %d %d\n", finished, failed);
  return !(finished == 50 && failed == 2044);
}
