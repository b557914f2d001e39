#include <array>

#include "amble/support/text.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
using namespace std::string_literals;

TEST(Text, EveryEncodingDecodesToTheSameUtf8) {
    for (const std::string& bytes : {"a\xC3\xA9"s, "\xEF\xBB\xBF\x61\xC3\xA9"s, "a\xE9"s, "\xFF\xFE\x61\0\xE9\0"s,
                                     "\xFE\xFF\0a\0\xE9"s, "a\0\xE9\0"s, "\0a\0\xE9"s})
        EXPECT_EQ(decode_text(bytes), "a\xC3\xA9");
}

TEST(Text, BrokenUtf16BecomesReplacementCharacters) {
    EXPECT_EQ(decode_text("\xFF\xFE\x00\xD8\x61\0b"s), "\xEF\xBF\xBD\x61\xEF\xBF\xBD");
}

TEST(Text, LinesEndInAnyOfThreeWays) {
    std::string_view text = "a\nb\r\nc\r\rd";
    for (const char* line : {"a", "b", "c", "", "d"}) EXPECT_EQ(take_line(text), line);
    EXPECT_TRUE(text.empty());
}

TEST(Text, NumbersAreWholeWordsAndFinite) {
    EXPECT_EQ(parse_number("+.5"), 0.5);
    EXPECT_EQ(parse_number("-2E2"), -200);
    for (const char* word : {"", "+", "+-1", "1m", "nan", "inf", "1e999", "1,5"}) EXPECT_FALSE(parse_number(word));
    EXPECT_EQ(error_of([] { return require_number("1,5"); }), "'1,5' has a decimal comma; write 1.5");
}

TEST(Text, ASlipSuggestsTheNearestWordAndNonsenseListsThem) {
    constexpr std::array<std::string_view, 2> known{"forward", "hold"};
    EXPECT_EQ(suggestion("FROWARD", known), "; did you mean 'forward'?");
    EXPECT_EQ(suggestion("xyz", known), "; expected one of forward, hold");
}

TEST(Text, MarkupStaysText) {
    EXPECT_EQ(escape_markup("<a b=\"'\">&\x01"), "&lt;a b=&quot;&#39;&quot;&gt;&amp;?");
}

TEST(Text, AQuoteHasNoControlsAndIsCutBetweenCharacters) {
    EXPECT_EQ(quote("\x1B[ \xC2\x9B \xC2\xA3"), "'?[ ? \xC2\xA3'");
    const std::string filler(59, 'x'); // The limit then falls inside the next character.
    EXPECT_EQ(quote(filler + "\xE2\x82\xAC"), "'" + filler + "...'");
}
} // namespace
} // namespace amble::testing
