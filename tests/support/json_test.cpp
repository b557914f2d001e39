#include <fmt/format.h>

#include "amble/support/json.hpp"
#include "testing/expect.hpp"

namespace amble {
namespace {
using testing::contains;

// "line: cause", for the first mistake that parsing `text` and then `use` runs into.
template <class Use>
std::string mistake_in(std::string_view text, Use use) {
    try {
        use(Json::parse(text));
    } catch (const JsonError& error) {
        return std::to_string(error.line) + ": " + error.what();
    }
    return "none";
}

std::string mistake_in(std::string_view text) {
    return mistake_in(text, [](const Json&) {});
}

TEST(Json, KnowsTheLineOfEachValueWhateverEndsTheLines) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const Json root = Json::parse(fmt::format(R"({{ // one{0}"a": 1{0}, /* three */{0}"b": [true]}})", end));
        EXPECT_EQ(root["a"].line(), 2U);
        EXPECT_EQ(root["b"].items()[0].line(), 4U);
        EXPECT_FALSE(root["c"]["d"].present());
    }
}

TEST(Json, NamesTheKeyAndTheLineOfAMistake) {
    EXPECT_EQ(mistake_in("{\n\"mass\": \"ten\"}", [](const Json& root) { (void)root["mass"].number(); }),
              "2: 'mass' must be a number, not 'ten'");
    EXPECT_EQ(mistake_in("{\"at\": [1, 2]}", [](const Json& root) { (void)root["at"].numbers(3); }),
              "1: 'at' must be a list of 3 numbers");
    EXPECT_TRUE(contains(mistake_in("{\"n\": 1.5}", [](const Json& root) { (void)root["n"].whole(); }), "whole"));
    EXPECT_TRUE(contains(mistake_in("[1,\n2,\n]"), "3: not valid JSON: remove the comma"));
    EXPECT_TRUE(contains(mistake_in("{'a': 1}"), "double quotes"));
    EXPECT_TRUE(contains(mistake_in("{\"a\": [1, 2"), "cut short"));
    EXPECT_TRUE(contains(mistake_in("{\"a\": NaN}"), "'NaN' is not a number"));
    EXPECT_TRUE(contains(mistake_in(""), "cut short"));
    EXPECT_TRUE(contains(mistake_in(std::string(1'000'000, '[')), "nested deeper"));
}

TEST(Json, WritesWhatItReadsBack) {
    const std::string awkward = "\"quoted\" \\ \n \x01 caf\xC3\xA9";
    const Json made =
        Json::object({{awkward, Json::array({0.1, -3, 1e300, true, awkward, Json()})}, {"empty", Json::object()}});
    for (const bool indented : {false, true}) {
        const Json read = Json::parse(made.dump(indented));
        EXPECT_EQ(read[awkward].items()[0].number(), 0.1);
        EXPECT_EQ(read[awkward].items()[4].text(), awkward);
        EXPECT_EQ(read.dump(), made.dump());
    }
    EXPECT_EQ(Json("caf\xE9").dump(), "\"caf\xC3\xA9\"") << "stray bytes must not spoil the UTF-8";
}

TEST(Json, AddsItemsOnlyToArraysAndMembersOnlyToObjects) {
    EXPECT_THROW(Json().add(1), JsonError);
    EXPECT_THROW(Json::object().add(1), JsonError);
    EXPECT_THROW(Json::array().add("key", 1), JsonError);
}
} // namespace
} // namespace amble
