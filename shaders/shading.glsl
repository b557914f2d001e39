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
