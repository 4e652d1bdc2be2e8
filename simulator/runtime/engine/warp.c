#include "engine/warp.h"

#include "checks/ordering.h"

static Attendance *attendance_of(const Thread *thread) {
    return &thread->block->attendances[thread->number];
}

void sim_synchronize_lanes(void *const offers[WARP_SIZE], unsigned present) {}

void sim_tell_who_is_present(void *const offers[WARP_SIZE], unsigned present) {
    FOR_EACH_LANE(lane, present) * (unsigned *)offers[lane] = present;
}

static void hold_meeting(Thread *lanes, unsigned present, WarpCombine *combine) {
    void *offers[WARP_SIZE] = {0};
    FOR_EACH_LANE(lane, present) offers[lane] = attendance_of(&lanes[lane])->offer;
    combine(offers, present);
    if (sim_settings.checked && combine != sim_tell_who_is_present)
        sim_order_warp(lanes, present, combine == sim_synchronize_lanes);
    lanes->warp->meeting &= ~present;
    lanes->warp->ready |= present;
}

// The live lanes that `waiter` expects and that have not joined it.
static unsigned missing_lanes(const Thread *waiter) {
    const Warp *warp = waiter->warp;
    const Attendance *own = attendance_of(waiter);
    unsigned expected = own->mask & warp->live, missing = expected & ~warp->meeting;
    if (missing) return missing;
    FOR_EACH_LANE(lane, expected) {
        const Attendance *other = attendance_of(&lanes_of(waiter)[lane]);
        if (other->combine != own->combine || (other->mask & warp->live) != expected)
            missing |= 1u << lane;
    }
    return missing;
}

static void try_meeting(const Thread *waiter) {
    const Attendance *own = attendance_of(waiter);
    if (own->combine != sim_tell_who_is_present && !missing_lanes(waiter))
        hold_meeting(lanes_of(waiter), own->mask & waiter->warp->live, own->combine);
}

void sim_complete_meetings(const Thread *member) {
    const Warp *warp = member->warp;
    FOR_EACH_LANE(lane, warp->meeting) {
        if (warp->meeting >> lane & 1) try_meeting(&lanes_of(member)[lane]);
    }
}

// Lanes are active together if they ask at the same place. The earliest place goes first, so
// that lanes that are behind can catch up with the rest, as they do on the hardware.
void sim_converge(const Thread *member) {
    const void *earliest = NULL;
    unsigned present = 0;
    FOR_EACH_LANE(lane, member->warp->meeting) {
        const Thread *thread = &lanes_of(member)[lane];
        if (attendance_of(thread)->combine != sim_tell_who_is_present) continue;
        if (!earliest || thread->wait_pc < earliest) {
            earliest = thread->wait_pc;
            present = 0;
        }
        if (thread->wait_pc == earliest) present |= 1u << lane;
    }
    if (present) hold_meeting(lanes_of(member), present, sim_tell_who_is_present);
}

void sim_report_stalled_warp(const Thread *member) {
    const Thread *waiter = &lanes_of(member)[__builtin_ctz(member->warp->meeting)];
    const Thread *absent = &lanes_of(member)[__builtin_ctz(missing_lanes(waiter))];
    threadIdx = waiter->index;
    sim_stop((Report){.kind = "barrier",
                      .cause = "warp",
                      .pc = waiter->wait_pc,
                      .other_pc = absent->wait_pc,
                      .message = sim_format("%s waits here for the lanes in mask 0x%08x, but "
                                            "thread %s waits for something else at %s",
                                            sim_actor(), attendance_of(waiter)->mask,
                                            sim_index_text(absent->index, blockDim),
                                            sim_place_text(absent->wait_pc)),
                      .help = "every lane that a mask names must make the same call with the same "
                              "mask: move the call out of "
                              "the branch, or take the mask from __ballot_sync() before it"});
}

void sim_join_meeting(const void *pc, unsigned mask, void *mine, WarpCombine *combine) {
    require_kernel(pc);
    Thread *self = sim_thread;
    if (!(mask & self->bit))
        sim_fail(pc, "barrier", "warp",
                 "name every lane that makes the call: 0xffffffff is the whole warp",
                 "%s is lane %d, which its own mask 0x%08x leaves out", sim_actor(), sim_lane(),
                 mask);
    self->wait_pc = pc;
    *attendance_of(self) = (Attendance){mask, combine, mine};
    self->warp->ready &= ~self->bit;
    self->warp->meeting |= self->bit;
    try_meeting(self);
}
