const float pi = 3.14159265;

struct Surface {
    vec3 diffuse;
    vec3 specular; // Reflectance head on.
    float roughness;
    vec3 normal;
    vec3 to_eye;
};

// What a surface sends to the eye from a light that would make a white, matt surface facing it 1.
// Lambert, plus the GGX lobe with Smith's shadowing and Schlick's Fresnel term, as glTF specifies.
vec3 reflected(Surface surface, vec3 to_light) {
    float lit = max(dot(surface.normal, to_light), 0.0);
#ifdef DETAIL
    vec3 halfway = normalize(to_light + surface.to_eye);
    float seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    float aligned = max(dot(surface.normal, halfway), 0.0);
    float alpha = surface.roughness * surface.roughness;
    float lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float visible = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    float grazing = pow(clamp(1.0 - dot(surface.to_eye, halfway), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(surface.specular, vec3(1.0), grazing);
    return (surface.diffuse * (1.0 - fresnel) + fresnel * lobe * lobe * visible) * lit;
#else
    return surface.diffuse * lit;
#endif
}

vec3 reflected_ambient(Surface surface, vec3 position) {
    float seen = clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    // A little more on what is near and faces the eye shows the shape and depth of places that no light falls in.
    const float half_glow_distance = 7.0;
    float glow = (0.25 + 0.75 * seen) * half_glow_distance / (half_glow_distance + length(position));
    vec3 light = surface.diffuse * ambient_light(surface.normal) * (0.8 + 0.9 * glow);
#ifdef DETAIL
    vec3 mirrored = reflect(-surface.to_eye, surface.normal);
    float gloss = 1.0 - surface.roughness;
    vec3 surroundings = mix(ambient_light(mirrored), sky_gradient(mirrored) * ambient, gloss * gloss);
    light += surroundings * mix(surface.specular, vec3(1.0), pow(1.0 - seen, 5.0) * gloss * gloss);
#endif
    return light;
}

vec3 reflected_lamps(Surface surface, vec3 position) {
    const float bulb_area = 0.1; // Square metres; it keeps a wall that touches a lamp from burning out.
    vec3 light = vec3(0.0);
    for (int i = 0; i < lamp_count; ++i) {
        vec3 offset = lamps[i].position - position;
        float distance_squared = max(dot(offset, offset), 1e-8);
        vec3 to_light = offset * inversesqrt(distance_squared);
        float spent = distance_squared * lamps[i].inverse_range * lamps[i].inverse_range;
        float cone = clamp(dot(-to_light, lamps[i].direction) * lamps[i].cone_scale + lamps[i].cone_offset, 0.0, 1.0);
        float strength = max(1.0 - spent * spent, 0.0) * cone * cone / (pi * (distance_squared + bulb_area));
        light += reflected(surface, to_light) * lamps[i].color * strength;
    }
    return light;
}
