#pragma once
#include <algorithm>

#include "amble/world/game_object.hpp"

namespace amble::detail {
/// Keeps a component in memory even if it is removed later. Null for null; any other must be on its object now.
template <class T>
[[nodiscard]] std::shared_ptr<T> share(T* component) {
    if (component == nullptr) return nullptr;
    const auto all = component->object().components();
    return {*std::ranges::find(all, static_cast<const Component*>(component), &std::shared_ptr<Component>::get),
            component};
}
} // namespace amble::detail
