#include <fmt/format.h>

#include "amble/geometry/random.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/sky.hpp"
#include "amble/world/components/user_data.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
class LevelFile : public Levels {
protected:
    LevelFile() {
        add_model("hall.glb",
                  {ground(), block("Table-col", {2, 0, 2}, {4, 1, 4}), block("Table.001", {-4, 0, 2}, {-2, 1, 4})});
    }
    std::string mistake(std::string_view text) {
        return error_of([&] { return load_text(text); });
    }
};

constexpr double resting = 0.005; // Metres: the most that a grounded body hovers.

TEST_F(LevelFile, ComposesModelsWithTransformsAndReadsEachOnce) {
    folder.write("parts/wing.level.json",
                 R"({"objects": [{"name": "copy", "model": "..\\HALL.glb", "position": [0, 1, 0]}]})");
    const auto level = load_text("\xEF\xBB\xBF"
                                 R"({ // Comments are fine.
        "version": 1, "objects": [{"model": "hall.glb"},
        {"name": "wing", "model": "parts/wing.level.json", "position": [100, 0, 0], "rotation": [0, 90, 0], "scale": 2,
         "children": [{"name": "lamp", "position": [0, 0, -1], "light": {"kind": "Spot", "color": "#ff8000"}}]}]})");
    EXPECT_EQ(imports.size(), 1U);
    EXPECT_EQ(level->summary().surfaces.triangles, 2 * 3 * 12U);
    EXPECT_EQ(level->summary().meshes, 3U);
    EXPECT_NEAR(landing_height(level, 3, 3), 1, resting);
    EXPECT_NEAR(landing_height(level, 106, -6), 4, resting) << "the table, raised, doubled and turned";

    World world;
    level->populate(world);
    EXPECT_LT(glm::distance(world.find("lamp")->world_position(), DVec3(98, 0, 0)), 1e-12);
    EXPECT_EQ(world.find("lamp")->get<Light>()->data.kind, LightKind::spot);
    EXPECT_NEAR(world.find("lamp")->get<Light>()->data.color.g, 0.216, 0.001);
    EXPECT_EQ(world.find("hall")->children().size(), 3U);
}

TEST_F(LevelFile, LightsArePhysicalExceptInVersionOneWithItsOwnLightsOrExposure) {
    add_model("lit.glb", {ground(), {.name = "bulb", .light = LightData{.unit = 1}}});
    const auto units = [&](int version, const std::string& more) {
        World world;
        load_text(fmt::format(R"({{"version": {}, "objects": [{{"model": "lit.glb"}}, {{{}}}]}})", version, more))
            ->populate(world);
        std::vector<float> found;
        world.each<Light>([&](const Light& light) { found.push_back(light.data.unit); });
        Metering metering = Metering::adaptive;
        world.each<Sky>([&](const Sky& sky) { metering = sky.environment.metering; });
        return std::pair(found, metering);
    };
    using Units = std::vector<float>;
    EXPECT_EQ(units(1, R"("sky": {"ambient": 0})"), std::pair(Units{1}, Metering::adaptive));
    EXPECT_EQ(units(1, R"("light": {"intensity": 40})").first, (Units{0, 0}));
    EXPECT_EQ(units(1, R"("sky": {"exposure": 2})"), std::pair(Units{0}, Metering::version_1));
    EXPECT_EQ(units(2, R"("light": {"intensity": 40})").first, (Units{1, 1}));
    EXPECT_EQ(units(2, R"("sky": {"exposure": 2})"), std::pair(Units{1}, Metering::fixed));
}

