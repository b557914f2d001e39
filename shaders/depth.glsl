// Depth runs from 1 at the near plane to 0 at infinity, where floats are densest. Without clip control, OpenGL would
// add 1 to it and round that precision away, so each fragment then writes its own.
#ifdef OWN_DEPTH
in float clip_depth;
#endif

void write_depth() {
#ifdef OWN_DEPTH
    gl_FragDepth = clip_depth * gl_FragCoord.w;
#endif
}
