#pragma once
#include <exception>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

namespace amble::testing {
/// For EXPECT_TRUE: whether `text` has `part` in it.
inline ::testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess() << "found in: " << text;
    return ::testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

/// What `action` throws, or "nothing was thrown".
template <class Action>
std::string error_of(Action&& action) {
    try {
        static_cast<void>(action());
    } catch (const std::exception& error) {
        return error.what();
    }
    return "nothing was thrown";
}
} // namespace amble::testing
