#pragma once
#include <algorithm>
#include <chrono>
#include <thread>

namespace amble::testing {
/// Asks `condition()` until it holds. The limit is only there to end a failing test, so it is generous.
template <class Condition>
[[nodiscard]] bool eventually(Condition&& condition, std::chrono::seconds limit = std::chrono::seconds(60)) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    for (int pause = 1; !condition(); ++pause) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(std::min(pause, 20)));
    }
    return true;
}
} // namespace amble::testing
