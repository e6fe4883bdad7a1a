// Loads two plugins, has each call the other, and unloads the first. With PLAIN it is built without the pass.
#include <dlfcn.h>
#include <irgraft.h>
#include <stdio.h>

#ifdef PLAIN
#define irgraft_call_with(context, function, argument) (function)(argument)
#endif

typedef void *function(void *);

void *make_context(void) { return (void *)10; }
static long call(void *plugin, const char *name, void *argument) { return (long)((function *)dlsym(plugin, name))(argument); }

int main(int count, char **paths) {
  void *first = dlopen(paths[1], RTLD_NOW | RTLD_LOCAL), *second = dlopen(paths[2], RTLD_NOW | RTLD_DEEPBIND);
  if (!first || !second) return puts(dlerror()), 1;
  function *reads[] = {dlsym(first, "plugin_read"), dlsym(second, "plugin_read")};
  printf("%ld %ld ", call(first, "plugin_read", NULL), (long)irgraft_call_with((void *)20, reads[1], NULL));
  printf("%ld %ld ", call(first, "plugin_call", reads[1]), call(second, "plugin_call", reads[0]));
  dlclose(first);
  printf("%ld\n", call(second, "plugin_call", reads[1]));
  return 0;
}
