// The functions that instrumented code calls before each load and store, and in each basic block.
#include "advice/report.h"
#include "base/lock.h"
#include "checks/cells.h"
#include "checks/foreign.h"
#include "checks/host_access.h"
#include "checks/locals.h"
#include "checks/rereads.h"
#include "checks/targets.h"
#include "engine/access.h"
#include "engine/progress.h"

#define STACK_POINTER __builtin_dwarf_cfa()

// A plain access has three ways through, each tried before the next: rereads.h, the quick checks of
// cells.h, and the thorough ones. Each is a function of its own that ends in a tail call, so that
// an earlier one need not save the registers that a later one uses.
#define QUICK_CHECK(name, bytes, mode, in_shared)                                                  \
    __attribute__((noinline)) static void name(const void *address, Site *site, size_t offset) {   \
        if (!check_quickly(site, address, offset, bytes, mode, in_shared))                         \
            sim_check_device_access(site->pc, address, bytes, bytes, mode);                        \
        else if (in_shared && mode == LOAD && bytes <= 4 && shortcut_at(site->pc)->pc != site->pc) \
            sim_open_shortcut(site, offset);                                                       \
    }

typedef void QuickCheck(const void *address, Site *site, size_t offset);

HOT void check_plain(const void *pc, const void *stack_pointer, const void *address, size_t bytes,
                     Mode mode, QuickCheck *in_global, QuickCheck *in_shared) {
    if (mode == LOAD && bytes <= 4 && is_reread(pc, address, bytes)) return;
    Site *site = *site_bucket(pc);
    size_t offset = (uintptr_t)address - site->span.start;
    if (MOSTLY(site->pc == pc && offset < site->quick_bytes && offset % bytes == 0 &&
               sim_stack.bytes)) {
        if (site->in_shared)
            in_shared(address, site, offset);
        else if (MOSTLY(site->pages))
            in_global(address, site, offset);
    } else if (within(sim_stack, address)) {
        if (!is_plain_local(stack_pointer, address, bytes))
            sim_check_local(pc, stack_pointer, address, bytes, mode == LOAD);
    } else if (sim_stack.bytes) {
        sim_check_device_access(pc, address, bytes, bytes, mode);
    } else if (is_tracked(address)) {
        sim_check_host_access(pc, address, bytes, mode == STORE);
    }
}

#define PLAIN_HOOK(name, bytes, mode)                                                              \
    QUICK_CHECK(name##bytes##_global, bytes, mode, false)                                          \
    QUICK_CHECK(name##bytes##_shared, bytes, mode, true)                                           \
    void __tsan_##name##bytes(const void *address) {                                               \
        check_plain(SIMCC_CALLER, STACK_POINTER, address, bytes, mode, name##bytes##_global,       \
                    name##bytes##_shared);                                                         \
    }

#define RARE_HOOK(name, bytes, unit, mode)                                                         \
    void __tsan_##name##bytes(const void *address) {                                               \
        sim_check_access(SIMCC_CALLER, address, bytes, unit, mode);                                \
    }

// The compilers call an access "unaligned" when its type is aligned to less than its size.
#define HOOKS(bytes)                                                                               \
    PLAIN_HOOK(read, bytes, LOAD)                                                                  \
    PLAIN_HOOK(write, bytes, STORE)                                                                \
    RARE_HOOK(volatile_read, bytes, bytes, VOLATILE_LOAD)                                          \
    RARE_HOOK(volatile_write, bytes, bytes, VOLATILE_STORE)                                        \
    RARE_HOOK(unaligned_read, bytes, unit_of_range(bytes), LOAD)                                   \
    RARE_HOOK(unaligned_write, bytes, unit_of_range(bytes), STORE)                                 \
    RARE_HOOK(unaligned_volatile_read, bytes, unit_of_range(bytes), VOLATILE_LOAD)                 \
    RARE_HOOK(unaligned_volatile_write, bytes, unit_of_range(bytes), VOLATILE_STORE)

// A range of a size that has a hook of its own is a struct of narrower members.
static size_t unit_of_range(size_t bytes) {
    return bytes <= sizeof(int) ? 1 : bytes <= WIDEST_UNIT ? sizeof(int) : WIDEST_UNIT;
}

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_read_range(const void *address, size_t bytes) {
    sim_check_access(SIMCC_CALLER, address, bytes, unit_of_range(bytes), LOAD);
}

void __tsan_write_range(const void *address, size_t bytes) {
    sim_check_access(SIMCC_CALLER, address, bytes, unit_of_range(bytes), STORE);
}

void __tsan_vptr_read(void *const *address) {
    sim_check_access(SIMCC_CALLER, address, sizeof(void *), sizeof(void *), LOAD);
}

void __tsan_vptr_update(void *const *address, const void *value) {
    if (in_kernel() || within(sim_arena.memory, address)) {
        HOLD_LOCK;
        sim_note_object(value, in_kernel());
    }
    sim_check_access(SIMCC_CALLER, address, sizeof(void *), sizeof(void *), STORE);
}

void __tsan_func_entry(const void *caller) {}

void __tsan_func_exit(void) {}

void __sanitizer_cov_trace_pc(void) {
    if (RARELY(--sim_steps_left[0] < 0)) sim_look_at_progress(SIMCC_CALLER);
}

// What simcc/steps.h calls instead, having counted the step itself. The underscores tell simcc that
// the call is not one of the program's own.
void __sanitizer_cov_out_of_steps(void) {
    sim_look_at_progress(SIMCC_CALLER);
}

void simcc_atomic(const volatile void *address, size_t bytes, unsigned traits) {
    const void *target = (const void *)address, *pc = SIMCC_CALLER;
    if (within(sim_stack, target) && traits & SIMCC_MAY_BE_LOCAL) return;
    if (within(sim_stack, target))
        sim_fail(pc, "pointer", "atomic-on-local",
                 "keep the value in global or __shared__ memory, where other threads can reach it",
                 "%s applies an atomic to a variable of its own", sim_actor());
    Mode mode = traits & SIMCC_OVERWRITES ? EXCHANGE : ATOMIC;
    sim_check_alignment(pc, target, bytes, "an atomic");
    if (in_kernel()) users_site_at(pc, mode)->atomic_traits = traits;
    sim_check_access(pc, target, bytes, bytes, mode);
}

void simcc_aligned(const void *address, size_t alignment) {
    sim_check_alignment(SIMCC_CALLER, address, alignment, "a vector or struct");
}
