#include "frame.glsl"
#include "instance.glsl"

uniform float depth_lift; // The share of its distance by which a marking comes forward.

out vec3 position;
out vec3 normal;
out vec3 shadow_place;
out float clip_depth;
invariant gl_Position;

void main() {
    position = place_vertex();
    shadow_place = position * sun_axes * shadow_scale;

    // Cofactors carry a normal through unequal scales. Their sign does not matter: normals are turned to the eye.
    mat3 rows = mat3(instance_rows);
    normal = vertex_normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));

    gl_Position = view_projection * vec4(position, 1.0);
    gl_Position.z *= 1.0 + depth_lift;
    clip_depth = gl_Position.z;
}
