#include "amble/world/physics.hpp"

namespace amble {
std::uint32_t Physics::add(Entry entry) {
    entry.bounds = to_affine({entry.position, entry.rotation}) * entry.mesh->bounds();
    all_.add(entry.bounds);
    entries_.push_back(std::move(entry));
    ++revision_;
    return static_cast<std::uint32_t>(entries_.size() - 1);
}

void Physics::remove(std::uint32_t collider) {
    entries_[collider] = {};
    ++revision_;
}

void Physics::gather(const Region& region, FacetSink& sink) const {
    const DBounds box = region.box.grown(region.reach);
    for (std::uint32_t id = 0; id < entries_.size(); ++id) {
        const Entry& entry = entries_[id];
        if (entry.bounds.overlaps(box) &&
            !gather_mesh({*entry.mesh, entry.position, entry.rotation, id, entry.one_sided}, region, sink))
            return;
    }
}

GameObject* Physics::object_of(std::uint32_t collider) const {
    return collider < entries_.size() ? entries_[collider].object : nullptr;
}

void Physics::restore(const Saved& saved) {
    entries_ = saved.entries;
    ++revision_;
}
} // namespace amble
