// The source of the llvmN.ll and llvmN.bc beside it, which `generate` writes. It includes no header.
typedef int lanes __attribute__((vector_size(16)));
enum shape { CIRCLE = 1, SQUARE = -2 };
struct item { char tag; unsigned flags : 3; long total; union { float ratio; const char *name; }; };

int report(const char *format, ...);
_Thread_local int depth;
struct item items[2] = {{'a', 5, 1L << 40, {.name = "first"}}};
long *const last_total = &items[1].total;

static inline int square(int value) { return value * value; }

__attribute__((weak)) struct item copy_item(struct item item, unsigned index) {
  item.flags++;
  return items[index & 1] = item;
}

int sum_arguments(int count, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, count);
  int total = 0;
  while (count-- > 0) total += square(__builtin_va_arg(arguments, int));
  __builtin_va_end(arguments);
  return total;
}

double dispatch(enum shape shape, lanes vector, _Atomic int *counter, double (*scale)(double)) {
  static void *const targets[] = {&&again, &&done};
again:
  switch (shape) {
  case CIRCLE: vector = __builtin_shufflevector(vector, vector * 3, 0, 5, 2, 7); break;
  case SQUARE: __asm__ volatile("" : "+r"(shape) : : "memory"); break;
  default: report("%d", ++depth);
  }
  goto *targets[++*counter > 9];
done:
  return scale(vector[1] + 0.1) * -2.5L;
}
