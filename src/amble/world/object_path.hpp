#pragma once
#include <map>
#include <mutex>
#include <string>

#include "amble/world/game_object.hpp"

namespace amble {
/// Names the objects of one World for messages. The World must not change while this is in use. Safe from many threads.
class ObjectPaths {
public:
    /// The object's name, after as many of its ancestors' as tell it from its namesakes: `kit_wall.017/SM_Wall`. Those
    /// that are still alike are numbered in the scene's order, as in `crate#2`. An object with no name goes by its
    /// nearest ancestor that has one. The first call visits every object.
    [[nodiscard]] const std::string& of(const GameObject& object) const;

private:
    mutable std::mutex mutex_;
    mutable std::map<std::string_view, std::vector<const GameObject*>> by_name_;
    mutable std::map<const GameObject*, std::string> paths_;
};

/// ObjectPaths::of() for one object. It visits every object, so keep it out of ticks.
[[nodiscard]] std::string object_path(const GameObject& object);
} // namespace amble
