#include "bench/movers.hpp"

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/support/error.hpp"
#include "amble/world/sandbox.hpp"
#include "bench/bench.hpp"
#include "testing/terrain.hpp"

namespace amble::bench {
namespace {
class AmbleMovers final : public Movers {
public:
    explicit AmbleMovers(std::span<const DTriangle> triangles) : level(triangles) {}

    void create(std::size_t count, BodyShape body) override {
        movers_.clear();
        for (std::size_t i = 0; i < count; ++i) movers_.emplace_back(level, MoverSettings{.body = body});
    }
    void spawn(std::size_t index, const DVec3& feet) override {
        if (!movers_[index].spawn(feet)) throw Error("there is no room at the spawn");
    }
    void tick(std::size_t index, const MoveIntent& intent) override { movers_[index].tick(intent); }
    [[nodiscard]] DVec3 feet(std::size_t index) const override { return movers_[index].feet(); }

    TriangleObstacles level;

private:
    std::vector<Mover> movers_;
};

struct Engine {
    const char* name;
    std::unique_ptr<Movers> (*build)(std::span<const DTriangle>);
};

constexpr std::array engines{
    Engine{"amble",
           [](std::span<const DTriangle> level) -> std::unique_ptr<Movers> {
               return std::make_unique<AmbleMovers>(level);
           }},
#ifdef AMBLE_WITH_JOLT
    Engine{"Jolt", jolt_movers},
#endif
#ifdef AMBLE_WITH_BULLET
    Engine{"Bullet", bullet_movers},
#endif
};

struct Arena {
    std::string name;
    std::vector<DTriangle> triangles;
    std::vector<DVec3> homes; ///< One for each character.
};

double hill_height(double x, double z) {
    return sine_cosine(x * 23).sine * sine_cosine(z * 17).cosine + 0.2 * sine_cosine(x * 140 + z * 90).sine;
}

Arena hills(int cells) {
    return {"hills", testing::Terrain().grid(cells, 0.5, hill_height).triangles, {upward(1.5)}};
}

// Walls, kerbs, crates and flights of steps, at every angle.
Arena town() {
    Random random(1);
    testing::Terrain terrain = testing::Terrain().grid(40, 4, [](double, double) { return 0.0; });
    for (int i = 0; i < 1500; ++i) {
        testing::Terrain piece;
        if (i % 3 == 0) piece.box({0, 0, 0}, {random.between(1, 5), 3, 0.3});
        if (i % 3 == 1)
            piece.box({0, 0, 0}, {random.between(0.5, 2), random.between(0.1, 0.9), random.between(0.5, 2)});
        for (int step = 0; i % 3 == 2 && step < 5; ++step) piece.box({0, 0, step * 0.3}, {1.5, (step + 1) * 0.18, 2.4});
        const Affine place = to_affine({horizontal(random.in_cube(70)), rotation_from(random.between(0, 360))});
        for (const DTriangle& t : piece.triangles) terrain.triangles.push_back({place * t.a, place * t.b, place * t.c});
    }
    return {"town", terrain.triangles, {upward(3.1)}};
}

Arena arena_of(const std::string& file, Words settings) {
    struct Collector final : FacetSink {
        bool add(const Facet& facet) override {
            if (facet.radius == 0) triangles.push_back(facet.corners);
            return true;
        }
        std::vector<DTriangle> triangles;
    } all;
    std::vector<SettingValue> values;
    for (std::size_t i = 0; i + 1 < settings.size(); i += 2)
        values.push_back(parse_setting(settings[i], settings[i + 1]));
    LevelOptions options = level_options(values);
    options.images = false;
    const Sandbox sandbox(Level::load(file, options, import_model));
    sandbox.world().obstacles().gather({{DVec3(-Mover::farthest), DVec3(Mover::farthest)}}, all);
    return {std::filesystem::path(file).filename(), std::move(all.triangles), {sandbox.player().mover().feet()}};
}

// Every engine's characters make the same random choices, and run until a second of processor time has gone.
double nanoseconds_a_tick(Movers& movers, const Arena& arena, BodyShape body) {
    constexpr double leash = 12; // Metres.
    constexpr int respawn_ticks = 1800;
    const std::size_t count = arena.homes.size();
    movers.create(count, body);
    Random random(1);
    std::vector<testing::Bout> bouts(count);
    std::vector<MoveIntent> intents(count);
    const double start = cpu_seconds();
    int tick = 0;
    for (; tick % (count > 1 ? 60 : respawn_ticks) != 0 || cpu_seconds() < start + 1; ++tick) {
        for (std::size_t i = 0; i < count; ++i) {
            if (tick % respawn_ticks == 0) movers.spawn(i, arena.homes[i]);
            intents[i].jump = false;
            if (bouts[i].ticks-- == 0) {
                if (movers.feet(i).y < arena.homes[i].y - 20) movers.spawn(i, arena.homes[i]);
                const testing::Bout& bout = bouts[i] =
                    testing::next_bout(random, movers.feet(i) - arena.homes[i], leash);
                intents[i] = {bout.move ? look_direction(bout.yaw) : DVec3(0), bout.sprint, false, bout.jump};
            }
            movers.tick(i, intents[i]);
        }
    }
    return (cpu_seconds() - start) * 1e9 / (static_cast<double>(count) * tick);
}

void compare_ticks(const Arena& arena) {
    std::vector<std::unique_ptr<Movers>> built;
    built.reserve(engines.size());
    for (const Engine& engine : engines) built.push_back(engine.build(arena.triangles));
    for (const BodyShape body : {BodyShape::capsule, BodyShape::sphere}) {
        const double ours = nanoseconds_a_tick(*built[0], arena, body);
        fmt::print("{} ({} triangles), {} x {}: amble {:.0f} ns a tick", arena.name, arena.triangles.size(),
                   arena.homes.size(), body == BodyShape::capsule ? "capsule" : "sphere", ours);
        for (std::size_t i = 1; i < engines.size(); ++i) {
            const double theirs = nanoseconds_a_tick(*built[i], arena, body);
            fmt::print(", {} {:.0f} ({:.1f}x)", engines.at(i).name, theirs, theirs / ours);
        }
        fmt::print("\n");
    }
}

void run_mover(Words words) {
    if (!words.empty()) return compare_ticks(arena_of(words[0], words.subspan(1)));
    compare_ticks(hills(200));
    compare_ticks(town());
}

void run_crowd(Words /*words*/) {
    Arena arena = town();
    Random random(2);
    arena.homes.resize(1000);
    for (DVec3& home : arena.homes) home = horizontal(random.in_cube(55)) + upward(3.1);
    compare_ticks(arena);
}

void run_size(Words /*words*/) {
    for (const int cells : {224, 708, 2237}) {
        const Arena arena = hills(cells);
        const auto triangles = static_cast<double>(arena.triangles.size());
        std::optional<AmbleMovers> ours;
        const double build = cpu_seconds_of([&] { ours.emplace(arena.triangles); });
        fmt::print("{:.0f} triangles: amble {:.0f} ns a tick, {:.1f} bytes a triangle, built in {:.3f} s", triangles,
                   nanoseconds_a_tick(*ours, arena, BodyShape::capsule),
                   static_cast<double>(ours->level.mesh().memory_bytes()) / triangles, build);
        ours.reset();
        for (const Engine& engine : std::span(engines).subspan(1)) {
            if (engine.name == std::string_view("Jolt") && triangles > 2e6) continue; // It would take a minute.
            std::unique_ptr<Movers> theirs;
            const double seconds = cpu_seconds_of([&] { theirs = engine.build(arena.triangles); });
            fmt::print(", {} in {:.3f} s ({:.1f}x)", engine.name, seconds, seconds / build);
        }
        fmt::print("\n");
    }
}

const Scene mover_scene("mover", "[LEVEL [scale S] [up z]]   one character, on generated levels or that one",
                        run_mover);
const Scene crowd_scene("crowd", "  1,000 characters in a generated town", run_crowd);
const Scene size_scene("size", "  the tick, and the tree's build and memory, from 0.1 to 10 million triangles",
                       run_size);
} // namespace
} // namespace amble::bench
