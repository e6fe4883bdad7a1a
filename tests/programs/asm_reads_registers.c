// An x86-64 function that is not naked takes its arguments from their registers in assembly, as old context switches do.
#include <stdio.h>

__attribute__((noinline)) void put(long *where, long what) { __asm__ volatile("movq %rsi, (%rdi)"); }

int main(void) {
  void (*volatile pointer)(long *, long) = put;
  volatile long cell = 0;
  pointer((long *)&cell, 42);
  printf("%ld\n", cell);
  return cell != 42;
}
