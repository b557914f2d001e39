#include "amble/app/app.hpp"
#include "amble/replay/outputs.hpp"
#include "cli/arguments/render_flags.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/arguments/shown_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"
#include "cli/commands/shipped_files.hpp"

namespace amble::cli {
namespace {
int walk(const Arguments& arguments) {
    const ShownFiles shown = read_shown_files(arguments);
    AppOptions options{.level = shown.level,
                       .load_level = load_level,
                       .sandbox = read_setting_flags(arguments),
                       .play = shown.play,
                       .record = arguments.text("--record").value_or(""),
                       .overwrite = arguments.has("--force"),
                       .audit = shown.audit,
                       .size = read_size(arguments),
                       .quality = read_quality(arguments)};
    if (options.level.empty() && options.play.empty() && options.audit.empty()) options.level = find_demo();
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
