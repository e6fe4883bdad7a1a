// Makes ten million calls of an empty function.

__attribute__((noinline)) void do_nothing(void) { __asm__ volatile(""); }

int main(void) {
  for (int index = 0; index < 10000000; index++) do_nothing();
}
