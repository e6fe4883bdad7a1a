// A portability shim defines sqrtf by sqrt. Under any other name, LLVM would narrow that call to one of sqrtf.
#include <stdio.h>

double sqrt(double);
float sqrtf(float x) { return (float)sqrt(x); }

int main(void) {
  float (*volatile root)(float) = sqrtf;
  volatile float negative = -4, positive = 16;
  float bad = root(negative);
  printf("%d %g\n", bad != bad, root(positive));
  return bad == bad;
}
