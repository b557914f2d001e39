#include "page/columns.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace amble::page {
namespace {
/// A number's bits, rearranged so that they sort as the number does.
template <class Real>
struct SortedBits {
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    static constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);

    // A negative number is negated and not inverted, which keeps its trailing zeros. That makes -0 the lowest of all.
    static Bits of(Real value) {
        const auto bits = std::bit_cast<Bits>(value);
        return bits == sign ? 0 : (bits & sign) != 0 ? 0 - bits : bits | sign;
    }
    static Real value_of(Bits sorted) {
        return std::bit_cast<Real>(sorted == 0 ? sign : (sorted & sign) != 0 ? sorted ^ sign : 0 - sorted);
    }
};
} // namespace

template <class Real>
void put_column(std::span<const Real> values, ByteWriter& tables, ByteWriter& ranks) {
    if (values.empty()) return;
    using Sorted = SortedBits<Real>;
    std::vector<typename Sorted::Bits> table(values.size());
    std::ranges::transform(values, table.begin(), Sorted::of);
    std::ranges::sort(table);
    table.erase(std::ranges::unique(table).begin(), table.end());

    // Doubles that were floats, and floats that were rounded, all end in zeros.
    std::uint64_t used_bits = Sorted::sign;
    for (const auto entry : table) used_bits |= entry;
    const int zeros = std::countr_zero(used_bits);
    tables.put_unsigned(table.size());
    tables.put_unsigned(zeros);
    std::uint64_t below = 0;
    for (const std::uint64_t entry : table) tables.put_unsigned((entry - std::exchange(below, entry)) >> zeros);

    std::int64_t before = 0;
    for (const Real value : values) {
        const std::int64_t rank = std::ranges::lower_bound(table, Sorted::of(value)) - table.begin();
        ranks.put_signed(rank - std::exchange(before, rank));
    }
}

template <class Real>
std::vector<Real> take_column(std::size_t count, ByteReader& tables, ByteReader& ranks) {
    if (count == 0) return {};
    using Sorted = SortedBits<Real>;
    const std::uint64_t distinct = tables.take_unsigned();
    const std::uint64_t zeros = tables.take_unsigned();
    if (zeros >= 8 * sizeof(Real)) fail_as_damaged();
    tables.require(distinct);
    std::vector<Real> table(static_cast<std::size_t>(distinct));
    std::uint64_t entry = 0;
    for (Real& value : table)
        value = Sorted::value_of(static_cast<typename Sorted::Bits>(entry += tables.take_unsigned() << zeros));

    ranks.require(count);
    std::vector<Real> values(count);
    std::uint64_t rank = 0;
    for (Real& value : values) {
        rank += static_cast<std::uint64_t>(ranks.take_signed());
        if (rank >= table.size()) fail_as_damaged();
        value = table[static_cast<std::size_t>(rank)];
    }
    return values;
}

template void put_column(std::span<const float>, ByteWriter&, ByteWriter&);
template void put_column(std::span<const double>, ByteWriter&, ByteWriter&);
template std::vector<float> take_column(std::size_t, ByteReader&, ByteReader&);
template std::vector<double> take_column(std::size_t, ByteReader&, ByteReader&);
} // namespace amble::page
