#include "amble/support/platform/console.hpp"

#include "amble/support/text.hpp"

namespace amble {
void print_output(std::string_view text) {
    put_text(stdout, text);
}

void print_warning(std::string_view warning) {
    print_remark("amble: warning: " + printable(warning));
}

void print_remark(std::string_view line) {
    put_text(stderr, std::string(line) + '\n');
}

void show_status(std::string_view line) {
    if (on_terminal()) put_text(stderr, "\r\033[K" + std::string(line));
}
} // namespace amble
