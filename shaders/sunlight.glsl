uniform sampler2DArrayShadow shadow_maps;

float light_in_cascade(Cascade cascade, vec3 position, vec3 normal) {
    // Stepping off the surface by the filter's width keeps it from shadowing itself.
    vec3 lifted = position + normal * cascade.texel * (0.8 + 0.7 * float(SHADOW_TAPS));
    vec3 place = (lifted * sun_axes - cascade.center) * vec3(0.5, 0.5, -0.5) / cascade.half_width + 0.5;
    float spacing = 0.5 * cascade.texel / cascade.half_width;
    float light = 0.0;
    for (int y = 0; y < SHADOW_TAPS; ++y) {
        for (int x = 0; x < SHADOW_TAPS; ++x) {
            vec2 offset = (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) * spacing;
            light += texture(shadow_maps, vec4(place.xy + offset, cascade.layer, place.z));
        }
    }
    return light / float(SHADOW_TAPS * SHADOW_TAPS);
}

// How much of the sun reaches a point, from 0 to 1.
float sunlight(vec3 position, vec3 normal) {
    float distance = length(position);
    Cascade inner = cascades[CASCADES - 1];
    Cascade outer = inner;
    for (int i = CASCADES - 2; i >= 0; --i) {
        if (distance < cascades[i].reach) {
            inner = cascades[i];
            outer = cascades[i + 1];
        }
    }
    float light = light_in_cascade(inner, position, normal);

    const float fade_start = 0.8; // Of a cascade's reach.
#ifdef DETAIL
    float handover = smoothstep(fade_start * inner.reach, inner.reach, distance);
    if (handover > 0.0) light = mix(light, light_in_cascade(outer, position, normal), handover);
#endif
    float last_reach = cascades[CASCADES - 1].reach;
    return mix(light, 1.0, clamp((distance / last_reach - fade_start) / (1.0 - fade_start), 0.0, 1.0));
}
