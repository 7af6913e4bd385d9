// Tinted glass, densest at its outline.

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
uniform vec3 shade;  // its colour on the side away from the sun
uniform float clear_m;  // it fades when the eye is closer than this

void main() {
    vec3 n = normalize(normal);
    float rim = 1.0 - abs(dot(n, normalize(to_eye_m)));
    float fade = clear_m > 0.0 ? smoothstep(0.1 * clear_m, clear_m, length(to_eye_m)) : 1.0;
    vec3 lit = mix(shade, tint.rgb, 0.5 + 0.5 * dot(n, sun));
    colour = vec4(lit, tint.a * (1.0 + 0.6 * rim * rim) * fade);
}
#endif
