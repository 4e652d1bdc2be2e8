#include "checks/fences.h"

#include <stdlib.h>
#include <string.h>

// What a thread's next atomic would publish. Each is a limit: the stamps below it are covered.
typedef struct {
    Stamp own, warp, block;
} Coverage;

enum { TO_BLOCK, TO_DEVICE, SCOPES };

typedef struct Signaler {
    Coverage coverage[SCOPES];
    Stamp warp_synced; // the limit of its warp's stamps at the last __syncwarp()
    Stamp released_at;
    bool released_to_device;
    size_t release, horizon; // its own latest release, and the latest that it knows of
    // The stores that were unfenced when it made a fence for the block.
    Site *fenced_in_block[UNFENCED_SLOTS];
} Signaler;

typedef struct {
    Coverage coverage[SCOPES];
    unsigned thread;
    size_t previous; // the same block's
} Release;

typedef struct {
    const void *address;
    size_t release;
} Flag;

static struct {
    bool in_use;
    LIST(Release) releases; // numbered from 1
    LIST(size_t) latest;    // each block's latest release, by its first turn
    Flag *flags;            // an open hash table
    size_t flag_count, flag_slots;
} fences;

// Null while no thread of the block has fenced, called __syncwarp() or learned of a release.
static Signaler *known_signaler(void) {
    Signaler *all = running_block()->signalers;
    return all ? &all[sim_thread->number] : NULL;
}

static Signaler *signaler_of(const Thread *thread) {
    Block *block = thread->block;
    if (!block->signalers)
        block->signalers = sim_zeroed(block->launch->block_threads * sizeof(Signaler));
    return &block->signalers[thread->number];
}

