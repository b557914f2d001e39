#pragma once
#include <optional>

#include "amble/physics/mover/eye.hpp"
#include "amble/world/command.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
class Collider;
class Input;
namespace detail {
class CharacterBody;
struct Passenger;
} // namespace detail

/// Walks its object about with a Mover, as the Input on the same object commands. The object's position is the feet.
/// It spawns where the object stands at its first tick, and again whenever something else sets that position.
/// It puts a Collider on its object, through which it blocks others, pushes bodies, rides platforms and makes events.
/// Only settings() and command() may be used before it has first been enabled.
class Character : public Component {
public:
    using Definition = Settings;
    static constexpr double respawn_depth = 50; ///< Metres below the level's lowest point.

    explicit Character(const Settings& settings = {}) : settings_(settings) {}

    /// Puts the feet there at rest, out of any geometry by the shortest way, and makes it the place to respawn.
    /// Throws an Error if there is no room nearby.
    void spawn(const DVec3& feet);
    /// Likewise, but the place to respawn stays as it is.
    void teleport(const DVec3& feet);
    /// Sets the place to respawn, and the facing that the respawn key restores, without going there.
    void set_home(const DVec3& feet, float yaw = 0);
    /// Returns to its home, at rest. If something is there, it goes to the nearest room, through no surface.
    void respawn();
    /// Sets the velocity and leaves the ground.
    void launch(const DVec3& velocity);
    /// Likewise. With Settings::relative_motion, the velocity is relative to the body that `from` is part of.
    void launch(const DVec3& velocity, const GameObject& from);
    /// Moves the body out of anything that it is in, by the shortest way, and leaves it otherwise as it is.
    void move_clear();
    /// Turns at once, in degrees. The next Command overrides it.
    void look(float yaw, float pitch);
    /// While set, `forward` and `back` go along `axis` with no gravity, as on a ladder. Null for walking.
    void set_climbing(std::optional<DVec3> axis);
    /// Likewise, and `ladder` carries the climber along if it moves.
    void set_climbing(std::optional<DVec3> axis, const Collider& ladder);
    [[nodiscard]] bool climbing() const;
    /// The height of the surface of the water that it is in, if any. A Water component sets this.
    void set_water_surface(std::optional<double> height);
    [[nodiscard]] bool swimming() const;

    /// In play, prefer Command::change, which is recorded. Throws an Error if a setting is out of range.
    /// A body or size for which there is no room is refused, and the other settings are taken.
    void set_settings(const Settings& settings);
    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// Its position, velocity, ground and contacts.
    [[nodiscard]] const Mover& mover() const { return *mover_; }
    /// The velocity of what carries it. The mover's is relative to this, so their sum is its velocity in the world.
    [[nodiscard]] DVec3 carrier_velocity() const;
    /// The object that it stands on, or null.
    [[nodiscard]] GameObject* ground_object() const;
    /// Whether something unyielding is squeezing it. That outlasts a tick only if it did not respawn.
    [[nodiscard]] bool crushed() const;
    /// The last tick's, for the components after it to act on. With Settings::turn_view its look may have been turned
    /// since, and the next Command should start from that.
    [[nodiscard]] const Command& command() const { return command_; }
    /// The last spawn, as it was asked for.
    [[nodiscard]] const DVec3& home() const { return home_; }
    [[nodiscard]] float home_yaw() const { return home_yaw_; }
    [[nodiscard]] std::uint32_t respawns() const { return respawns_; }

    /// The smoothed eye, `blend` of the way from the tick before to the last. For the view only.
    [[nodiscard]] DVec3 eye(double blend = 1) const;
    /// The top of the body's axis, where play should aim from: unlike the eye, no view setting moves it.
    [[nodiscard]] DVec3 head() const;

    double push_force = 600; ///< Newtons: the most with which it presses on a dynamic body. It can slide 100 kg.
    /// Off, a crush only makes its event, and the game decides what follows. Until then the body stays in what crushed
    /// it.
    bool respawn_when_crushed = true;

    void on_enable() override;
    void on_disable() override;
    void tick() override;
    void exchange(Archive& archive) override;

private:
    void after_being_moved(const detail::Passenger& passenger, bool travelling);
    bool relocate(const DVec3& feet, bool respawning);
    void launch_in_frame(const DVec3& velocity, const DVec3& frame);
    Command next_command();
    void obey_presses();
    void toggle_flying();
    [[nodiscard]] double eye_height() const;
    void place_object(bool travelled = false);

    Settings settings_;
    std::shared_ptr<detail::CharacterBody> body_;
    std::optional<Mover> mover_;
    Eye eye_;
    Command command_;
    DVec3 ahead_{0, 0, -1}; ///< These two follow the yaw.
    DQuat facing_{1, 0, 0, 0};
    DVec3 home_{0};
    std::optional<DVec3> placed_; ///< The object's position as this last set it.
    float home_yaw_ = 0;
    std::uint32_t respawns_ = 0;
    std::shared_ptr<Input> input_;
};
} // namespace amble
