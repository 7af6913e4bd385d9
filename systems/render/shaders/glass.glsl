// A part as tinted glass, densest at its outline.

between vec3 normal;
between vec3 to_eye_m;

#ifdef VERTEX
void main() {
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    to_eye_m = eye_m - (p3d_ModelMatrix * p3d_Vertex).xyz;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform vec4 tint;

void main() {
    vec3 n = normalize(normal);
    float rim = 1.0 - abs(dot(n, normalize(to_eye_m)));
    colour = vec4(tint.rgb * (0.9 + 0.1 * dot(n, sun)), tint.a * (1.0 + 0.6 * rim * rim));
}
#endif
