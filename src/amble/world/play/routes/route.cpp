#include "amble/world/play/route.hpp"

#include "amble/geometry/float_mode.hpp"
#include "amble/geometry/shapes/placing.hpp"
#include "amble/navigation/follower.hpp"
#include "amble/navigation/router.hpp"
#include "amble/navigation/search.hpp"
#include "amble/world/collision/collider_access.hpp"
#include "amble/world/components/marks.hpp"
#include "amble/world/play/routes/world_level.hpp"

namespace amble {
namespace {
navigation::Destination destination_of(const RouteGoal& goal) {
    return {goal.point, goal.volume ? std::optional(navigation::LevelVolume(*goal.volume)) : std::nullopt};
}
} // namespace

RouteGoal::RouteGoal(const GameObject& object) : point(object.world_position()) {
    if (object.get<Character>() != nullptr) return;
    if (const Mark* mark = object.get<Mark>()) {
        volume = place(Box{Vec3(mark->size() / 2.0)}, object.placement());
        return;
    }
    DBounds solids;
    detail::ColliderAccess::each_below(object, [&](const Collider& collider) {
        if (!collider.is_trigger())
            solids.add(bounds_of(collider.placed()));
        else if (!volume)
            volume = collider.placed();
    });
    if (!volume && !solids.empty())
        volume = PlacedShape{Box{Vec3(solids.size() / 2.0 + navigation::Destination::radius)}, {solids.center()}};
    if (volume) point = bounds_of(*volume).center();
}

bool RouteGoal::is_reached_by(const Character& character) const {
    return destination_of(*this).is_reached_by(character.mover().body());
}

std::optional<Command> Route::next(const Character& character) {
    if (!follower_) return std::nullopt;
    if (follower_.use_count() > 1) follower_ = std::make_shared<navigation::RouteFollower>(*follower_);
    const auto controls =
        follower_->next(*level_, character.mover().state(), character.swimming(), character.command().yaw);
    return controls ? std::optional(detail::command_of(*controls)) : std::nullopt;
}

struct RouteSearch::RouteQuery {
    RouteQuery(const World& world, const MoverSettings& body)
        : level(std::make_shared<detail::WorldLevel>(world, body)) {}

    std::shared_ptr<detail::WorldLevel> level;
    navigation::Cells cells{*level};
    navigation::Router router{*level, cells, navigation::Router::Style::exact};
    detail::WorldLevel::SearchStart start;
    navigation::Destination destination;
    std::uint64_t budget = 0;
    bool has_bystanders = false;
};

RouteSearch::RouteSearch(const Character& from, const RouteGoal& to, std::uint64_t budget) {
    const DefaultFloatMode float_mode;
    query_ = std::make_unique<RouteQuery>(from.world(), from.settings().mover);
    query_->has_bystanders = query_->level->add_bystanders(from);
    query_->start = query_->level->start_of(from);
    query_->destination = destination_of(to);
    query_->budget = budget;
    query_->router.begin(query_->start.state, query_->start.arrangement, query_->destination, budget);
}

RouteSearch::RouteSearch(RouteSearch&&) noexcept = default;
RouteSearch& RouteSearch::operator=(RouteSearch&&) noexcept = default;
RouteSearch::~RouteSearch() = default;

std::optional<Route> RouteSearch::advance(std::uint64_t work) {
    const DefaultFloatMode float_mode;
    navigation::Router& router = query_->router;
    if (!router.advance(work)) return std::nullopt;
    if (!router.found() && query_->has_bystanders) {
        // They may move on, so they are no reason to say that there is no way.
        auto again = std::make_unique<RouteQuery>(query_->level->world(), query_->level->body());
        again->start = query_->start;
        again->destination = query_->destination;
        again->router.begin(again->start.state, again->start.arrangement, again->destination, query_->budget);
        query_ = std::move(again);
        return std::nullopt;
    }

    const auto arrives = [&](navigation::TrialMover& trial, const navigation::Outcome& outcome) {
        const bool rested = outcome.ending == navigation::Ending::rested;
        return rested && (router.found() ? trial.reached(query_->destination)
                                         : distance(trial.state().feet, router.nearest()) < trial.settings().radius);
    };
    const auto& [state, arrangement] = query_->start;
    std::vector<navigation::Leg> legs =
        navigation::shortened(*query_->level, state, arrangement, router.legs(), arrives);
    Route route;
    route.found_ = router.found();
    route.gave_up_ = router.gave_up();
    route.path_.push_back(state.feet);
    for (const navigation::Leg& leg : legs) route.path_.push_back(leg.end);
    route.level_ = query_->level;
    route.follower_ = std::make_shared<navigation::RouteFollower>(std::move(legs), arrangement);
    return route;
}

Route find_route(const Character& from, const RouteGoal& to, std::uint64_t budget) {
    RouteSearch search(from, to, budget);
    for (;;)
        if (std::optional<Route> route = search.advance(UINT64_MAX)) return *std::move(route);
}

struct ReachSearch::ReachQuery {
    static constexpr std::size_t round_size = 8; // Small, so that a call does little more than it is asked to.

    explicit ReachQuery(const Character& from)
        : level(from.world(), from.settings().mover), cells(level),
          search(level, cells, level.start_of(from).state,
                 {.budget = UINT64_MAX,
                  .is_over = [this](const navigation::Search& so_far) { return so_far.work() >= pause_at; },
                  .arrangement = level.start_of(from).arrangement,
                  .round_size = round_size}) {}

    detail::WorldLevel level;
    navigation::Cells cells;
    navigation::Search search;
    navigation::Work pause_at = 0;
};

ReachSearch::ReachSearch(const Character& from) : query_(std::make_unique<ReachQuery>(from)) {}
ReachSearch::ReachSearch(ReachSearch&&) noexcept = default;
ReachSearch& ReachSearch::operator=(ReachSearch&&) noexcept = default;
ReachSearch::~ReachSearch() = default;

bool ReachSearch::advance(std::uint64_t work) {
    const DefaultFloatMode float_mode;
    const navigation::Work done = query_->search.work();
    query_->pause_at = done + std::min(work, UINT64_MAX - done);
    return query_->search.run() != navigation::SearchEnd::asked;
}

std::vector<DBounds> ReachSearch::ground() const {
    return query_->search.reached_ground();
}
} // namespace amble
