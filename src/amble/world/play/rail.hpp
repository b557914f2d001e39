#pragma once
#include <optional>
#include <string>

#include "amble/world/game_object.hpp"

namespace amble {
class Spline;

/// Carries its object along a smooth curve, speeding up and slowing down gently: a platform, a lift, a door or a ride.
class Rail : public Component {
public:
    enum class Mode {
        shuttle, ///< To and fro.
        loop,    ///< Round and round, from the last point on to the start.
        hold,    ///< To the end while it is called, and back when it no longer is: a door or a lift.
        ride,    ///< The whole way, once for each call. If the path ends elsewhere, the next call brings it back.
    };

    struct Definition {
        /// Where it goes after where it starts, as offsets along the object's own axes, whatever its scale.
        std::vector<DVec3> points;
        Mode mode = Mode::shuttle;
        double speed = 2;        ///< Metres a second.
        double acceleration = 4; ///< Metres a second, each second.
        double wait = 1;         ///< Seconds before it leaves either end.
        bool turn = false;       ///< Whether the object yaws as the path does.
        /// The name of an object with a trigger Collider; a Character in there calls it. With one, a shuttle or a
        /// loop runs only while it is called.
        std::string trigger;
        bool use = false; ///< Whether being there is not enough: the `use` key then calls it, or ends the call.
    };

    /// Throws an Error if the points lead nowhere or a number is out of range.
    explicit Rail(const Definition& definition);

    /// Calls it as a Character in its trigger does, until this is set back.
    void call(bool called) { called_ = called; }

    [[nodiscard]] const Definition& definition() const { return definition_; }
    /// The object that `trigger` names, or null.
    [[nodiscard]] GameObject* trigger() const { return trigger_.get(); }
    /// Of the curve, in metres.
    [[nodiscard]] double length() const;
    /// How far along it is, in metres.
    [[nodiscard]] double travelled() const { return travelled_; }
    [[nodiscard]] bool moving() const { return velocity_ != 0; }
    /// The object's transform when it is that far along. It must have been enabled.
    [[nodiscard]] Transform transform_at(double distance) const;

    /// Throws an Error if no object has the trigger's name.
    void on_enable() override;
    /// Plays the object's AudioSource as it sets off.
    void tick() override;
    void late_tick() override;
    void exchange(Archive& archive) override;
    void prefetch(detail::PrefetchStage stage) const;

private:
    [[nodiscard]] std::span<const Handle> visitors() const;
    [[nodiscard]] bool wants_to_turn_round(bool called) const;
    void steer(bool called);
    void advance(double goal, double top_speed);

    Definition definition_;
    std::shared_ptr<const Spline> path_;
    std::optional<Transform> start_;
    Handle trigger_;
    double travelled_ = 0;
    double velocity_ = 0;
    double waited_ = 0;
    bool outbound_ = false; ///< Whether it is at or going to the end, rather than the start.
    bool called_ = false;
    bool answered_ = false; ///< Whether a ride has already left for the present call.
};
} // namespace amble
