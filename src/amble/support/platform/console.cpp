#include "amble/support/platform/console.hpp"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "amble/support/text.hpp"

namespace amble {
namespace {
// Flushed, so that the two streams keep their order in one log.
void put_text(std::FILE* stream, std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}
} // namespace

void print_output(std::string_view text) {
    put_text(stdout, text);
}

void print_warning(std::string_view warning) {
    print_remark("amble: warning: " + printable(warning));
}

void print_remark(std::string_view line) {
    put_text(stderr, std::string(line) + '\n');
}

bool on_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

void show_status(std::string_view line) {
    if (on_terminal()) put_text(stderr, "\r\033[K" + std::string(line));
}

MutedErrors::MutedErrors() : saved_stream_(dup(STDERR_FILENO)) {
    if (saved_stream_ < 0) return;
    if (const int nowhere = open("/dev/null", O_WRONLY); nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

MutedErrors::~MutedErrors() {
    if (saved_stream_ < 0) return;
    dup2(saved_stream_, STDERR_FILENO);
    close(saved_stream_);
}
} // namespace amble
