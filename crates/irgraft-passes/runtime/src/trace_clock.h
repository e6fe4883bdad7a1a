// The clock of `trace`. A tick is a step of the cycle counter where that is reliable, and otherwise a nanosecond.
#pragma once

#include "system.h"

// One instant on both clocks.
struct clock_sample {
  uint64_t ticks, nanoseconds;
};

INLINE uint64_t read_counter(void) {
#if defined(__x86_64__)
  uint64_t low, high;
  __asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
  return high << 32 | low;
#else
  uint64_t ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#endif
}

NOINLINE uint64_t read_monotonic_clock(void) {
  enum { CLOCK_MONOTONIC = 1 };
  uint64_t time[2];
  SYSTEM_CALL(SYS_CLOCK_GETTIME, CLOCK_MONOTONIC, time);
  return time[0] * 1000000000 + time[1];
}

INLINE uint64_t read_ticks(bool uses_counter) { return uses_counter ? read_counter() : read_monotonic_clock(); }

// Returns whether the cycle counter has a constant rate and agrees between processors.
static bool is_counter_reliable(void) {
#if defined(__x86_64__)
  // The kernel offers the counter as a clock source only while it passes those checks.
  char sources[128];
  read_short_file("/sys/devices/system/clocksource/clocksource0/available_clocksource", sources, sizeof sources);
  for (const char *next = sources; *next; next++)
    if ((next == sources || next[-1] == ' ') && strip_prefix(next, "tsc ")) return true;
  if (*sources) return false;
  // Without sysfs, as in some containers, rely on the processor's "invariant TSC" bit.
  uint32_t leaf = 0x80000007, features;
  __asm__("cpuid" : "+a"(leaf), "=d"(features) : : "rbx", "rcx");
  return features >> 8 & 1;
#else
  return true;
#endif
}

// Reads both clocks. Of several attempts it keeps the shortest, since the thread may be preempted between two reads.
NOINLINE void sample_clock(struct clock_sample *sample, bool uses_counter) {
  uint64_t shortest = UINT64_MAX;
  for (int attempt = 0; attempt < 3; attempt++) {
    uint64_t before = read_ticks(uses_counter), nanoseconds = read_monotonic_clock();
    uint64_t duration = read_ticks(uses_counter) - before;
    if (duration > shortest) continue;
    shortest = duration;
    sample->ticks = before + duration / 2;
    sample->nanoseconds = nanoseconds;
  }
}

// Returns the mean length of a tick since `start`, in nanoseconds with 32 fractional bits.
NOINLINE uint64_t measure_tick_length(const struct clock_sample *start, bool uses_counter) {
  enum { MIN_INTERVAL_NANOSECONDS = 100000 };
  if (!uses_counter) return UINT64_C(1) << 32;
  struct clock_sample now;
  do sample_clock(&now, uses_counter);
  while (now.nanoseconds - start->nanoseconds < MIN_INTERVAL_NANOSECONDS || now.ticks == start->ticks);
  uint64_t nanoseconds = now.nanoseconds - start->nanoseconds, ticks = now.ticks - start->ticks;
  for (; nanoseconds >> 32; nanoseconds >>= 1) ticks >>= 1;
  return (nanoseconds << 32) / (ticks | !ticks);
}
