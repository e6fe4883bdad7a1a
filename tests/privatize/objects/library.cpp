// C++ objects with static storage, their guards, and exceptions that leave the library.
#include <cstdio>

struct Tracked {
  const char *name;
  int count = 0;
  explicit Tracked(const char *name) : name(name) { std::printf("+%s ", name); }
  virtual ~Tracked() { std::printf("-%s%d ", name, count); }
  virtual int bump();
};

static int step = 1;
int Tracked::bump() { return count += step; }

static Tracked global("g");
template <int N> struct Holder { static inline Tracked member{"m"}; };

inline Tracked &get_local() {
  static Tracked local("l");
  return local;
}

extern "C" int bump(int new_step) {
  step = new_step;
  Tracked *volatile object = &global;
  return object->bump() + get_local().bump() + Holder<1>::member.bump();
}

extern "C" void fail() { throw step; }
