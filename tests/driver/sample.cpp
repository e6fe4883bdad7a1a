// Exceptions, virtual calls and templates, for comparing the compiler driver's output with clang's.
struct Shape {
  virtual int get_area() const;
};
int Shape::get_area() const { return 1; }

template <class T> T twice(T value) { return value + value; }

int get_area_or_error(const Shape &shape) {
  try {
    return twice(shape.get_area());
  } catch (int code) {
    return code;
  }
}
