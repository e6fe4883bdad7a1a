// A chain of guaranteed tail calls ends in the C library, and has a side branch that stays in the file.
#include <stdio.h>

int atoi(const char *);

static long left = 3000000;
static int bounce(const char *text);

__attribute__((noinline)) static int first_letter(const char *text) { return text[0]; }

__attribute__((noinline)) static int parse(const char *text) {
  if (text[0] > '9') __attribute__((musttail)) return first_letter(text);
  if (left-- > 0) __attribute__((musttail)) return bounce(text);
  __attribute__((musttail)) return atoi(text);
}

__attribute__((noinline)) static int bounce(const char *text) { __attribute__((musttail)) return parse(text); }

int main(void) {
  const char *volatile digits = "42", *volatile letters = "x";
  int number = bounce(digits), letter = bounce(letters);
  printf("values %d %d %d\n", number, letter, first_letter(letters));
  return !(number == 42 && letter == 'x');
}
