#include "amble/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace amble {
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::size_t failed_at = count;
    const auto drain = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                work(i);
            } catch (...) {
                const std::scoped_lock lock(failure_mutex);
                if (i < failed_at) failure = std::current_exception();
                failed_at = std::min(failed_at, i);
                next = count;
            }
        }
    };

    const std::size_t threads = std::min<std::size_t>(count, jobs > 0 ? jobs : std::thread::hardware_concurrency());
    std::vector<std::jthread> helpers;
    try {
        for (std::size_t i = 1; i < threads; ++i) helpers.emplace_back(drain);
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // Under a cap on memory or threads, the threads that did start do all the work.
    }
    drain();
    helpers.clear();
    if (failure) std::rethrow_exception(failure);
}
} // namespace amble
