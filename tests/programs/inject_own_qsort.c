// The textbook's qsort and strcmp are external, and have parameters and meanings of their own.
#include <stdio.h>

void qsort(int *v, int left, int right) {
  if (left >= right) return;
  int last = left, t;
  for (int i = left + 1; i <= right; i++)
    if (v[i] < v[left]) t = v[++last], v[last] = v[i], v[i] = t;
  t = v[left], v[left] = v[last], v[last] = t;
  qsort(v, left, last - 1);
  qsort(v, last + 1, right);
}

int strcmp(int left, int right) {
  printf("compared %d\n", left - right);
  return left - right;
}

int main(void) {
  int v[] = {5, 3, 9, 1, 7};
  qsort(v, 0, 4);
  printf("%d %d %d %d %d\n", v[0], v[1], v[2], v[3], v[4]);
  return strcmp(v[0], 1);
}
