#include <fmt/format.h>

#include "amble/replay/outputs.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/plan/files.hpp"
#include "cli/arguments/render_flags.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/arguments/shown_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"
#include "cli/commands/progress_line.hpp"
#include "cli/commands/shipped_files.hpp"
#include "page/desktop/html.hpp"
#include "page/desktop/payload.hpp"
#include "page/limits.hpp"

namespace amble::cli {
namespace {
std::filesystem::path find_runtime(const Arguments& arguments) {
    if (const auto given = arguments.text("--runtime")) return *given;
    if (const auto found = find_web_runtime()) return *found;
    throw Error("this amble has no web runtime. Run tools/web in amble's sources to build it, or name an "
                "amble-web.html with --runtime");
}

page::PageRequest read_page_request(const Arguments& arguments) {
    const ShownFiles shown = read_shown_files(arguments);
    if (shown.level.empty() && shown.play.empty() && shown.audit.empty())
        throw Error("name a level to export, or a walk or an audit that names one");
    return {shown.level,   shown.play, shown.audit, read_setting_flags(arguments), read_quality(arguments),
            import_guarded};
}

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.0f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

int export_page(const Arguments& arguments) {
    if (!arguments.has("--output")) throw Error("say where the page goes, with -o OUT.html");
    const std::filesystem::path output = *arguments.text("--output");
    const std::string extension = lower_case(output.extension().string());
    if (!extension.empty() && extension != ".html" && extension != ".htm")
        throw Error(output, "a page is HTML, so the name should end in .html");
    page::PageRequest request = read_page_request(arguments);
    const std::filesystem::path runtime_file = find_runtime(arguments);
    const page::Runtime runtime(runtime_file);

    std::optional<ProgressLine> line(output);
    request.progress = [&](std::string_view stage, double done) { line->show(stage, done); };
    page::Gathered level = page::gather(request);
    level.inputs.push_back(runtime_file);
    detail::require_safe_output(output, ".html", level.inputs);
    const page::Payload payload = page::make_payload(level, request.progress);
    line.reset();
    for (const std::string& warning : level.warnings) print_warning(warning);
    for (const std::string& warning : payload.warnings) print_warning(warning);

    const std::string title = arguments.text("--title").value_or(planning::level_name(level.level).string());
    const std::uint64_t size = runtime.write_page(output, valid_utf8(title), payload.bytes);
    print_output(fmt::format("wrote {}: {}, of which the runtime is {}\n  the level, before it is made text: {} of "
                             "meshes and sounds, {} of images, {} of light\n",
                             printable(output.string()), size_text(size), size_text(runtime.size()),
                             size_text(payload.mesh_bytes), size_text(payload.image_bytes),
                             size_text(payload.light_bytes)));
    if (size > page::large_page)
        print_warning(fmt::format("many mail and chat services refuse a file of over {}; put this one on a static host",
                                  size_text(page::large_page)));
    return all_well;
}
} // namespace

Subcommand export_command() {
    return {"export", "Write a level as one web page, to be walked in a browser",
            with_setting_flags({
                {"[LEVEL]", "", "A mesh file or a level file (that of the walk or the audit)"},
                {"-o,--output", "OUT.html", "Where the page goes"},
                {"--play", "IN.walk", "Open on this walk, to be watched"},
                {"--audit", "FOLDER", "Show what amble audit --out wrote there, and play each walk"},
                {"--title", "TEXT", "The page's title (the level's name)"},
                {"--quality", "low|medium|high", "The preset that it opens with (chosen for the visitor's device)"},
                {"--runtime", "FILE", "The amble-web.html that tools/web built (the one that came with amble)"},
            }),
            export_page};
}
} // namespace amble::cli
