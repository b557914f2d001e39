#pragma once

// Speeds, as shares of the walking speed.
namespace amble::detail {
constexpr double climb_share = 0.7;
constexpr double swim_share = 0.6;
constexpr double fly_share = 2;
constexpr double fast_fly_share = 7;
} // namespace amble::detail
