vec3 sky_gradient(vec3 direction) {
    float low = 1.0 - abs(direction.y);
    low *= low;
    return direction.y > 0.0 ? mix(zenith_color, horizon_color, low * low)
                             : mix(ground_color, horizon_color, low * low * low);
}

// The light that reaches a surface from everywhere but the sun and the lamps. Nothing blocks it, so a closed room can
// be read, and it differs along each axis, so that two walls never match at a corner.
vec3 ambient_light(vec3 normal) {
    const vec3 from_below = vec3(0.34, 0.31, 0.28);
    const vec3 from_above = vec3(0.56, 0.61, 0.70);
    const vec3 lean = vec3(0.20, 0.0, -0.10);
    return mix(from_below, from_above, normal.y * 0.5 + 0.5) * (1.0 + dot(normal, lean)) * ambient;
}

// Leaves colours below the shoulder as the artist chose them, and rolls brighter ones off towards white.
vec3 tone_map(vec3 radiance) {
    const float shoulder = 0.65;
    const float room = 1.0 - shoulder;
    radiance *= exposure;
    float peak = max(max(radiance.r, radiance.g), max(radiance.b, shoulder));
    float excess = peak - shoulder;
    float shown = shoulder + room * excess / (excess + room);
    float bleach = (peak - shown) / (peak - shown + 6.0);
    return mix(radiance * (shown / peak), vec3(shown), bleach);
}
