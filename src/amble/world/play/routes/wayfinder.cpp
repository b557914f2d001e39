#include "amble/world/play/routes/wayfinder.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/world/systems.hpp"

namespace amble::detail {
namespace {
using navigation::Leg;

constexpr navigation::Work work_each_tick = 12'000; // About half a millisecond.
constexpr navigation::Work work_of_a_search = 3'000'000;
constexpr navigation::Work work_to_begin = 200;
constexpr std::size_t most_places = 100'000; // Of one atlas. Past that it begins anew.
constexpr std::size_t most_atlases = 16;

// In ticks.
constexpr std::uint64_t look_interval = 15;
constexpr std::uint64_t ask_interval = ticks_per_second;
constexpr std::uint64_t least_atlas_age = std::uint64_t{10} * ticks_per_second;

constexpr std::size_t legs_ahead = 8; // That it may skip at once.
constexpr std::size_t legs_after_a_mishap = 3;
constexpr double goal_drift = 0.25; // Of the distance to a goal: how far that may move before the way is sought again.
constexpr double footing_interval = 3;  // Radii.
constexpr double farthest_direct = 150; // Radii.

std::uint64_t revision_of(const World& world) {
    return physics_of(world).simulation().revision({});
}

// Whether a leg takes more than heading for its end.
bool is_feat(const Leg& leg, const DVec3& from, const MoverSettings& body) {
    const navigation::Move& move = leg.move;
    const double rise = leg.end.y - from.y;
    return move.operation || move.leap != navigation::Leap::none || move.gait == navigation::Gait::crouch ||
           leg.ends_on != navigation::no_machine || rise > 2 * (body.step_height + length(horizontal(leg.end - from)));
}

// Whether there is room above the steps and ground below, all along a straight line.
bool can_walk_straight(const Character& character, const DVec3& to) {
    const MoverSettings& body = character.settings().mover;
    const DVec3& from = character.mover().feet();
    const DVec3 way = to - from;
    const double run = length(horizontal(way));
    if (run < body.radius) return std::abs(way.y) < body.standing_height();
    if (run > farthest_direct * body.radius || way.y > run + body.step_height) return false;
    const World& world = character.world();
    const Filter solids{.layers = ~character_layer};
    const DVec3 lift = upward(body.step_height + body.radius);
    constexpr float slack = 0.9f; // So that a wall which it brushes does not count.
    for (const DVec3& height : {lift, upward(std::max(body.standing_height() - body.radius, lift.y))})
        if (world.cast_sphere({from + height, way, length(way)}, static_cast<float>(body.radius) * slack, solids))
            return false;
    // Where it climbs, the ground is felt more closely, for the side of a staircase.
    const bool climbs = way.y > body.radius / 2;
    const Ray close_ahead{from + normalize(horizontal(way)) * body.radius + lift, upward(-1),
                          lift.y + 2 * body.step_height};
    if (!world.cast_ray(close_ahead, solids)) return false;
    const int steps = static_cast<int>(run / ((climbs ? 1 : footing_interval) * body.radius)) + 1;
    const auto slope = sine_cosine(body.max_slope);
    const double steepest = std::max(body.step_height, body.radius * slope.sine / slope.cosine);
    double height = from.y;
    for (int step = 1; step < steps; ++step) {
        const auto ground = world.cast_ray(
            {from + way * (double(step) / steps) + lift, upward(-1), lift.y + 2 * body.step_height}, solids);
        if (!ground || (climbs && ground->point.y > height + steepest)) return false;
        height = ground->point.y;
    }
    return !climbs || to.y <= height + steepest;
}
} // namespace

Wayfinder& Wayfinder::of(World& world) {
    auto* found = world.root().get<Wayfinder>();
    return found != nullptr ? *found : world.root().add<Wayfinder>();
}

Wayfinder::Guidance Wayfinder::guide(const Character& character, const DVec3& goal, bool stuck) {
    NpcJourney& journey = journeys_[character.object().id()];
    if (!journey.walker) journey.walker = character.object();
    const bool jumped =
        distance(std::exchange(journey.goal, goal), goal) > footing_interval * character.settings().mover.radius;
    if ((jumped || world().ticks() >= journey.look_at) && !journey.feat) look_ahead(journey, character, stuck);
    if (journey.direct) return {goal};
    if (journey.leg < journey.legs.size()) return follow(journey, character);
    return {.toward = goal, .waits = journey.queued};
}

void Wayfinder::look_ahead(NpcJourney& journey, const Character& character, bool stuck) {
    const std::uint64_t now = world().ticks();
    const ObjectId id = character.object().id();
    journey.look_at = now + look_interval - (now + id) % look_interval; // They take turns.
    if (!character.mover().grounded() && !character.swimming()) return;
    journey.direct = !stuck && can_walk_straight(character, journey.goal);
    if (journey.direct) return journey.legs.clear();

    const DVec3& feet = character.mover().feet();
    const MoverSettings& body = character.settings().mover;
    std::vector<Leg>& legs = journey.legs;
    std::size_t farthest = journey.leg;
    // After a mishap the first leg is never skipped: cutting that very corner may have caused it.
    const bool is_careful = journey.careful_legs > 0 && journey.leg <= 1;
    while (!is_careful && farthest + 1 < std::min(legs.size(), journey.leg + legs_ahead) &&
           (farthest > journey.leg || farthest == 0 || !is_feat(legs[farthest], legs[farthest - 1].end, body)) &&
           !is_feat(legs[farthest + 1], legs[farthest].end, body))
        ++farthest;
    while (farthest > journey.leg && !can_walk_straight(character, legs[farthest].end))
        farthest = (farthest + journey.leg) / 2;
    journey.leg = farthest;

    const double drift = distance(journey.planned_goal, journey.goal);
    if (drift > std::max(distance(feet, journey.goal), footing_interval * body.radius)) legs.clear();
    // A crowd may have pushed it off a staircase.
    const bool is_below = journey.leg < legs.size() && legs[journey.leg].end.y > feet.y + body.step_height &&
                          !can_walk_straight(character, legs[journey.leg].end);
    const bool lost = journey.leg >= legs.size() || stuck || is_below ||
                      distance(feet, legs[journey.leg].end) >
                          distance(legs[journey.leg].end, legs[journey.leg - (journey.leg > 0 ? 1 : 0)].end) +
                              legs_ahead * footing_interval * body.radius;
    const bool outdated = drift > goal_drift * distance(feet, journey.goal) + footing_interval * body.radius;
    if (journey.queued || !(lost || outdated) || (now < journey.ask_at && !outdated)) return;
    // What was learnt may no longer be true of the level.
    if (stuck && !searching_)
        std::erase_if(atlases_, [&](const Atlas& atlas) {
            return atlas.terrain == journey.terrain && now > atlas.made_at + least_atlas_age &&
                   revision_of(world()) != atlas.revision;
        });
    journey.careful_legs = stuck || is_below ? legs_after_a_mishap : 0;
    journey.queued = true;
    queue_.push_back(id);
}

Wayfinder::Guidance Wayfinder::follow(NpcJourney& journey, const Character& character) {
    const MoverSettings& body = character.settings().mover;
    const MoverState& state = character.mover().state();
    const std::vector<Leg>& legs = journey.legs;
    const auto is_feat_at = [&](std::size_t i) {
        return i > 0 && i < legs.size() && (i <= journey.careful_legs || is_feat(legs[i], legs[i - 1].end, body));
    };
    for (; journey.leg < legs.size(); ++journey.leg) {
        const Leg& leg = legs[journey.leg];
        if (is_feat_at(journey.leg)) {
            // It begins from rest, where the search made it.
            const Leg& before = legs[journey.leg - 1];
            if (!journey.feat)
                journey.feat.emplace(
                    std::vector<Leg>{{{before.end}, before.end, navigation::no_machine, before.arrangement}, leg},
                    before.arrangement);
            if (const auto controls =
                    journey.feat->next(journey.terrain->level, state, character.swimming(), character.command().yaw))
                return {leg.end, true, false, false, command_of(*controls)};
            journey.feat.reset();
            if (leg.ends_on == navigation::no_machine && distance(state.feet, leg.end) > footing_interval * body.radius)
                break;
            continue;
        }
        const DVec3 way = leg.end - state.feet;
        // From the floor beside a staircase, its steps are near but have not been reached.
        if (length(horizontal(way)) > 1.5 * body.radius || way.y > body.step_height || -way.y > body.standing_height())
            return {leg.end, true, way.y < -body.step_height};
        // A corner is cut only where that cannot lead off the side of a climb.
        const bool climbs_on =
            journey.leg + 1 < legs.size() && legs[journey.leg + 1].end.y > state.feet.y + body.radius / 2;
        if (climbs_on && length(horizontal(way)) > body.radius / 2 && !is_feat_at(journey.leg + 1) &&
            !can_walk_straight(character, legs[journey.leg + 1].end))
            return {leg.end, true};
    }
    journey.legs.clear();
    return {journey.goal};
}

Wayfinder::Atlas& Wayfinder::atlas_for(const MoverSettings& body) {
    std::erase_if(atlases_, [](const Atlas& atlas) { return atlas.router.places() > most_places; });
    for (Atlas& atlas : atlases_)
        if (atlas.terrain->level.body() == body) return atlas;
    if (atlases_.size() == most_atlases) atlases_.erase(atlases_.begin());
    auto terrain = std::make_shared<const NpcLevel>(world(), body);
    navigation::Router router(terrain->level, terrain->cells, navigation::Router::Style::shared);
    return atlases_.emplace_back(Atlas{std::move(terrain), std::move(router), world().ticks(), revision_of(world())});
}

bool Wayfinder::begin_next_search() {
    for (; !queue_.empty(); queue_.pop_front()) {
        NpcJourney& journey = journeys_.at(queue_.front());
        const Character* character = journey.walker ? journey.walker->get<Character>() : nullptr;
        if (character == nullptr || !character->enabled() || journey.direct) {
            journey.queued = false;
            continue;
        }
        Atlas& atlas = atlas_for(character->settings().mover);
        const WorldLevel::SearchStart start = atlas.terrain->level.start_of(*character);
        atlas.router.begin(start.state, start.arrangement, {journey.goal}, work_of_a_search);
        journey.planned_goal = journey.goal;
        searching_ = &atlas - atlases_.data();
        return true;
    }
    return false;
}

void Wayfinder::late_tick() {
    for (navigation::Work spent = 0; spent < work_each_tick && (searching_ || begin_next_search());) {
        Atlas& atlas = atlases_[*searching_];
        const navigation::Work before = atlas.router.work();
        const bool ended = atlas.router.advance(work_each_tick - spent);
        spent += atlas.router.work() - before + work_to_begin;
        if (!ended) continue;

        NpcJourney& journey = journeys_.at(queue_.front());
        queue_.pop_front();
        searching_.reset();
        journey.queued = false;
        if (journey.feat) continue;
        journey.terrain = atlas.terrain;
        journey.legs = atlas.router.legs();
        journey.leg = 0;
        journey.look_at = 0;
        journey.ask_at = world().ticks() + ask_interval * (atlas.router.found() ? 1 : 3);
    }
    if (world().ticks() % least_atlas_age == 0)
        std::erase_if(journeys_, [](const auto& entry) { return !entry.second.walker && !entry.second.queued; });
}
} // namespace amble::detail
