uniform sampler2D base_color_map;
uniform float alpha_cutoff;

in vec2 base_uv;
in vec4 color;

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
    return color * sharp_texture(base_color_map, base_uv);
#else
    return color;
#endif
}
