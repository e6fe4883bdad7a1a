// A plugin that reads the context, and calls another plugin under a context of its own.
#include <irgraft.h>

void *plugin_read(void *unused) { return irgraft_context(); }
void *plugin_call(void *other) { return irgraft_call_with((void *)30, (void *(*)(void *))other, 0); }
