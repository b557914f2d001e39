#pragma once
#include <span>
#include <string>
#include <string_view>

#include "amble/replay/check.hpp"

namespace amble {
/// JUnit XML, with a test case for each result. `suite` names the test suite.
[[nodiscard]] std::string junit_report(std::span<const WalkResult> results, std::string_view suite = "walks");

/// One self-contained page. It has figures for the results that were run with CheckOptions::illustrate.
[[nodiscard]] std::string html_report(std::span<const WalkResult> results);
} // namespace amble
