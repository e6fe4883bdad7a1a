/* Loops, atomics, floating point and data, for comparing the compiler driver's output with clang's. */
int table[16] = {1, 2, 3};
static const char *names[] = {"one", "two"};
int read_next(const char *);

int sum_until_negative(int *values, int count) {
  int sum = 0;
  for (int index = 0; index < count; index++) {
    if (values[index] < 0) break;
    sum += index & 1 ? values[index] : table[index & 15] + read_next(names[sum & 1]);
  }
  return sum;
}

int increment(int *counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); }

double multiply_add(double a, double b, double c) {
#pragma STDC FP_CONTRACT OFF
  return a * b + c;
}
