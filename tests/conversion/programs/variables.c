// Has variables of each kind for a debugger to print in `inspect`.
struct point { int x, y; };

__attribute__((noinline)) void inspect(struct point *p) { __asm__ volatile("" : : "r"(p) : "memory"); }
__attribute__((noinline)) void move(struct point *p) { p->x += 10; }

int main(int count, char **) {
  static volatile int calls = 5;
  struct point origin = {count, 2};
  move(&origin);
  inspect(&origin);
  return calls - 5;
}
