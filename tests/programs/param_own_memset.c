// The program's own memset and strlen are loops that LLVM would turn into calls to themselves under any other name.
#include <stdio.h>

void *memset(void *to, int byte, unsigned long size) {
  for (unsigned long i = 0; i < size; i++) ((char *)to)[i] = byte;
  return to;
}

unsigned long strlen(const char *text) {
  unsigned long length = 0;
  while (text[length]) length++;
  return length;
}

int main(void) {
  static char text[300];
  void *(*volatile fill)(void *, int, unsigned long) = memset;
  unsigned long (*volatile measure)(const char *) = strlen;
  fill(text, 'x', 257);
  printf("length %lu\n", measure(text));
  return measure(text) != 257;
}
