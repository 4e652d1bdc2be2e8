// The C++ that simcc's rewriting of launches, kernels and __shared__ variables refers to.
#pragma once

#include <type_traits>
#include <utility>

#include "abi.h"
#include "facts.h"

// Marks code that only carries arguments to a kernel, so that its accesses are not the thread's.
#if defined(__clang__)
#define SIMCC_PLUMBING __attribute__((no_sanitize("thread", "undefined", "coverage")))
#elif __has_attribute(no_sanitize_coverage)
#define SIMCC_PLUMBING __attribute__((no_sanitize("thread", "undefined"), no_sanitize_coverage))
#else
#define SIMCC_PLUMBING __attribute__((no_sanitize("thread", "undefined")))
#endif

// Of the values between <<< and >>>, nvcc requires only the first.
extern "C" void simcc_configure(const char *file, int line, dim3 grid, dim3 block = 1,
                                size_t shared_bytes = 0, struct CUstream_st *stream = 0);

extern "C" char simcc_dynamic_shared_memory[];

#ifdef SIMCC_FAST
extern "C" __thread char simcc_own_dynamic_shared_memory[];

// Tells the runtime to check nothing.
extern "C" {
__attribute__((weak)) char simcc_fast_code;
}
#endif

namespace simcc {

// A kernel's argument on its way to the threads, each of which receives it as a `Passed`.
template <class T, bool = std::is_trivially_copyable_v<T>> struct Argument {
    using Passed = T;
    T value;
};

template <class T> struct Argument<T &, false> {
    using Passed = T &;
    T &value;
};

// A GPU copies an argument's bytes, and runs neither its copy constructor nor its destructor.
template <class T> struct Argument<T, false> {
    using Passed = T &;
    union {
        mutable std::remove_const_t<T> value;
    };
    SIMCC_PLUMBING Argument(T &original) {
        const char *bytes = (const char *)__builtin_addressof(original);
        for (size_t i = 0; i < sizeof(T); i++) ((char *)this)[i] = bytes[i];
    }
    SIMCC_PLUMBING ~Argument() {}
};

template <class T> using Passed = typename Argument<T>::Passed;

// Checked code is not optimized, but this runs for every thread and has nothing to check.
#if defined(__clang__) || defined(SIMCC_FAST)
#define SIMCC_OPTIMIZED
#else
#define SIMCC_OPTIMIZED __attribute__((optimize("O1,no-inline,no-omit-frame-pointer")))
#endif

template <class Thread> SIMCC_PLUMBING SIMCC_OPTIMIZED void start_thread(void *thread) {
#ifdef SIMCC_FAST // the runtime has not copied the arguments, since here that mostly costs nothing
    alignas(Thread) char own[sizeof(Thread)];
    thread = __builtin_memcpy(own, thread, sizeof own);
#endif
    (*static_cast<Thread *>(thread))();
}

template <class Thread> SIMCC_INLINE void run(const char *name, int max_threads, Thread &&thread) {
    simcc_run_kernel(name, start_thread<Thread>, &thread, sizeof thread, max_threads);
}

// As in a launch with <<< >>>, no constructor or destructor may run. An object that has one is
// passed by its address anyway.
template <class T>
using InCall = std::conditional_t<
    std::is_trivially_move_constructible_v<T> || std::is_trivially_copy_constructible_v<T>, T, T &>;

template <class Function, class Places = void> struct Signature;

template <class... T>
struct Signature<void(T...)> : Signature<void(T...), std::index_sequence_for<T...>> {};

template <class... T, size_t... place> struct Signature<void(T...), std::index_sequence<place...>> {
    SIMCC_PLUMBING static void call(const void *kernel, void **arguments) {
        ((void (*)(InCall<T>...))kernel)((InCall<T> &&) *
                                         (std::remove_reference_t<T> *)arguments[place]...);
    }
    static constexpr size_t sizes[] = {sizeof(T)..., 0};
    static constexpr simcc_signature value = {call, sizeof...(T), sizes};
};

// The first argument of __launch_bounds__.
SIMCC_INLINE int max_threads(int threads, int = 0, int = 0) {
    return threads;
}

// A __shared__ variable, never constructed, between two gaps that catch stray accesses.
template <class T, bool = std::is_trivially_destructible_v<T>> struct alignas(1024) Shared {
    char before[SIMCC_SHARED_GAP];
    union {
        char nothing;
        T value;
    };
    char after[SIMCC_SHARED_GAP];
    constexpr Shared() : before(), nothing(), after() {}
};

template <class T> struct alignas(1024) Shared<T, false> {
    char before[SIMCC_SHARED_GAP];
    union {
        T value;
    };
    char after[SIMCC_SHARED_GAP];
    Shared() {}
    ~Shared() {}
};

// Storage for the declaration that `Tag` stands for. A static local would not do: it may have a
// guard variable, which is host memory.
template <class T, class Tag> Shared<T> shared;

// Tells the runtime the size of a copy's argument, if that is an array.
struct NotAnArray {
    SIMCC_INLINE NotAnArray(const volatile void *) {}
    template <class T> SIMCC_INLINE NotAnArray(const T &) {}
};

SIMCC_INLINE void announce(NotAnArray) {}

template <class T, size_t count> SIMCC_INLINE void announce(T (&array)[count]) {
    simcc_host_array(array, sizeof array);
}

} // namespace simcc
