uniform sampler2D ambient_map;
uniform sampler2D ambient_lean_map;
uniform sampler2D ambient_share_map;

// What ambient.frag found at half the size, from those of the four nearest texels that lie on this surface.
Ambient ambient_from_map() {
    float distance = 1.0 / gl_FragCoord.w;
    float tolerance = 0.01 * distance + min(fwidth(distance), 0.05 * distance);
    ivec2 size = textureSize(ambient_map, 0);
    vec2 place = gl_FragCoord.xy * vec2(size) / viewport - 0.5;
    vec2 within = fract(place);
    vec4 sum = vec4(0.0);
    float heaviest = -1.0;
    ivec2 best = ivec2(0);
    for (int i = 0; i < 4; ++i) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(floor(place)) + side, ivec2(0), size - 1);
        vec4 found = texelFetch(ambient_map, texel, 0);
        vec2 shares = abs(1.0 - vec2(side) - within);
        float apart = min(abs(found.a - distance) / tolerance, 1e4);
        float weight = (shares.x * shares.y + 0.01) / (1.0 + apart * apart * apart * apart);
        sum += vec4(found.rgb, 1.0) * weight;
        best = weight > heaviest ? texel : best;
        heaviest = max(heaviest, weight);
    }
    vec4 lean_and_sky = texelFetch(ambient_lean_map, best, 0);
    vec2 shares = texelFetch(ambient_share_map, best, 0).rg;
    return Ambient(sum.rgb / (sum.a * max(exposure, 1e-20)), lean_and_sky.xyz * 2.0 - 1.0, lean_and_sky.w, shares.y,
                   shares.x);
}

Ambient ambient_at(vec3 position, vec3 normal) {
#if defined(CREASES)
    return ambient_from_map();
#elif defined(DETAIL) && !defined(PLAN)
    return probe_light(position, normal);
#else
    return Ambient(vec3(0.0), vec3(0.0), 1.0, 1.0, 1.0);
#endif
}

// The same everywhere, but different along each axis, so that two walls never match at a corner.
vec3 flat_light(vec3 normal) {
    const vec3 from_below = vec3(0.34, 0.31, 0.28);
    const vec3 from_above = vec3(0.56, 0.61, 0.70);
    const vec3 lean = vec3(0.20, 0.0, -0.10);
    return mix(from_below, from_above, normal.y * 0.5 + 0.5) * (1.0 + dot(normal, lean));
}

// The ambient light reflected towards the eye. `fill` receives the extra light that keeps dark places readable.
vec3 reflected_ambient(Surface surface, Ambient around, vec3 position, out vec3 fill) {
    float seen = clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    // A little more on what is near and faces the eye shows the shape and depth of places that no light falls in.
    const float half_glow_distance = 7.0;
    float glow = (0.25 + 0.75 * seen) * half_glow_distance / (half_glow_distance + length(position));
    vec3 flat_diffuse = flat_light(surface.normal) * (0.8 + 0.9 * glow);
#ifdef DETAIL
    // Probes darken corners themselves, so they need less of the creases.
    float flat_share = 1.12 * around.openness; // A room is as bright on the whole as with no creases.
    vec3 bounced = around.light * mix(around.openness, 1.0, 0.4);
    float stand_in = flat_ambient * around.uncovered * flat_share;
    vec3 incoming = bounced * (1.0 + dot(around.lean, surface.normal)) + flat_diffuse * stand_in;

    vec3 mirrored = reflect(-surface.to_eye, surface.normal);
    float gloss = (1.0 - surface.roughness) * (1.0 - surface.roughness);
    vec3 flat_specular = flat_light(mirrored);
    vec3 nearby = bounced * (1.0 + dot(around.lean, mirrored)) + flat_specular * stand_in;
    float sky_seen = smoothstep(0.15, 0.6, around.sky_share) * around.openness;
    vec3 surroundings = mix(nearby, sky_gradient(mirrored) * sky_reflection, gloss * sky_seen);
    vec3 reflectance = mix(surface.specular, vec3(1.0), pow(1.0 - seen, 5.0) * gloss);

    // It gives way as the real light grows, and is gone where that is twice as strong.
    float lack = max(1.0 - 0.5 * incoming.g / max(least_ambient * flat_diffuse.g, 1e-20), 0.0);
    fill = (surface.diffuse * flat_diffuse + surface.specular * flat_specular) * least_ambient * lack * lack * flat_share;
    return surface.diffuse * incoming + surroundings * reflectance;
#else
    vec3 shape = surface.diffuse * flat_diffuse;
    fill = shape * max(least_ambient - flat_ambient, 0.0);
    return shape * flat_ambient;
#endif
}
