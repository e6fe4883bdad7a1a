// Every kind of storage and initializer, and the ways in which control leaves and re-enters a library.
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>

int exported = 10;
extern int exported_alias __attribute__((alias("exported")));
__attribute__((weak)) int weak = 3;

static int counter = 5, pair[2] = {1, 2};
static int *const constant_table[] = {&counter, &pair[1], &exported_alias};
static int *const *const table_of_tables[] = {constant_table, constant_table + 1};
static int *never_written = &counter;
static struct node { struct node *next; uintptr_t address; } ring = {&ring, (uintptr_t)&counter};
static struct __attribute__((packed)) { char tag; int *pointer; } packed = {1, &counter};
static _Alignas(4096) char page[8] = "page";
static _Alignas(64) char line[3];
static char huge[1 << 28];

int add(int amount) { return counter += amount; }
int next_ticket(void) {
  static int ticket;
  return ++ticket;
}
int read_table(int outer, int inner) { return *table_of_tables[outer][inner]; }
int bump_exported(void) { return ++exported_alias + weak++; }
int *choose(int which) { return which ? &counter : which == 0 ? &pair[1] : pair; }
int touch_huge(long index) { return ++huge[index]; }

int are_addresses_consistent(void) {
  char *volatile aligned[] = {page, line};
  packed.tag++;
  return ring.next == &ring && ring.address == (uintptr_t)&counter && packed.pointer == &counter &&
         never_written == &counter && constant_table[2] == &exported && (uintptr_t)aligned[0] % 4096 == 0 &&
         (uintptr_t)aligned[1] % 64 == 0 && aligned[0][3] == 'e';
}

static int comparison_count;
static int compare(const void *left, const void *right) {
  comparison_count++;
  return *(const int *)left - *(const int *)right;
}
int sort_pair(void) {
  qsort(pair, 2, sizeof *pair, compare);
  return comparison_count;
}

static volatile sig_atomic_t signal_count;
static void count_signal(int number) { signal_count++; }
int raise_signal(void) {
  signal(SIGUSR1, count_signal);
  raise(SIGUSR1);
  return signal_count;
}

static jmp_buf target;
void jump(void *buffer) { longjmp(buffer, 1); }
int call_back(int (*callback)(void *)) {
  if (setjmp(target)) return -add(0);
  return callback(target);
}

void record_event(char event, int value);
static int argument_count;
static void record_first_handler(void) { record_event('f', counter); }
static void record_second_handler(void) { record_event('s', counter); }
__attribute__((constructor(200))) static void construct_late(int count) { argument_count *= count + 1; }
__attribute__((constructor(101))) static void construct_early(void) {
  argument_count = 7;
  atexit(record_first_handler);
}
__attribute__((destructor)) static void destruct(void) { record_event('d', counter); }
int register_handler(void) { return atexit(record_second_handler) + argument_count; }
void quit(void) { exit(0); }
