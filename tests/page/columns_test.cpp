#include <bit>
#include <cstring>
#include <limits>

#include "amble/geometry/random.hpp"
#include "page/columns.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
template <class Real>
::testing::AssertionResult keeps_its_bits(const std::vector<Real>& values) {
    page::ByteWriter tables, ranks;
    page::put_column<Real>(values, tables, ranks);
    page::ByteReader read_tables(tables.bytes()), read_ranks(ranks.bytes());
    const std::vector<Real> read = page::take_column<Real>(values.size(), read_tables, read_ranks);
    const bool is_same = std::ranges::equal(std::as_bytes(std::span(read)), std::as_bytes(std::span(values)));
    return ::testing::AssertionResult(is_same && read_tables.at_end() && read_ranks.at_end());
}

template <class Real>
std::vector<Real> extremes() {
    using Limits = std::numeric_limits<Real>;
    std::vector<Real> values{0, 1, Limits::max(), Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()};
    for (const Real value : std::vector(values)) values.push_back(-value);
    return values;
}

TEST(Columns, KeepEveryKindOfNumberToTheBit) {
    EXPECT_TRUE(keeps_its_bits(extremes<float>()));
    EXPECT_TRUE(keeps_its_bits(extremes<double>()));
    for (const float alone : extremes<float>()) EXPECT_TRUE(keeps_its_bits(std::vector{alone})) << alone;
    EXPECT_TRUE(keeps_its_bits(std::vector<float>{}));
}

TEST(Columns, KeepRandomBits) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<float> floats;
        std::vector<double> doubles;
        const std::uint64_t kept_bits = ~std::uint64_t{0} << round % 64;
        for (int i = 0; i < round; ++i) {
            doubles.push_back(std::bit_cast<double>(random.bits() & kept_bits));
            floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>((random.bits() & kept_bits) >> 32)));
        }
        EXPECT_TRUE(keeps_its_bits(floats)) << round;
        EXPECT_TRUE(keeps_its_bits(doubles)) << round;
    }
}

// A tenth is no round number in binary, so only the table makes these short.
TEST(Columns, TakeAByteForEachValueOnAGrid) {
    std::vector<float> values(10'000);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = 0.1f * static_cast<float>(i % 50) - 2;
    page::ByteWriter tables, ranks;
    page::put_column<float>(values, tables, ranks);
    EXPECT_EQ(ranks.bytes().size(), values.size());
    EXPECT_LT(tables.bytes().size(), 50U * 5);
}

TEST(Streams, RefuseToReadPastTheirEnd) {
    page::ByteWriter writer;
    writer.put_signed(std::numeric_limits<std::int64_t>::min());
    writer.put_text("twelve bytes");
    for (std::size_t size = 0; size <= writer.bytes().size(); ++size) {
        page::ByteReader reader(std::string_view(writer.bytes()).substr(0, size));
        const std::string error = error_of([&] {
            EXPECT_EQ(reader.take_signed(), std::numeric_limits<std::int64_t>::min());
            EXPECT_EQ(reader.take_text(), "twelve bytes");
        });
        EXPECT_TRUE(contains(error, size == writer.bytes().size() ? "nothing was thrown" : "damaged")) << size;
    }
}
} // namespace
} // namespace amble::testing
