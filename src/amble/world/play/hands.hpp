#pragma once
#include "amble/geometry/shapes/collision.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
class Character;
class Rigidbody;

/// A component that derives from this hears when a ray shot hits its object, or one of that object's descendants.
class Shootable {
public:
    virtual void on_shot(GameObject& shooter, const DVec3& point) = 0;

protected:
    ~Shootable() = default;
};

/// Obeys the keys with which a Character picks up, throws, shoots and makes things. Add it after the Character.
/// To shoot or make anything it needs the recipes of define_toys(), which a Sandbox has.
class Hands : public Component {
public:
    struct Definition {
        double reach = 3;         ///< Metres beyond the body.
        double strength = 60;     ///< The heaviest body that it lifts, in kilograms.
        double throw_speed = 11;  ///< Metres a second.
        double shot_impulse = 60; ///< Of the ray, in newton seconds.
        double fire_speed = 35;   ///< Of a projectile.
    };

    /// How often it has done each thing, for sounds and scores.
    struct Tally {
        std::uint32_t shots = 0;
        std::uint32_t throws = 0; ///< Projectiles too.
        std::uint32_t made = 0;
    };

    Hands() = default;
    explicit Hands(const Definition& definition) : definition_(definition) {}

    /// What it carries, or null.
    [[nodiscard]] GameObject* held() const;
    [[nodiscard]] const Tally& tally() const { return tally_; }

    /// Throws an Error if its object has no Character.
    void on_enable() override;
    void tick() override;
    void exchange(Archive& archive) override;

private:
    [[nodiscard]] Ray aim(double length) const;
    [[nodiscard]] Rigidbody* held_body();
    void obey_presses();
    void grab();
    void carry();
    void let_go(const DVec3& push);
    void shoot();
    void fire();
    void make(const std::string& recipe);

    Definition definition_;
    std::shared_ptr<const Character> character_;
    Tally tally_;
    bool holding_ = false;
    double hold_distance_ = 0;
    Handle held_;
    std::optional<DVec3> held_at_; ///< A recording cannot name an object, so after a restore it is found by its place.
};
} // namespace amble
