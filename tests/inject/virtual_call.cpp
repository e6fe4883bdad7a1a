#include <stdio.h>

struct Shape {
  virtual int get_area() const = 0;
};

struct Square : Shape {
  int get_area() const override { return 16; }
};

int main() {
  Square square;
  Shape *volatile shape = &square;
  printf("%d", shape->get_area());
}
