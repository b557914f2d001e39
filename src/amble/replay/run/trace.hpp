#pragma once
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/platform/files.hpp"

namespace amble::detail {
/// Writes a CSV row for each tick, with numbers that read back exactly.
class Trace {
public:
    explicit Trace(const std::filesystem::path& path);

    void after_tick(const WalkRunner& runner, const Character& player);
    void finish() { file_.commit(); }

private:
    AtomicFile file_;
};
} // namespace amble::detail
