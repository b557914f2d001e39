#include "amble/replay/outputs.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/text.hpp"
#include "cli/arguments/completions.hpp"
#include "cli/arguments/man_page.hpp"
#include "cli/commands/commands.hpp"

namespace amble::cli {
namespace {
std::string generated(const std::string& kind, std::span<const Subcommand> commands) {
    if (kind == "man") return man_page(commands);
    if (kind == "bash") return bash_completion(commands);
    if (kind == "zsh") return zsh_completion(commands);
    if (kind == "fish") return fish_completion(commands);
    throw Error("generate makes man, bash, zsh or fish, not " + quote(kind));
}
} // namespace

Subcommand generate_command(const std::vector<Subcommand>& commands) {
    return {"generate",
            "Print the man page, or a shell's completion script",
            {{"KIND", "man|bash|zsh|fish", "man, bash, zsh or fish"}, {"--out", "FILE", "Write it there instead"}},
            [&commands](const Arguments& arguments) {
                const std::string text = generated(lower_case(*arguments.text("KIND")), commands);
                const std::optional<std::string> path = arguments.text("--out");
                if (path) detail::require_safe_output(*path, "");
                if (path)
                    write_file(*path, text);
                else
                    print_output(text);
                return all_well;
            }};
}
} // namespace amble::cli
