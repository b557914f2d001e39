#include "depth.glsl"

in vec4 color;
out vec4 pixel;

void main() {
    pixel = color;
    write_depth();
}
