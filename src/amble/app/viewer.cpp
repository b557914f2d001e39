#include "amble/app/viewer.hpp"

#include <algorithm>
#include <utility>

#include "amble/model/shape_mesh.hpp"
#include "amble/render/line_figures.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/world/play/animation.hpp"

namespace amble {
namespace {
constexpr Vec4 tape_color{1, 0.6f, 0.05f, 1};
constexpr Vec4 finding_color{1, 0.03f, 0.15f, 1};
constexpr Vec4 selection_color{1, 1, 1, 1};
constexpr Vec4 body_color{0.9f, 0.35f, 0.08f, 1};

constexpr double boom_seconds = 0.2;
constexpr double shelter_seconds = 0.8;

/// `value` after `seconds` of closing on `goal`, where `lag` is the time that closes two thirds of the gap.
double eased(double value, double goal, double seconds, double lag) {
    return std::lerp(goal, value, std::exp(-seconds / lag));
}

void add_walk(Frame& frame, const Playback& playback) {
    constexpr Tick reach = Tick{30} * ticks_per_second; // Either side of now; the whole of a long walk is a tangle.
    const auto around_now = [&](std::span<const DVec3> path) {
        const auto place = [&](Tick tick) { return path.begin() + std::clamp<Tick>(tick, 0, std::ssize(path)); };
        return std::span(place(playback.tick() - reach), place(playback.tick() + reach));
    };
    add_paths(frame, around_now(playback.expected_path()), around_now(playback.actual_path()));
}

void add_mark(Frame& frame, const DVec3& point, const Vec4& color) {
    constexpr double apparent_size = 0.015; // Of the distance, so that a mark looks the same from anywhere.
    add_cross(frame, point, apparent_size * glm::distance(point, frame.view.eye), color);
}

/// The tape, the audit's findings and the object that is being inspected.
void add_marks(Frame& frame, const UiState& ui) {
    if (ui.tape.from) add_mark(frame, *ui.tape.from, tape_color);
    if (const std::optional<DVec3> end = ui.tape_end()) {
        add_mark(frame, *end, tape_color);
        frame.lines.push_back({*ui.tape.from, *end, tape_color, 2, true});
    }
    for (const Finding& finding : ui.findings) add_mark(frame, finding.position, finding_color);
    if (!ui.findings.empty()) add_box(frame, ui.findings.at(ui.finding).bounds, finding_color);
    if (ui.shows_panels && ui.selected) {
        add_mark(frame, ui.selected->world_position(), selection_color);
        if (const Mesh* mesh = ui.selected->get<Mesh>()) add_box(frame, drawn_bounds(*mesh), selection_color);
    }
}
} // namespace

Frame Viewer::frame_for(const Session& session, const UiState& ui, PictureSize size, double seconds) {
    const Sandbox& sandbox = session.sandbox();
    const double blend = ui.clock.blend();
    View view = view_from(sandbox.camera().view(blend, size.aspect()));
    view.rotation = rotation_from(ui.commands.yaw(), ui.commands.pitch());
    if (ui.third_person) {
        step_behind(view, sandbox.player(), seconds);
    } else {
        boom_ = 0;
    }

    Frame frame = frame_of(sandbox.world(), view, blend);
    const double shelter = shelter_of(sandbox.world(), view);
    shelter_ = eased(shelter_.value_or(shelter), shelter, seconds, shelter_seconds);
    frame.shelter = static_cast<float>(*shelter_);
    frame.seconds = seconds;
    frame.blockout = ui.shows_grid;
    frame.max_slope = sandbox.player().settings().mover.max_slope;
    if (ui.third_person && !add_avatar(frame, sandbox, blend)) add_body(frame, sandbox.player(), blend);
    painter_.paint(frame, sandbox.world(), ui.views, ui.third_person ? nullptr : &sandbox.player().object());
    if (session.playback() != nullptr) add_walk(frame, *session.playback());
    if (ui.shows_path) add_paths(frame, {}, session.trail());
    routes_.paint(frame, sandbox.player(), ui);
    add_marks(frame, ui);
    return frame;
}

void Viewer::step_behind(View& view, const Character& player, double seconds) {
    const MoverSettings& body = player.settings().mover;
    // Above the head, so that the body does not hide what is aimed at.
    const DVec3 boom =
        view.rotation * DVec3{0, 0.3 * body.standing_height(), 1.8 * body.standing_height() + 2 * body.radius};
    const double length = glm::length(boom);
    // The near plane is inside this ball, as it is at the eye.
    const auto radius = static_cast<float>(0.9 * Eye::clearance(body));
    const std::optional<Hit> wall =
        player.mover().state().flying
            ? std::nullopt
            : player.world().cast_sphere({view.eye, boom, length}, radius, {.layers = ~character_layer});
    const double free = wall ? wall->distance / length : 1;
    // It comes in at once, so as never to be in a wall.
    boom_ = std::min(free, eased(boom_, free, seconds, boom_seconds));
    view.eye += boom * boom_;
}

void Viewer::add_body(Frame& frame, const Character& player, double blend) {
    const DVec2 size{player.settings().mover.radius, player.mover().height() / 2};
    if (size != body_size_) {
        body_size_ = size;
        body_ = shape_mesh(Capsule{static_cast<float>(size.x), static_cast<float>(size.y)},
                           std::make_shared<Material>(Material{.base_color = body_color, .roughness = 0.45f}));
    }
    Affine placement = player.object().placement(blend);
    placement.offset.y += size.y;
    frame.meshes.push_back({body_, placement, Vec4{1}, Mobility::moving});
}

bool Viewer::add_avatar(Frame& frame, const Sandbox& sandbox, double blend) {
    if (!sandbox.level()) return false;
    if (!avatar_ || avatar_->level.lock() != sandbox.level()) {
        avatar_ = std::make_unique<Avatar>();
        avatar_->level = sandbox.level();
        avatar_->present = sandbox.level()->add_avatar(avatar_->world) != nullptr;
    }
    if (!avatar_->present) return false;

    const Mover& mover = sandbox.player().mover();
    avatar_->world.each<Locomotion>([&](Locomotion& locomotion) {
        locomotion.set_motion(glm::length(horizontal(mover.velocity())), mover.grounded());
    });
    constexpr std::uint64_t most_ticks = 15; // After a seek or a rewind, these are enough to change the gait.
    const std::uint64_t now = sandbox.world().ticks();
    for (std::uint64_t i = std::min(now - std::exchange(avatar_->tick, now), most_ticks); i > 0; --i)
        avatar_->world.step();

    Affine placement = sandbox.player().object().placement(blend);
    placement.linear[1] *= mover.height() / mover.settings().standing_height();
    avatar_->world.each<Mesh>([&](const Mesh& mesh) {
        frame.meshes.push_back(
            {mesh.posed(blend), placement * mesh.object().placement(blend), Vec4{1}, Mobility::moving});
    });
    return true;
}

std::optional<Aim> aim_of(const Character& player, const View& view) {
    constexpr double farthest = 10'000; // Metres.
    const std::optional<Hit> hit =
        player.world().cast_ray({view.eye, view.rotation * DVec3{0, 0, -1}, farthest}, {.ignored = &player.object()});
    if (!hit) return std::nullopt;
    return Aim{*hit->object, hit->point, hit->normal};
}
} // namespace amble
