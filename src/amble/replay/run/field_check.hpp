#pragma once
#include "amble/replay/format/line_reader.hpp"
#include "amble/replay/format/walk.hpp"

// The condition `field NAME FIELD RELATION VALUE`.
namespace amble::detail {
/// Reads what follows the word `field`.
void read_field_test(LineReader& line, Condition& condition);

/// Why the condition does not hold for any of `objects`, or nothing if it does. A field that none of them has fails it,
/// with or without `not`.
[[nodiscard]] std::optional<std::string> why_field_fails(const Condition& condition,
                                                         const std::map<ObjectId, Handle>& objects);
} // namespace amble::detail
