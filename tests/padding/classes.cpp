// Types whose layout only debug info can tell.
struct Empty {};
struct Base { Base() {} int n; char c; };
struct Derived : Empty, Base { char extra; static int count; } derived;
struct Holder { [[no_unique_address]] Base base; char extra; } holder;
struct Shared { int value; };
struct Left : virtual Shared { char l; };
struct Leaf : Left { char own; long wide; } leaf;
struct Dynamic { virtual void run() {} char a; long b; char c; } dynamic;
struct Elsewhere { virtual void run(); char c; };
struct Extends : Elsewhere { virtual void own(); long wide; char c; };
void Extends::own() {}
struct Flags { unsigned low : 3; unsigned : 9; unsigned high : 9; char next; long wide; } flags;
union Overlay { struct { char tag; int value; } sparse; char one; } overlay;
struct Message { long id; char kind; char text[]; } message;
struct Aligned { char tag; alignas(16) char value; } aligned;
namespace outer { typedef struct { char a; double b; char c; } Alias; Alias alias[3]; }
struct Declarators { const char *const names[2]; int (*compare)(int); char (*rows)[4]; int Base::*member; } declarators{};
