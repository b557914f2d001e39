#include "cli/arguments/man_page.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace amble::cli {
namespace {
constexpr const char* man_introduction = R"(.SH DESCRIPTION
.B amble
opens a scene and lets you walk in it in first person.
A walk can be recorded as a small text file, and replayed with no display as a test of the level.
.PP
LEVEL is an OBJ, glTF, GLB, FBX, Collada, PLY or STL file, or a level file
.RI ( *.level.json ).
Units are metres, seconds and degrees, and +Y is up.
With no command,
.B walk
is meant.
In the window, W A S D and the mouse move, and F1 lists the other controls.
)";

constexpr const char* man_ending = R"(.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
A check failed, or the audit found something.
.TP
.B 2
Bad usage, or input that cannot be read.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/amble/preferences.json
Key bindings, mouse and picture preferences.
.TP
.I share/doc/amble/
Under the prefix that amble is installed in: the manual, which begins at README.md.
.SH EXAMPLES
Record a walk, and check it after the level has changed:
.PP
.EX
amble hall.glb \-\-record door.walk
amble replay door.walk
.EE
)";

std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

std::string man_entries(const Subcommand& command, std::string_view group) {
    std::string entries;
    for (const Option& option : command.options) {
        if (option.group != group) continue;
        const std::string label = option.positional()
                                      ? fmt::format("\\fI{}\\fR", option.key())
                                      : fmt::format("\\fB{}\\fR \\fI{}\\fR", roff(option.name), roff(option.value));
        entries += fmt::format(".TP\n{}\n{}\n", label, roff(option.help));
    }
    return entries;
}

std::string man_synopsis(const Subcommand& command) {
    std::string line = fmt::format(".B amble {}\n[\\fIOPTION\\fR...]", command.name);
    for (const Option& option : command.options)
        if (option.positional()) line += fmt::format(" \\fI{}\\fR", option.name);
    return line + "\n.br\n";
}
} // namespace

std::string man_page(std::span<const Subcommand> commands) {
    std::string page = fmt::format(".TH AMBLE 1 \"\" \"amble {}\"\n.SH NAME\namble \\- {}\n", AMBLE_VERSION, purpose);
    page += ".SH SYNOPSIS\n";
    for (const Subcommand& command : commands) page += man_synopsis(command);
    page += ".B amble\n\\fB\\-\\-help\\fR | \\fB\\-\\-version\\fR\n";
    page += man_introduction;

    // Several commands take the same group of options, which is listed once.
    std::map<std::string, std::string> groups;
    std::map<std::string, std::string> takers;
    page += ".SH COMMANDS\n";
    for (const Subcommand& command : commands) {
        page += fmt::format(".SS {}\n{}.\n", command.name, roff(command.summary));
        std::vector<std::string> seen{Option{}.group};
        page += man_entries(command, seen.front());
        for (const Option& option : command.options) {
            if (std::ranges::count(seen, option.group) > 0) continue;
            seen.push_back(option.group);
            groups.try_emplace(option.group, man_entries(command, option.group));
            takers[option.group] += (takers[option.group].empty() ? "" : ", ") + command.name;
        }
    }
    for (const auto& [group, entries] : groups)
        page += fmt::format(".SS {}\nThese are for: {}.\n{}", group, takers[group], entries);
    return page + man_ending;
}
} // namespace amble::cli
