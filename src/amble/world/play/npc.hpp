#pragma once
#include <string>

#include "amble/geometry/random.hpp"
#include "amble/world/components/input.hpp"
#include "amble/world/game_object.hpp"

// Inputs for characters that nobody plays. They make Commands, so they walk on the very mover that the player does.
// With Settings::path_finding they find a way to their goal. Without, each heads straight for it, steps aside for what
// is in the way, and stops short of a drop.
namespace amble {
class Character;

/// The base class of NPCs, which steers towards a goal. A class that overrides exchange() must call this one too.
class Npc : public Input {
public:
    void exchange(Archive& archive) override;

protected:
    /// Throws an Error if its object has no Character.
    [[nodiscard]] const Character& character() const;
    /// Metres over the ground.
    [[nodiscard]] double distance_to(const DVec3& place) const;
    /// `pace` is a share of the walking speed. At 0, it only turns that way.
    [[nodiscard]] Command head_for(const DVec3& place, double pace);
    [[nodiscard]] Command stand_still();
    /// Whether it has been held up for long enough to give the goal up.
    [[nodiscard]] bool stuck() const;
    /// Whether it could walk straight to the place of the last head_for(). Always so without Settings::path_finding.
    [[nodiscard]] bool way_is_direct() const { return direct_; }

private:
    [[nodiscard]] Command steer_to(const DVec3& place, double pace, bool may_drop);
    [[nodiscard]] double veer_from_others(const DVec3& way, double distance) const;
    [[nodiscard]] bool should_give_way(const DVec3& place) const;
    [[nodiscard]] bool drop_towards(const DVec3& direction) const;

    int held_up_ = 0;  ///< Ticks.
    int sidestep_ = 0; ///< Ticks left. If negative, of backing off instead.
    bool direct_ = true;
};

/// Walks from point to point and back to where it began, for ever.
class Patrol final : public Npc {
public:
    struct Definition {
        std::vector<DVec3> points; ///< Offsets from where it begins, along the object's own axes.
        double pace = 0.5;         ///< A share of the walking speed, as in the others.
        double wait = 1;           ///< Seconds at each point.
    };

    explicit Patrol(Definition definition) : definition_(std::move(definition)) {}

    void on_enable() override;
    Command next() override;
    void exchange(Archive& archive) override;

private:
    Definition definition_;
    std::optional<Transform> start_;
    std::uint32_t next_point_ = 0; ///< One past the last is the start.
    double resting_ = 0;           ///< Seconds left.
};

/// Keeps near an object.
class Follow final : public Npc {
public:
    struct Definition {
        std::string target = "player"; ///< While no object has this name, it stands still.
        double distance = 2.5;         ///< How near it comes, in metres.
        double range = 15;             ///< It loses interest beyond this.
        double pace = 0.9;
    };

    explicit Follow(Definition definition) : definition_(std::move(definition)) {}

    [[nodiscard]] const Definition& definition() const { return definition_; }

    Command next() override;

private:
    Definition definition_;
    Handle target_;
    ObjectId searched_ = 0; ///< How many objects had been made when it last looked for its target in vain.
};

/// Strolls from one random place to the next, near where it began.
class Wander final : public Npc {
public:
    struct Definition {
        double range = 6; ///< Metres.
        double pace = 0.35;
        double wait = 2; ///< Seconds at each place, on average.
        int seed = 0;    ///< Mixed with where it begins, so that no two are alike.
    };

    explicit Wander(const Definition& definition) : definition_(definition) {}

    void on_enable() override;
    Command next() override;
    void exchange(Archive& archive) override;

private:
    Definition definition_;
    std::optional<DVec3> centre_;
    DVec3 goal_{0};
    Random random_;
    double resting_ = 0;
};
} // namespace amble
