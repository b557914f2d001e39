#pragma once
#include <span>

#include "amble/replay/check.hpp"

namespace amble {
/// `file:line: tick N (T s): message`, and any further lines indented.
[[nodiscard]] std::string describe(const WalkResult& result, const Failure& failure);

/// The worst deviation, and then in order of time the failed checks and the next worst few.
[[nodiscard]] std::vector<const Failure*> worth_describing(const WalkResult& result);

/// A line for the worst deviation and for each failed check: for a walk whose cause has been described already.
[[nodiscard]] std::string describe_briefly(const WalkResult& result);

/// The cause of the first failure worth describing that has one; or empty.
[[nodiscard]] std::string leading_cause(const WalkResult& result);

/// A line for each leading cause that several walks share, the commonest first.
[[nodiscard]] std::string shared_causes(std::span<const WalkResult> results);

/// `N passed, N failed`.
[[nodiscard]] std::string tally(std::span<const WalkResult> results);

/// A note on a walk that passed, such as `120 ticks, bit-exact`.
[[nodiscard]] std::string how_it_passed(const WalkResult& result);
} // namespace amble
