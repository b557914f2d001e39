in vec3 position;
in vec3 normal;

// The normal on the side that is seen, however the triangle is wound and whichever way its normals point.
vec3 facing_normal() {
    vec3 face = cross(dFdx(position), dFdy(position));
    vec3 given = dot(normal, normal) > 1e-8 ? normal : face;
    return normalize(dot(given, face) < 0.0 ? -given : given);
}
