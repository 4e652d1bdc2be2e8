#include "checks/ordering.h"

#include <string.h>

#include "checks/ancestry.h"
#include "checks/fences.h"
#include "checks/rereads.h"

// Past the first, numbering starts again with the next block. A block that reaches the second goes
// unchecked for races from then on. Neither can raise a false alarm.
static const Stamp RESTART_STAMP = 0xc0000000, LAST_STAMP = 0xffff0000;

// For each thread and each lane of its warp, the last stamp ordered before it: for stores, and for
// loads. Entries from before the last barrier are harmless, being too low to matter.
typedef struct Sightings {
    size_t restarts;
    Stamp seen[MAX_BLOCK_THREADS][2][WARP_SIZE];
} Sightings;

struct Ordering sim_order = {.next = 1};

static struct {
    const Launch *launch;
    Turns turns;
    Stamp grid_stamp; // the first since the last grid.sync(), or else the launch's first
    size_t restarts;
    bool exhausted;
} order;

static void restart(void) {
    FOR_EACH(entry, *sim_allocations()) sim_drop_marks((*entry)->shadow);
    sim_forget_work();
    sim_fences_begin_launch();
    order.turns.count = 0;
    order.restarts++;
    order.exhausted = false;
    sim_order.next = sim_order.floors[false] = sim_order.launch_start = order.grid_stamp = 1;
}

void sim_order_begin_copy(Work *work) {
    work->first_stamp = sim_order.next++;
    if (work->first_stamp > RESTART_STAMP) restart();
}

void sim_order_begin_launch(Work *work, const Launch *launch) {
    work->first_stamp = sim_order.launch_start = order.grid_stamp = sim_order.next;
    const Work *unordered = sim_first_unordered(work->stream);
    sim_order.floors[false] =
        sim_floor_of_ancestors(launch, unordered ? unordered->first_stamp : sim_order.launch_start);
    sim_order.intricate = unordered || launch->descent.parent;
    order.launch = launch;
    order.turns.count = 0;
    sim_fences_begin_launch();
}

static bool has_row_left(void) {
    order.exhausted |= sim_order.next > LAST_STAMP;
    sim_order.intricate |= order.exhausted;
    return !order.exhausted;
}

static void take_row(Block *block) {
    if (!has_row_left()) return;
    Stamp start = sim_order.next;
    unsigned threads = order.launch->block_threads;
    for (unsigned number = 0; number < threads; number++)
        block->threads[number].stamp = start + number;
    sim_order.next = start + threads;
}

static void enter_phase(const Block *block) {
    sim_close_shortcuts();
    Stamp start = sim_order.floors[true] = sim_order.phase_start = block->phase_stamp;
    sim_order.synced = start > sim_order.turn_start ? start - sim_order.turn_start : 0;
}

static void begin_turn(Block *block) {
    sim_order.turn_start = block->turn_stamp = sim_order.next;
    APPEND(order.turns, (Turn){sim_order.next, block->number, block->first_turn});
    take_row(block);
    enter_phase(block);
}

void sim_order_begin_block(Block *block, bool alone) {
    if (sim_order.next > RESTART_STAMP && alone) restart();
    if (block->sightings && block->sightings->restarts != order.restarts)
        memset(block->sightings->seen, 0, sizeof block->sightings->seen);
    if (block->sightings) block->sightings->restarts = order.restarts;
    block->first_stamp = block->phase_stamp = sim_order.next;
    block->first_turn = order.turns.count;
    begin_turn(block);
    sim_fences_begin_block(block);
}

void sim_order_resume_block(Block *block) {
    sim_order.intricate |= block->turn_stamp >= order.grid_stamp;
    begin_turn(block);
}

void sim_order_grid_barrier(void) {
    if (sim_order.floors[false] == order.grid_stamp) sim_order.floors[false] = sim_order.next;
    order.grid_stamp = sim_order.next;
}

void sim_order_barrier(Block *block) {
    if (has_row_left()) block->phase_stamp = sim_order.next;
    take_row(block);
    enter_phase(block);
    sim_fences_barrier(block);
}

