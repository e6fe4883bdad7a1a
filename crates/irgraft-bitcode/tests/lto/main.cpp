// Each file has a virtual table that the other's calls must not be devirtualized past, and a local named `counter`.
#include "shape.h"

struct Square : Shape {
  int get_area() const override { return 10; }
};
static volatile int counter;

int main() {
  Shape *shape = make_shape();
  return get_total_area(shape, new Square) + shape->get_corner_count() + get_zero() + counter++ - 19;
}
