#include "cli/arguments/command_line.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"

namespace amble::cli {
namespace {
using Declared = std::map<std::string, CLI::Option*>;

Declared declare(CLI::App& app, const Subcommand& command) {
    Declared declared;
    for (const Option& option : command.options) {
        CLI::Option*& made = declared[option.key()];
        if (option.positional()) {
            made =
                app.add_option(option.key(), CLI::callback_t(), option.help)->required(!option.name.starts_with('['));
            if (option.name.ends_with("...")) made->expected(1, -1)->allow_extra_args();
        } else if (option.value.empty()) {
            made = app.add_flag(option.name, option.help)->disable_flag_override()->group(option.group);
        } else {
            made = app.add_option(option.name, CLI::callback_t(), option.help)->type_name(option.value);
            made->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group(option.group);
        }
    }
    return declared;
}

// The arguments, reversed as CLI11 takes them. `amble hall.obj` runs the fallback command, but `amble repaly x` is
// reported as a typo.
std::vector<std::string> words_of(std::span<const Subcommand> commands, const std::string& fallback, int argc,
                                  char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    const std::string first = words.empty() ? "" : words.front();
    std::vector<std::string_view> names;
    for (const Subcommand& command : commands) names.emplace_back(command.name);
    if (first == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    } else if (std::ranges::count(names, first) == 0 && first != "--help" && first != "-h" && first != "--version") {
        const bool bare_word = !first.empty() && first.find_first_of("-./\\") == std::string::npos;
        if (bare_word && !std::filesystem::exists(first))
            throw Error("no command or file is named " + quote(first) + suggestion(first, names));
        if (std::ranges::count(names, fallback) == 0)
            throw Error("this build has no window; see 'amble --help' for its commands");
        words.insert(words.begin(), fallback);
    }
    std::ranges::reverse(words);
    return words;
}

void refuse_leftovers(const CLI::App& app, const Declared& declared) {
    if (app.remaining_size() == 0) return;
    const std::string word = app.remaining().front();
    if (!word.starts_with('-')) throw Error("one argument too many: " + quote(word));
    std::vector<std::string_view> names;
    for (const auto& [name, option] : declared) names.emplace_back(name);
    throw Error("unknown option " + quote(word) + suggestion(word.substr(0, word.find('=')), names));
}

// A file that is dropped on the program comes with any working folder, even one of the system's. Recordings and
// screenshots belong beside the file.
void work_beside(const std::filesystem::path& dropped) {
    std::error_code unreachable;
    if (dropped.is_absolute()) std::filesystem::current_path(dropped.parent_path(), unreachable);
}

int parse_and_run(std::span<const Subcommand> commands, const std::string& fallback, int argc, char** argv) {
    CLI::App app(purpose, "amble");
    app.set_version_flag("--version", "amble " AMBLE_VERSION, "Print the version and exit");
    app.footer("With no command, '" + fallback + "' is meant. 'amble COMMAND --help' lists a command's options.\n" +
               "Exit status: 0 all well; 1 a check failed or the audit found something; 2 bad usage or input.");
    app.require_subcommand(1);
    app.allow_windows_style_options(false); // /levels/hall.obj is a path.
    std::vector<Declared> declared;
    for (const Subcommand& command : commands)
        declared.push_back(
            declare(*app.add_subcommand(command.name, command.summary)->footer("")->allow_extras(), command));
    try {
        app.parse(words_of(commands, fallback, argc, argv));
    } catch (const CLI::Success& asked) {
        return app.exit(asked);
    } catch (const CLI::ParseError& error) {
        throw Error(std::string(error.what()) + "; see --help");
    }

    const CLI::App& chosen = *app.get_subcommands().front();
    const auto index = std::ranges::find(commands, chosen.get_name(), &Subcommand::name) - commands.begin();
    refuse_leftovers(chosen, declared[index]);
    std::map<std::string, std::vector<std::string>> given;
    for (const auto& [name, option] : declared[index])
        if (option->count() > 0) given[name] = option->results();
    return commands[index].run(Arguments(std::move(given)));
}
} // namespace

int run_command_line(std::span<const Subcommand> commands, const std::string& fallback, int argc, char** argv) {
    prepare_console();
    try {
        if (argc == 2 && has_own_console()) work_beside(argv[1]);
        const int status = parse_and_run(commands, fallback, argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("amble: out of memory\n", stderr);
    } catch (const std::exception& error) {
        print_remark(std::string("amble: ") + error.what());
    }
    if (has_own_console()) {
        print_remark("Press Enter to close this window.");
        std::getchar();
    }
    return bad_input;
}
} // namespace amble::cli
