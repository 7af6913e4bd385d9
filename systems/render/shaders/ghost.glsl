// A ghost's skin: densest at its outline, and clear close to the eye so that it hides nothing.

between vec3 normal;
between vec3 to_eye_m;

#ifdef VERTEX
void main() {
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    to_eye_m = eye_m - (p3d_ModelMatrix * p3d_Vertex).xyz;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
void main() {
    vec3 n = normalize(normal);
    float rim = 1.0 - abs(dot(n, normalize(to_eye_m)));
    vec3 tint = mix(vec3(0.05, 0.35, 0.75), vec3(0.55, 0.95, 1.0), 0.5 + 0.5 * dot(n, sun));
    colour = vec4(tint, (0.45 + 0.35 * rim) * smoothstep(0.3, 2.5, length(to_eye_m)));
}
#endif
