/* The two markers that irgraft's pass `add-param` replaces. No library defines them, so a file that uses one must go
   through that pass. */
#ifndef IRGRAFT_H
#define IRGRAFT_H

#ifdef __cplusplus
extern "C" {
#endif

/* The context of the function that calls this. */
void *irgraft_context(void);

/* Calls `function(argument)` under `context`, and returns its result. The caller's own context holds again afterwards,
   also when the call is left by an exception or by `longjmp`. */
void *irgraft_call_with(void *context, void *(*function)(void *), void *argument);

#ifdef __cplusplus
}
#endif

#endif
