#include "amble/render/passes/pass.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace amble::gpu {
void find_loose_meshes(const Frame& frame, const Frustum& region, std::vector<MeshInstance>& found) {
    found = frame.meshes;
    if (frame.find_meshes) frame.find_meshes(region, found);
}

Features features_in(const Preset& preset) {
    return preset.detail ? ~Features{0} : ~(feature::normal_map | feature::metallic_roughness_map);
}

bool is_blended(const GpuPrimitive& primitive) {
    return (primitive.features & feature::blend) != 0;
}

bool has_solid_parts(const GpuPrimitive& primitive) {
    if ((primitive.features & feature::glass) != 0) return false;
    return !is_blended(primitive) || primitive.material->source->base_color.a >= solid_alpha;
}

void fill_picture(const Pass& pass, std::string_view fragment_shader) {
    const VertexArray no_attributes;
    glBindVertexArray(no_attributes);
    pass.programs.use("screen.vert", fragment_shader);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++pass.stats.draw_calls;
}

void DepthPainter::draw(const DrawBatch& batch) {
    const Features own = batch.primitive->features;
    const bool has_holes = (own & (feature::mask | feature::blend)) != 0;
    const Features features = has_holes ? feature::mask | (own & feature::base_color_map) : 0;
    if (program_ == nullptr || features != features_) {
        features_ = features;
        program_ = &pass_.programs.use(vertex_shader_, "depth_only.frag", features | always_);
        glUniformMatrix4fv(program_->uniform("center_to_map"), 1, GL_FALSE, glm::value_ptr(projection_.center_to_map));
        glUniform1f(program_->uniform("cut_height"), projection_.cut_height);
    }
    const GpuMaterial& material = *batch.primitive->material;
    pass_.materials.bind(material, features);
    if (has_holes) glUniform1f(program_->uniform("alpha_cutoff"), material.source->alpha_cutoff);
    pass_.list.draw(batch);
}
} // namespace amble::gpu
