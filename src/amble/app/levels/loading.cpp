#include "amble/app/levels/loading.hpp"

#include "amble/support/error.hpp"

namespace amble {
Loading::Loading(std::function<std::unique_ptr<Session>(const Report&)> work)
    : result_(std::async(std::launch::async, [this, work = std::move(work)] {
          return work([this](std::string_view stage, double done) { report(stage, done); });
      })) {}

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
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}
} // namespace amble
