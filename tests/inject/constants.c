// Compiles only if `mask` is folded to a constant, and links only if the address of `square` is not taken.
void reject_variable_mask(void) __attribute__((error("mask is not a constant")));

static inline __attribute__((always_inline)) int apply_mask(int value, int mask) {
  if (!__builtin_constant_p(mask)) reject_variable_mask();
  __asm__("" : "+r"(value) : "i"(mask));
  return value;
}

inline __attribute__((always_inline)) int square(int side) { return side * side; }

int main(int argc, char **argv) {
  struct { int mask; } options = {4};
  return square(apply_mask(argc, options.mask)) != 1;
}
