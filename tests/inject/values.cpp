namespace ns {
float scale(int count, double factor, char) { return count * factor; }
}

void do_nothing() {}
void (*volatile callback)() = do_nothing;

int main() {
  float result = ns::scale(-2, 1.5, 7);
  callback();
  return result != -3;
}
