// Makes 100,000 calls, closes the trace's descriptor halfway, and ends as its argument says: kill, exec or return.
#define _GNU_SOURCE
#include <signal.h>
#include <unistd.h>

void run_leaf(void) {}

int main(int count, char **arguments) {
  for (int call = 0; call < 100000; call++) {
    if (call == 50000) closefrom(3);
    run_leaf();
  }
  if (*arguments[1] == 'k') raise(SIGKILL);
  if (*arguments[1] == 'e') execl(arguments[0], arguments[0], "return", (char *)0);
}
