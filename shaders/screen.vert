out vec2 screen;

// One triangle over the whole picture, as far away as can be.
void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
#ifdef OWN_DEPTH
    gl_Position = vec4(screen, -1.0, 1.0);
#else
    gl_Position = vec4(screen, 0.0, 1.0);
#endif
}
