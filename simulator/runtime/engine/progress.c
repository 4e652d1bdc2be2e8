#include "engine/progress.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "advice/findings.h"
#include "checks/cells.h"
#include "engine/grid.h"
#include "model/kernel.h"
#include "observe/lanes.h"
#include "platform/terminal.h"

enum { QUANTUM = 1 << 16, POLLS_BEFORE_GIVING_WAY = 256, SAMPLES = 2000 };

// A fruitless poll takes as long as this many steps, and counts as such.
enum { POLL_STEPS = 10 };

// Each thread of a block may well look at a value once or twice without waiting for it.
enum { POLLS_BEFORE_STUCK = 2 * MAX_BLOCK_THREADS + POLLS_BEFORE_GIVING_WAY, POLLED_BITS = 10 };

// How far clock64() jumps at each reading, so that a delay loop is soon over.
enum { CLOCK_READING_TICKS = 1000 };

// A finding waits at most this long for the end of its launch: a fraction of a second.
enum { PATIENCE_STEPS = 1 << 24 };

enum { QUIET_SECONDS = 5, REDRAWS_A_SECOND = 5 };

THREAD_LOCAL long long sim_steps_left[SIMCC_STEP_COUNTERS] = {[0 ... SIMCC_STEP_COUNTERS - 1] =
                                                                  LLONG_MAX};

static struct {
    long long steps, idle_steps;
    long long allowed;      // what each counter last started from
    int followed;           // steps since the last look, while lines are counted
    long long shared_steps; // the part of the idle ones that has been divided among blocks
    const Site *spinning;   // the last site to give way since there was progress

    // The values last seen at some addresses of global memory, and how often one was seen again.
    struct Polled {
        const void *address;
        uint64_t value;
    } polled[1 << POLLED_BITS];
    size_t fruitless_polls;

    // The search for the line of the endless loop.
    int samples;
    uintptr_t least_depth;
    const void *loop_pc;

    size_t findings_said;
    long long steps_unsaid;
    double next_redraw; // 0 before the first launch

    volatile sig_atomic_t running, signal;
    void (*stop)(int signal);
} progress;

static void show_progress(const char *where) {
    double now = sim_seconds();
    if (!progress.next_redraw) progress.next_redraw = now + QUIET_SECONDS;
    if (now < progress.next_redraw || sim_settings.quiet) return;
    progress.next_redraw = now + 1.0 / REDRAWS_A_SECOND;
    char text[160];
    snprintf(text, sizeof text, "simcc: checking launch %s; --fast runs without checks", where);
    if (sim_has_terminal()) sim_show_status(text);
}

static void set_counters(long long steps) {
    progress.allowed = steps;
    for (int i = 0; i < SIMCC_STEP_COUNTERS; i++) sim_steps_left[i] = steps;
}

// To follow the lanes takes a call at every step.
static void allow_steps(long long steps) {
    set_counters(sim_settings.counting_lines ? 0 : steps);
}

static long long steps_since_look(void) {
    long long steps = 0;
    for (int i = 0; i < SIMCC_STEP_COUNTERS; i++) steps += progress.allowed - sim_steps_left[i];
    return steps;
}

void sim_progress_begin_launch(void) {
    static long long launches;
    allow_steps(QUANTUM);
    sim_made_progress = true;
    progress.running = true;
    progress.spinning = NULL;
    progress.findings_said = progress.steps_unsaid = progress.followed = 0;
    char where[32];
    snprintf(where, sizeof where, "%lld", ++launches);
    show_progress(where);
}

void sim_progress_end_launch(void) {
    set_counters(LLONG_MAX);
    progress.running = false;
    sim_clear_status();
    if (progress.signal) progress.stop(progress.signal);
}

bool sim_interrupt_launch(void (*stop)(int signal), int signal) {
    progress.stop = stop;
    if (progress.running) progress.signal = signal;
    return progress.running;
}

__attribute__((noreturn)) static void report_spin(const void *pc) {
    Launch *launch = running_launch();
    size_t room = sim_room_for_blocks(launch);
    if (launch->blocks_claimed < launch->blocks)
        sim_fail(
            pc, "hang", "spin",
            "a block may wait only for one that is sure to have begun. Split the work into "
            "two launches; or number the blocks with an atomic counter, and wait only for "
            "lower numbers; or launch no more blocks than fit, as cudaLaunchCooperativeKernel() "
            "ensures. If this is a lock, see that every path releases it",
            "%s keeps waiting here for a value that no running thread changes. Only %s of the "
            "%s blocks fit %s at once, and no more begin until one ends",
            sim_actor(), sim_grouped(room), sim_grouped(launch->blocks),
            room < sim_most_resident_blocks(launch) ? "under `ulimit -v`" : "on this device");
    sim_fail(
        pc, "hang", "spin",
        "see that some thread of this launch does change it: another launch, even a child, "
        "may not begin until this one ends. If this is a lock, see that every path releases it",
        "%s keeps waiting here for a value that no running thread changes", sim_actor());
}

