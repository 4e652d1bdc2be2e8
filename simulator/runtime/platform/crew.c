#include "platform/crew.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

// Kernels run on fibers, so a helper needs little more than its thread-local variables.
enum { HELPER_STACK_BYTES = 2 << 20 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t offered, finished, woken;
    void (*work)(void *job);
    void *job;
    int started, wanted, working;
    atomic_int size;
    bool first_is_done; // the thread that offered the job
} crew = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .offered = PTHREAD_COND_INITIALIZER,
          .finished = PTHREAD_COND_INITIALIZER,
          .woken = PTHREAD_COND_INITIALIZER};

int sim_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void *help(void *unused) {
    cpu_set_t cores;
    if (sched_getaffinity(getpid(), sizeof cores, &cores) == 0)
        sched_setaffinity(0, sizeof cores, &cores);
    pthread_mutex_lock(&crew.lock);
    for (;;) {
        while (!crew.wanted) pthread_cond_wait(&crew.offered, &crew.lock);
        crew.wanted--;
        crew.working++;
        pthread_mutex_unlock(&crew.lock);
        crew.work(crew.job);
        pthread_mutex_lock(&crew.lock);
        if (--crew.working == 0) pthread_cond_signal(&crew.finished);
    }
    return NULL;
}

// Linux may leave a new thread waiting for milliseconds on its parent's core, though others are
// idle. A helper takes that core back once it runs.
static void avoid_this_core(pthread_attr_t *attributes) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
    CPU_CLR(sched_getcpu(), &cores);
    if (CPU_COUNT(&cores)) pthread_attr_setaffinity_np(attributes, sizeof cores, &cores);
}

static bool start_helper(void) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HELPER_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    avoid_this_core(&attributes);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, help, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void start_helpers(int count) {
    while (crew.started < count && start_helper()) crew.started++;
}

void sim_work_together(void (*work)(void *job), void *job, int helpers) {
    pthread_mutex_lock(&crew.lock);
    crew.work = work;
    crew.job = job;
    crew.wanted = helpers;
    crew.size = helpers + 1;
    crew.first_is_done = false;
    start_helpers(helpers);
    pthread_mutex_unlock(&crew.lock);
    if (helpers) pthread_cond_broadcast(&crew.offered);
    work(job);
    pthread_mutex_lock(&crew.lock);
    crew.wanted = 0;
    crew.first_is_done = true;
    while (crew.working) pthread_cond_wait(&crew.finished, &crew.lock);
    crew.wanted = 0;
    pthread_mutex_unlock(&crew.lock);
}

bool sim_keep_helpers(int count) {
    pthread_mutex_lock(&crew.lock);
    start_helpers(count);
    bool enough = crew.started >= count;
    pthread_mutex_unlock(&crew.lock);
    return enough;
}

int sim_crew_size(void) {
    return crew.size;
}

// Those that ran out of work have left, and some work may have been given back since.
void sim_enlarge_crew(int size) {
    pthread_mutex_lock(&crew.lock);
    if (size > crew.size) crew.size = size;
    crew.wanted = crew.size - 1 - crew.working + crew.first_is_done;
    start_helpers(crew.working + crew.wanted);
    pthread_mutex_unlock(&crew.lock);
    pthread_cond_broadcast(&crew.offered);
}

void sim_sleep_until(const atomic_size_t *counter, size_t goal) {
    pthread_mutex_lock(&crew.lock);
    while (*counter < goal) pthread_cond_wait(&crew.woken, &crew.lock);
    pthread_mutex_unlock(&crew.lock);
}

void sim_wake_crew(void) {
    pthread_mutex_lock(&crew.lock);
    pthread_mutex_unlock(&crew.lock);
    pthread_cond_broadcast(&crew.woken);
}

void sim_yield_core(void) {
    sched_yield();
}

double sim_own_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
