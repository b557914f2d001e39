#include "amble/render/light/stored_light.hpp"

#include "amble/render/light/baker.hpp"
#include "amble/render/preset.hpp"

namespace amble::light {
ProbeField light_to_store(const Frame& frame) {
    if (!frame.still) return {};
    Lighting lighting = lighting_of(frame);
    LampSpacing().shorten(lighting.lamps, preset_of(Quality::high).lamps);
    Baker baker;
    baker.update({frame.still, lighting, frame.view.eye});
    while (!baker.is_settled()) baker.refine(0);
    return baker.traced();
}
} // namespace amble::light
