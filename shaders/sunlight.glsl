uniform sampler2DArrayShadow shadow_maps;

const float reaches[most_cascades] = float[](SHADOW_REACH);

// `place` and `normal` are in the sun's axes.
float light_in_cascade(Cascade cascade, float reach, vec3 place, vec3 normal) {
    // Stepping off the surface by the filter's width keeps it from shadowing itself.
    const float lift = (0.8 + 0.7 * float(SHADOW_TAPS)) * 2.0 / SHADOW_SIZE;
    place = (place / (reach * SHADOW_SLACK) + normal * lift - cascade.center) * vec3(0.5, 0.5, -0.5) + 0.5;
    float light = 0.0;
    for (int y = 0; y < SHADOW_TAPS; ++y) {
        for (int x = 0; x < SHADOW_TAPS; ++x) {
            vec2 offset = (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) / SHADOW_SIZE;
            light += texture(shadow_maps, vec4(place.xy + offset, cascade.layer, place.z));
        }
    }
    return light / float(SHADOW_TAPS * SHADOW_TAPS);
}

// How much of the sun reaches a point, from 0 to 1.
float sunlight(vec3 place, vec3 normal) {
    float distance = length(place);
    Cascade inner = cascades[CASCADES - 1];
    Cascade outer = inner;
    vec2 reach = vec2(reaches[CASCADES - 1]);
    for (int i = CASCADES - 2; i >= 0; --i) {
        if (distance < reaches[i]) {
            outer = inner;
            inner = cascades[i];
            reach = vec2(reaches[i], reach.x);
        }
    }
    float light = light_in_cascade(inner, reach.x, place, normal);

    const float fade_start = 0.8; // Of a cascade's reach.
#ifdef DETAIL
    float handover = smoothstep(fade_start * reach.x, reach.x, distance);
    if (handover > 0.0) light = mix(light, light_in_cascade(outer, reach.y, place, normal), handover);
#endif
    return mix(light, 1.0, clamp((distance / reaches[CASCADES - 1] - fade_start) / (1.0 - fade_start), 0.0, 1.0));
}
