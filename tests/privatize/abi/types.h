#pragma once

struct pair { long first, second; };
struct mixed { double real; int integer; };
struct small { int value; };
struct wide { __int128 value; };
typedef struct { long values[5]; } large;
enum color { RED, GREEN };
