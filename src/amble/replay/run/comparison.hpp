#pragma once
#include "amble/replay/run/checked_fields.hpp"
#include "amble/replay/run/walk_runner.hpp"

namespace amble::detail {
/// Compares a replay with its recording. Where they diverge, it notes the range of ticks and puts the replay back on
/// the
/// recorded path at the next checkpoint, so that one run finds every stretch.
class Comparison {
public:
    /// `fresh` is from open_sandbox(), before a WalkRunner has it. A tolerance of 0 asks for the very same bits.
    Comparison(const Walk& walk, Sandbox& fresh, double tolerance);

    void after_tick(const WalkRunner& runner);
    /// The differences, in order.
    [[nodiscard]] std::vector<Failure> finish(const WalkRunner& runner);

    /// Whether every hash has matched.
    [[nodiscard]] bool exact() const { return exact_; }
    /// What is not as it was for the recording: the level, the settings or the simulation.
    [[nodiscard]] std::string what_changed() const;

private:
    void part(const WalkRunner& runner, const std::string& how);
    void at_checkpoint(const WalkRunner& runner, const Checkpoint& checkpoint);
    [[nodiscard]] std::string object_astray(const WorldState& actual) const;
    void rejoin(const WorldState& actual);
    void compare_events(Tick ticks);
    [[nodiscard]] bool during_stretch(Tick tick) const;
    [[nodiscard]] std::string touched() const;

    const Walk& walk_;
    Sandbox& sandbox_;
    double tolerance_;
    StateSerializer serializer_;
    Fingerprints fingerprints_;
    std::string player_;
    WorldState expected_;
    CheckedFields checked_;
    std::size_t next_checkpoint_ = 0;
    std::vector<WalkEvent> events_;
    std::vector<std::pair<Tick, std::size_t>> lines_; ///< The tick at which each line began.
    std::vector<Failure> failures_;
    bool astray_ = false;
    bool exact_ = true;
};
} // namespace amble::detail
