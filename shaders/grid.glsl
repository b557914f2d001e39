// How much of this pixel is on a line of a grid that is `spacing` metres wide. Lines fade before they can shimmer.
float grid_lines(vec2 place, vec2 pixel, float spacing, float width) {
    vec2 to_line = abs(fract(place / spacing + 0.5) - 0.5) * spacing;
    vec2 drawn_width = max(vec2(width), pixel);
    vec2 line = clamp((0.5 * drawn_width - to_line) / pixel + 0.5, 0.0, 1.0) * sqrt(width / drawn_width);
    line *= clamp(2.0 - 6.0 * pixel / spacing, 0.0, 1.0);
    return max(line.x, line.y);
}

// A factor for a surface's colour that draws the world's metres on it, and every tenth more heavily.
float metre_grid(vec3 position, vec3 normal) {
    vec3 world = position + grid_offset;
    vec3 spread = max(fwidth(position), 1e-6);
    // Unequal weights keep a slope of exactly 45 degrees from flickering between two planes.
    vec3 facing = abs(normal) * vec3(1.0, 1.05, 0.97);
    bool is_floor = facing.y >= max(facing.x, facing.z);
    vec2 place = is_floor ? world.xz : facing.x > facing.z ? world.zy : world.xy;
    vec2 pixel = is_floor ? spread.xz : facing.x > facing.z ? spread.zy : spread.xy;

    float checker = mod(floor(place.x) + floor(place.y), 2.0) - 0.5;
    checker *= clamp(1.0 - 4.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    float lines = max(0.35 * grid_lines(place, pixel, 1.0, 0.02), 0.5 * grid_lines(place, pixel, 10.0, 0.05));
    return (1.0 + 0.07 * checker) * (1.0 - lines);
}
