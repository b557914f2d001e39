#pragma once
#include <optional>

#include "amble/world/collision/listener.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
/// Marks an object that a player made. It goes when its time is up or it falls out of the level.
/// It also goes if it is squeezed into a character with no room for either to give way.
class Toy : public Component, public detail::Expendable {
public:
    /// The most in a World; making another removes the oldest.
    static constexpr std::size_t most = 100;
    /// Metres from the middle of any toy to its farthest corner.
    static constexpr double reach = 0.65;

    explicit Toy(std::optional<int> ticks_to_live = std::nullopt) : ticks_left_(ticks_to_live) {}

    void late_tick() override;
    void exchange(Archive& archive) override;

private:
    std::optional<int> ticks_left_;
};

/// Defines the recipes "box", "ball", "wedge", "projectile" and "spark". A game may define its own over them.
void define_toys(World& world);

/// World::spawn(), within Toy::most.
GameObject& spawn_toy(World& world, const std::string& recipe, const Transform& transform);
} // namespace amble
