#pragma once
#include <cstddef>
#include <optional>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace amble::testing {
/// Bytes that are allocated now. Null where the C library's allocator is not the one in use, as under a sanitizer.
inline std::optional<double> heap_in_use() {
#ifdef __GLIBC__
    const auto in_use = [] {
        const struct mallinfo2 heap = mallinfo2();
        return heap.uordblks + heap.hblkhd;
    };
    constexpr std::size_t probe_size = 1 << 16; // Too large for the caches that count as in use.
    const std::size_t before = in_use();
    void* volatile probe = malloc(probe_size);
    const bool counted = in_use() >= before + probe_size;
    free(probe);
    if (counted) return static_cast<double>(before);
#elif defined(_WIN32)
    double used = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _USEDENTRY) used += static_cast<double>(block._size);
    if (used > 0) return used;
#endif
    return std::nullopt;
}
} // namespace amble::testing
