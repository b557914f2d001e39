#include "cli/arguments/setting_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::cli {
namespace {
Kernel read_kernel(const std::string& name) {
    if (name == "fastest") return Kernel::fastest;
    if (name == "scalar") return Kernel::scalar;
    if (name == "4") return Kernel::four_wide;
    if (name != "8") throw Error("--kernel must be fastest, scalar, 4 or 8, not " + quote(name));
    if (!is_available(Kernel::eight_wide)) throw Error("--kernel 8 needs a processor with AVX2");
    return Kernel::eight_wide;
}
} // namespace

std::vector<Option> with_setting_flags(std::vector<Option> options) {
    for (std::size_t i = 0; i < setting_names().size(); ++i) {
        const auto setting = static_cast<Setting>(i);
        const std::span<const std::string_view> words = setting_choices(setting);
        options.push_back({"--" + std::string(setting_names()[i]),
                           words.empty() ? "NUMBER" : fmt::to_string(fmt::join(words, "|")),
                           std::string(setting_meaning(setting)), "Settings"});
    }
    options.push_back({"--spawn", "X,Y,Z", "Where the player's feet start (the level's, else found)", "Settings"});
    options.push_back(
        {"--kernel", "fastest|scalar|4|8", "The vector width, which changes only the speed (fastest)", "Settings"});
    return options;
}

SandboxOptions read_setting_flags(const Arguments& arguments) {
    SandboxOptions options{.model_defaults = Defaults::format_2};
    for (const std::string_view name : setting_names())
        if (const auto value = arguments.text("--" + std::string(name)))
            options.settings.push_back(parse_setting(name, *value));
    if (const auto spawn = arguments.numbers("--spawn", 3)) options.spawn = {(*spawn)[0], (*spawn)[1], (*spawn)[2]};
    options.kernel = read_kernel(lower_case(arguments.text("--kernel").value_or("fastest")));
    return options;
}

unsigned read_jobs(const Arguments& arguments) {
    constexpr long most_jobs = 1024; // Beyond any machine, so that a typo cannot use up the system's threads.
    return static_cast<unsigned>(arguments.whole_number("--jobs", 1, most_jobs).value_or(0));
}
} // namespace amble::cli
