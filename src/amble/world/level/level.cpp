#include "amble/world/level/level.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/geometry/float_mode.hpp"
#include "amble/model/limits.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/user_data.hpp"
#include "amble/world/level/plan/animations.hpp"
#include "amble/world/level/plan/declared_physics.hpp"
#include "amble/world/level/plan/idle_parts.hpp"
#include "amble/world/level/plan/light_units.hpp"
#include "amble/world/level/plan/solids.hpp"
#include "amble/world/level/start/start.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
using namespace planning;

void check_reach(const std::filesystem::path& path, const Plan& plan) {
    const DBounds allowed = DBounds{DVec3(0), DVec3(0)}.grown(limits::distance);
    const std::vector<Affine> placements = plan.placements();
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const PlannedObject& object = plan.objects[i];
        const DBounds local =
            object.mesh ? DBounds{object.mesh->bounds.min, object.mesh->bounds.max} : DBounds{DVec3(0), DVec3(0)};
        if (allowed.contains(placements[i] * local)) continue;
        const std::string fault =
            fmt::format("object {} reaches past the limit of {:g} m from zero", quote(object.name), limits::distance);
        throw Error(path, fault + "; if the file is not in metres, use --scale");
    }
}

// With their data and their Meshes.
std::vector<GameObject*> create_objects(const Plan& plan, World& world) {
    std::vector<GameObject*> objects;
    objects.reserve(plan.objects.size());
    for (const PlannedObject& planned : plan.objects) {
        GameObject& object =
            (planned.parent < 0 ? world.root() : *objects[planned.parent]).create(planned.name, planned.transform);
        if (!planned.active) object.set_active(false);
        if (planned.data) object.add<UserData>(planned.data);
        if (planned.mesh && planned.visible && planned.drawn) object.add<Mesh>(planned.mesh);
        objects.push_back(&object);
    }
    return objects;
}

// A component that refuses its values is passed to `refused`, with an Error that says where it was written.
template <class SomePlan, class Refused>
std::vector<GameObject*> build_objects(SomePlan& plan, World& world, Refused refused,
                                       bool (*wanted)(std::string_view type) = nullptr) {
    const Settings& settings = world.options().settings;
    std::vector<GameObject*> objects = create_objects(plan, world);
    if (settings.animations) add_animations(plan, objects);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        auto& planned = plan.objects[i];
        for (auto& component : planned.components) {
            if (!component.fit || !component.condition.holds(settings) ||
                (wanted != nullptr && !wanted(component.type)))
                continue;
            try {
                component.fit(*objects[i]);
            } catch (const std::exception& error) {
                refused(component, component_error(planned, component, error));
            }
        }
    }
    return objects;
}

void require_readable(const Plan& plan, const Settings& settings) {
    for (const ModelCopy& copy : plan.copies) {
        if (settings.animations && !copy.model->animation_fault.empty())
            throw Error(copy.model->animation_fault + "; --animations off opens it without its clips");
        if (settings.gltf_physics && !copy.model->physics_fault.empty())
            throw Error(copy.model->physics_fault + "; --gltf-physics off opens it without its physics");
    }
}

// Another tool's custom property may happen to name a component, and must not stop the level from opening. Some
// components find fault only once they are in a World, so they are tried in one.
void drop_refused_extras(Loader& loader, Plan& plan) {
    const auto from_extras = [](const PlannedComponent& component) {
        return component.source.line == 0 && !component.condition.gltf_physics && component.type != "collision" &&
               component.type != "light";
    };
    const auto has_any = [&](const PlannedObject& object) {
        return std::ranges::any_of(object.components, from_extras);
    };
    if (std::ranges::none_of(plan.objects, has_any)) return;
    World trial({.settings = {.animations = true}});
    build_objects(plan, trial, [&](PlannedComponent& component, const Error& error) {
        if (component.condition.animations) return; // It is for populate() to refuse, and only if the switch is on.
        if (!from_extras(component)) throw error;
        loader.notes.warnings.push_back(std::string(error.what()) + "; it was left out");
        component.fit = nullptr;
    });
}

