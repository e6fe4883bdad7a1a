// Prints the name and signature of every intrinsic of the libLLVM that it is linked with, in the notation that
// irgraft-ir/src/definitions/intrinsics/signature.rs describes.
//
// Compile with -DVERSION=<major>. It declares what it calls, since several versions are distributed without headers.

#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Descriptor {
  unsigned kind, info, is_scalable;
};
struct DescriptorVector {
  Descriptor *data;
  unsigned size, capacity;
};
struct StringRef {
  const char *data;
  size_t size;
};
// LLVM 23 returns a tuple from getIntrinsicInfoTableEntries. A struct of this size is returned the same way.
struct IgnoredResult {
  void *words[8];
};

extern "C" {
void *LLVMContextCreate();
void *LLVMInt32TypeInContext(void *context);
void *LLVMFunctionType(void *result, void **params, unsigned count, int is_variadic);
unsigned LLVMLookupIntrinsicID(const char *name, size_t size);
unsigned LLVMGetEnumAttributeKindForName(const char *name, size_t size);
}
StringRef get_base_name(unsigned id) asm("_ZN4llvm9Intrinsic11getBaseNameEj");
bool has_attribute(void **list, unsigned index, unsigned kind) asm(
    "_ZNK4llvm13AttributeList19hasAttributeAtIndexEjNS_9Attribute8AttrKindE");
#if VERSION >= 23
IgnoredResult
#else
void
#endif
get_descriptors(unsigned id, DescriptorVector *descriptors) asm(
    "_ZN4llvm9Intrinsic28getIntrinsicInfoTableEntriesEjRNS_15SmallVectorImplINS0_13IITDescriptorEEE");
void *get_attributes(void *context, unsigned id, void *function_type)
#if VERSION >= 21
    asm("_ZN4llvm9Intrinsic13getAttributesERNS_11LLVMContextEjPNS_12FunctionTypeE");
#else
    asm("_ZN4llvm9Intrinsic13getAttributesERNS_11LLVMContextEj");
#endif

// The descriptor kinds, by number.
static const char *const KINDS[] = {
    "void", "...", "mmx", "token", "metadata", "f16", "bf16", "f32", "f64", "f128", "integer", "vector", "pointer",
    "struct",
#if VERSION >= 23
    "amx", "ppcf128", "target(aarch64.svcount)", "target(wasm.externref)", "target(wasm.funcref)", "overload", "same()",
    "extend()", "truncate()", "split", "lanes", "element()", "subdivide2()", "subdivide4()", "bitcast()", "pointers",
#else
    "overload", "extend()", "truncate()", "split", "lanes",
#if VERSION <= 16
    "p0:same()", "p0:element()",
#endif
    "pointers", "element()", "subdivide2()", "subdivide4()", "bitcast()", "amx", "ppcf128",
    VERSION <= 16 ? "pointer_to_element" : "target(aarch64.svcount)",
#endif
};

static bool has_kind(const Descriptor &descriptor, const char *kind) { return !strcmp(KINDS[descriptor.kind], kind); }

static unsigned get_overload_index(unsigned info) { return VERSION >= 23 ? info & 0xff : info >> 3; }

static const char *get_overload_class(unsigned info) {
  static const char *const OLD[] = {"any", "int", "float", "vector", "pointer", "?", "?", "same"};
  static const char *const BY_ELEMENT[] = {"any", "int", "float", "pointer"};
  return VERSION < 23 ? OLD[info & 7] : info >> 12 == 1 ? "vector" : BY_ELEMENT[info >> 8 & 3];
}

// Prints the type that starts at `next`, and returns the descriptor after it.
static const Descriptor *print_type(const Descriptor *next) {
  const Descriptor &descriptor = *next++;
  const char *kind = KINDS[descriptor.kind];
  unsigned info = descriptor.info, high = info >> 16, low = info & 0xffff;
  if (has_kind(descriptor, "integer")) {
    printf("i%u", info);
  } else if (has_kind(descriptor, "vector")) {
    printf("%sv%u", descriptor.is_scalable & 1 ? "nx" : "", info);
    next = print_type(next);
  } else if (has_kind(descriptor, "pointer")) {
    printf("p%u", info);
    if (VERSION <= 16 && has_kind(*next, "integer") && next->info == 8) {
      next++;
    } else if (VERSION <= 16) {
      printf(":");
      next = print_type(next);
    }
  } else if (has_kind(descriptor, "struct")) {
    printf("{");
    for (unsigned field = 0; field < info; field++) {
      printf(field ? "," : "");
      next = print_type(next);
    }
    printf("}");
  } else if (has_kind(descriptor, "overload")) {
    printf("%s(%u)", get_overload_class(info), get_overload_index(info));
  } else if (has_kind(descriptor, "split")) {
    printf("split(%u,%u)", VERSION >= 21 ? low : info >> 3, VERSION >= 21 ? high : 2);
  } else if (has_kind(descriptor, "lanes")) {
    printf("lanes(%u,", get_overload_index(info));
    next = print_type(next);
    printf(")");
  } else if (has_kind(descriptor, "pointers")) {
    printf("pointers(%u,%u)", VERSION >= 23 ? low : high, VERSION >= 23 ? high : low);
  } else if (has_kind(descriptor, "pointer_to_element")) {
    printf("pointer(%u)", high);
  } else if (const char *parentheses = strstr(kind, "()")) {
    printf("%.*s(%u)", int(parentheses - kind), kind, get_overload_index(info));
  } else {
    printf("%s", kind);
  }
  return next;
}

int main() {
  constexpr unsigned MAX_DESCRIPTORS = 1024;
  const char LAST_INTRINSIC[] = "llvm.xcore.zext";
  unsigned last_id = LLVMLookupIntrinsicID(LAST_INTRINSIC, strlen(LAST_INTRINSIC));
  unsigned immarg = LLVMGetEnumAttributeKindForName("immarg", strlen("immarg"));

  // The function type only supplies the width of `range` attributes, so one type serves every intrinsic.
  void *context = LLVMContextCreate(), *params[MAX_DESCRIPTORS];
  for (void *&param : params) param = LLVMInt32TypeInContext(context);
  void *function_type = LLVMFunctionType(params[0], params, MAX_DESCRIPTORS, false);

  for (unsigned id = 1; id <= last_id; id++) {
    Descriptor storage[MAX_DESCRIPTORS];
    DescriptorVector descriptors = {storage, 0, MAX_DESCRIPTORS};
    get_descriptors(id, &descriptors);
    void *attributes = get_attributes(context, id, function_type);
    StringRef name = get_base_name(id);
    printf("%.*s ", int(name.size - strlen("llvm.")), name.data + strlen("llvm."));
    const Descriptor *next = print_type(storage);
    for (unsigned index = 1; next < storage + descriptors.size; index++) {
      printf(" ");
      next = print_type(next);
      printf(has_attribute(&attributes, index, immarg) ? "!" : "");
    }
    printf("\n");
  }
  return last_id ? EXIT_SUCCESS : EXIT_FAILURE;
}
