#include "bench/routes.hpp"

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/support/error.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/route.hpp"
#include "amble/world/sandbox.hpp"
#include "audit/building.hpp"
#include "bench/bench.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain.hpp"

namespace amble::bench {
namespace {
constexpr int pairs_on_a_level = 20;

// Each pair is the two ends of a random walk with jumps, so there is a way between them.
std::vector<PlacePair> walked_pairs(Sandbox& sandbox) {
    constexpr double least_distance = 6; // Metres.
    Character& player = sandbox.player();
    const DVec3 home = player.mover().feet();
    Random random(1);
    std::vector<PlacePair> pairs;
    for (int walk = 0; walk < 20 * pairs_on_a_level && pairs.size() < pairs_on_a_level; ++walk) {
        player.spawn(home);
        const std::uint32_t respawns = player.respawns();
        for (int bouts = 10 + random.below(40); bouts > 0; --bouts) {
            const testing::Bout bout = testing::next_bout(random, DVec3(0), 1);
            for (int tick = 0; tick < bout.ticks; ++tick) {
                Command command{{Key::forward}, static_cast<float>(bout.yaw)};
                command.keys.set(Key::jump, bout.jump && tick == 0);
                sandbox.step(command);
            }
        }
        for (int tick = 0; tick < ticks_per_second; ++tick) sandbox.step({});
        if (player.respawns() == respawns && player.mover().grounded() &&
            distance(home, player.mover().feet()) > least_distance)
            pairs.push_back({home, player.mover().feet()});
    }
    return pairs;
}

bool is_walked(Sandbox& sandbox, const PlacePair& pair) {
    Character& player = sandbox.player();
    player.spawn(pair.from);
    const RouteGoal goal(pair.to);
    Route route = find_route(player, goal);
    while (!goal.is_reached_by(player)) {
        const std::optional<Command> command = route.next(player);
        if (!command) return false;
        sandbox.step(*command);
    }
    return true;
}

[[maybe_unused]] std::vector<DTriangle> triangles_in(const World& world) {
    struct TriangleLister final : FacetSink {
        bool add(const Facet& facet) override {
            if (facet.radius == 0) triangles.push_back(facet.corners);
            return true;
        }
        std::vector<DTriangle> triangles;
    } all;
    world.obstacles().gather({{DVec3(-Mover::farthest), DVec3(Mover::farthest)}}, all);
    return std::move(all.triangles);
}

void run_routes(Words levels) {
    if (levels.empty()) throw Error("usage: routes LEVEL...");
    for (const std::string& file : levels) {
        Sandbox sandbox(Level::load(file, {.images = false}, import_model), {.defaults = Defaults::format_2});
        const std::vector<PlacePair> pairs = walked_pairs(sandbox);
        int walked = 0;
        const double ours = cpu_seconds_of([&] {
            for (const PlacePair& pair : pairs) walked += is_walked(sandbox, pair) ? 1 : 0;
        });
        fmt::print("{}: amble walks {} of {} in {:.2f} s", file, walked, pairs.size(), ours);
#ifdef AMBLE_WITH_RECAST
        const std::vector<DTriangle> triangles = triangles_in(sandbox.world());
        int joined = 0;
        const double theirs = cpu_seconds_of([&] { joined = pairs.empty() ? 0 : recast_joins(triangles, pairs); });
        fmt::print(", Recast joins {} in {:.2f} s", joined, theirs);
#endif
        fmt::print("\n");
    }
}

// 200 NPCs, eight to a room, chase a player who runs from one corner room to the next.
void run_chase(Words /*arguments*/) {
    using testing::Building;
    constexpr int side = 5;
    constexpr int chasers = 200;
    constexpr int ticks = 60 * ticks_per_second;
    const testing::ScratchFolder folder;
    Sandbox sandbox(Level::load(folder.write("rooms.obj", Building(side, side).obj()), {}, import_model),
                    {.spawn = DVec3(4, 0, 4), .defaults = Defaults::format_2});
    std::vector<Character*> npcs;
    for (int i = 0; i < chasers; ++i) {
        const glm::ivec3 room{i / 8 % side, 0, i / 8 / side};
        GameObject& npc = sandbox.world().create(
            "npc", {DVec3(room) * Building::room + DVec3(2 + i % 4 * 1.3, 0, i % 8 < 4 ? 2 : 6)});
        npcs.push_back(&npc.add<Character>(sandbox.world().options().settings));
        npc.add<Follow>({.range = 100});
    }
    std::vector<std::vector<Command>> commands(ticks);
    std::vector<MoverState> starts;
    double whole = 0;
    double worst = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const int corner = tick / (15 * ticks_per_second);
        if (tick % (15 * ticks_per_second) == 0)
            sandbox.player().teleport(
                DVec3(corner == 1 || corner == 2, 0, corner >= 2) * (Building::room * (side - 1)) + DVec3(4, 0, 4));
        const double seconds = cpu_seconds_of([&] { sandbox.step({}); });
        whole += seconds;
        worst = std::max(worst, tick > 0 ? seconds : 0);
        for (const Character* npc : npcs) commands[tick].push_back(npc->command());
        for (std::size_t i = 0; tick == 0 && i < npcs.size(); ++i) starts.push_back(npcs[i]->mover().state());
    }
    int near = 0;
    for (const Character* npc : npcs)
        near += distance(npc->mover().feet(), sandbox.player().mover().feet()) < 2 * Building::room ? 1 : 0;

    // The same Commands again, with nobody choosing them.
    Sandbox again(sandbox.level(), {.spawn = DVec3(4, 0, 4), .defaults = Defaults::format_2});
    std::vector<ManualInput*> inputs;
    for (const MoverState& start : starts) {
        GameObject& npc = again.world().create("npc", {start.feet});
        npc.add<Character>(again.world().options().settings);
        inputs.push_back(&npc.add<ManualInput>());
    }
    const double movers = cpu_seconds_of([&] {
        for (const std::vector<Command>& tick : commands) {
            for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i]->command = tick[i];
            again.step({});
        }
    });
    fmt::print("{} NPCs: {:.2f} ms a tick and {:.1f} at worst, {:.1f} times their movers' {:.2f}; {} end within two "
               "rooms of the player\n",
               chasers, whole * 1e3 / ticks, worst * 1e3, whole / movers, movers * 1e3 / ticks, near);
}

const Scene routes_scene("routes", "LEVEL...   finds and walks routes between places that a random walk has joined",
                         run_routes);
const Scene chase_scene("chase", "  200 NPCs chase the player through a building", run_chase);
} // namespace
} // namespace amble::bench
