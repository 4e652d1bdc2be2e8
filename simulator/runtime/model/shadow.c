#include "model/shadow.h"

#include <stdlib.h>
#include <string.h>

#include "platform/mapping.h"

enum { GRAIN = 1024, MOST_GRAINS = PAGE_BYTES * sizeof(Mark) / GRAIN, SLAB_BYTES = 4 << 20 };

// The pages' arrays come in a few sizes, and by the thousand. They are cut from slabs of huge
// pages, which the system hands out several times as fast as the pages of the heap.
static struct {
    void *spare[MOST_GRAINS + 1]; // by size; each spare array starts with the next one's address
    char *next;
    size_t left;
} pool;

// A small program is better off without huge pages, and never gets beyond its first slab.
static void begin_slab(void) {
    bool first = !pool.next;
    pool.left = first ? SLAB_BYTES / 2 : SLAB_BYTES;
    pool.next = sim_map(pool.left);
    if (!first) sim_prefer_huge_pages((uintptr_t)pool.next, pool.left);
}

static void *take_zeroed(size_t bytes) {
    size_t grains = (bytes + GRAIN - 1) / GRAIN;
    void *spare = pool.spare[grains];
    if (spare) {
        pool.spare[grains] = *(void **)spare;
        return memset(spare, 0, bytes);
    }
    if (pool.left < grains * GRAIN) begin_slab();
    pool.left -= grains * GRAIN;
    pool.next += grains * GRAIN;
    return pool.next - grains * GRAIN;
}

static void give_back(void *array, size_t bytes) {
    if (!array) return;
    void **spare = &pool.spare[(bytes + GRAIN - 1) / GRAIN];
    *(void **)array = *spare;
    *spare = array;
}

static size_t page_count(Shadow shadow) {
    return shadow.pages ? (shadow.bytes + PAGE_BYTES - 1) / PAGE_BYTES : 0;
}

// The last page may be short.
static size_t length_of(Shadow shadow, const Page *page) {
    return smaller(PAGE_BYTES, shadow.bytes - (size_t)(page - shadow.pages) * PAGE_BYTES);
}

static size_t cell_count(Shadow shadow, const Page *page, unsigned shift) {
    return ((length_of(shadow, page) - 1) >> shift) + 1;
}

static size_t mark_bytes(Shadow shadow, const Page *page) {
    return cell_count(shadow, page, page->cell_shift) * sizeof(Mark);
}

Shadow sim_new_shadow(size_t bytes) {
    return (Shadow){sim_zeroed((bytes / PAGE_BYTES + 1) * sizeof(Page)), bytes};
}

void sim_drop_marks(Shadow shadow) {
    for (size_t i = 0; i < page_count(shadow); i++) {
        Page *page = &shadow.pages[i];
        if (!page->writers && !page->users) continue;
        give_back(page->writers, mark_bytes(shadow, page));
        give_back(page->users, mark_bytes(shadow, page));
        page->writers = page->users = NULL;
    }
}

void sim_free_shadow(Shadow *shadow) {
    sim_drop_marks(*shadow);
    for (size_t i = 0; i < page_count(*shadow); i++)
        give_back(shadow->pages[i].origins, length_of(*shadow, &shadow->pages[i]));
    free(shadow->pages);
    *shadow = (Shadow){0};
}

static void mix(Page *page, size_t length) {
    if (!page->origins)
        page->origins = take_zeroed(length);
    else if (page->origin == UNWRITTEN)
        memset(page->origins, UNWRITTEN, length);
    if (page->origin != UNWRITTEN) memset(page->origins, page->origin, length);
    page->origin = MIXED;
}

void sim_set_origin(Shadow shadow, size_t offset, size_t bytes, Origin origin) {
    for (size_t part; shadow.pages && bytes; offset += part, bytes -= part) {
        Page *page = &shadow.pages[offset / PAGE_BYTES];
        part = part_in_page(offset, bytes);
        if (page->origin == origin) continue;
        if (part == length_of(shadow, page)) {
            page->origin = origin;
            continue;
        }
        if (page->origin != MIXED) mix(page, length_of(shadow, page));
        memset(page->origins + offset % PAGE_BYTES, origin, part);
    }
}

static size_t run_in_page(const Page *page, size_t start, size_t bytes, Origin origin) {
    if (page->origin != MIXED) return page->origin == origin ? bytes : 0;
    const uint8_t *origins = page->origins + start;
    if (origins[0] == origin && memcmp(origins, origins + 1, bytes - 1) == 0) return bytes;
    size_t length = 0;
    while (origins[length] == origin) length++;
    return length;
}

Origin sim_origin_run(Shadow shadow, size_t offset, size_t *bytes) {
    const Page *page = &shadow.pages[offset / PAGE_BYTES];
    Origin origin = page->origin == MIXED ? page->origins[offset % PAGE_BYTES] : page->origin;
    for (size_t done = 0; done < *bytes; page++) {
        size_t part = part_in_page(offset + done, *bytes - done);
        size_t run = run_in_page(page, (offset + done) % PAGE_BYTES, part, origin);
        done += run;
        if (run < part) *bytes = done;
    }
    return origin;
}

size_t sim_count_origin(Shadow shadow, size_t offset, size_t bytes, Origin origin) {
    size_t count = 0;
    for (size_t run; shadow.pages && bytes; offset += run, bytes -= run) {
        run = bytes;
        if (sim_origin_run(shadow, offset, &run) == origin) count += run;
    }
    return count;
}

static Mark *split(Shadow shadow, const Page *page, Mark *marks, unsigned shift) {
    if (!marks) return NULL;
    size_t count = cell_count(shadow, page, shift);
    Mark *finer = take_zeroed(count * sizeof(Mark));
    for (size_t i = 0; i < count; i++) finer[i] = marks[i >> (page->cell_shift - shift)];
    give_back(marks, mark_bytes(shadow, page));
    return finer;
}

Page *sim_fit_cells(Shadow shadow, size_t offset, size_t bytes, bool for_writers) {
    Page *page = &shadow.pages[offset / PAGE_BYTES];
    unsigned shift = __builtin_ctzl(offset | bytes | 1 << WORD_SHIFT);
    if (shift < page->cell_shift || (!page->writers && !page->users)) {
        page->writers = split(shadow, page, page->writers, shift);
        page->users = split(shadow, page, page->users, shift);
        page->cell_shift = shift;
    }
    Mark **marks = for_writers ? &page->writers : &page->users;
    if (!*marks) *marks = take_zeroed(mark_bytes(shadow, page));
    return page;
}
