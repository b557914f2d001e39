#pragma once
#include <cstddef>
#include <functional>

namespace amble {
/// Calls `work(i)` once for each i below `count`, on up to `jobs` threads (0: one a core), the caller's among them.
/// If calls throw, no more are started and the exception of the lowest i is rethrown.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);
} // namespace amble
