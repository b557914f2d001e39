#include <fmt/format.h>

#include "amble/support/json.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
struct LevelReport {
    std::shared_ptr<const Level> level;
    LevelSummary summary;
    DBounds bounds;
    Start start;
    std::vector<std::string> warnings;
};

LevelReport examine(const Arguments& arguments) {
    const SandboxOptions flags = read_setting_flags(arguments);
    LevelReport report{.level = load_level(*arguments.text("LEVEL"), level_options(flags.settings))};
    const Level& level = *report.level;
    report.summary = level.summary();
    report.bounds =
        report.summary.surfaces.bounds.empty() ? DBounds{DVec3(0), DVec3(0)} : report.summary.surfaces.bounds;

    const Settings settings = starting_settings(&level, flags);
    World world({.settings = settings});
    level.populate(world);
    report.start = flags.spawn ? Start{*flags.spawn} : level.start(world, settings.mover);
    report.warnings = level.warnings();
    report.warnings.insert(report.warnings.end(), report.summary.advice.begin(), report.summary.advice.end());
    if (report.start.reason == Start::Reason::no_floor)
        report.warnings.emplace_back(
            "no floor has room for the player to stand; check the scale and the up axis, or use --spawn");
    else if (!level.notes().optional_features.empty() && !(settings.animations && settings.gltf_physics))
        if (const std::optional<std::string> idle = Sandbox(report.level, flags).idle_warning())
            report.warnings.push_back(*idle);
    return report;
}

std::string_view spawn_reason(Start::Reason reason) {
    constexpr auto reasons = std::to_array<std::string_view>({"given", "marker", "camera", "found", "no floor"});
    return reasons[static_cast<std::size_t>(reason)];
}

void print_info_json(const LevelReport& report) {
    const auto point = [](const DVec3& at) { return Json::array({at.x, at.y, at.z}); };
    const auto list = [](const std::vector<std::string>& texts) { return Json::array({texts.begin(), texts.end()}); };
    const LevelSummary& summary = report.summary;
    const LevelNotes& notes = report.level->notes();
    Json files = Json::array();
    for (const std::filesystem::path& file : notes.sources) files.add(file.string());
    Json clips = Json::array();
    for (const ClipSummary& clip : summary.clips)
        clips.add(Json::object(
            {{"name", clip.name}, {"file", clip.file.string()}, {"seconds", clip.seconds}, {"loops", clip.loops}}));
    const Json all = Json::object(
        {{"file", report.level->path().string()},
         {"size", point(report.bounds.size())},
         {"bounds", Json::object({{"min", point(report.bounds.min)}, {"max", point(report.bounds.max)}})},
         {"objects", summary.objects},
         {"meshes", summary.meshes},
         {"triangles", summary.surfaces.triangles},
         {"area", summary.surfaces.area},
         {"materials", summary.materials},
         {"textures", Json::object({{"loaded", notes.images_loaded}, {"missing", list(notes.missing_textures)}})},
         {"lights", summary.lights},
         {"clips", std::move(clips)},
         {"spawn", point(report.start.feet)},
         {"yaw", report.start.yaw},
         {"spawn_reason", spawn_reason(report.start.reason)},
         {"sources", std::move(files)},
         {"warnings", list(report.warnings)}});
    print_output(all.dump(true) + '\n');
}

void print_info_text(const LevelReport& report) {
    const auto centimetres = [](double metres) { return std::round(metres * 100) / 100 + 0.0; }; // Never "-0".
    const auto point = [&](const DVec3& at) {
        return fmt::format("{},{},{}", centimetres(at.x), centimetres(at.y), centimetres(at.z));
    };
    const auto row = [](std::string_view label, const std::string& text) {
        print_output(fmt::format("  {:<11}{}\n", label, text));
    };
    const LevelSummary& summary = report.summary;
    const LevelNotes& notes = report.level->notes();
    const DVec3 size = report.bounds.size();
    print_output(printable(report.level->path().string()) + '\n');
    row("size",
        fmt::format("{} m wide, {} m high, {} m deep", centimetres(size.x), centimetres(size.y), centimetres(size.z)));
    row("bounds", point(report.bounds.min) + " to " + point(report.bounds.max));
    row("objects", fmt::format("{}, with {} distinct {}", with_thousands(summary.objects),
                               with_thousands(summary.meshes), summary.meshes == 1 ? "mesh" : "meshes"));
    constexpr double largest_area = 1e18; // Square metres that still fit an integer.
    const auto area = static_cast<std::uint64_t>(std::min(std::round(summary.surfaces.area), largest_area));
    row("triangles",
        fmt::format("{}, covering {} square metres", with_thousands(summary.surfaces.triangles), with_thousands(area)));
    row("materials", with_thousands(summary.materials));
    row("textures",
        fmt::format("{} loaded, {} missing or unusable", notes.images_loaded, notes.missing_textures.size()));
    row("lights", with_thousands(summary.lights));
    for (const ClipSummary& clip : summary.clips) {
        const std::string model =
            clip.file == report.level->path() ? "" : ", in " + printable(clip.file.filename().string());
        row(&clip == summary.clips.data() ? "clips" : "",
            fmt::format("'{}', {:.3g} s, {}{}", printable(clip.name), clip.seconds, clip.loops ? "loops" : "one way",
                        model));
    }
    row("spawn", fmt::format("{} facing yaw {} ({})", point(report.start.feet), centimetres(report.start.yaw),
                             spawn_reason(report.start.reason)));
    for (const std::string& warning : report.warnings) print_warning(warning);
}

int run_info(const Arguments& arguments) {
    const LevelReport report = examine(arguments);
    if (arguments.has("--json"))
        print_info_json(report);
    else
        print_info_text(report);
    return all_well;
}
} // namespace

Subcommand info_command() {
    return {"info", "Say what was imported from a level, and what was wrong with it",
            with_setting_flags({{"LEVEL", "", "A mesh file or a level file"}, {"--json", "", "Print it as JSON"}}),
            run_info};
}
} // namespace amble::cli
