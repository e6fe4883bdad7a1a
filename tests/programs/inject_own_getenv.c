// The program has a getenv of its own, over a table that it frees before it ends.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct entry { const char *name; char *value; } *table;

char *getenv(const char *name) {
  for (struct entry *at = table; at->name; at++)
    if (!strcmp(at->name, name)) return at->value;
  return 0;
}

int main(void) {
  table = calloc(2, sizeof *table);
  table[0] = (struct entry){"SHELL", "mine"};
  puts(getenv("SHELL"));
  free(table);
  table = 0;
}
