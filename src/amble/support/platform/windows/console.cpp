#include "amble/support/platform/console.hpp"

#include <fcntl.h>
#include <io.h>

#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace {
HANDLE handle_of(std::FILE* stream) {
    return LongToHandle(static_cast<long>(_get_osfhandle(_fileno(stream))));
}

// Not isatty(), which also holds for NUL.
bool is_console(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}
} // namespace

void prepare_console() {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    HANDLE errors = handle_of(stderr); // show_status() writes an escape sequence to it.
    if (DWORD mode = 0; GetConsoleMode(errors, &mode) != 0)
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool has_own_console() {
    DWORD process = 0;
    return GetConsoleProcessList(&process, 1) == 1 && is_console(stdin) && is_console(stderr);
}

// A console takes UTF-16, whatever its code page.
void put_text(std::FILE* stream, std::string_view text) {
    if (is_console(stream)) {
        const std::wstring wide = win32::widen(text);
        DWORD written = 0;
        std::fflush(stream);
        WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
        return;
    }
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

bool on_terminal() {
    return is_console(stderr);
}

MutedErrors::MutedErrors() : saved_stream_(_dup(_fileno(stderr))) {
    if (saved_stream_ < 0) return;
    if (const int nowhere = _open("NUL", _O_WRONLY); nowhere >= 0) {
        _dup2(nowhere, _fileno(stderr));
        _close(nowhere);
    }
}

MutedErrors::~MutedErrors() {
    if (saved_stream_ < 0) return;
    _dup2(saved_stream_, _fileno(stderr));
    _close(saved_stream_);
}
} // namespace amble
