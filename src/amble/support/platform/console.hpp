#pragma once
#include <cstdio>
#include <string_view>

// Results go to standard output, and all else to standard error. None of these throws: a command whose output is lost
// still writes its files, and ferror(stdout) reports the loss at the end.
namespace amble {
/// Makes both streams pass bytes unchanged, where Windows would add carriage returns. Call it before printing.
void prepare_console();

/// Whether the console was opened for this program and closes with it, as on Windows after a double click or a drop.
[[nodiscard]] bool has_own_console();

/// Writes UTF-8 text and flushes it, so that the two streams keep their order in one log.
void put_text(std::FILE* stream, std::string_view text);

void print_output(std::string_view text);
void print_warning(std::string_view warning);

/// A line of its own on standard error.
void print_remark(std::string_view line);

/// Whether standard error is a terminal, on which progress is worth showing.
[[nodiscard]] bool on_terminal();

/// Shows `line` in place of the last one; an empty one wipes it. Does nothing unless on_terminal().
void show_status(std::string_view line);

/// Discards what the whole process writes to standard error, for as long as it lives.
class MutedErrors {
public:
    MutedErrors();
    MutedErrors(const MutedErrors&) = delete;
    MutedErrors& operator=(const MutedErrors&) = delete;
    ~MutedErrors();

private:
    int saved_stream_;
};
} // namespace amble
