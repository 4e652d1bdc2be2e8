// A launch, its blocks and their threads.
#pragma once

#include <stdatomic.h>

#include "base/settings.h"
#include "model/device.h"
#include "model/site.h"
#include "platform/fiber.h"
#include "simcc/abi.h"

typedef struct {
    const char *name;
    unsigned traits; // see simcc_parameter()
    size_t bytes;
    char *value;
} Parameter;

// What the threads of a checked launch did with global memory.
typedef struct {
    size_t loading_blocks, loading_threads, storing_blocks, storing_threads;
    size_t accesses, busiest_thread_accesses;
    Allocations read, written;
    size_t resident_blocks; // at present
} Activity;

// The moment at which a thread launched a child. The stamps below each limit come before it.
typedef struct {
    const struct Parent *parent; // see checks/ancestry.h; null if no ancestor may still be running
    size_t block;
    unsigned thread;
    Stamp own, warp, in_block, anywhere;
} Descent;

// A launch owns its arguments and parameters, so it can outlive the call that made it.
typedef struct {
    const char *name, *file;
    int line;
    const void *pc, *kernel_pc; // of the launch, and inside the kernel's own function
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream_handle;
    void (*body)(void *arguments);
    char *arguments; // padded to a multiple of ARGUMENT_STEP
    size_t argument_bytes;
    LIST(Parameter) parameters;
    int max_threads; // by __launch_bounds__
    bool opted_in;   // to more shared memory than a kernel usually gets
    bool cooperative;
    bool is_child;
    size_t level; // how many ancestors are not complete before it is
    Descent descent;

    // These are set when it starts.
    Work work;
    unsigned block_threads;
    size_t blocks;
    atomic_size_t blocks_claimed,
        blocks_at_once;        // the second is how many a worker claims in one go
    atomic_size_t room;        // see sim_room_for_blocks()
    struct Children *children; // see entry/children.h
    atomic_bool aborted;       // by a failed assertion

    // These are for a checked run.
    Activity activity;
    Sites sites;                  // that have run
    const char *dynamic_names[2]; // of two extern __shared__ arrays that one function uses
    const void *dynamic_pc;       // where it declares the second
} Launch;

enum { ARGUMENT_STEP = 64 };

// Runs once for a meeting of a warp. `lanes[i]` is what lane i brought, if `present` has bit i.
typedef void WarpCombine(void *const lanes[WARP_SIZE], unsigned present);

// A load of bytes that nothing has written.
typedef struct {
    const void *pc;
    const char *address;
    size_t bytes;
    bool updates;           // by an atomic
    Allocation *allocation; // null for a local variable, which the next three describe
    const char *name;
    size_t offset, local_bytes;
    unsigned local_traits;
} Unwritten;

// An atomic, or a volatile load that a loop waits on.
typedef struct {
    const Site *site;
    const void *address;
    Stamp stamp;
} Signal;

enum { UNFENCED_SLOTS = 4 };

// What the checks remember of one thread. Its end zeroes the members before `carried`.
typedef struct {
    size_t global_loads, global_stores; // fetches are among the first, atomics among the second
    size_t operations;                  // in any memory, with its shuffles; only while counting
    const void *guess_address;          // of its last load that met an atomic
    Site *unfenced[UNFENCED_SLOTS];     // some of its stores since its last fence or signal
    LIST(Unwritten) carried;
    Site *guess_site;
    Signal signal, atomic;      // the latest of each
    int awaiting;               // how many loop conditions it is inside
    struct simcc_local *locals; // the newest of those that are watched
} Conduct;

// Sets of lanes.
typedef struct {
    unsigned live, ready;
    unsigned meeting; // waiting in a warp operation
    unsigned last;    // the lane that ran last, when the warp lost its turn
} Warp;

