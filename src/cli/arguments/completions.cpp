#include "cli/arguments/completions.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace amble::cli {
namespace {
// The option's choices, separated by spaces; empty if it takes any value.
std::string choices_of(const Option& option) {
    std::string choices = option.value.find('|') == std::string::npos ? "" : option.value;
    std::ranges::replace(choices, '|', ' ');
    return choices;
}

bool takes_file(const Option& option) {
    const std::string& value = option.value;
    if (option.positional()) return value.empty();
    return value.find('.') != std::string::npos || value == "LEVEL" || value == "FILE" || value == "FOLDER" ||
           value == "EARLIER";
}

// Such as {"-j", "--jobs"}.
std::vector<std::string> spellings_of(const Option& option) {
    if (option.name == option.key()) return {option.name};
    return {option.name.substr(0, option.name.find(',')), option.key()};
}

std::string command_names(std::span<const Subcommand> commands) {
    std::string names;
    for (const Subcommand& command : commands) names += (names.empty() ? "" : " ") + command.name;
    return names;
}

// Quotes `text` as one shell word, and puts a backslash before each character in `special`.
std::string shell_word(std::string_view text, std::string_view special = "") {
    std::string word = "'";
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) word += '\\';
        word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + "'";
}

std::string bash_cases(const Subcommand& command) {
    std::string cases, flags = "--help", positional = "files=1";
    for (const Option& option : command.options) {
        const std::string answer = takes_file(option) ? "files=1" : "words=" + shell_word(choices_of(option));
        if (option.positional()) {
            positional = answer;
            continue;
        }
        flags += " " + option.key();
        if (option.value.empty()) continue;
        for (const std::string& name : spellings_of(option))
            cases += fmt::format("    {},{},*) {} ;;\n", command.name, name, answer);
    }
    return cases + fmt::format("    {0},*,-*) words='{1}' ;;\n    {0},*) {2} ;;\n", command.name, flags, positional);
}

std::string zsh_specifications(const Subcommand& command) {
    std::string line = "'--help[List these options]'";
    for (const Option& option : command.options) {
        const std::string choices = choices_of(option);
        const std::string action = takes_file(option) ? "_files" : choices.empty() ? " " : "(" + choices + ")";
        if (option.positional()) {
            const char* many = option.name.ends_with("...") ? "*" : "";
            line += fmt::format(" \\\n        '{}:{}:{}'", many, option.key(), action);
            continue;
        }
        const std::string value = option.value.empty() ? "" : ":" + option.value + ":" + action;
        for (const std::string& name : spellings_of(option))
            line += fmt::format(" \\\n        '{}{}['{}']{}'", name, value.empty() || name != option.key() ? "" : "=",
                                shell_word(option.help, "[]"), value);
    }
    return line;
}

std::string fish_arguments(const Option& option) {
    std::string line;
    if (!option.positional()) {
        for (const std::string& name : spellings_of(option))
            line += name == option.key() ? " -l " + name.substr(2) : " -s " + name.substr(1);
        line += " -d " + shell_word(option.help) + (option.value.empty() ? "" : " -r");
    }
    if (!takes_file(option) && !option.value.empty()) line += " -f -a " + shell_word(choices_of(option));
    return line;
}
} // namespace

std::string bash_completion(std::span<const Subcommand> commands) {
    std::string cases;
    for (const Subcommand& command : commands) cases += bash_cases(command);
    return fmt::format(R"(_amble() {{
    local word=$2 before=$3 command=${{COMP_WORDS[1]}} words= files=
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    [[ $COMP_CWORD -gt 1 && ' {0} ' == *" $command "* ]] || command={1}
    case $command,$before,$word in
{2}    esac
    [[ $COMP_CWORD == 1 ]] && words+=' {0} --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; [[ $files ]] && compgen -f -- "$word")
}}
complete -o filenames -F _amble amble
)",
                       command_names(commands), commands.front().name, cases);
}

std::string zsh_completion(std::span<const Subcommand> commands) {
    std::string summaries, cases;
    for (const Subcommand& command : commands) {
        summaries += "\n    " + shell_word(command.name + ":" + command.summary);
        cases += fmt::format("{})\n    _arguments {} ;;\n", command.name, zsh_specifications(command));
    }
    return fmt::format(R"(#compdef amble
local command={0}
local -a commands=({1})
if (( CURRENT == 2 )); then
    _describe command commands
elif (( ${{commands[(I)${{(b)words[2]}}:*]}} )); then
    command=$words[2]
    shift words
    (( CURRENT-- ))
fi
case $command in
{2}esac
)",
                       commands.front().name, summaries, cases);
}

std::string fish_completion(std::span<const Subcommand> commands) {
    std::string script;
    for (const Subcommand& command : commands) {
        script += fmt::format("complete -c amble -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              shell_word(command.summary));
        const std::string when = &command == commands.data()
                                     ? "not __fish_seen_subcommand_from " + command_names(commands.subspan(1))
                                     : "__fish_seen_subcommand_from " + command.name;
        for (const Option& option : command.options)
            if (const std::string arguments = fish_arguments(option); !arguments.empty())
                script += fmt::format("complete -c amble -n '{}'{}\n", when, arguments);
    }
    return script;
}
} // namespace amble::cli
