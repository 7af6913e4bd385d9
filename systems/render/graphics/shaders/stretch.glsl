// The scene's picture, over the whole window.

between vec2 at;

#ifdef VERTEX
void main() {
    at = 0.5 + 0.5 * p3d_Vertex.xy;
    gl_Position = vec4(p3d_Vertex.xy, 0.0, 1.0);
}
#else
uniform sampler2D p3d_Texture0;

void main() {
    colour = texture(p3d_Texture0, at);
}
#endif
