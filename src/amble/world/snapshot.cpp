#include "amble/support/error.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/systems.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
// A component's fields in the order that it lists them.
class NumberArchive final : public Archive {
public:
    explicit NumberArchive(std::vector<double>& into) : into_(&into) {}
    explicit NumberArchive(std::span<const double> from) : from_(from) {}

    void numbers(std::string_view /*name*/, std::span<double> values) override {
        if (into_ != nullptr) {
            into_->insert(into_->end(), values.begin(), values.end());
        } else if (values.size() <= from_.size()) {
            std::copy_n(from_.begin(), values.size(), values.begin());
            from_ = from_.subspan(values.size());
        }
    }
    [[nodiscard]] bool restoring() const override { return into_ == nullptr; }

private:
    std::vector<double>* into_ = nullptr;
    std::span<const double> from_;
};
} // namespace

// It shares ownership of the very objects and components, so pointers between them are still good after a restore.
class Snapshot {
public:
    struct SavedObject {
        std::shared_ptr<GameObject> object;
        GameObject::ObjectData state;
    };
    struct SavedComponent {
        Component* component;
        bool enabled;
        std::unique_ptr<Component> copy;
        std::vector<double> fields;
    };

    const World* owner;
    World::WorldData state;
    detail::Physics::Saved physics;
    detail::EventDispatcher events;
    std::vector<SavedObject> objects;
    std::vector<SavedComponent> components;
};

std::shared_ptr<const Snapshot> World::snapshot() const {
    auto saved = std::make_shared<Snapshot>(Snapshot{this, state_, systems_->physics.save(), systems_->events});
    const auto save = [&](GameObject& object) {
        saved->objects.push_back({object.shared_from_this(), object.state_});
        for (const auto& component : object.components()) {
            auto& entry = saved->components.emplace_back(component.get(), component->enabled_);
            NumberArchive archive(entry.fields);
            if (component->traits_->copy != nullptr)
                entry.copy = component->traits_->copy(*component);
            else
                component->exchange(archive);
        }
    };
    save(root());
    each_object(save);
    return saved;
}

void World::restore(const Snapshot& snapshot) {
    if (snapshot.owner != this) throw Error("a snapshot can be restored only into the World that made it");
    // What the snapshot does not bring back is gone, though a later snapshot may keep it in memory.
    each_object([](GameObject& object) { object.state_.destroyed = true; });
    systems_->names.reset();
    state_ = snapshot.state;
    for (const auto& [object, state] : snapshot.objects) object->state_ = state;
    systems_->physics.restore(snapshot.physics);
    systems_->events = snapshot.events;
    systems_->events.clear_dispatched();
    systems_->meshes.reset();
    for (const Snapshot::SavedComponent& saved : snapshot.components) {
        Component& component = *saved.component;
        component.enabled_ = saved.enabled;
        component.removed_ = false;
        NumberArchive archive{std::span(saved.fields)};
        if (saved.copy)
            component.traits_->assign(component, *saved.copy);
        else
            component.exchange(archive);
    }
    systems_->physics.end_restore();
}
} // namespace amble
