vec3 sky_gradient(vec3 direction) {
    float low = 1.0 - abs(direction.y);
    low *= low;
    return direction.y > 0.0 ? mix(zenith_color, horizon_color, low * low)
                             : mix(ground_color, horizon_color, low * low * low);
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
