// Threads of the process that help with a job. They are started on first need, and then kept.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

int sim_core_count(void);

// Calls `work` on this thread and on up to `helpers` others, and returns when all have returned.
// A helper that wakes after this thread has finished stays out, so `work` must go on until nothing
// is left to do. There are fewer helpers if the system refuses to start more.
void sim_work_together(void (*work)(void *job), void *job, int helpers);

// Starts helpers until there are that many. Returns false if the system refuses.
bool sim_keep_helpers(int count);

// How many threads the job under way has been given, and a way to give it more.
int sim_crew_size(void);
void sim_enlarge_crew(int size);

// Sleeps until the counter has reached `goal`. Whoever raises it must then wake the crew.
void sim_sleep_until(const atomic_size_t *counter, size_t goal);
void sim_wake_crew(void);

// Lets another thread of the process have this core.
void sim_yield_core(void);

// The processor time that the calling thread has had.
double sim_own_seconds(void);
