#include "amble/app/levels/loading.hpp"

#include "amble/support/error.hpp"

namespace amble {
// Not std::async: when libc++'s cannot start a thread, it waits for that thread for ever.
Loading::Loading(std::function<std::unique_ptr<Session>(const Report&)> work)
    : task_([this, work = std::move(work)] {
          return work([this](std::string_view stage, double done) { report(stage, done); });
      }),
      result_(task_.get_future()) {
    try {
        thread_ = std::jthread(std::ref(task_));
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // take() does the work instead.
    }
}

std::unique_ptr<Session> Loading::take() {
    if (!thread_.joinable()) task_();
    return result_.get();
}

void Loading::report(std::string_view stage, double done) {
    if (cancelled_) throw Error("the load was cancelled");
    const std::scoped_lock lock(mutex_);
    progress_ = {std::string(stage), done};
}

LoadProgress Loading::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

bool Loading::finished() const {
    return !thread_.joinable() || result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}
} // namespace amble
