/* Diagnostics from the front end and the back end, selected by macros. */
__attribute__((warning("slow path"))) void run_slow_path(void);
__attribute__((error("forbidden"))) void run_forbidden(void);

#ifdef IGNORED
#pragma clang diagnostic ignored "-Wattribute-warning"
#endif

void run(void) {
  int unused;
  run_slow_path();
#ifdef FORBIDDEN
  run_forbidden();
#endif
#ifdef BAD_ASSEMBLY
  __asm__("no_such_instruction");
#endif
}
