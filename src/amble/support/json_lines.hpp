#pragma once
#include "amble/support/json.hpp"

namespace amble {
/// Calls `read`, and adds the line of `value` to any Error that it throws.
template <class Read>
void at_line_of(const Json& value, Read&& read) {
    try {
        read();
    } catch (const JsonError&) {
        throw;
    } catch (const Error& error) {
        throw JsonError(value.line(), error.what());
    }
}
} // namespace amble