TEST_F(LevelFile, SetsThePlayerAndYieldsToOptions) {
    const std::string text =
        R"({"scale": 0.5, "up": "z", "player": {"body": "sphere", "radius": 0.8, "spawn": [1, 2, 3], "yaw": 90},
        "objects": [{"model": {"file": "hall.glb", "scale": 3}}]})";
    const auto level = load_text(text);
    EXPECT_EQ(level->settings(),
              (Settings{.mover = {.body = BodyShape::sphere, .radius = 0.8}, .scale = 0.5, .up = UpAxis::z}));
    EXPECT_EQ(imports.back().scale, 1.5);
    EXPECT_EQ(start_of(*level).feet, DVec3(1, 2, 3));
    EXPECT_FLOAT_EQ(start_of(*level).yaw, 90);

    EXPECT_EQ(load_text(text, {.scale = 2, .up = UpAxis::y})->settings().scale, 2);
    EXPECT_EQ(imports.back().scale, 6);
    EXPECT_EQ(imports.back().up, UpAxis::y);
}

TEST_F(LevelFile, OverridesImportedNodesByName) {
    const auto level = load_text(R"({"objects": [{"model": "hall.glb", "overrides": {
        "table": {"visible": false, "position": [3, 1.5, 3], "data": {"a": 1}}, "T*.0*1": {"collision": "none"}, "Table*": {"data": {"b": 2}}}}]})");
    EXPECT_NEAR(landing_height(level, 3, 3), 2, resting);
    EXPECT_NEAR(landing_height(level, -3, 3), 0, resting);
    World world;
    level->populate(world);
    EXPECT_EQ(world.find("Table-col")->get<Mesh>(), nullptr);
    EXPECT_NE(world.find("Table.001")->get<Mesh>(), nullptr);
    EXPECT_EQ(world.find("Table-col")->get<UserData>()->members().size(), 2U);
}

TEST_F(LevelFile, ACollidersShapeReplacesAModelsAndOneWithNoShapeSetsItsSurface) {
    const auto boxed =
        load_text(R"({"objects": [{"model": "hall.glb", "collider": {"size": [40, 1, 40], "offset": [0, -1, 0]},
        "children": [{"position": [9, 0, 9], "mesh": {"shape": "sphere", "radius": 2}}]}]})");
    EXPECT_NEAR(landing_height(boxed, -3, 3), -0.5, resting);
    EXPECT_NEAR(landing_height(boxed, 9, 9), 2, resting);

    World world;
    load_text(R"({"objects": [{"model": "hall.glb", "collider": {"friction": 0.125, "layers": [0, 3]}},
        {"name": "ball", "position": [0, 3, 0], "mesh": {"shape": "sphere"}, "rigidbody": true}]})")
        ->populate(world);
    EXPECT_EQ(world.find("ground")->get<Collider>()->definition().friction, 0.125);
    EXPECT_EQ(world.find("ground")->get<Collider>()->definition().layers, 0b1001U);
    for (int tick = 0; tick < 120; ++tick) world.step();
    EXPECT_NEAR(world.find("ball")->world_position().y, 0.5, 0.02);
}

TEST_F(LevelFile, ReportsAMistakeWithItsLineAndTheNearestWord) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("postion": [0, 0, 0])", "unknown key 'postion'; did you mean 'position'?"},
        {R"("lihgt": true)", "did you mean 'light'?"},
        {R"("light": {"inner_angle": 3})", "did you mean 'inner-angle'?"},
        {R"("light": {"kind": "spto"})", "did you mean 'spot'?"},
        {R"("light": {"range": -1})", "'range' must be from 0"},
        {R"("mesh": {"shape": "box", "color": "red"})", "'color' must be a colour"},
        {R"("mesh": {"shape": "box", "size": [1, 0, 1]})", "the mesh of 'thing'"},
        {R"("rigidbody": {"mass": 0})", "'mass' must be above 0"},
        {R"("collider": {"shape": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 0, 1]]})", "the collider of 'thing'"},
        {R"("sprite": true)", "'sprite' lacks 'image'"},
        {R"("position": [1, 2])", "'position' must be a list of 3 numbers"},
        {R"("name": "again")", "'name' is given twice"},
        {R"("model": "gone.glb")", "the model 'gone.glb' was not found"},
        {R"("model": "a.level.json")", "the files form a cycle"},
        {R"("model": "hall.glb", "overrides": {"gruond": {}})", "did you mean 'ground'?"},
        {R"("active": true,)", "remove the comma"}};
    for (const auto& [keys, cause] : cases) {
        const std::string error = mistake("{\"objects\": [\r\n{\"name\": \"thing\",\r\n" + keys + "}]}");
        EXPECT_TRUE(contains(error, "a.level.json:3: "));
        EXPECT_TRUE(contains(error, cause));
    }
    EXPECT_TRUE(contains(mistake(R"({"version": 3, "novelty": 1})"), "update amble"));
    EXPECT_TRUE(contains(mistake("{\"player\":\n{\"radius\": 0}}"), "a.level.json:2: radius"));
    EXPECT_TRUE(contains(mistake(R"({"objects": [{"position": [1e9, 0, 0]}]})"), "past the limit"));
    EXPECT_TRUE(contains(mistake(" \n"), "a.level.json: is empty"));
}

