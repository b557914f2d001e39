#include "amble/render/light/bake_thread.hpp"

#include <system_error>
#include <utility>

namespace amble::light {
BakeThread::BakeThread() {
    try {
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // Frames keep their flat ambient light.
    }
}

void BakeThread::offer(BakeInput input) {
    const std::scoped_lock lock(mutex_);
    if (has_failed_) return;
    input_ = std::move(input);
    has_work_ = true;
    changed_.notify_all();
}

void BakeThread::wait(BakeInput input) {
    std::unique_lock lock(mutex_);
    if (has_failed_) return;
    input_ = std::move(input);
    has_work_ = is_awaited_ = true;
    changed_.notify_all();
    while (has_work_ && !thread_.joinable()) step(lock, {});
    changed_.wait(lock, [&] { return !has_work_; });
    is_awaited_ = false;
}

std::unique_ptr<const ProbeImages> BakeThread::take() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return std::move(result_);
}

void BakeThread::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return has_work_; }) && !stop.stop_requested()) step(lock, stop);
}

void BakeThread::step(std::unique_lock<std::mutex>& lock, const std::stop_token& stop) {
    const std::optional<BakeInput> input = std::exchange(input_, std::nullopt);
    const bool is_awaited = is_awaited_;
    lock.unlock();
    std::unique_ptr<const ProbeImages> result;
    std::exception_ptr failure;
    try {
        if (input) baker_.update(*input);
        // Half of the cores are left to the frames.
        baker_.refine(is_awaited ? 0 : std::max(std::thread::hardware_concurrency() / 2, 1U), stop);
        if ((!is_awaited || baker_.is_settled()) && baker_.take_news())
            result = std::make_unique<ProbeImages>(images_of(baker_.field()));
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    if (result) result_ = std::move(result);
    if (failure) failure_ = failure;
    has_failed_ = failure != nullptr;
    has_work_ = !has_failed_ && (input_ || !baker_.is_settled());
    changed_.notify_all();
}
} // namespace amble::light
