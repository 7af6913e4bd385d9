// The ticks of a compass tape, which fade toward its ends.

between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_Vertex.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform vec2 tape;  // the heading in the middle, and how far each end is from it, in degrees

void main() {
    float heading_deg = tape.x + at.x * tape.y, tick = round(heading_deg / 5.0);
    float line = clamp(1.2 - abs(heading_deg - 5.0 * tick) / fwidth(heading_deg), 0.0, 1.0);
    line *= step(at.y, mod(tick, 3.0) == 0.0 ? 1.0 : 0.0);
    colour = vec4(1.0, 1.0, 1.0, 0.7 * line * smoothstep(1.0, 0.7, abs(at.x)));
}
#endif
