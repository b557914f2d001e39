#include "amble/support/platform/console.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace amble {
void prepare_console() {}

bool has_own_console() {
    return false;
}

void put_text(std::FILE* stream, std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

bool on_terminal() {
    return isatty(STDERR_FILENO) == 1;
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