TEST_F(LevelFile, WarnsOfAComponentThatLacksWhatItNeeds) {
    const auto warnings_of = [&](const std::string& objects) {
        const auto level = load_text(R"({"objects": [)" + objects + "]}");
        std::string all;
        for (const std::string& warning : level->warnings()) all += warning;
        return all;
    };
    const std::string box = R"("collider": {"shape": "box"})";
    const std::string trigger = R"("collider": {"shape": "box", "trigger": true})";
    const std::string door = R"({"rail": {"points": [[1, 0, 0]], "trigger": "mat"}}, {"name": "mat", )";

    EXPECT_TRUE(contains(warnings_of(R"({"name": "guard", "wander": true})"), "object 'guard': it cannot patrol"));
    EXPECT_TRUE(contains(warnings_of(R"({"character": true, "follow": {"target": "plyer"}})"), "follows 'plyer'"));
    EXPECT_TRUE(contains(warnings_of(R"({"jump-pad": true, )" + box + "}"), "jump pad needs"));
    EXPECT_TRUE(contains(warnings_of(R"({"rigidbody": true})"), "falls through"));
    EXPECT_TRUE(contains(warnings_of(door + box + "}"), "object 'mat': a rail or an animation names it"));
    EXPECT_EQ(warnings_of(R"({"character": true, "follow": true}, {"jump-pad": true, )" + trigger + "}, " + door +
                          trigger + R"(}, {"rigidbody": true, "children": [{"mesh": {"shape": "sphere"}}]})"),
              "");
}

