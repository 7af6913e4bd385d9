// What the sun sees. Only its depth is kept.

#ifdef VERTEX
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
void main() {
    colour = vec4(1.0);
}
#endif
