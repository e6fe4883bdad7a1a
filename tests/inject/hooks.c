// The hooks of the programs in this directory.
#include <inttypes.h>
#include <stdio.h>

int cells[4] = {10, 11, 12, 13};

void ignore_site(void) {}

void print_event(int sign, const char *name) { printf("%c%s ", sign, name); }

void print_values(const char *name, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth) {
  printf("%s %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", name ? name : "(none)", first, second, third, fourth);
}

void print_access(int kind, int *address, size_t size, uint64_t value) {
  printf("%c%td:%zu=%" PRIx64 " ", kind, address - cells, size, value);
}

void print_contents(int *address, size_t size) {
  if (size == sizeof *address) printf("%d ", *address);
}
