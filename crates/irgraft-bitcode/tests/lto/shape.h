struct Shape {
  virtual int get_area() const;
  virtual int get_corner_count() const;
};
Shape *make_shape();
int get_total_area(Shape *first, Shape *second);
int get_zero();
