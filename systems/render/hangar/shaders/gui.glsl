// Dear ImGui's triangles. A vertex holds its place in pixels, and then its place in the atlas.

between vec2 at;
between vec4 ink;

#ifdef VERTEX
uniform vec2 pixels;
in vec4 p3d_Color;

void main() {
    at = p3d_Vertex.zw;
    ink = p3d_Color.bgra;
    gl_Position = vec4((2.0 * p3d_Vertex.xy / pixels - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
uniform sampler2D p3d_Texture0;

void main() {
    colour = ink * texture(p3d_Texture0, at);
}
#endif
