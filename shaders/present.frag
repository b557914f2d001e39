// Shows the finished picture in a window that does not encode sRGB itself.
uniform sampler2D picture;

in vec2 screen;
out vec4 color;

void main() {
    vec3 light = textureLod(picture, screen * 0.5 + 0.5, 0.0).rgb;
    color = vec4(mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308))), 1.0);
}
