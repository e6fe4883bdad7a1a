#include <cstdio>

int next_id();
template <class T> struct Registry { static int id; };
template <class T> int Registry<T>::id = next_id();
inline int inline_id = next_id();
int from_other(void (*)());
