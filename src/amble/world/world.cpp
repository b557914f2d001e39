#include "amble/world/world.hpp"

#include "amble/geometry/float_mode.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/physics.hpp"

namespace amble {
namespace {
void visit_below(const GameObject& object, const std::function<void(GameObject&)>& visit) {
    for (const auto& child : object.children()) {
        visit(*child);
        visit_below(*child, visit);
    }
}
} // namespace

World::World(const WorldOptions& options) : physics_(std::make_unique<Physics>()), state_{.options = options} {
    set_gravity(options.gravity);
    state_.root = std::make_shared<GameObject>(GameObject::Key{}, *this, next_id());
}

World::~World() = default;

GameObject& World::create(std::string name, const Transform& transform) {
    return root().create(std::move(name), transform);
}

void World::define(std::string recipe, std::function<void(GameObject&)> build) {
    recipes_[std::move(recipe)] = std::move(build);
}

GameObject& World::spawn(const std::string& recipe, const Transform& transform) {
    const auto found = recipes_.find(recipe);
    if (found == recipes_.end()) throw Error("there is no recipe named " + quote(recipe));
    GameObject& object = create(recipe, transform);
    object.state_.recipe = recipe;
    try {
        found->second(object);
    } catch (...) {
        object.destroy();
        throw;
    }
    return object;
}

void World::set_gravity(double gravity) {
    detail::with_errors([&] { validate(MoverSettings{.gravity = gravity}); });
    state_.options.gravity = gravity;
    physics_->simulation().set_gravity(upward(-gravity));
}

void World::step() {
    const DefaultFloatMode float_mode;
    ++state_.ticks;
    physics_->begin_tick();
    const std::size_t tickers = state_.tickers.size();
    const std::size_t late_tickers = state_.late_tickers.size();
    for (std::size_t i = 0; i < tickers; ++i)
        if (state_.tickers[i]->enabled_) state_.tickers[i]->tick();
    physics_->step();
    for (std::size_t i = 0; i < late_tickers; ++i)
        if (state_.late_tickers[i]->enabled_) state_.late_tickers[i]->late_tick();
    if (!state_.buried.empty()) clear_buried();
}

std::span<const CollisionEvent> World::events() const {
    return physics_->events();
}

const Obstacles& World::obstacles() const {
    return *physics_;
}

GameObject* World::object_of(const FacetId& facet) const {
    const Collider* found = physics_->collider_of(ColliderId{facet.collider});
    return found != nullptr ? &found->object() : nullptr;
}

double World::lowest() const {
    return physics_->lowest();
}

void World::enlist(Component& component) {
    if (component.traits_->ticks) state_.tickers.push_back(&component);
    if (component.traits_->late_ticks) state_.late_tickers.push_back(&component);
    if (dynamic_cast<CollisionListener*>(&component) != nullptr) physics_->listener_added(component.object());
}

void World::clear_buried() {
    physics_->see_off(state_.buried);
    const auto is_gone = [](const Component* component) {
        return component->removed_ || component->object().destroyed();
    };
    std::erase_if(state_.tickers, is_gone);
    std::erase_if(state_.late_tickers, is_gone);
    state_.buried.clear();
}

void World::each_object(const std::function<void(GameObject&)>& visit) const {
    visit_below(root(), visit);
}
} // namespace amble