// A game's own components stay out of the trial, and populate() reports what is refused.
void check_for_idle_parts(Loader& loader, const Plan& plan) {
    const auto has_any = [](const PlannedObject& object) {
        return std::ranges::any_of(object.components, may_be_idle, &PlannedComponent::type);
    };
    if (std::ranges::none_of(plan.objects, has_any)) return;
    World trial({.settings = {.animations = true, .gltf_physics = true}});
    build_objects(
        plan, trial, [](const PlannedComponent&, const Error&) {},
        [](std::string_view type) { return may_be_idle(type) || may_be_needed(type); });
    warn_of_idle_parts(trial, loader.notes);
}
} // namespace

LevelOptions level_options(std::span<const SettingValue> settings) {
    const Settings all = with_settings({}, settings);
    LevelOptions options;
    for (const SettingValue& given : settings) {
        if (given.setting == Setting::scale) options.scale = all.scale;
        if (given.setting == Setting::up) options.up = all.up;
    }
    return options;
}

std::shared_ptr<const Level> Level::load(const std::filesystem::path& path, const LevelOptions& options,
                                         const ModelLoader& loader) {
    const DefaultFloatMode float_mode;
    Loader files(path, options, loader);
    auto level = std::make_shared<Level>(LoadToken{});
    try {
        Plan plan = files.plan_top();
        prepare_components(files, plan);
        check_reach(path, plan);
        plan_animations(files, plan);
        add_solids(files, plan, {std::make_shared<const std::filesystem::path>(path)});
        plan_declared_physics(files, plan);
        if (std::ranges::count(plan.objects, StartMark::declared_spawn, &PlannedObject::mark) > 0)
            files.notes.optional_features.push_back({Setting::gltf_physics, "glTF spawn point"});
        warn_of_unshaped_colliders(files, plan);
        drop_refused_extras(files, plan);
        check_for_idle_parts(files, plan);
        level->plan_ = std::make_shared<const Plan>(std::move(plan));
        level->settings_ =
            with_settings(default_settings(level->defaults().value_or(Defaults::format_1)), level->given_settings());
    } catch (const Error& error) {
        throw LoadError(error.what(), std::move(files.notes.sources));
    }
    level->path_ = path;
    level->notes_ = std::move(files.notes);
    if (options.scale) level->notes_.overridden.push_back(Setting::scale);
    if (options.up) level->notes_.overridden.push_back(Setting::up);
    return level;
}

LevelLoader level_loader(ModelLoader models, const ComponentTypes* components) {
    return [models = std::move(models), components](const std::filesystem::path& path, LevelOptions options) {
        if (components != nullptr) options.components = components;
        return Level::load(path, options, models);
    };
}

std::optional<Defaults> Level::defaults() const {
    if (!plan_->version) return std::nullopt;
    return *plan_->version >= 2 ? Defaults::format_2 : Defaults::format_1;
}

std::span<const SettingValue> Level::given_settings() const {
    return plan_->settings;
}

void Level::populate(World& world) const {
    const DefaultFloatMode float_mode;
    const Settings& settings = world.options().settings;
    require_readable(*plan_, settings);
    const std::vector<GameObject*> objects =
        build_objects(*plan_, world, [](const PlannedComponent&, const Error& error) { throw error; });
    choose_light_units(objects, plan_->version);
    if (settings.animations) finish_animations(*plan_, objects);
    if (settings.gltf_physics) add_declared_joints(*plan_, objects);
}

GameObject* Level::add_avatar(World& world) const {
    if (!plan_->avatar) return nullptr;
    const std::vector<GameObject*> objects = create_objects(*plan_->avatar, world);
    add_animations(*plan_->avatar, objects);
    for (GameObject* object : objects)
        if (const auto* animation = object->get<Animation>()) object->add<Locomotion>(*animation, *object);
    return objects.front();
}

Start Level::start(const World& world, const MoverSettings& body) const {
    const DefaultFloatMode float_mode;
    if (const std::optional<Start> marked = marked_start(*plan_, world, body)) return *marked;
    return find_start(world, body);
}
} // namespace amble
