#include "demo/craft/glb.hpp"
#include "demo/craft/shade.hpp"
#include "demo/files.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
void add_island(Files& files) {
    Faces faces;
    for (const auto build : {build_plaza, build_terrace, build_village, build_gym, build_yard, build_shore})
        build(Mason(faces));
    // Nobody sees the underside of what stands on the ground or the terrace.
    std::erase_if(faces, [](const Face& face) {
        const double height = face.corners[0].y;
        return face.flat_normal().y < -0.999 && (height <= 0 || std::abs(height - terrace_height) < 1e-6);
    });
    files["demo/textures/shade.png"] = png_of(bake_shade(faces), 1);
    files["demo/island.glb"] = glb_of(faces, "shade.png");
}
} // namespace amble::demo
