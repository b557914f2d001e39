#pragma once
#include <vector>

#include "amble/physics/mover/obstacles.hpp"

namespace amble {
class GameObject;
class World;

/// The World's colliders.
class Physics final : public Obstacles {
public:
    struct Entry {
        GameObject* object;
        std::shared_ptr<const CollisionMesh> mesh;
        DVec3 position;
        DQuat rotation;
        bool one_sided;
        DBounds bounds;
    };
    struct Saved {
        std::vector<Entry> entries;
    };

    /// Returns the collider's id.
    std::uint32_t add(Entry entry);
    void remove(std::uint32_t collider);
    void step(World& /*world*/) {}

    void gather(const Region& region, FacetSink& sink) const override;
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return revision_; }

    /// The object of the collider that a FacetId names, or null if it is gone.
    [[nodiscard]] GameObject* object_of(std::uint32_t collider) const;
    /// The height of the level's lowest point; 0 if there is no level. Characters ask every tick.
    [[nodiscard]] double lowest() const { return all_.empty() ? 0 : all_.min.y; }

    [[nodiscard]] Saved save() const { return {entries_}; }
    void restore(const Saved& saved);

private:
    std::vector<Entry> entries_;
    DBounds all_;
    std::uint64_t revision_ = 0;
};
} // namespace amble
