#pragma once
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "amble/world/sandbox.hpp"

namespace amble {
/// One object's state as named numbers and strings. Names, unlike a snapshot's bytes, survive edits and later versions.
struct ObjectState {
    std::map<std::string, std::vector<double>, std::less<>> fields;
    std::string recipe; ///< For an object that was made in play by World::spawn().
    bool gone = false;
    std::vector<std::string> checked; ///< The fields from Archive::checked(). Files do not hold this.
    std::map<std::string, std::string, std::less<>> texts;

    [[nodiscard]] std::optional<DVec3> position() const;
    bool operator==(const ObjectState&) const = default;
};

/// By key: an object's name, with `~2` after the second of that name, or `@N` after the Nth object made in play.
using WorldState = std::map<std::string, ObjectState, std::less<>>;

/// What play has accumulated outside any object. Only a start that has this resumes the clock and the touches.
struct PlayProgress {
    struct ColliderKey {
        std::string object;
        std::size_t index; ///< Among that object's colliders, from 0.
    };

    std::uint64_t ticks = 0;
    std::optional<double> gravity;                             ///< The World's, if it is not the player's.
    std::vector<std::pair<ColliderKey, ColliderKey>> touching; ///< Oldest first.

    [[nodiscard]] bool empty() const { return ticks == 0 && !gravity && touching.empty(); }
};

/// Captures and restores the state of Worlds that began as one World did.
class StateSerializer {
public:
    /// `fresh` has not been played in yet.
    explicit StateSerializer(const World& fresh) : StateSerializer(detail::InitialObjects(fresh)) {}
    explicit StateSerializer(const detail::InitialObjects& initial);

    [[nodiscard]] std::string key_of(const GameObject& object) const;
    /// Whether the key is that of an object that the World began with, or that could be made in play.
    [[nodiscard]] bool knows(const std::string& key) const;

    /// Every object that has moved, has gone, was made in play, or has a component with state.
    [[nodiscard]] WorldState capture(const World& world) const;
    [[nodiscard]] PlayProgress capture_progress(const Sandbox& sandbox) const;

    /// Sets the fields that `state` has, on the objects that `world` has, and destroys those that are gone.
    void restore(World& world, const WorldState& state) const;

    /// Like restore() on a fresh World, but first makes the objects that were made in play, and then restores
    /// `progress`. In between it calls `place_the_rest`, if that is set.
    void resume(World& fresh, const WorldState& state, const PlayProgress& progress = {},
                const std::function<void()>& place_the_rest = {}) const;

private:
    struct Original {
        std::string key;
        Transform transform;
        bool active = true;
    };

    /// `new_keys` has the keys that objects made in play have now, by their old ones.
    void resume_touches(World& fresh, const PlayProgress& progress,
                        const std::map<std::string, std::string>& new_keys) const;

    std::vector<Original> originals_; ///< By id. One with no key was destroyed before play.
    std::map<std::string, int> uses_; ///< Has each original's key.
};

/// What its components exchange, and its place.
[[nodiscard]] ObjectState state_of_object(GameObject& object);

/// The fields of `now` that `before` lacks or has otherwise, and the objects that have gone since.
[[nodiscard]] WorldState changes(const WorldState& before, const WorldState& now);
void apply_changes(WorldState& state, const WorldState& changes);

/// To 0.0001, which keeps recordings short and is well within any tolerance.
[[nodiscard]] ObjectState rounded(ObjectState state);

[[nodiscard]] std::uint64_t hash_of(const WorldState& state);
} // namespace amble
