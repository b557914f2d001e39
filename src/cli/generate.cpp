#include "amble/support/console.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"
#include "amble/support/text.hpp"
#include "cli/commands.hpp"
#include "cli/completions.hpp"
#include "cli/man_page.hpp"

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
                if (const auto path = arguments.text("--out"))
                    write_file(*path, text);
                else
                    print_output(text);
                return all_well;
            }};
}
} // namespace amble::cli
