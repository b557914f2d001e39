#include "amble/app/app.hpp"
#include "amble/app/demo.hpp"
#include "amble/support/error.hpp"
#include "cli/commands.hpp"
#include "cli/loading.hpp"
#include "cli/render_flags.hpp"
#include "cli/setting_flags.hpp"

namespace amble::cli {
namespace {
int walk(const Arguments& arguments) {
    AppOptions options{.loader = load_level,
                       .sandbox = read_setting_flags(arguments),
                       .size = read_size(arguments),
                       .quality = read_quality(arguments)};
    options.level = arguments.has("LEVEL") ? std::filesystem::path(*arguments.text("LEVEL")) : find_demo();
    // A slip in the name is told before a window flashes up, and before the lack of a display.
    std::error_code unreachable;
    if (!std::filesystem::exists(options.level, unreachable)) throw Error(options.level, "no such file");
    run_app(options);
    return all_well;
}
} // namespace

Subcommand walk_command() {
    return {"walk", "Open a window and walk through a level",
            with_setting_flags({
                {"[LEVEL]", "", "A mesh file or a level file (the demo)"},
                {"--size", "WxH", "Of the window (1280x720)"},
                {"--quality", "PRESET", "low, medium or high (your preference; else high, or low with no GPU)"},
            }),
            walk};
}
} // namespace amble::cli
