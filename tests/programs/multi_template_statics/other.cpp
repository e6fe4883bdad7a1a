#include "shared.h"

int from_other(void (*callback)()) {
  callback();
  return Registry<int>::id + inline_id;
}
