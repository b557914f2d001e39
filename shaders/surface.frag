#include "frame.glsl"
#include "atmosphere.glsl"
#include "base_color.glsl"
#include "cube.glsl"
#include "depth.glsl"
#include "facing.glsl"
#include "grid.glsl"
#include "material.glsl"
#include "shading.glsl"
#include "probes.glsl"
#include "ambient.glsl"
#include "lamps.glsl"
#include "sunlight.glsl"

uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D transmission_map;

in vec4 uv_sets;
in vec3 shadow_place;
out vec4 pixel;

// Tangents come from how the map lies across the screen, so meshes need none and texture transforms are followed.
vec3 bumped(vec3 smooth_normal) {
    vec2 uv = map_uv(2, uv_sets);
    vec3 across_y = cross(dFdy(position), smooth_normal);
    vec3 across_x = cross(smooth_normal, dFdx(position));
    vec3 right = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
    vec3 down = across_y * dFdx(uv.y) + across_x * dFdy(uv.y);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 tilt = bump.x * right * inversesqrt(max(dot(right, right), 1e-36)) -
                bump.y * down * inversesqrt(max(dot(down, down), 1e-36));
    return normalize(tilt * normal_scale + smooth_normal * max(bump.z, 0.01));
}

Surface read_surface(vec3 albedo, vec3 smooth_normal) {
    Surface surface = Surface(albedo, vec3(0.0), 1.0, smooth_normal, towards_eye(position));
#ifdef DETAIL
    vec2 finish = vec2(roughness, metallic);
#ifdef METALLIC_ROUGHNESS_MAP
    finish *= texture(metallic_roughness_map, map_uv(1, uv_sets)).gb;
#endif
    surface.roughness = clamp(finish.x, 0.08, 1.0); // Any smoother, and a highlight falls between pixels.
    surface.diffuse = albedo * (1.0 - finish.y);
    surface.specular = mix(vec3(0.04), albedo, finish.y);
#endif
#ifdef NORMAL_MAP
    surface.normal = bumped(smooth_normal);
#endif
    return surface;
}

// The share of the light that would be diffused which passes through instead.
float clearness() {
#ifdef TRANSMISSION_MAP
    return transmission * texture(transmission_map, map_uv(5, uv_sets)).r;
#else
    return transmission;
#endif
}

// What glass lets through to the eye of the light behind it.
vec3 transmitted(vec3 albedo) {
    Surface surface = read_surface(albedo, facing_normal());
    float grazing = pow(1.0 - clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0), 5.0);
    float gloss = (1.0 - surface.roughness) * (1.0 - surface.roughness);
    return surface.diffuse * clearness() * (1.0 - mix(surface.specular, vec3(1.0), grazing * gloss));
}

// Within 0.05 of log2, and far quicker in software: a float's bits are its exponent and then its fraction.
float rough_log2(float value) {
    return float(floatBitsToInt(value)) / 8388608.0 - 126.957;
}

// The light as LightMeter reads it from alpha, where 0 and 1 have other meanings. It goes half by the light that falls
// on the surface, so that a white room is shown lighter than a black one.
float metered(vec3 light, vec3 albedo) {
    const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    const float middle_albedo = 0.4;
    float stops = rough_log2(dot(light, weights)) - 0.5 * rough_log2(max(dot(albedo, weights), 0.04) / middle_albedo);
    return clamp((stops + 24.0) / 40.0, 0.01, 0.99);
}

// The colour, and the reading for the light meter.
vec4 shade(vec3 albedo) {
    vec3 smooth_normal = facing_normal();
#ifdef GRID
    albedo *= metre_grid(position, smooth_normal);
#endif
    Surface surface = read_surface(albedo, smooth_normal);
#ifdef GLASS
    surface.diffuse *= 1.0 - clearness();
#endif

    vec3 fill;
    Ambient around = ambient_at(position, smooth_normal);
    vec3 light = reflected_ambient(surface, around, position, fill);
#ifdef OCCLUSION_MAP
    float open = mix(1.0, texture(occlusion_map, map_uv(3, uv_sets)).r, occlusion_strength);
    light *= open;
    fill *= open;
#endif
    light += reflected(surface, sun_axes[2]) * sun_color * sunlight(shadow_place, smooth_normal * sun_axes);
#ifdef EMISSIVE_MAP
    light += emissive * texture(emissive_map, map_uv(4, uv_sets)).rgb;
#else
    light += emissive;
#endif
#ifdef LAMPS
    light += reflected_lamps(surface, position, smooth_normal);
#endif
    float reading = metered(light, albedo);
    light += fill;
#if defined(DETAIL) && !defined(PLAN) && !defined(GLASS)
    // Haze is lit by the sky, so there is little indoors, where a high exposure would show it as a veil.
    float haze = length(position) / haze_distance;
    light = mix(light, horizon_color * sky_scale, haze / (1.0 + haze) * smoothstep(0.0, 0.2, around.sky_share + haze));
#endif
    return vec4(tone_map(light), reading);
}

// How much of the pixel a masked surface covers.
float coverage(float alpha) {
#if defined(BASE_COLOR_MAP) && !defined(BLEND)
    // Mipmaps average leaves with the gaps between them, which would thin a far tree to nothing.
    vec2 texels = fwidth(base_uv) * vec2(textureSize(base_color_map, 0));
    alpha *= 1.0 + 0.12 * clamp(log2(max(texels.x, texels.y)), 0.0, 5.0);
#endif
#if defined(MULTISAMPLE) && !defined(BLEND)
    float softness = max(fwidth(alpha), 1e-6); // Derivatives are undefined inside a branch.
    return alpha >= 1.0 ? 1.0 : clamp((alpha - alpha_cutoff) / softness + 0.5, 0.0, 1.0);
#else
    return step(alpha_cutoff, alpha);
#endif
}

void main() {
    vec4 paint = read_base_color();
#ifdef GLASS
    paint.a = clamp(paint.a * glass_opacity.x + glass_opacity.y, 0.0, 1.0);
#endif
#ifdef MASK
    paint.a = coverage(paint.a);
#endif
#if defined(TINT)
    pixel = vec4(mix(vec3(1.0), transmitted(paint.rgb), paint.a), 1.0);
#elif defined(UNLIT)
    pixel = vec4(paint.rgb, 0.0);
#else
    pixel = shade(paint.rgb);
#endif
#if (defined(MASK) && defined(MULTISAMPLE)) || (defined(BLEND) && !defined(MASK))
    pixel.a = paint.a;
#endif
#ifdef MASK
    if (paint.a <= 0.0) discard;
#endif
    write_depth();
}
