// MaterialBlock in materials.cpp is this block's twin.
struct MapPlacement {
    vec4 u; // Weights of both sets of texture coordinates.
    vec4 v;
    vec2 offset;
};

layout(std140) uniform MaterialBlock {
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    vec2 glass_opacity; // The scale and offset by which glass follows its alpha mode.
    MapPlacement placements[6];
};

vec2 map_uv(int map, vec4 uv_sets) {
    return vec2(dot(placements[map].u, uv_sets), dot(placements[map].v, uv_sets)) + placements[map].offset;
}
