#include "amble/world/level/plan/light_units.hpp"

#include <algorithm>

#include "amble/world/components/light.hpp"
#include "amble/world/components/sky.hpp"

namespace amble::planning {
void choose_light_units(std::span<GameObject* const> objects, std::optional<int> version) {
    std::vector<LightData*> lights;
    std::vector<Environment*> skies;
    for (const GameObject* object : objects) {
        if (object == nullptr) continue;
        for (const auto& component : object->components()) {
            if (auto* light = dynamic_cast<Light*>(component.get())) lights.push_back(&light->data);
            if (auto* sky = dynamic_cast<Sky*>(component.get())) skies.push_back(&sky->environment);
        }
    }
    const auto has_no_unit = [](const LightData* light) { return light->unit == 0; };
    const auto is_fixed = [](const Environment* sky) { return sky->metering == Metering::fixed; };
    if (version == 1 && (std::ranges::any_of(lights, has_no_unit) || std::ranges::any_of(skies, is_fixed))) {
        for (LightData* light : lights) light->unit = 0;
        for (Environment* sky : skies) sky->metering = Metering::version_1;
        return;
    }
    for (LightData* light : lights)
        if (has_no_unit(light)) light->unit = 1;
}
} // namespace amble::planning
