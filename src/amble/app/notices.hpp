#pragma once
#include <string>
#include <vector>

#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"

namespace amble {
/// Messages to the user, shown on standard error, and for a few seconds in the window.
class Notices {
public:
    struct Notice {
        std::string text;
        bool is_warning;
        double seconds_left;
    };

    void say(std::string_view text) { add(text, false); }
    void warn(std::string_view text) { add(text, true); }

    void age(double seconds) {
        for (Notice& notice : shown_) notice.seconds_left -= seconds;
        std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
    }

    /// The oldest first.
    [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

private:
    static constexpr std::size_t most_shown = 5;
    static constexpr double seconds_shown = 4; ///< A warning stays twice as long.

    void add(std::string_view text, bool is_warning) {
        if (shown_.size() == most_shown) shown_.erase(shown_.begin());
        shown_.push_back({valid_utf8(text), is_warning, is_warning ? 2 * seconds_shown : seconds_shown});
        print_remark((is_warning ? "amble: warning: " : "amble: ") + shown_.back().text);
    }

    std::vector<Notice> shown_;
};
} // namespace amble
