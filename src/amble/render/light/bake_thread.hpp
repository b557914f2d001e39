#pragma once
#include <condition_variable>
#include <mutex>
#include <thread>

#include "amble/render/light/baker.hpp"
#include "amble/render/light/probe_images.hpp"

namespace amble::light {
/// Runs a Baker behind the frames. Where no thread can be started, only wait() bakes.
class BakeThread {
public:
    BakeThread();

    /// Replaces any input that has not been taken up. It never waits for the bake.
    void offer(BakeInput input);
    /// Bakes `input` on every core, and returns when the light has settled.
    void wait(BakeInput input);
    /// The probes, if they have changed since the last call. Throws what the bake threw, once.
    [[nodiscard]] std::unique_ptr<const ProbeImages> take();

private:
    void run(const std::stop_token& stop);
    /// Takes up the input and runs a pass, with the lock released meanwhile.
    void step(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);

    Baker baker_;
    std::mutex mutex_; ///< For all that follows.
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