__attribute__((noreturn)) static void report_hang(void) {
    if (progress.spinning) report_spin(progress.spinning->pc);
    sim_fail(progress.loop_pc, "hang", "endless-loop",
             "see that the loop's condition can become false, and does not wait for another "
             "thread. If it really "
             "needs so long, set SIMCC_STEPS to a larger number",
             "%s seems to loop forever: in %s steps, no thread has ended or reached new data",
             sim_actor(), sim_grouped(sim_settings.max_idle_steps));
}

// The loop's own line is the first line that keeps running in the outermost function.
static void sample_loop(const void *pc, uintptr_t depth) {
    int line = sim_place(pc).line;
    if (!progress.loop_pc || depth < progress.least_depth ||
        (depth == progress.least_depth && line && line < sim_place(progress.loop_pc).line)) {
        progress.loop_pc = pc;
        progress.least_depth = depth;
    }
    if (++progress.samples == SAMPLES) report_hang();
}

static void say_what_was_found(long long steps) {
    if (progress.signal) progress.stop(progress.signal);
    if (sim_finding_count() == progress.findings_said) return;
    progress.steps_unsaid += steps;
    if (progress.steps_unsaid < PATIENCE_STEPS) return;
    sim_report_findings_so_far();
    progress.findings_said = sim_finding_count();
    progress.steps_unsaid = 0;
}

// Returns whether there has been any since the last call.
static bool note_progress(void) {
    if (!sim_made_progress) return false;
    progress.idle_steps = progress.shared_steps = progress.samples = 0;
    progress.fruitless_polls = 0;
    progress.spinning = NULL;
    progress.loop_pc = NULL;
    sim_made_progress = false;
    return true;
}

void sim_progress_share_steps(size_t blocks) {
    progress.shared_steps += (progress.idle_steps - progress.shared_steps) / (long long)blocks;
    progress.idle_steps = progress.shared_steps;
}

void sim_look_at_progress(const void *pc) {
    uintptr_t depth = sim_stack.start + sim_stack.bytes - (uintptr_t)__builtin_frame_address(0);
    if (sim_settings.counting_lines) {
        sim_follow_lane(pc, depth);
        if (++progress.followed < QUANTUM && !progress.samples) return;
    }
    long long steps = steps_since_look();
    set_counters(0);
    progress.followed = 0;
    progress.steps += steps;
    progress.idle_steps += steps;
    note_progress();
    say_what_was_found(steps);
    const Launch *launch = running_launch();
    char where[64];
    snprintf(where, sizeof where, "of %.24s, %zu%% done", launch->name,
             100 * running_block()->number / launch->blocks);
    show_progress(where);
    if (progress.idle_steps > sim_settings.max_idle_steps)
        sample_loop(pc, depth);
    else
        allow_steps(QUANTUM);
}

static bool is_stuck(const void *address, uint64_t value) {
    if (note_progress()) return false;
    struct Polled *polled =
        &progress.polled[(uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15u >> (64 - POLLED_BITS)];
    bool fruitless = polled->address == address && polled->value == value;
    *polled = (struct Polled){address, value};
    return fruitless && ++progress.fruitless_polls % POLLS_BEFORE_STUCK == 0;
}

Polling sim_poll(Site *site, const void *address, size_t bytes) {
    uint64_t value = 0;
    memcpy(&value, address, smaller(bytes, sizeof value));
    Poll *poll = &site->poll;
    size_t events = running_block()->events;
    Polling polling = GOES_ON;
    if (poll->address != address || poll->value != value || poll->events != events) {
        if (RARELY(site == progress.spinning) && poll->address == address && poll->value != value)
            sim_progress_share_steps(running_launch()->activity.resident_blocks);
        *poll = (Poll){address, value, events, 0};
    } else if (++poll->repeats % POLLS_BEFORE_GIVING_WAY == 0) {
        polling = GIVES_WAY;
    }
    if (!site->in_shared && is_stuck(address, value)) polling = BLOCK_IS_STUCK;
    if (polling == GOES_ON) return polling;
    progress.spinning = site;
    charge_steps((long long)POLLS_BEFORE_GIVING_WAY * POLL_STEPS);
    return polling;
}

long long sim_device_clock_ticks(void) {
    static atomic_llong readings;
    long long since_last_look = in_kernel() && sim_settings.checked ? steps_since_look() : 0;
    return progress.steps + since_last_look + ++readings * CLOCK_READING_TICKS;
}