void sim_order_advance(Thread *thread) {
    if (!sim_order.intricate) sim_close_shortcuts();
    sim_order.intricate = true;
    if (!has_row_left()) return;
    thread->stamp += order.launch->block_threads;
    Stamp row_end = thread->stamp - thread->number + order.launch->block_threads;
    if (row_end > sim_order.next) sim_order.next = row_end;
    if (thread == sim_thread) sim_order.now = thread->stamp;
}

static void share_what_was_seen(const Thread *lanes, unsigned present, bool loads) {
    Stamp(*seen)[2][WARP_SIZE] = lanes->block->sightings->seen + lanes->number;
    Stamp joined[WARP_SIZE] = {0};
    FOR_EACH_LANE(lane, present == ~0u ? 0 : present) {
        for (int i = 0; i < WARP_SIZE; i++)
            if (seen[lane][loads][i] > joined[i]) joined[i] = seen[lane][loads][i];
    }
    // A lane that has ended counts as present, as it does at a barrier.
    FOR_EACH_LANE(lane, present | ~lanes->warp->live) {
        if (lanes->number + lane < order.launch->block_threads) joined[lane] = lanes[lane].stamp;
    }
    FOR_EACH_LANE(lane, present) memcpy(seen[lane][loads], joined, sizeof joined);
}

void sim_order_warp(Thread *lanes, unsigned present, bool stores_too) {
    Block *block = lanes->block;
    if (!block->sightings) {
        block->sightings = sim_zeroed(sizeof(Sightings));
        block->sightings->restarts = order.restarts;
    }
    share_what_was_seen(lanes, present, true);
    if (stores_too) share_what_was_seen(lanes, present, false);
    sim_fences_meeting(lanes, present, stores_too);
    FOR_EACH_LANE(lane, present) sim_order_advance(&lanes[lane]);
}

HOT Author author_from(const Turns *turns, size_t low, unsigned block_threads, Stamp stamp) {
    for (size_t high = turns->count - 1; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (turns->items[middle].start <= stamp)
            low = middle;
        else
            high = middle - 1;
    }
    const Turn *turn = &turns->items[low];
    return (Author){turn->block, turn->first_turn, (stamp - turn->start) % block_threads};
}

Author sim_author(Stamp stamp) {
    size_t low = stamp >= sim_order.turn_start ? order.turns.count - 1 : 0;
    return author_from(&order.turns, low, order.launch->block_threads, stamp);
}

Author sim_author_among(const Turns *turns, unsigned block_threads, Stamp stamp) {
    return author_from(turns, 0, block_threads, stamp);
}

Turns sim_take_turns(void) {
    Turns turns = order.turns;
    order.turns = (Turns){0};
    return turns;
}

size_t sim_order_restarts(void) {
    return order.restarts;
}

Stamp sim_latest_seen_of_warp(void) {
    const Sightings *sightings = running_block()->sightings;
    Stamp latest = 0;
    for (int lane = 0; sightings && lane < WARP_SIZE; lane++) {
        Stamp seen = sightings->seen[sim_thread->number][true][lane];
        if (seen > latest) latest = seen;
    }
    return latest;
}

static bool ordered_within_block(Stamp stamp, unsigned other, bool is_load) {
    const Sightings *sightings = running_block()->sightings;
    unsigned self = sim_thread->number;
    return stamp < sim_order.phase_start || other == self ||
           (sightings && other / WARP_SIZE == self / WARP_SIZE &&
            stamp <= sightings->seen[self][is_load][other % WARP_SIZE]);
}

bool sim_ordered_intricately(Stamp stamp, bool is_load, bool is_atomic) {
    if (order.exhausted) return true;
    if (stamp < sim_order.launch_start) {
        const Descent *descent = sim_descent_from(order.launch, stamp);
        return descent ? sim_precedes_descent(descent, stamp)
                       : !sim_unordered_work(stamp, order.launch->work.stream);
    }
    if (stamp < order.grid_stamp) return true;
    const Block *block = running_block();
    if (stamp < block->first_stamp && !sim_knows_of_releases()) return false;
    Author author = sim_author(stamp);
    if (author.block == block->number && ordered_within_block(stamp, author.thread, is_load))
        return true;
    return sim_was_published(stamp, author, is_atomic);
}
