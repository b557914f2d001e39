uniform sampler2D crease_map;

out float openness;

// The mean of a 4 by 4 tile, leaving out what is at another distance.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(crease_map, 0) - 1;
    float distance = texelFetch(crease_map, pixel, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 other = texelFetch(crease_map, clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - abs(other.g - distance) / (0.06 * distance), 0.0);
    }
    openness = sum.x / sum.y;
}
