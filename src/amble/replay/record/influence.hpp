#pragma once
#include <map>
#include <set>

#include "amble/world/sandbox.hpp"

namespace amble::detail {
/// Whether the object is a dynamic body or a Character.
[[nodiscard]] bool is_free_mover(const GameObject& object);

/// Whether a game's own code runs in it, which may reach any object.
[[nodiscard]] bool has_game_components(const Sandbox& sandbox);

/// Tracks the bodies, machines and NPCs that the player's actions have reached: by touch, by hand, by a shot, by
/// calling them or being chased by them, or through another that has been reached.
class Influence {
public:
    explicit Influence(const Sandbox& sandbox);

    void after_tick();

    /// Whether it is a body, a machine or an NPC, or a part of one.
    [[nodiscard]] bool can_move(const GameObject& object);
    [[nodiscard]] bool reached(const GameObject& object);

private:
    /// A body or a Character, a rail, or one clip of an Animation.
    struct Cause {
        ObjectId object;
        std::size_t clip = 0;            ///< From 1.
        std::optional<ObjectId> trigger; ///< That calls it.

        [[nodiscard]] std::pair<ObjectId, std::size_t> key() const { return {object, clip}; }
    };

    [[nodiscard]] const std::vector<Cause>& causes_of(const GameObject& object);
    void reach(const GameObject& object);
    void note_player();
    void note_new_objects();
    void note_events();
    void note_contacts();

    const Sandbox& sandbox_;
    ObjectId objects_seen_;
    std::map<ObjectId, std::vector<Cause>> causes_;
    std::set<std::pair<ObjectId, std::size_t>> reached_;
    std::set<ObjectId> visited_triggers_;
    std::vector<Handle> chasers_; ///< The NPCs that follow the player, and have not yet seen it.
};
} // namespace amble::detail
