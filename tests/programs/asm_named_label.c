// Assembly defines a symbol inside a function, so there must be just one copy of that function.
#include <stdarg.h>
#include <stdio.h>

extern char probe_site[], log_site[];
int probed(int x) {
  __asm__ volatile(".globl probe_site\nprobe_site: nop");
  return x + 1;
}
int logged(int count, ...) {
  va_list list;
  va_start(list, count);
  __asm__ volatile(".globl log_site\nlog_site: nop");
  count += va_arg(list, int);
  va_end(list);
  return count;
}

int main(void) {
  int (*volatile pointer)(int) = probed;
  printf("%d %d %d\n", pointer(1), logged(1, 2), probe_site[0] == log_site[0]);
}
