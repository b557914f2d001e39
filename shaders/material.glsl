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
    MapPlacement placements[5];
};

uniform sampler2D base_color_map;
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform float alpha_cutoff;

in vec4 uv_sets;
in vec4 color;

vec2 map_uv(int map) {
    return vec2(dot(placements[map].u, uv_sets), dot(placements[map].v, uv_sets)) + placements[map].offset;
}

vec4 read_base_color() {
#ifdef BASE_COLOR_MAP
    return base_color * color * texture(base_color_map, map_uv(0));
#else
    return base_color * color;
#endif
}
