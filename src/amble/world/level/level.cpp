#include "amble/world/level/level.hpp"

#include <fmt/core.h>

#include "amble/model/limits.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/user_data.hpp"
#include "amble/world/level/plan/solids.hpp"
#include "amble/world/level/start/start.hpp"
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
        if (!allowed.contains(placements[i] * local))
            throw Error(
                path,
                fmt::format(
                    "object {} reaches past the limit of {:g} m from zero; if the file is not in metres, use --scale",
                    quote(object.name), limits::distance));
    }
}

void fit_out(const PlannedObject& planned, GameObject& object) {
    if (planned.data) object.add<UserData>(planned.data);
    if (planned.mesh && planned.visible && planned.drawn) object.add<Mesh>(planned.mesh);
    for (const PlannedComponent& component : planned.components) {
        try {
            if (component.fit) component.fit(object);
        } catch (const std::exception& error) {
            throw component_error(planned, component, error);
        }
    }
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
    Loader files(path, options, loader);
    auto level = std::make_shared<Level>();
    try {
        Plan plan = files.plan_top();
        prepare_components(files, plan);
        check_reach(path, plan);
        add_solids(files, plan, {std::make_shared<const std::filesystem::path>(path)});
        level->settings_ = with_settings({}, plan.settings);
        level->plan_ = std::make_shared<const Plan>(std::move(plan));
    } catch (const Error& error) {
        throw LoadError(error.what(), std::move(files.notes.sources));
    }
    level->path_ = path;
    level->notes_ = std::move(files.notes);
    return level;
}

void Level::populate(World& world) const {
    std::vector<GameObject*> objects;
    objects.reserve(plan_->objects.size());
    for (const PlannedObject& planned : plan_->objects) {
        objects.push_back(
            &(planned.parent < 0 ? world.root() : *objects[planned.parent]).create(planned.name, planned.transform));
        if (!planned.active) objects.back()->set_active(false);
    }
    for (std::size_t i = 0; i < objects.size(); ++i) fit_out(plan_->objects[i], *objects[i]);
}

Start Level::start(const World& world, const MoverSettings& body) const {
    if (const std::optional<Start> marked = marked_start(*plan_, world.physics(), body)) return *marked;
    return find_start(world.physics(), body);
}
} // namespace amble
