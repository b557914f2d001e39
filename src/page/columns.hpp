#pragma once
#include "page/streams.hpp"

// Lossless coding of a column of floats or doubles, such as the X of every vertex. A column is the sorted table of its
// distinct values, and each value's rank in that. Modellers snap to grids and exporters quantise, so tables are short.
namespace amble::page {
/// `Real` is float or double.
template <class Real>
void put_column(std::span<const Real> values, ByteWriter& tables, ByteWriter& ranks);

template <class Real>
[[nodiscard]] std::vector<Real> take_column(std::size_t count, ByteReader& tables, ByteReader& ranks);
} // namespace amble::page
