#include <algorithm>

#include <fmt/format.h>

#include "amble/model/limits.hpp"
#include "amble/world/level/plan/size_estimate.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
class FanOut : public Levels {
protected:
    /// A level file of `times` objects for each of `models`.
    void write_copies(const std::string& name, int times, std::initializer_list<std::string> models_named) {
        std::string objects;
        for (const std::string& model : models_named)
            for (int i = 0; i < times; ++i) objects += fmt::format(R"({{"model": "{}"}},)", model);
        objects.pop_back();
        folder.write(name, R"({"objects": [)" + objects + "]}");
    }

    /// A token in a component's keys is copied with its object, so its count tells how many were made.
    struct Token {
        std::shared_ptr<long> most;
        explicit Token(std::shared_ptr<long> shared = {}) : most(std::move(shared)) {}
        Token(const Token& other) : most(other.most) {
            if (most) *most = std::max(*most, most.use_count());
        }
        Token& operator=(const Token&) = delete;
    };

    /// How many objects with a "token" there ever were at once, about, before the level was refused.
    long made_before_refusal(const std::string& name) {
        const auto most = std::make_shared<long>(0);
        ComponentTypes types;
        types.add_prepared<Token>(
            "token", "", [&](Fields&, Token& token) { token.most = most; },
            [](const Token&, Site&) { return Fitting(); });
        const std::string error = error_of([&] { return load(name, {.components = &types}); });
        EXPECT_TRUE(contains(error, name));
        EXPECT_TRUE(contains(error, "more objects than the limit"));
        return *most;
    }

    static constexpr long few = 10;
};

TEST_F(FanOut, IsRefusedBeforeAnyCopyIsMade) {
    folder.write("0.json", R"({"objects": [{"token": true}]})");
    for (int i = 1; i <= 30; ++i) write_copies(fmt::format("{}.json", i), 10, {fmt::format("{}.json", i - 1)});
    EXPECT_LT(made_before_refusal("6.json"), few) << "2,111,110 objects";
    EXPECT_LT(made_before_refusal("30.json"), few) << "more than 64 bits can count";
    try {
        load("6.json");
        ADD_FAILURE() << "it loaded";
    } catch (const LoadError& error) {
        EXPECT_EQ(error.sources->size(), 7U) << "a change to any of them may mend it";
    }
}

TEST_F(FanOut, IsRefusedThoughNoFileNamesAnotherTwice) {
    for (const char* name : {"a0.json", "b0.json"}) folder.write(name, R"({"objects": [{"token": true}]})");
    for (int i = 1; i <= 21; ++i)
        for (const char side : {'a', 'b'})
            write_copies(fmt::format("{}{}.json", side, i), 1,
                         {fmt::format("a{}.json", i - 1), fmt::format("b{}.json", i - 1)});
    EXPECT_LT(made_before_refusal("a21.json"), few);
}

TEST_F(FanOut, OfAModelOrThroughOverridesIsRefusedAfterAFewCopies) {
    constexpr int nodes = 200;
    add_model("crowd.glb", std::vector<Node>(nodes, {.name = "one", .extras = R"({"token": true})"}));
    write_copies("row.json", 101, {"crowd.glb"});
    write_copies("field.json", 100, {"row.json"});
    EXPECT_LT(made_before_refusal("field.json"), nodes + few);

    folder.write("cubed.json", R"({"objects": [{"model": "crowd.glb", "overrides":
        {"*": {"model": "crowd.glb", "overrides": {"o*": {"model": "crowd.glb"}}}}}]})");
    EXPECT_LT(made_before_refusal("cubed.json"), 3L * nodes + few);
}

TEST_F(FanOut, IsCountedExactlyAtTheLimit) {
    write_copies("row.json", 1999, {"missing.glb"});
    write_copies("full.json", 1000, {"row.json"});
    static_assert(1000 * (1 + std::size_t{1999}) == limits::objects);
    EXPECT_NO_THROW(planning::SizeEstimate(folder / "full.json").check());
    write_copies("over.json", 1, {"full.json"});
    EXPECT_THROW(planning::SizeEstimate(folder / "over.json").check(), Error);
}
} // namespace
} // namespace amble::testing
