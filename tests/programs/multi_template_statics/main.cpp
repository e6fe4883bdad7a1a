// Two files initialise the same template statics, in local functions of comdats of which the linker keeps one.
#include "shared.h"

int next_id() { static int last; return ++last; }

int main() {
  void (*volatile hello)() = [] { std::puts("hello"); };
  hello();
  std::printf("%d %d\n", Registry<int>::id + inline_id, from_other(hello));
}
