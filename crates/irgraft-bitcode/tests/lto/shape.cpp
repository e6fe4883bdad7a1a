#include "shape.h"

int Shape::get_area() const { return 1; }
int Shape::get_corner_count() const { return 4; }
__attribute__((noinline)) Shape *make_shape() { return new Shape; }
__attribute__((noinline)) int get_total_area(Shape *first, Shape *second) {
  return first->get_area() + second->get_area() + first->get_corner_count();
}
static volatile int counter;
int get_zero() { return counter++; }
