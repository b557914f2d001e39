// The twin of ProbeField::light_at. probe_images.hpp has the layout of these textures.
uniform highp isampler2D probe_slots;
uniform sampler2D probe_records;
uniform sampler2D probe_walls;

// The light that reaches a point from everywhere but straight from the sun and the lamps.
struct Ambient {
    vec3 light;      // A surface there gets this times 1 + dot(lean, its normal).
    vec3 lean;
    float sky_share; // Of the directions above it.
    float uncovered; // The share of it that no probe knows, and that flat ambient light stands in for.
    float openness;  // Less than 1 in a crease.
};

const ivec3 grid_size = ivec3(40, 24, 40);
const int probes_across = 64;

// How well a probe sees a point that is `offset` cells from it.
float visibility(ivec2 probe, vec3 offset) {
    const float side = 5.0;
    CubePoint point = on_cube(offset);
    vec2 texel = (vec2(probe) * vec2(6.0, 1.0) + vec2(point.face, 0.0) + 0.5) * side + point.place * 0.5 * (side - 1.0);
    float depth_ratio = point.depth * textureLod(probe_walls, texel / vec2(textureSize(probe_walls, 0)), 0.0).r;
    return exp2(90.0 * clamp(0.92 - depth_ratio, -1.0, 0.0));
}

// 1 well inside a grid, and 0 outside it.
float grid_weight(int grid, vec3 position) {
    const float fade_cells = 2.0;
    vec3 inside = min(position - probe_grids[grid].low, probe_grids[grid].high - position);
    return clamp(min(inside.x, min(inside.y, inside.z)) / (fade_cells * probe_grids[grid].spacing), 0.0, 1.0);
}

Ambient probe_light(vec3 position, vec3 normal) {
    const vec3 luminance_weights = vec3(0.2126, 0.7152, 0.0722);
    const float unseen_weight = 4e-6;
    ivec3 faces = ivec3(0, 2, 4) + ivec3(lessThan(normal, vec3(0.0)));
    vec4 light_and_sky = vec4(0.0);
    vec3 front = vec3(0.0); // The luminance of the three faces that the normal leans to, and of those opposite.
    vec3 back = vec3(0.0);
    float uncovered = 1.0;

    int grid = probe_grid_count;
    for (int i = probe_grid_count - 1; i >= 0; --i) grid = grid_weight(i, position) > 0.0 ? i : grid;
    for (; grid < probe_grid_count && uncovered > 0.001; ++grid) {
        float spacing = probe_grids[grid].spacing;
        vec3 place = clamp((position - probe_grids[grid].corner) / spacing + 0.1 * normal, vec3(0.0),
                           vec3(grid_size) - 1.001);
        ivec3 cell = ivec3(place);
        vec3 within = place - vec3(cell);
        vec3 tested = within - position * min(0.5 / spacing, 0.2 / length(position));

        vec4 sum = vec4(0.0);
        vec3 front_sum = vec3(0.0);
        vec3 back_sum = vec3(0.0);
        float weights = unseen_weight;
        vec4 guess = vec4(0.0, 0.0, 0.0, 1e-12); // Weighted towards the darkest probes, which cannot be leaks.
        float present = 0.0;
        for (int corner = 0; corner < 8; ++corner) {
            ivec3 side = ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
            ivec3 slot = cell + side;
            int index = texelFetch(probe_slots, ivec2(slot.y * grid_size.x + slot.x, grid * grid_size.z + slot.z), 0).r;
            vec3 shares = abs(1.0 - vec3(side) - within);
            float share = index < 0 ? 0.0 : shares.x * shares.y * shares.z + 1e-3;
            ivec2 probe = ivec2(max(index, 0) & (probes_across - 1), max(index, 0) >> 6);
            ivec2 record = probe * ivec2(7, 1);
            vec4 offset_and_sky = texelFetch(probe_records, record + ivec2(6, 0), 0);
            float weight = share * visibility(probe, tested - vec3(side) - offset_and_sky.xyz);

            vec4 x = texelFetch(probe_records, record + ivec2(faces.x, 0), 0);
            vec4 y = texelFetch(probe_records, record + ivec2(faces.y, 0), 0);
            vec4 z = texelFetch(probe_records, record + ivec2(faces.z, 0), 0);
            mat3 colors = mat3(x.rgb, y.rgb, z.rgb);
            vec3 light = colors * (normal * normal);
            sum += vec4(light, max(offset_and_sky.w, 0.0)) * weight;
            bool is_buried = offset_and_sky.w < 0.0;
            guess += is_buried ? vec4(0.0) : vec4(light, 1.0) * share / (light.g * exposure + 1e-4);
            front_sum += luminance_weights * colors * weight;
            back_sum += vec3(x.a, y.a, z.a) * weight;
            weights += weight;
            present += share;
        }
        // A point that no probe sees, as among branches, gets the guess, but never enough of it to glare.
        const float brightest_guess = 0.4;
        guess.rgb /= max(guess.a, guess.g * exposure / brightest_guess);
        sum.rgb += guess.rgb * unseen_weight;

        // Far from every surface a grid has no probes, and the next one takes over.
        float taken = uncovered * grid_weight(grid, position) * smoothstep(0.0, 0.6, present);
        light_and_sky += sum * (taken / weights);
        front += front_sum * (taken / weights);
        back += back_sum * (taken / weights);
        uncovered -= taken;
    }

    vec3 signs = vec3(1.0) - 2.0 * vec3(faces & 1);
    vec3 lean = 3.0 * signs * (front - back) / max(dot(front + back, vec3(1.0)), 1e-20);
    lean *= min(1.0, 0.8 * inversesqrt(max(dot(lean, lean), 1e-9))); // So that no side goes black.
    return Ambient(light_and_sky.rgb / (1.0 + dot(lean, normal)), lean, light_and_sky.a + uncovered, uncovered, 1.0);
}
