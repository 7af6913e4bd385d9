// A line on the screen with soft edges. A corner's normal is (its offset, half the line's width).

between vec2 across;
between vec4 ink;

#ifdef VERTEX
void main() {
    across = p3d_Normal.xy;
    ink = finish;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
void main() {
    float pixel = length(vec2(dFdx(across.x), dFdy(across.x)));
    colour = vec4(ink.rgb, ink.a * clamp(0.5 + (across.y - abs(across.x)) / pixel, 0.0, 1.0));
}
#endif