// It fills one cache line. What few threads need is in their block.
typedef struct Thread {
    _Alignas(64) uint3 index;
    unsigned number; // in its block
    struct Block *block;
    Warp *warp;
    Fiber *fiber;     // null until it has had to wait
    Conduct *conduct; // null under --fast
    unsigned bit;     // of its lane, in the warp's sets
    Stamp stamp;
    const void *wait_pc;
} Thread;

// What a thread brings to a meeting of its warp.
typedef struct {
    unsigned mask;
    WarpCombine *combine;
    void *offer;
} Attendance;

typedef struct {
    int arrived, agreed;
} Vote;

typedef struct {
    char *values;
    Shadow shadow;
} SharedCopy;

// A block that is resident: it has begun, and not all its threads have ended.
typedef struct Block {
    Launch *launch;
    size_t number;
    uint3 index;
    unsigned warp_count, live;
    size_t phase; // barriers that it has passed
    const Thread *first_at_barrier;
    const void *barrier_pc; // where that thread waits; null until one does
    int agreeing;
    Vote passed_vote;
    Thread *resumes_with; // while another block has the turn
    bool syncs_grid;      // the barrier at which its threads wait is grid.sync()
    size_t first_stream;  // see entry/children.c
    size_t awaited_round; // of the grid's barrier
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];

    // These are for a checked run.
    size_t events; // threads ended and barriers passed, ever
    unsigned loading_threads, storing_threads;
    Stamp first_stamp, phase_stamp, turn_stamp;
    size_t first_turn;
    Signal signal, signal_before_barrier; // the latest by any of its threads
    struct Sightings *sightings;          // see checks/ordering.c
    struct Signaler *signalers;           // see checks/fences.c
    LIST(SharedCopy) set_aside;

    Thread threads[MAX_BLOCK_THREADS + 1]; // the scheduler looks one ahead
    Attendance attendances[MAX_BLOCK_THREADS];
    struct AsyncCopies *async_copies[MAX_BLOCK_THREADS];
} Block;

// The simulated thread that this thread of the process is running. Null on the host.
extern THREAD_LOCAL Thread *sim_thread;

// The built-in variables. The user's code sees them as constants.
extern THREAD_LOCAL uint3 threadIdx, blockIdx;
extern THREAD_LOCAL dim3 blockDim, gridDim;

static inline bool in_kernel(void) {
    return sim_thread != NULL;
}

static inline Block *running_block(void) {
    return sim_thread->block;
}

static inline Launch *running_launch(void) {
    return sim_thread->block->launch;
}

// The threads of the thread's warp, by lane.
static inline Thread *lanes_of(const Thread *thread) {
    return &thread->block->threads[thread->number - thread->number % WARP_SIZE];
}

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name being declared
#define FOR_EACH_LANE(lane, set)                                                                   \
    for (unsigned lane##s_left = (set), lane = 0;                                                  \
         lane##s_left && ((lane) = __builtin_ctz(lane##s_left), 1);                                \
         lane##s_left &= lane##s_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline size_t volume_of(dim3 size) {
    return (size_t)size.x * size.y * size.z;
}

// The index that a thread or block has, given its number.
static inline uint3 index_of(size_t number, dim3 size) {
    return (uint3){number % size.x, number / size.x % size.y, number / size.x / size.y};
}

// Blocks are numbered in the order in which they start.
static inline uint3 index_of_block(size_t number) {
    return index_of(sim_settings.reversed ? volume_of(gridDim) - 1 - number : number, gridDim);
}

// Gives the launch its own copy of the bytes that each thread receives.
void sim_keep_arguments(Launch *launch, const void *arguments, size_t bytes);
void sim_add_parameter(Launch *launch, const char *name, unsigned traits, const void *value,
                       size_t bytes);
void sim_free_launch(Launch *launch);

// A copy on the heap, which has not run.
Launch *sim_copy_launch(const Launch *launch);

// Makes the launch ready to start, for the first time or again.
void sim_rewind_launch(Launch *launch);

// The `number`th pointer-sized part of the parameter, which has `bytes / sizeof(char *)` of them.
const char *sim_pointer_in(const Parameter *parameter, size_t number);
