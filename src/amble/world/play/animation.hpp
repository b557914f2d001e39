#pragma once
#include <array>
#include <optional>
#include <string>

#include "amble/model/model.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
class Character;
namespace detail {
struct AnimationRig;
}

/// Plays the clips of one copy of a model, and binds its skins. A Level puts one on the object that holds each animated
/// model, if the setting `animations` is on. What the clips move collides, carries and pushes.
///
/// At first each clip is in `loop` mode if it loops, and otherwise in `ride` mode. Of clips that drive the same
/// property of the same node, only the first is on.
///
///     guard.get<Animation>()->play("wave", {.fade = 0.2});
class Animation : public Component {
public:
    enum class Mode {
        shuttle, ///< To and fro.
        loop,    ///< Round and round.
        hold,    ///< To the end while it is called, and back when it no longer is.
        ride,    ///< The whole way for each call. Unless the clip ends as it began, the next call plays it back.
        once,    ///< To the end, where it stays.
        off,     ///< Not at all: its nodes are at rest.
    };

    struct Options {
        std::optional<Mode> mode; ///< With none, `loop` if the clip loops, and otherwise `once`.
        double speed = 1;         ///< Times the clip's own.
        double wait = 0;          ///< Seconds before a shuttle or a held clip leaves either end.
        /// The name of an object with a trigger Collider; a Character in there calls the clip. With one, a shuttle, a
        /// loop or a clip that plays once waits to be called.
        std::string trigger;
        /// Whether the `use` key calls it, or ends the call. The Character must be in the trigger; with no trigger, the
        /// player must aim at or stand on something that the clip moves. Unset, it is on for `hold` and `ride` with no
        /// trigger.
        std::optional<bool> use;
        double fade = 0; ///< Seconds over which it takes over from the clips that drive the same things.
    };

    static constexpr double reach = 3; ///< Metres from the head within which aiming counts.

    /// `objects` has the object of each of the model's nodes, or an empty Handle. They must be below this component's
    /// object and have their Meshes.
    Animation(std::shared_ptr<const Model> model, std::span<const Handle> objects);

    [[nodiscard]] std::span<const AnimationClip> clips() const;
    /// The clip's place in clips(). Throws an Error that suggests a name if there is none.
    [[nodiscard]] std::size_t clip_named(std::string_view name) const;

    /// Starts the clip from its beginning, or from where it is if it was fading out, and fades out those that drive the
    /// same things. Throws an Error if a number is out of range or no object has the trigger's name.
    void play(std::size_t clip, const Options& options);
    void play(std::string_view name, const Options& options) { play(clip_named(name), options); }
    void play(std::string_view name) { play(name, Options{}); }
    /// Returns its nodes to rest, over `fade` seconds.
    void stop(std::size_t clip, double fade = 0);
    /// Calls it as a Character in its trigger does, until this is set back.
    void call(std::size_t clip, bool called) { tracks_.at(clip).called = called; }
    /// Throws an Error unless it is from 0 to 1000.
    void set_speed(std::size_t clip, double speed);

    /// It is `off` from the moment that the clip starts to fade out.
    [[nodiscard]] Mode mode(std::size_t clip) const;
    /// Seconds from the clip's start.
    [[nodiscard]] double time(std::size_t clip) const;
    /// Its share of the pose, from 0 to 1.
    [[nodiscard]] double weight(std::size_t clip) const { return tracks_.at(clip).weight; }

    /// How it is being played, without the fade and the trigger's name.
    [[nodiscard]] Options options(std::size_t clip) const;
    /// The object whose trigger calls it, or null.
    [[nodiscard]] GameObject* trigger(std::size_t clip) const;
    /// Where the object would be with that clip at that time, and the others as they are.
    [[nodiscard]] Affine placement_at(const GameObject& object, std::size_t clip, double seconds) const;

    /// The clips, on or off, that move the object or an ancestor, or that reshape its Mesh.
    [[nodiscard]] std::vector<std::size_t> clips_moving(const GameObject& object) const;
    /// The clips, on or off, that drive the object or a descendant.
    [[nodiscard]] std::vector<std::size_t> clips_within(const GameObject& object) const;
    /// The clips that a press of `use` by that Character would call now.
    [[nodiscard]] std::vector<std::size_t> clips_used_by(const Character& character) const;

    /// Makes the dynamic bodies that the clips place kinematic, frees those below them to move by themselves, and gives
    /// reshaped meshes' colliders their shape. on_enable() calls it; call it again after adding bodies or colliders.
    void take_over_parts();

    void on_enable() override;
    /// Plays the AudioSources of this object and of a clip's nodes as a called clip sets off.
    void tick() override;
    void late_tick() override;
    void exchange(Archive& archive) override;

private:
    friend std::optional<DBounds> animated_bounds(const GameObject& object, const DBounds& bounds);

    /// How one clip is playing.
    struct Track {
        Mode mode = Mode::off;
        double elapsed = 0; ///< In ticks of the clip's own time, so that at speed 1 it stays a whole number.
        double speed = 1;
        double wait = 0;
        double waited = 0;
        double weight = 0;
        double fade = 0; ///< What each tick adds to the weight.
        bool use = false;
        bool outbound = false; ///< Whether it is at or going to the end, and not the start.
        bool called = false;
        bool answered = false; ///< Whether a ride has already left for the present call.
        std::optional<Handle> trigger;
    };
    enum class Change { none, smooth, jump };

    [[nodiscard]] Change advance(std::size_t clip);
    static void steer(Track& track, bool called, double length);
    static void advance_fade(Track& track);
    static void fade_out(Track& track, double seconds);
    void play_sounds(std::size_t clip) const;
    [[nodiscard]] static std::span<const Handle> visitors(const Track& track);
    [[nodiscard]] bool answers_use(std::size_t clip) const;
    void answer_use(std::size_t clip);
    /// Moves what the changed clips drive.
    void show(std::span<const Change> changes);
    void show_all();
    [[nodiscard]] const Character* player();

    std::shared_ptr<const detail::AnimationRig> rig_;
    std::vector<Track> tracks_;
    std::vector<Change> changes_; ///< Scratch space, kept to avoid allocating.
    Handle player_;
    ObjectId searched_at_ = 0; ///< World::objects_made() when the player was last looked for.
};

/// Chooses among an Animation's clips named like idle, walk, run and jump by how its Character moves, and cross-fades
/// between them. A Level adds one beside each Animation that has such clips for a Character.
class Locomotion : public Component {
public:
    /// `walker` is the object whose clips it chooses among: the one with the Character, if there is one.
    Locomotion(const Animation& animation, GameObject& walker);

    /// Whether it found an idle, a walk or a run.
    [[nodiscard]] bool has_clips() const;
    /// For a walker with no Character: its horizontal speed in metres a second, and whether it is on the ground.
    void set_motion(double speed, bool grounded);

    /// Throws an Error if its object has no Animation.
    void on_enable() override;
    void tick() override;

private:
    enum GaitClip { idle, walk, run, jump, gaits };

    void choose(double fade);

    std::array<std::optional<std::size_t>, gaits> clips_;
    Handle walker_;
    double speed_ = 0;
    bool grounded_ = true;
};

/// Whether a clip that is on can move the object or reshape its Mesh.
[[nodiscard]] bool is_animated(const GameObject& object);

/// A box that holds every place to which clips can carry `bounds`, which is in the world and moves with the object.
/// There is none unless is_animated().
[[nodiscard]] std::optional<DBounds> animated_bounds(const GameObject& object, const DBounds& bounds);
} // namespace amble
