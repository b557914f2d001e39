#include "frame.glsl"
#include "atmosphere.glsl"

in vec2 screen;
out vec4 pixel;

float scatter(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return float(bits >> 8) / 16777216.0;
}

float noise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(scatter(cell), scatter(cell + ivec2(1, 0)), blend.x),
               mix(scatter(cell + ivec2(0, 1)), scatter(cell + ivec2(1, 1)), blend.x), blend.y);
}

float cloud_cover(vec3 direction) {
    vec2 place = 2.0 * direction.xz / (abs(direction.y) + 0.15);
    float density = 0.0;
    for (float weight = 0.5; weight > 0.05; weight *= 0.5) {
        density += weight * noise(place);
        place = mat2(1.7, 1.2, -1.2, 1.7) * place + 7.0;
    }
    return 0.8 * smoothstep(0.48, 0.78, density) * smoothstep(0.0, 0.25, direction.y);
}

void main() {
#ifdef PLAN
    pixel = vec4(0.02, 0.025, 0.035, 0.0);
#else
    vec3 direction = normalize(view_axes * vec3(screen * half_view, -1.0));
    vec3 light = sky_gradient(direction);
#ifdef DETAIL
    light = mix(light, vec3(1.2 * horizon_color.b), cloud_cover(direction));
#endif
    light *= sky_scale;
    float off_sun = 1.0 - dot(direction, sun_axes[2]);
    float disc = 1.0 - smoothstep(1.5e-4, 2.5e-4, off_sun);
    light += sun_color * (20.0 * disc + 0.004 / (off_sun + 0.006));
    pixel = vec4(tone_map(light), 0.0); // The light meter leaves it out.
#endif
}
