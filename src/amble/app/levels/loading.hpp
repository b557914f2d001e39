#pragma once
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "amble/app/levels/session.hpp"

namespace amble {
struct LoadProgress {
    std::string stage;
    double done = 0; ///< From 0 to 1.
};

/// A Session being made on another thread. Where none can be started, as in a web page, take() makes it.
class Loading {
public:
    using Report = decltype(LevelOptions::progress);

    explicit Loading(std::function<std::unique_ptr<Session>(const Report&)> work);
    /// Makes the work's next report throw, and waits for it to end.
    ~Loading() { cancelled_ = true; }

    [[nodiscard]] LoadProgress progress() const;
    [[nodiscard]] bool finished() const;
    /// Call it once finished() is true. Throws what the work threw.
    [[nodiscard]] std::unique_ptr<Session> take();

private:
    void report(std::string_view stage, double done);

    mutable std::mutex mutex_;
    LoadProgress progress_{"starting"};
    std::atomic<bool> cancelled_ = false;
    std::packaged_task<std::unique_ptr<Session>()> task_;
    std::future<std::unique_ptr<Session>> result_;
    std::jthread thread_; ///< Last, so that it is joined before the other members die.
};
} // namespace amble
