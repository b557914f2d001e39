#pragma once
#include <chrono>
#include <filesystem>

#include <fmt/format.h>

#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"

namespace amble::cli {
/// One line on the terminal, which appears only if the work takes long and is wiped when it ends.
class ProgressLine {
public:
    explicit ProgressLine(const std::filesystem::path& path) : name_(quote(path.filename().string())) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_) show_status("");
    }

    void show(std::string_view stage, double done) {
        if (Clock::now() < next_) return;
        next_ = Clock::now() + between_lines;
        shown_ = true;
        show_status(fmt::format("{:3.0f}% {}: {}", 100 * done, name_, stage));
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds before_first_line{400}, between_lines{100};

    std::string name_;
    Clock::time_point next_ = Clock::now() + before_first_line;
    bool shown_ = false;
};
} // namespace amble::cli
