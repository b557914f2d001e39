#pragma once
#include "amble/replay/run/changes_since.hpp"
#include "amble/replay/run/checked_fields.hpp"
#include "amble/replay/run/event_comparison.hpp"
#include "amble/replay/run/walk_runner.hpp"

namespace amble::detail {
/// Compares a replay with its recording. Where they diverge, it notes the range of ticks and puts the replay back on
/// the recorded path at the next checkpoint, so that one run finds every stretch.
class Comparison {
public:
    /// Make it once a WalkRunner has restored the start, before the first tick. `serializer` is of the Sandbox as it
    /// was before that. A tolerance of 0 asks for the very same bits. The arguments must outlive it.
    Comparison(const Walk& walk, Sandbox& sandbox, const StateSerializer& serializer, const ChangesSince& changes,
               double tolerance);

    void after_tick(const WalkRunner& runner);
    /// The differences, in order.
    [[nodiscard]] std::vector<Failure> finish(const WalkRunner& runner);

    /// Whether every hash has matched.
    [[nodiscard]] bool exact() const { return exact_; }
    /// Whether a difference is that the level lacks an object that the recording names.
    [[nodiscard]] bool lost_objects() const { return lost_objects_; }

private:
    void compare_path(const WalkRunner& runner);
    void part(const WalkRunner& runner, Failure failure);
    void at_checkpoint(const WalkRunner& runner, const Checkpoint& checkpoint);
    [[nodiscard]] std::optional<Failure> object_astray(const WorldState& actual);
    void locate(const std::string& key, Failure::Misplaced& misplaced) const;
    [[nodiscard]] bool is_missing(const std::string& key);
    void rejoin(const WorldState& actual);
    void add_event_failures(Tick ticks);
    [[nodiscard]] bool during_stretch(Tick tick) const;
    [[nodiscard]] std::string cause_of(const DVec3& off) const;
    [[nodiscard]] std::string touched() const;

    const Walk& walk_;
    Sandbox& sandbox_;
    const StateSerializer& serializer_;
    const ChangesSince& changes_;
    double tolerance_;
    std::string player_;
    WorldState expected_;
    /// The moving things that the recording has not yet named, as they began. They are not compared.
    WorldState unreached_;
    CheckedFields checked_;
    std::size_t next_checkpoint_ = 0;
    std::vector<ReplayedEvent> events_;
    std::vector<std::pair<Tick, std::size_t>> lines_; ///< The tick at which each line began.
    std::vector<Failure> failures_;
    double explained_ = 0; ///< The deviation at which the last stretch's cause was found.
    bool astray_ = false;
    bool exact_ = true;
    bool lost_objects_ = false;
};
} // namespace amble::detail
