// Compares a kernel's access with the marks that earlier ones left in its cells, and leaves its
// own.
//
// A cell remembers one writer and one user. Of several users that are not ordered, the earliest
// stays. Threads run in order, so whoever conflicts with a later one conflicts with the earliest
// too.
#pragma once

#include <string.h>

#include "checks/conflicts.h"
#include "checks/sites.h"

// Set when a thread ends, or touches global memory that is new to the launch.
extern bool sim_made_progress;

HOT void note_if_new(Stamp writer, Stamp user) {
    if (RARELY(!sim_made_progress))
        sim_made_progress = writer < sim_order.launch_start && user < sim_order.launch_start;
}

// Checks any access, and notes its conflicts.
void sim_check_cells(const Access *access);

// Counts an access that has been checked.
HOT void tally_access(Site *site, const void *address, bool loads, bool in_shared) {
    site->last_address = address;
    if (!in_shared) {
        ++*(loads ? &sim_order.conduct->global_loads : &sim_order.conduct->global_stores);
    } else if (RARELY(site->phase_stamp != sim_order.phase_start)) {
        site->phase_stamp = sim_order.phase_start;
        site->phase_turn = ++sim_turn;
    }
    if (loads) return;
    site->last_stamp = sim_order.now;
    sim_order.conduct->unfenced[site->number % UNFENCED_SLOTS] = site;
}

// The two functions below do the same as sim_check_cells() and the check for unwritten data, for
// the plain load or store to which nothing unusual applies: nearly all of them. They are inline, so
// that each hook has a copy made for its own size. If one returns false, the thorough checks must
// follow, and lose nothing by what it has done so far.

HOT unsigned shift_for(size_t bytes) {
    return bytes < 4 ? bytes / 2 : WORD_SHIFT;
}

HOT bool has_unwritten_byte(const uint8_t *origins, size_t bytes) {
    _Static_assert(UNWRITTEN == 0, "the test is for a zero byte");
    if (bytes == 1) return !*origins;
    if (bytes == 2) return !origins[0] || !origins[1];
    for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, origins + i, sizeof word);
        if ((word - 0x01010101) & ~word & 0x80808080) return true;
    }
    return false;
}

// A square block visits too many rows at once for the processor to foresee the next block's marks.
HOT void fetch_ahead(const Mark *mark, bool in_shared) {
    enum { MARKS_AHEAD = 32 };
    if (!in_shared) __builtin_prefetch(mark + MARKS_AHEAD, 1);
}

HOT bool load_quickly(Site *site, const void *address, size_t offset, size_t bytes,
                      bool in_shared) {
    Page *page = &site->pages[offset / PAGE_BYTES];
    size_t start = offset % PAGE_BYTES, first = start >> shift_for(bytes);
    Mark *writers = page->writers, *users = page->users;
    if (RARELY(!users || page->cell_shift != shift_for(bytes))) return false;
    if (page->origin <= MIXED &&
        RARELY(page->origin == UNWRITTEN || has_unwritten_byte(page->origins + start, bytes)))
        return false;
    fetch_ahead(users + first, in_shared);
    for (size_t i = first; i < first + (bytes >> shift_for(bytes)); i++) {
        Stamp writer = writers ? writers[i].stamp : 0, user = users[i].stamp;
        if (RARELY(!plainly_ordered(writer, in_shared) || users[i].site & ATOMIC_SITE))
            return false;
        if (!plainly_ordered(user, in_shared)) {
            if (RARELY(sim_order.intricate)) return false;
            continue;
        }
        if (!in_shared) note_if_new(writer, user);
        users[i] = (Mark){sim_order.now, site->number};
    }
    tally_access(site, address, true, in_shared);
    return true;
}

HOT bool store_quickly(Site *site, const void *address, size_t offset, size_t bytes,
                       bool in_shared) {
    Page *page = &site->pages[offset / PAGE_BYTES];
    size_t start = offset % PAGE_BYTES, first = start >> shift_for(bytes);
    Mark *writers = page->writers, *users = page->users;
    if (RARELY(!writers || page->cell_shift != shift_for(bytes) || sim_store_unsettled ||
               sim_order.conduct->carried.count))
        return false;
    if (RARELY(page->origin != MIXED && page->origin != FROM_KERNEL)) return false;
    fetch_ahead(writers + first, in_shared);
    for (size_t i = first; i < first + (bytes >> shift_for(bytes)); i++) {
        Stamp writer = writers[i].stamp, user = users ? users[i].stamp : 0;
        if (RARELY(!plainly_ordered(writer, in_shared) || !plainly_ordered(user, in_shared)))
            return false;
        if (!in_shared) note_if_new(writer, user);
        writers[i] = (Mark){sim_order.now, site->number};
    }
    tally_access(site, address, false, in_shared);
    if (page->origin == MIXED) memset(page->origins + start, FROM_KERNEL, bytes);
    return true;
}

HOT bool check_quickly(Site *site, const void *address, size_t offset, size_t bytes, Mode mode,
                       bool in_shared) {
    return is_load(mode) ? load_quickly(site, address, offset, bytes, in_shared)
                         : store_quickly(site, address, offset, bytes, in_shared);
}
