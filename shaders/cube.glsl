// Where a direction meets a cube whose faces are +X, -X, +Y, -Y, +Z and -Z.
struct CubePoint {
    vec2 place; // From -1 to 1, along the two axes that follow the face's own.
    float face;
    float depth; // Along the face's axis.
};

CubePoint on_cube(vec3 direction) {
    vec3 size = abs(direction);
    vec4 turned = size.x >= max(size.y, size.z) ? vec4(direction, 0.0)
                  : size.y >= size.z            ? vec4(direction.yzx, 2.0)
                                                : vec4(direction.zxy, 4.0);
    float depth = max(abs(turned.x), 1e-6);
    return CubePoint(turned.yz / depth, turned.w + (turned.x < 0.0 ? 1.0 : 0.0), depth);
}
