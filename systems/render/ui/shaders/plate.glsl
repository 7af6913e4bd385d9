// A rounded rectangle on the screen, from a quad that runs from -1 to 1.

uniform vec3 plate;  // half its width and height, and its corners' radius
between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_Vertex.xy * (plate.xy + 0.002);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at, 0.0, 1.0);
}
#else
uniform vec4 p3d_ColorScale;

void main() {
    float outside = length(max(abs(at) - plate.xy + plate.z, 0.0)) - plate.z;
    float cover = clamp(0.5 - outside / fwidth(at.y), 0.0, 1.0);
    colour = vec4(p3d_ColorScale.rgb, p3d_ColorScale.a * cover);
}
#endif
