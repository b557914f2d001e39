#include "amble/app/app.hpp"
#include "amble/audit/finding_json.hpp"
#include "amble/replay/outputs.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "cli/arguments/render_flags.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/demo.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
int walk(const Arguments& arguments) {
    AppOptions options{.load_level = load_level,
                       .sandbox = read_setting_flags(arguments),
                       .play = arguments.text("--play").value_or(""),
                       .record = arguments.text("--record").value_or(""),
                       .overwrite = arguments.has("--force"),
                       .audit = arguments.text("--audit").value_or(""),
                       .size = read_size(arguments),
                       .quality = read_quality(arguments)};
    options.level = arguments.text("LEVEL").value_or("");
    if (options.play.empty() && lower_case(options.level.extension().string()) == ".walk")
        std::swap(options.level, options.play);
    if (options.level.empty() && options.play.empty() && options.audit.empty()) options.level = find_demo();
    if (!options.audit.empty() && !options.play.empty())
        throw Error("--audit plays its own walks, so it takes no --play");
    if (options.audit.filename() == findings_file)
        options.audit = std::filesystem::absolute(options.audit).parent_path();

    // Report a mistyped name before opening a window, or failing for lack of a display.
    for (const std::filesystem::path& path : {options.level, options.play}) {
        std::error_code unreachable;
        if (!path.empty() && !std::filesystem::exists(path, unreachable)) throw Error(path, "no such file");
    }
    if (!options.record.empty())
        detail::require_safe_output(options.record, ".walk", std::array{options.level, options.play});
    run_app(options);
    return all_well;
}
} // namespace

Subcommand walk_command() {
    return {"walk", "Open a window and walk through a level",
            with_setting_flags({
                {"[LEVEL]", "", "A mesh file or a level file (the demo)"},
                {"--record", "OUT.walk", "Record play, for amble replay to check"},
                {"--force", "", "Let --record replace a file"},
                {"--play", "IN.walk", "Watch a walk, on its own level unless LEVEL is given"},
                {"--audit", "FOLDER", "Show what amble audit --out wrote there, and play each walk"},
                {"--size", "WxH", "Of the window (1280x720)"},
                {"--quality", "low|medium|high", "The preset (your preference; else high, or low with no GPU)"},
            }),
            walk};
}
} // namespace amble::cli
