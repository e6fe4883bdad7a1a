// squares.ll is this, from: clang-22 -S -emit-llvm -O1 -fno-inline -fno-discard-value-names squares.c
#include <stdio.h>

static int square(int n) { return n * n; }

int sum_of_squares(int a, int b) { return square(a) + square(b); }

int main(int argc, char **argv) {
  printf("%d\n", sum_of_squares(argc + 2, 4));
  return 0;
}
