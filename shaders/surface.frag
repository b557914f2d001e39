#include "frame.glsl"
#include "atmosphere.glsl"
#include "base_color.glsl"
#include "depth.glsl"
#include "grid.glsl"
#include "material.glsl"
#include "shading.glsl"
#include "sunlight.glsl"

uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D crease_map;

in vec4 uv_sets;
in vec3 position;
in vec3 normal;
in vec3 shadow_place;
out vec4 pixel;

// The normal on the side that is seen, however the triangle is wound and whichever way its normals point.
vec3 facing_normal() {
    vec3 face = cross(dFdx(position), dFdy(position));
    vec3 given = dot(normal, normal) > 1e-8 ? normal : face;
    return normalize(dot(given, face) < 0.0 ? -given : given);
}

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

vec3 shade(vec3 albedo) {
    vec3 smooth_normal = facing_normal();
#ifdef GRID
    albedo *= metre_grid(position, smooth_normal);
#endif
    Surface surface = read_surface(albedo, smooth_normal);

    vec3 light = reflected_ambient(surface, position);
#ifdef CREASES
    light *= 1.12 * texelFetch(crease_map, ivec2(gl_FragCoord.xy), 0).r; // A room is as bright on the whole as without.
#endif
#ifdef OCCLUSION_MAP
    light *= mix(1.0, texture(occlusion_map, map_uv(3, uv_sets)).r, occlusion_strength);
#endif
    light += reflected(surface, sun_axes[2]) * sun_color * sunlight(shadow_place, smooth_normal * sun_axes);
#ifdef LAMPS
    light += reflected_lamps(surface, position);
#endif
#ifdef EMISSIVE_MAP
    light += emissive * texture(emissive_map, map_uv(4, uv_sets)).rgb;
#else
    light += emissive;
#endif
#if defined(DETAIL) && !defined(PLAN)
    float haze = length(position) / haze_distance;
    light = mix(light, horizon_color, haze / (1.0 + haze));
#endif
    return tone_map(light);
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
    pixel = read_base_color();
#ifndef UNLIT
    pixel.rgb = shade(pixel.rgb);
#endif
#ifdef MASK
    pixel.a = coverage(pixel.a);
    if (pixel.a <= 0.0) discard;
#endif
    write_depth();
}