TEST_F(LevelFile, RefusesNestingAndFanOutPastTheLimits) {
    const auto nested = [](int depth) {
        std::string open, close;
        for (int i = 1; i < depth; ++i) {
            open += R"({"children": [)";
            close += "]}";
        }
        return R"({"objects": [)" + open + "{}" + close + "]}";
    };
    EXPECT_EQ(load_text(nested(1024))->summary().objects, 1024U);
    EXPECT_TRUE(contains(mistake(nested(1025)), "more levels of nesting than the limit"));

    const Primitive many{.positions = {Vec3(0)}, .indices = std::vector<std::uint32_t>(300'000)};
    add_model("many.glb", {{.mesh = std::make_shared<const MeshData>(MeshData{.primitives = {many}})}});
    folder.write("0.json", R"({"objects": [{"model": "many.glb"}]})");
    for (int i = 1; i <= 3; ++i) {
        std::string copies = "{}";
        for (int copy = 0; copy < 10; ++copy) copies += fmt::format(R"(, {{"model": "{}.json"}})", i - 1);
        folder.write(fmt::format("{}.json", i), R"({"objects": [)" + copies + "]}");
    }
    EXPECT_TRUE(contains(error_of([&] { return load("3.json"); }), "more triangles than the limit"));
}

TEST(Fields, RefuseAWholeNumberThatAnIntCannotHoldWhateverTheRange) {
    const Json object = Json::parse(R"({"count": 1e12})");
    int count = 0;
    EXPECT_THROW(Fields(object).read("count", count, "", {0, 1e15}), JsonError);
}

TEST_F(LevelFile, ListsTheFilesToWatchEvenWhenItFails) {
    const auto level = load_text(R"({"objects": [{"model": "hall.glb", "sprite": {"image": "gone.png"}}]})");
    EXPECT_EQ(level->sources(), (std::vector{folder / "a.level.json", folder / "hall.glb", folder / "gone.png"}));
    EXPECT_EQ(level->notes().missing_textures, std::vector<std::string>{"gone.png"});
    try {
        load_text(R"({"objects": [{"model": "later.glb"}]})");
        ADD_FAILURE() << "it loaded";
    } catch (const LoadError& error) {
        EXPECT_EQ(*error.sources, (std::vector{folder / "a.level.json", folder / "later.glb"}));
    }
}

struct Follower : Component {
    struct Definition {
        std::string leader;
        double distance = 2;
    };
    explicit Follower(Definition given) : definition(std::move(given)) {}
    void on_enable() override {
        if (world().find(definition.leader) == nullptr) throw Error("there is no leader");
    }
    Definition definition;
};

TEST_F(LevelFile, TakesAGamesOwnComponents) {
    ComponentTypes types = built_in_components();
    types.add<Follower>("follower", "Follows", [](Fields& fields, Follower::Definition& follower) {
        fields.read("leader", follower.leader, "Whom");
        fields.read("distance", follower.distance, "How far behind", above_zero);
    });
    World world;
    load_text(R"({"objects": [{"name": "dog", "follower": {"leader": "later"}}, {"name": "later"}]})",
              {.components = &types})
        ->populate(world);
    EXPECT_EQ(world.find("dog")->get<Follower>()->definition.distance, 2);
    EXPECT_EQ(Json::parse(level_schema(types))["definitions"]["follower-component"]["properties"]["distance"]["default"]
                  .number(),
              2);

    const auto lost = load_text("{\"objects\": [{\"name\": \"dog\",\n\"follower\": {\"leader\": \"nobody\"}}]}",
                                {.components = &types});
    EXPECT_TRUE(contains(error_of([&] { lost->populate(world); }),
                         "a.level.json:2: the follower of 'dog': there is no leader"));
}

TEST_F(LevelFile, DamagedFilesGiveAnErrorOrALevel) {
    const std::string sound = R"({"version": 1, "scale": 1, "player": {"radius": 0.4, "height": 1.5}, "objects": [
        {"model": "hall.glb", "scale": [1, 2, 1], "rotation": [0, 30, 0], "overrides": {"t*": {"collision": "convex"}}},
        {"position": [0, 3, 0], "mesh": {"shape": "wedge", "size": [2, 1, 3], "color": "#102030"}, "children": [{"light": {"range": 5}}]}]})";
    Random random(3);
    int loaded = 0;
    for (int round = 0; round < 500; ++round) {
        std::string text = sound;
        constexpr std::string_view likely = "0000019-e.,\"[]{} ";
        const std::size_t place = round % 2 == 0 ? text.find_first_of("0123456789", random.bits() % (text.size() - 10))
                                                 : random.bits() % text.size();
        text[place] = likely[random.bits() % likely.size()];
        if (round % 10 == 1) text.resize(place);
        try {
            World world;
            load_text(text)->populate(world);
            ++loaded;
        } catch (const Error& error) {
            ASSERT_TRUE(contains(error.what(), "a.level.json")) << text;
        }
    }
    EXPECT_GT(loaded, 50);
}

TEST(LevelSchema, IsThatOfTheBuiltInComponents) {
    const std::filesystem::path published = "docs/level.schema.json";
    const std::string schema = level_schema(built_in_components());
    if (std::getenv("AMBLE_UPDATE_SCHEMA") != nullptr) write_file(published, schema);
    EXPECT_TRUE(read_file(published, 1 << 20) == schema)
        << "run this test with AMBLE_UPDATE_SCHEMA=1 to write " << published;
}

TEST(LevelSchema, EveryComponentIsInTheManual) {
    const std::string manual = read_file("docs/level-files.md", 1 << 20);
    const ComponentTypes types = built_in_components();
    for (const auto& [name, type] : detail::by_name(types))
        EXPECT_NE(manual.find("`" + name + "`"), std::string::npos) << name;
}
} // namespace
} // namespace amble::testing
