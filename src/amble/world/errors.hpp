#pragma once
#include <stdexcept>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/game_object.hpp"

// The layers below know no Error, and throw std::invalid_argument.
namespace amble::detail {
/// Does `action`, and turns a complaint from the layers below into an Error.
template <class Action>
decltype(auto) with_errors(Action&& action) {
    try {
        return action();
    } catch (const std::invalid_argument& complaint) {
        throw Error(complaint.what());
    }
}

/// Likewise, and the Error names the object.
template <class Action>
decltype(auto) naming(const GameObject& object, Action&& action) {
    try {
        return action();
    } catch (const std::invalid_argument& complaint) {
        throw Error(quote(object.name()) + ": " + complaint.what());
    }
}
} // namespace amble::detail
