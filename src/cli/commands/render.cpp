#include <algorithm>

#include "amble/render/collision_views.hpp"
#include "amble/render/context.hpp"
#include "amble/render/line_figures.hpp"
#include "amble/render/png.hpp"
#include "amble/render/renderer.hpp"
#include "amble/render/section.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/replay/outputs.hpp"
#include "amble/replay/run/playback.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/text.hpp"
#include "amble/world/play/find.hpp"
#include "cli/arguments/render_flags.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
/// All that the flags say about the picture. It is read first, so that a slip is told before a long load.
struct Shot {
    std::filesystem::path output;
    PictureSize size;
    Quality quality;
    std::optional<std::vector<double>> from;
    std::optional<std::vector<double>> look;
    bool plan;
    std::optional<double> cut;
    std::optional<std::string> object; ///< The name of what a plan frames.
    CollisionViews views;
    std::optional<bool> grid;
};

CollisionViews read_views(const Arguments& arguments) {
    constexpr auto names = std::to_array<std::string_view>({"colliders", "slopes", "contacts"});
    constexpr std::array members{&CollisionViews::colliders, &CollisionViews::slopes, &CollisionViews::contacts};
    CollisionViews views;
    for (std::string list : arguments.all("--show")) {
        std::ranges::replace(list, ',', ' ');
        for (std::string_view rest = trim(list); !rest.empty();) {
            const std::string name = lower_case(take_word(rest));
            const auto* found = std::ranges::find(names, name);
            if (found == names.end()) throw Error("--show: unknown view " + quote(name) + suggestion(name, names));
            views.*members.at(found - names.begin()) = true;
        }
    }
    return views;
}

std::optional<bool> read_grid(const Arguments& arguments) {
    const std::string word = lower_case(arguments.text("--grid").value_or("auto"));
    if (word != "auto" && word != "on" && word != "off")
        throw Error("--grid must be auto, on or off, not " + quote(word));
    return word == "auto" ? std::nullopt : std::optional(word == "on");
}

Shot read_shot(const Arguments& arguments) {
    if (!arguments.has("--output")) throw Error("say where the picture goes, with -o OUT.png");
    Shot shot{.output = *arguments.text("--output"),
              .size = read_size(arguments),
              .quality = read_quality(arguments).value_or(Quality::high),
              .from = arguments.numbers("--from", 3),
              .look = arguments.numbers("--look", 2),
              .plan = arguments.has("--plan") || arguments.has("--cut") || arguments.has("--frame"),
              .cut = arguments.number("--cut", -world_extent, world_extent),
              .object = arguments.text("--frame"),
              .views = read_views(arguments),
              .grid = read_grid(arguments)};
    if (shot.output.has_extension() && lower_case(shot.output.extension().string()) != ".png") {
        throw Error(shot.output, "pictures are written as PNG, so the name should end in .png");
    }
    if (shot.plan && (shot.from || shot.look))
        throw Error("a plan is from straight above, so it takes no --from or --look");
    if (shot.from && std::ranges::any_of(*shot.from, [](double part) { return std::abs(part) > world_extent; })) {
        throw Error("--from is too far from the origin");
    }
    return shot;
}

/// Around all that is drawn of the objects of that name, and as high and low as the level.
DBounds framed_bounds(const World& world, const std::string& name) {
    const std::vector<GameObject*> objects = detail::objects_named(world, name);
    if (objects.empty()) throw Error("--frame: " + detail::no_such_object(name, world));
    DBounds bounds;
    for (const GameObject* object : objects) bounds.add(drawn_bounds(*object));
    if (bounds.empty()) throw Error("--frame: nothing of " + quote(name) + " is drawn");
    const DBounds level = plan_bounds(world);
    bounds.min.y = std::min(bounds.min.y, level.min.y);
    bounds.max.y = std::max(bounds.max.y, level.max.y);
    return bounds;
}

