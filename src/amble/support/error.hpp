#pragma once
#include <filesystem>
#include <stdexcept>
#include <string>

namespace amble {
/// Input that amble cannot use, or output that it cannot write. `what()` is fit to show to a user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// The message is `file: cause`.
    Error(const std::filesystem::path& file, const std::string& cause) : runtime_error(file.string() + ": " + cause) {}

    /// The message is `file:line: cause`. Lines count from 1.
    Error(const std::filesystem::path& file, std::size_t line, const std::string& cause)
        : runtime_error(file.string() + ":" + std::to_string(line) + ": " + cause) {}
};
} // namespace amble
