#pragma once
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// CLI11 takes seconds to compile, so commands describe themselves in these plain terms and only one file sees it.
namespace amble::cli {
enum ExitStatus : int { all_well = 0, check_failed = 1, bad_input = 2 };

inline constexpr const char* purpose = "Walk through an OBJ or glTF scene, and turn any walk into a regression test";

struct Option {
    /// `--name`, or `-n,--name`. With no dashes it is positional: `NAME`, optional as `[NAME]`, many as `NAME...`.
    std::string name;
    std::string value; ///< What help calls its value, or its choices as `a|b`. Empty for a switch.
    std::string help;
    std::string group = "Options";

    /// `--name` or `NAME`, with nothing around it.
    [[nodiscard]] std::string key() const {
        const std::size_t start = name.find_first_of(",[") + 1;
        return name.substr(start, name.find_first_of("].") - start);
    }
    [[nodiscard]] bool positional() const { return !name.starts_with('-'); }
};

/// What was typed, by long name (`--trace`) or positional name (`LEVEL`). A bad value is an Error naming the option.
class Arguments {
public:
    explicit Arguments(std::map<std::string, std::vector<std::string>> given) : given_(std::move(given)) {}

    [[nodiscard]] bool has(const std::string& name) const { return given_.contains(name); }
    [[nodiscard]] std::span<const std::string> all(const std::string& name) const;
    /// The last, if it was given more than once.
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
    [[nodiscard]] std::optional<double> number(const std::string& name, double least, double most) const;
    [[nodiscard]] std::optional<std::int64_t> whole_number(const std::string& name, std::int64_t least,
                                                           std::int64_t most) const;
    /// Exactly `count` numbers, such as `1,2,3`.
    [[nodiscard]] std::optional<std::vector<double>> numbers(const std::string& name, std::size_t count,
                                                             char separator = ',') const;

private:
    std::map<std::string, std::vector<std::string>> given_;
};

struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::function<int(const Arguments&)> run;
};

/// Runs the command that the arguments name, or `fallback` if they name none, and returns the exit status.
/// It prints help, and any exception as an error.
int run_command_line(std::span<const Subcommand> commands, const std::string& fallback, int argc, char** argv);
} // namespace amble::cli
