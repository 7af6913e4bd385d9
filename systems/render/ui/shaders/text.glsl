between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_MultiTexCoord0.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform sampler2D p3d_Texture0;
uniform vec4 p3d_ColorScale;

void main() {
    colour = vec4(p3d_ColorScale.rgb, p3d_ColorScale.a * texture(p3d_Texture0, at, -0.5).a);
}
#endif
