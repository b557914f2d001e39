// lamp_clusters.hpp has the layout of the first two, and lamp_shadows.hpp that of the third.
uniform sampler2D lamp_records;
uniform highp isampler2D lamp_lists;
uniform sampler2DArrayShadow lamp_shadows;

const ivec3 clusters = ivec3(16, 9, 16);

int listed(int index) {
    return texelFetch(lamp_lists, ivec2(index & 1023, index >> 10), 0).r;
}

// How much of a lamp reaches a point that is `offset` from it. `slot` is where its six faces lie.
float lamplight(vec3 slot, vec3 offset, vec3 normal, float distance) {
    const float bulb_radius = 0.06;
    // Stepping off the surface by the filter's width keeps it from shadowing itself.
    const float lift = SHADOW_TAPS > 1 ? 3.6 : 2.6;
    CubePoint point = on_cube(offset + normal * (lift * distance * lamp_face.w));
    float row = step(3.0, point.face);
    vec2 place = slot.xy + (vec2(point.face - 3.0 * row, row) + 0.5 + point.place * lamp_face.z) * lamp_face.xy;
    vec4 lookup = vec4(place, slot.z, 1.0 - bulb_radius / point.depth);
#if SHADOW_TAPS > 1
    vec2 apart = 0.5 * lamp_face.w * lamp_face.xy;
    float light = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 shift = apart * (vec2(i & 1, i >> 1) * 2.0 - 1.0);
        light += textureGrad(lamp_shadows, lookup + vec4(shift, 0.0, 0.0), vec2(0.0), vec2(0.0));
    }
    return 0.25 * light;
#else
    return textureGrad(lamp_shadows, lookup, vec2(0.0), vec2(0.0));
#endif
}

vec3 reflected_lamps(Surface surface, vec3 position, vec3 smooth_normal) {
    const float bulb_area = 0.02; // Square metres; it keeps the light finite at the lamp.
    ivec2 tile = min(ivec2(gl_FragCoord.xy / viewport * vec2(clusters.xy)), clusters.xy - 1);
    int slice = int(clamp(-2.0 * log2(gl_FragCoord.w), 0.0, float(clusters.z - 1)));
    int run = listed((slice * clusters.y + tile.y) * clusters.x + tile.x);
    int end = (run >> 8) + (run & 255);

    vec3 light = vec3(0.0);
    for (int i = run >> 8; i < end; ++i) {
        int lamp = listed(i);
        vec4 position_and_inverse_reach = texelFetch(lamp_records, ivec2(0, lamp), 0);
        vec4 color_and_cone_scale = texelFetch(lamp_records, ivec2(1, lamp), 0);
        vec4 direction_and_cone_offset = texelFetch(lamp_records, ivec2(2, lamp), 0);
        vec3 slot = texelFetch(lamp_records, ivec2(3, lamp), 0).xyz;

        vec3 offset = position - position_and_inverse_reach.xyz;
        float distance_squared = max(dot(offset, offset), 1e-8);
        float inverse_distance = inversesqrt(distance_squared);
        vec3 to_light = -offset * inverse_distance;
        float spent = distance_squared * position_and_inverse_reach.w * position_and_inverse_reach.w;
        float aim = -dot(to_light, direction_and_cone_offset.xyz);
        float cone = clamp(aim * color_and_cone_scale.w + direction_and_cone_offset.w, 0.0, 1.0);
        float strength = max(1.0 - spent * spent, 0.0) * cone * cone / (distance_squared + bulb_area);
        strength *= lamplight(slot, offset, smooth_normal, distance_squared * inverse_distance);
        light += reflected(surface, to_light) * color_and_cone_scale.rgb * strength;
    }
    return light;
}