static Flag *flag_slot(const void *address) {
    size_t slot = (uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15u >> 32;
    for (;; slot++) {
        Flag *flag = &fences.flags[slot & (fences.flag_slots - 1)];
        if (!flag->address || flag->address == address) return flag;
    }
}

static void set_flag(const void *address, size_t release) {
    if (!fences.flags || 2 * fences.flag_count >= fences.flag_slots) {
        Flag *old = fences.flags;
        size_t old_slots = old ? fences.flag_slots : 0;
        fences.flag_slots = old_slots ? 2 * old_slots : 64;
        fences.flags = sim_zeroed(fences.flag_slots * sizeof(Flag));
        for (size_t i = 0; i < old_slots; i++)
            if (old[i].address) *flag_slot(old[i].address) = old[i];
        free(old);
    }
    Flag *flag = flag_slot(address);
    fences.flag_count += !flag->address;
    *flag = (Flag){address, release > flag->release ? release : flag->release};
}

void sim_fence(bool block_only) {
    Signaler *self = signaler_of(sim_thread);
    Coverage coverage = {sim_order.now + 1, self->warp_synced, sim_order.phase_start};
    self->coverage[TO_BLOCK] = coverage;
    if (!block_only) self->coverage[TO_DEVICE] = coverage;
    fences.in_use = true;
    Conduct *conduct = sim_order.conduct;
    for (int i = 0; i < UNFENCED_SLOTS; i++) {
        if (conduct->unfenced[i] || !block_only)
            self->fenced_in_block[i] = block_only ? conduct->unfenced[i] : NULL;
        conduct->unfenced[i] = NULL;
    }
    sim_order_advance(sim_thread);
}

bool sim_has_fenced(void) {
    return known_signaler() && known_signaler()->coverage[TO_BLOCK].block != 0;
}

static void release(Signaler *self, bool to_device) {
    size_t turn = running_block()->first_turn;
    while (fences.latest.count <= turn) APPEND(fences.latest, 0);
    Coverage wide = to_device ? self->coverage[TO_DEVICE] : (Coverage){0};
    APPEND(
        fences.releases,
        (Release){{self->coverage[TO_BLOCK], wide}, sim_thread->number, fences.latest.items[turn]});
    self->released_at = sim_order.now;
    self->released_to_device = to_device;
    self->release = fences.latest.items[turn] = fences.releases.count;
}

// Remembers which stores a signal follows with no fence between, and which signal the thread saw.
static void note_signal(const Access *access) {
    Conduct *conduct = sim_order.conduct;
    const Signaler *self = known_signaler();
    Site *site = access->site;
    for (int i = 0; is_atomic(site->mode) && i < UNFENCED_SLOTS; i++) {
        Site *store = conduct->unfenced[i], *earlier = self ? self->fenced_in_block[i] : NULL;
        Span here = {(uintptr_t)access->address, 1};
        if (store && store != site && store->launch == site->launch)
            store->signaled = widened(store->signaled, here);
        if (earlier && earlier->launch == site->launch)
            earlier->signaled_in_block = widened(earlier->signaled_in_block, here);
    }
    if (site->mode >= ATOMIC || conduct->awaiting)
        running_block()->signal = conduct->signal = (Signal){site, access->address, sim_order.now};
}

void sim_signal(const Access *access) {
    note_signal(access);
    if (!fences.in_use) return;
    Signaler *self = signaler_of(sim_thread);
    size_t latest = fences.flags ? flag_slot(access->address)->release : 0;
    if (latest > self->horizon) self->horizon = latest;
    if (!is_atomic(access->site->mode) || !sim_has_fenced()) return;
    bool to_device = !(access->site->atomic_traits & SIMCC_FOR_BLOCK);
    if (self->released_at != sim_order.now || self->released_to_device < to_device)
        release(self, to_device);
    set_flag(access->address, self->release > self->horizon ? self->release : self->horizon);
}

const Site *sim_signal_among(Span signaled, const void *address) {
    const Block *block = running_block();
    const Signal seen[] = {sim_order.conduct->signal, block->signal_before_barrier};
    for (size_t i = 0; i < sizeof seen / sizeof *seen; i++)
        if (seen[i].stamp >= block->first_stamp && seen[i].address != address &&
            within(signaled, seen[i].address))
            return seen[i].site;
    return NULL;
}

bool sim_launch_has_fences(void) {
    return fences.in_use;
}

bool sim_knows_of_releases(void) {
    return known_signaler() && known_signaler()->horizon;
}

bool sim_was_published(Stamp stamp, Author author, bool is_atomic) {
    if (!sim_knows_of_releases() || author.first_turn >= fences.latest.count) return false;
    int scope = author.block == running_block()->number ? TO_BLOCK : TO_DEVICE;
    size_t known = known_signaler()->horizon;
    for (size_t number = fences.latest.items[author.first_turn]; number;) {
        const Release *release = &fences.releases.items[number - 1];
        Coverage covered = release->coverage[scope];
        bool is_known = number <= known;
        number = release->previous;
        if (!is_known) continue;
        if (stamp < covered.block) return true;
        if (release->thread / WARP_SIZE == author.thread / WARP_SIZE && stamp < covered.warp)
            return true;
        // The releasing atomic itself comes after the fence.
        if (release->thread == author.thread && (stamp < covered.own || is_atomic)) return true;
    }
    return false;
}

void sim_fences_begin_launch(void) {
    free(fences.flags);
    fences.flags = NULL;
    fences.flag_count = fences.flag_slots = fences.releases.count = fences.latest.count = 0;
    fences.in_use = false;
}

void sim_fences_begin_block(Block *block) {
    free(block->signalers);
    block->signalers = NULL;
}

// What one of the threads knows or has fenced, they all do once they have met.
static void pool(Signaler *pooled, const Signaler *thread) {
    if (thread->horizon > pooled->horizon) pooled->horizon = thread->horizon;
    for (int scope = 0; scope < SCOPES; scope++)
        if (thread->coverage[scope].block > pooled->coverage[scope].block)
            pooled->coverage[scope].block = thread->coverage[scope].block;
}

void sim_fences_barrier(Block *block) {
    block->signal_before_barrier = block->signal;
    if (!fences.in_use || !block->signalers) return;
    Signaler pooled = {0}, *threads = block->signalers;
    for (unsigned i = 0; i < block->launch->block_threads; i++) pool(&pooled, &threads[i]);
    for (unsigned i = 0; i < block->launch->block_threads; i++) {
        threads[i].horizon = pooled.horizon;
        for (int scope = 0; scope < SCOPES; scope++)
            if (pooled.coverage[scope].block)
                threads[i].coverage[scope].block = sim_order.phase_start;
    }
}

void sim_fences_meeting(const Thread *lanes, unsigned present, bool stores_too) {
    if (!fences.in_use && !stores_too) return;
    Signaler pooled = {0}, *threads = signaler_of(lanes);
    Stamp limit = 0;
    FOR_EACH_LANE(lane, present) {
        pool(&pooled, &threads[lane]);
        if (lanes[lane].stamp >= limit) limit = lanes[lane].stamp + 1;
    }
    FOR_EACH_LANE(lane, present) {
        threads[lane].horizon = pooled.horizon;
        if (!stores_too) continue;
        threads[lane].warp_synced = limit;
        for (int scope = 0; scope < SCOPES; scope++) {
            if (!pooled.coverage[scope].block) continue;
            threads[lane].coverage[scope].block = pooled.coverage[scope].block;
            threads[lane].coverage[scope].warp = limit;
        }
    }
}
