#pragma once
#include <condition_variable>
#include <mutex>
#include <thread>

#include "amble/render/light/baker.hpp"
#include "amble/render/light/probe_images.hpp"

namespace amble::light {
/// Runs a Baker behind the frames. Where no thread can be started, as in a web page, each frame does a little of it.
class BakeThread {
public:
    /// See Baker for `stored`.
    explicit BakeThread(std::shared_ptr<const ProbeField> stored = nullptr, bool threaded = true);

    /// Replaces any input that has not been taken up. It never waits for the bake.
    void offer(BakeInput input);
    /// Bakes `input` on every core, and returns when the light has settled.
    void wait(BakeInput input);
    /// The probes, if they have changed since the last call. Throws what the bake threw, once.
    /// With no thread, it first bakes for a share of `frame_seconds`.
    [[nodiscard]] std::unique_ptr<const ProbeImages> take(double frame_seconds = 0);

private:
    void run(const std::stop_token& stop);
    /// Takes up the input and runs a pass, with the lock released meanwhile.
    void step(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
    void step_in_frame(double frame_seconds);

    Baker baker_;
    double next_result_ = 0; ///< With no thread: the seconds until unsettled light may be shown again.
    std::mutex mutex_;       ///< For all that follows.
    std::condition_variable_any changed_;
    std::optional<BakeInput> input_;
    bool has_work_ = false;
    bool is_awaited_ = false;
    std::unique_ptr<const ProbeImages> result_;
    std::exception_ptr failure_;
    bool has_failed_ = false;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};
} // namespace amble::light
