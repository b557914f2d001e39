#include "amble/render/light/bake_thread.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace amble::light {
BakeThread::BakeThread(std::shared_ptr<const ProbeField> stored, bool threaded) : baker_(std::move(stored)) {
    try {
        if (threaded) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // take() does the work instead.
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

std::unique_ptr<const ProbeImages> BakeThread::take(double frame_seconds) {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (has_work_ && !thread_.joinable()) step_in_frame(frame_seconds);
    return std::move(result_);
}

void BakeThread::step_in_frame(double frame_seconds) {
    constexpr double share_of_frame = 0.25, least_seconds = 0.002, most_seconds = 0.05;
    constexpr double seconds_between_results = 3; // Making one takes as long as several frames.
    if (input_ && !baker_.is_mid_pass()) baker_.update(*std::exchange(input_, std::nullopt));
    const std::chrono::duration<double> allowed(
        std::clamp(share_of_frame * frame_seconds, least_seconds, most_seconds));
    if (!baker_.fit_stored_probes()) baker_.refine_for(allowed);

    next_result_ -= frame_seconds;
    if (!baker_.is_mid_pass() && (next_result_ <= 0 || baker_.is_settled()) && baker_.take_news()) {
        result_ = std::make_unique<ProbeImages>(images_of(baker_.field()));
        next_result_ = seconds_between_results;
    }
    has_work_ = input_ || !baker_.is_settled();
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
