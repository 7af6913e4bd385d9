// A disc (SHAPE 0), a ring (1) or an arrow (2), with a dark rim.

between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_Vertex.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform vec4 p3d_ColorScale;

void main() {
    float pixel = length(vec2(dFdx(at.x), dFdy(at.x)));
#if SHAPE == 0
    float outside = length(at) - 0.7;
#elif SHAPE == 1
    float outside = abs(length(at) - 0.86) - 1.1 * pixel;
#else
    vec2 folded = vec2(abs(at.x), at.y);
    float outside = max(dot(folded, vec2(0.92, 0.39)) - 0.3, dot(folded, vec2(-0.45, -0.89)) - 0.3);
#endif
    float fill = clamp(0.5 - outside / pixel, 0.0, 1.0);
    float rim = 0.7 * clamp(1.9 - outside / pixel, 0.0, 1.0);
    colour = vec4(p3d_ColorScale.rgb * mix(0.08, 1.0, fill), p3d_ColorScale.a * max(fill, rim));
}
#endif
