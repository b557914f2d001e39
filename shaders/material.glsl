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

// Anisotropic filtering for software renderers, whose own can take minutes over a texture that repeats to the horizon.
vec4 sharp_texture(sampler2D map, vec2 uv) {
#ifdef OWN_ANISOTROPY
    const int taps = 4;
    bool x_is_longer = length(dFdx(uv)) > length(dFdy(uv));
    vec2 stride = (x_is_longer ? dFdx(uv) : dFdy(uv)) / float(taps);
    vec2 across = x_is_longer ? dFdy(uv) : dFdx(uv);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) sum += textureGrad(map, uv + stride * (float(i - taps / 2) + 0.5), stride, across);
    return sum / float(taps);
#else
    return texture(map, uv);
#endif
}

vec4 read_base_color() {
#ifdef BASE_COLOR_MAP
    return base_color * color * sharp_texture(base_color_map, map_uv(0));
#else
    return base_color * color;
#endif
}
