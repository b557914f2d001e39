#include "amble/app/route_view.hpp"

#include <algorithm>
#include <bit>

#include "amble/render/line_figures.hpp"

namespace amble {
namespace {
constexpr std::uint64_t work_each_frame = 150'000; // About 5 ms.
constexpr std::uint64_t route_budget = 30'000'000;
constexpr int frames_between_tints = 15;
constexpr double tint_lift = 0.04; // Metres.
constexpr Vec4 tint_color{0.05f, 0.55f, 1, 0.45f};
constexpr Vec4 route_color{0.1f, 1, 0.25f, 1};
constexpr Vec4 failure_color{1, 0.03f, 0.15f, 1};

// Each patch is cut into squares that are laid on the ground, so that the tint follows slopes and stops at edges.
void add_squares(Primitive& tint, const DBounds& patch, const Character& player, const DVec3& origin) {
    constexpr int most_cuts = 8;
    const MoverSettings& body = player.settings().mover;
    const int cuts = std::min(static_cast<int>(patch.size().x / (2 * body.radius)) + 1, most_cuts);
    const DVec3 square = patch.size() / double(cuts);
    const double reach = body.step_height + (cuts > 1 ? body.crouching_height() : 0);
    for (int i = 0; i < cuts * cuts; ++i) {
        const glm::ivec3 cell{i % cuts, 0, i / cuts};
        const DVec3 middle = patch.min + square * (DVec3(cell) + 0.5);
        const std::optional<Hit> ground =
            player.world().cast_ray({middle + upward(reach), upward(-1), 2 * reach}, {.layers = ~character_layer});
        if (!ground || ground->normal.y < 0.5) continue;
        const auto first = static_cast<std::uint32_t>(tint.positions.size());
        for (const DVec2& side : {DVec2(-1, -1), DVec2(-1, 1), DVec2(1, 1), DVec2(1, -1)}) {
            const DVec3 out = DVec3(side.x, 0, side.y) * square / 2.0;
            tint.positions.emplace_back(ground->point + out +
                                        upward(tint_lift - dot(out, ground->normal) / ground->normal.y) - origin);
        }
        tint.indices.insert(tint.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
}

std::optional<MeshInstance> tint_of(const std::vector<DBounds>& patches, const Character& player) {
    const DVec3& origin = player.mover().feet();
    Primitive tint{.material = std::make_shared<Material>(
                       Material{.base_color = tint_color, .alpha_mode = AlphaMode::blend, .unlit = true})};
    for (const DBounds& patch : patches) add_squares(tint, patch, player, origin);
    if (tint.indices.empty()) return std::nullopt;
    auto mesh = std::make_shared<MeshData>();
    for (const Vec3& position : tint.positions) mesh->bounds.add(position);
    mesh->primitives.push_back(std::move(tint));
    return MeshInstance{std::move(mesh), Affine{DMat3(1), origin}, Vec4{1}, Mobility::moving};
}
} // namespace

void RouteView::paint(Frame& frame, const Character& player, const UiState& ui) {
    if (player_.get() != &player.object() || body_ != player.settings().mover) *this = {};
    player_ = player.object();
    body_ = player.settings().mover;
    if (ui.shows_reach) {
        paint_reach(frame, player);
    } else {
        reach_.reset();
        tint_.reset();
        frames_searched_ = 0;
    }
    if (ui.shows_route) {
        paint_route(frame, player, ui.aim);
    } else {
        search_.reset();
        route_.reset();
    }
}

void RouteView::paint_reach(Frame& frame, const Character& player) {
    if (frames_searched_ == 0) reach_.emplace(player);
    if (reach_) {
        const bool done = reach_->advance(work_each_frame);
        // The tint takes longer to make as it grows, so it is made anew less and less often.
        const auto round = static_cast<unsigned>(++frames_searched_ / frames_between_tints);
        if (done || (frames_searched_ % frames_between_tints == 0 && std::popcount(round) <= 2))
            tint_ = tint_of(reach_->ground(), player);
        if (done) reach_.reset();
    }
    if (tint_) frame.meshes.push_back(*tint_);
}

void RouteView::paint_route(Frame& frame, const Character& player, const std::optional<Aim>& aim) {
    const DVec3& feet = player.mover().feet();
    // On a wall, the aim means the ground before it.
    std::optional<DVec3> goal;
    if (aim) {
        const DVec3 before = aim->point + aim->normal * body_.radius;
        const auto ground =
            player.world().cast_ray({before, upward(-1), 2 * body_.standing_height()}, {.layers = ~character_layer});
        goal = ground ? ground->point : before;
    }
    const bool changed = goal && (distance(*goal, to_) > body_.radius || distance(feet, from_) > body_.radius);
    const bool elsewhere = goal && distance(*goal, to_) > distance(feet, *goal) / 4;
    if (goal && (search_ ? elsewhere : changed || !route_)) {
        from_ = feet;
        to_ = *goal;
        search_.emplace(player, to_, route_budget);
    }
    if (std::optional<Route> ended = search_ ? search_->advance(work_each_frame) : std::nullopt) {
        route_ = std::move(ended);
        route_goal_ = to_;
        search_.reset();
    }
    if (!route_) return;

    const Vec4& color = route_->found() ? route_color : failure_color;
    const std::vector<DVec3>& path = route_->path();
    const DVec3 lift = upward(2 * tint_lift);
    for (std::size_t i = 1; i < path.size(); ++i)
        frame.lines.push_back({path[i - 1] + lift, path[i] + lift, color, 4, true});
    add_cross(frame, route_goal_ + lift, body_.radius, color);
}
} // namespace amble
