uniform sampler2D base_color_map;
uniform float alpha_cutoff;

in vec2 base_uv;
in vec4 color;

// Anisotropic filtering for software renderers, whose own can take minutes over a texture that repeats to the horizon.
vec4 sharp_texture(sampler2D map, vec2 uv) {
#ifdef OWN_ANISOTROPY
    const int taps = 4;
    vec2 along_x = dFdx(uv); // Derivatives are undefined inside a branch.
    vec2 along_y = dFdy(uv);
    bool x_is_longer = length(along_x) > length(along_y);
    vec2 stride = (x_is_longer ? along_x : along_y) / float(taps);
    vec2 across = x_is_longer ? along_y : along_x;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) sum += textureGrad(map, uv + stride * (float(i - taps / 2) + 0.5), stride, across);
    return sum / float(taps);
#else
    return texture(map, uv);
#endif
}

vec4 read_base_color() {
#ifdef BASE_COLOR_MAP
    return color * sharp_texture(base_color_map, base_uv);
#else
    return color;
#endif
}