/// `view` is the player's, or the plain one of a World with no player.
Frame frame_for(const Shot& shot, const World& world, const Settings& settings, View view,
                const GameObject* player = nullptr) {
    if (shot.from) view.eye = {(*shot.from)[0], (*shot.from)[1], (*shot.from)[2]};
    if (shot.look) view.rotation = rotation_from((*shot.look)[0], (*shot.look)[1]);
    if (shot.plan)
        view = plan_view(shot.object ? framed_bounds(world, *shot.object) : plan_bounds(world), shot.size, shot.cut);

    Frame frame = frame_of(world, view);
    frame.shelter = shelter_of(world, view);
    if (shot.cut) add_section(frame, shot.size);
    frame.blockout = shot.grid.value_or(is_blockout(world));
    frame.max_slope = settings.mover.max_slope;
    CollisionPainter().paint(frame, world, shot.views, shot.from || shot.plan ? nullptr : player);
    return frame;
}

void write_picture(const Shot& shot, const Frame& frame) {
    const HeadlessContext context;
    Renderer renderer({.quality = shot.quality});
    renderer.settle(frame, shot.size);
    renderer.draw(frame, shot.size);
    const Image picture = renderer.read_picture();
    if (const std::vector<std::string> errors = renderer.take_errors(); !errors.empty()) {
        throw Error("the graphics driver failed: " + errors.front());
    }
    write_png(shot.output, picture);
}

Frame players_frame(const Shot& shot, const Sandbox& sandbox) {
    return frame_for(shot, sandbox.world(), sandbox.player().settings(),
                     view_from(sandbox.camera().view(1, shot.size.aspect())), &sandbox.player().object());
}

int render(const Arguments& arguments) {
    const Shot shot = read_shot(arguments);
    const SandboxOptions options = read_setting_flags(arguments);
    const std::optional<long> tick = arguments.whole_number("--tick", 0, Walk::most_ticks);
    if (tick && !arguments.has("--walk")) throw Error("--tick is a moment of a walk, so it needs --walk");
    Walk walk = arguments.has("--walk") ? read_walk(*arguments.text("--walk")) : Walk{};
    const auto level = load_level(*arguments.text("LEVEL"), level_options(walk, options));
    for (const std::string& warning : level->warnings()) print_warning(warning);
    detail::require_safe_output(shot.output, ".png", detail::sources_of(level.get(), &walk));

    if (arguments.has("--walk")) {
        Playback playback(std::move(walk), level, options);
        playback.seek(tick.value_or(playback.length()));
        Frame frame = players_frame(shot, playback.sandbox());
        add_paths(frame, playback.expected_path(), playback.actual_path());
        write_picture(shot, frame);
    } else if ((shot.from || shot.plan) && !shot.views.contacts) {
        // With no player, even a level with nowhere to stand can be looked at.
        const Settings settings = starting_settings(level.get(), options);
        World world({.settings = settings});
        level->populate(world);
        write_picture(shot, frame_for(shot, world, settings, {.fov = settings.fov, .near_plane = 0.01}));
    } else {
        Sandbox sandbox(level, options);
        if (shot.views.contacts) sandbox.step(sandbox.player().command());
        write_picture(shot, players_frame(shot, sandbox));
    }
    return all_well;
}
} // namespace

Subcommand render_command() {
    return {"render", "Draw one picture of a level, with no display",
            with_setting_flags({
                {"LEVEL", "", "A mesh file or a level file"},
                {"-o,--output", "OUT.png", "Where the picture goes"},
                {"--from", "X,Y,Z", "The eye (the player's, at the spawn)"},
                {"--look", "YAW,PITCH", "In degrees: 0,0 is along -Z and 90,0 along -X (the player's, else 0,0)"},
                {"--size", "WxH", "In pixels (1280x720)"},
                {"--quality", "low|medium|high", "The preset (high)"},
                {"--show", "VIEWS", "Any of colliders, slopes and contacts, with commas between"},
                {"--grid", "auto|on|off", "The metre grid on untextured materials (auto)"},
                {"--walk", "IN.walk", "Run a walk, and draw its path and its recorded path"},
                {"--tick", "N", "The moment of that walk to show (its end)"},
                {"--plan", "", "The whole level from straight above, with -Z at the top"},
                {"--cut", "Y", "A plan with everything above that height cut away"},
                {"--frame", "NAME", "A plan of just the object of that name"},
            }),
            render};
}
} // namespace amble::cli
