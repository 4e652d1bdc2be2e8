#include "checks/cells.h"

#include "checks/aliases.h"
#include "checks/rereads.h"

bool sim_made_progress;

// One access on its way through its cells.
typedef struct {
    const Access *access;
    bool in_shared;
    bool clashed; // its first conflict stands for those of its other cells
} Visit;

typedef struct {
    Mark writer, user;
} Cell;

static void clash(Visit *visit, Mark earlier) {
    if (!visit->clashed) sim_conflict(visit->access, earlier);
    visit->clashed = true;
}

static bool by_atomic(Mark mark) {
    return mark.site & ATOMIC_SITE;
}

static Mark own_mark(const Visit *visit) {
    return (Mark){sim_order.now, visit->access->site->number};
}

HOT bool writer_ordered(const Visit *visit, Mark writer) {
    return ordered(writer.stamp, visit->in_shared, false, by_atomic(writer));
}

HOT bool user_ordered(const Visit *visit, Mark user) {
    return ordered(user.stamp, visit->in_shared, !by_atomic(user), by_atomic(user));
}

// A flag counts as part of the release that it makes. Data that only looks like a flag does not.
static bool flag_ordered(const Visit *visit, Mark mark) {
    bool late = sim_is_late_data(visit->access, sim_numbered_site(mark.site));
    return ordered(mark.stamp, visit->in_shared, false, !late);
}

HOT void visit_for_load(Visit *visit, Cell *cell) {
    if (!writer_ordered(visit, cell->writer)) clash(visit, cell->writer);
    bool after_atomic = by_atomic(cell->user);
    if (after_atomic ? !flag_ordered(visit, cell->user) : !user_ordered(visit, cell->user)) {
        if (after_atomic) clash(visit, cell->user);
        return;
    }
    if (after_atomic && cell->user.stamp > cell->writer.stamp) cell->writer = cell->user;
    cell->user = own_mark(visit);
}

HOT void visit_for_store(Visit *visit, Cell *cell) {
    if (!writer_ordered(visit, cell->writer)) clash(visit, cell->writer);
    if (!user_ordered(visit, cell->user)) clash(visit, cell->user);
    cell->writer = own_mark(visit);
}

// Two atomics exclude each other only if each one's scope includes the other's thread.
static bool scopes_differ(const Site *site, Mark earlier) {
    unsigned traits = site->atomic_traits | sim_numbered_site(earlier.site)->atomic_traits;
    if (!(traits & SIMCC_FOR_BLOCK)) return false;
    return earlier.stamp < sim_order.launch_start ||
           sim_author(earlier.stamp).block != running_block()->number;
}

HOT void visit_for_atomic(Visit *visit, Cell *cell) {
    const Site *site = visit->access->site;
    if (!by_atomic(cell->writer) && !writer_ordered(visit, cell->writer))
        clash(visit, cell->writer);
    bool after_load = !by_atomic(cell->user);
    if (!user_ordered(visit, cell->user)) {
        if (after_load || scopes_differ(site, cell->user)) clash(visit, cell->user);
        if (!after_load) return;
    } else if (after_load && cell->user.stamp == sim_order.now && site->mode == ATOMIC) {
        sim_numbered_site(cell->user.site)->precedes_atomic = true;
    }
    cell->user = own_mark(visit);
}

static void visit_page(Visit *visit, size_t offset, size_t bytes) {
    const Access *access = visit->access;
    Shadow shadow = access->allocation->shadow;
    Mode mode = access->site->mode;
    bool stores = is_plain_store(mode), aliased = sim_has_aliases(access->allocation);
    Page *page = sim_fit_cells(shadow, offset, bytes, stores);
    size_t first = offset % PAGE_BYTES >> page->cell_shift;
    for (size_t i = first; i < first + (bytes >> page->cell_shift); i++) {
        Cell cell = {page->writers ? page->writers[i] : (Mark){0},
                     page->users ? page->users[i] : (Mark){0}};
        if (!visit->in_shared) note_if_new(cell.writer.stamp, cell.user.stamp);
        if (RARELY(aliased)) sim_check_aliases(access, cell.writer, cell.user);
        if (is_load(mode))
            visit_for_load(visit, &cell);
        else if (stores)
            visit_for_store(visit, &cell);
        else
            visit_for_atomic(visit, &cell);
        if (cell.writer.stamp && !page->writers) sim_fit_cells(shadow, offset, bytes, true);
        if (page->writers) page->writers[i] = cell.writer;
        if (page->users) page->users[i] = cell.user;
    }
}

void sim_check_cells(const Access *access) {
    Site *site = access->site;
    tally_access(site, access->address, is_load(site->mode), site->in_shared);
    if (site->in_shared) sim_close_shortcuts();
    if (is_atomic(site->mode)) access->allocation->irregular_in = site->launch;
    if (site->mode >= ATOMIC) sim_order.conduct->unfenced[site->number % UNFENCED_SLOTS] = NULL;
    site->moves |= access->address != site->first_address;
    Visit visit = {access, site->in_shared, false};
    size_t offset = offset_in(access->allocation, access->address), bytes = access->bytes;
    for (size_t part; bytes; offset += part, bytes -= part)
        visit_page(&visit, offset, part = part_in_page(offset, bytes));
}
