// An afterburner's flame: brightest where the eye looks through most of it, with shock diamonds.

between float along;
between vec3 normal;
between vec3 to_eye_m;

#ifdef VERTEX
void main() {
    along = finish.x;
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    to_eye_m = eye_m - (p3d_ModelMatrix * p3d_Vertex).xyz;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform vec2 flame;  // its strength, and the time

void main() {
    float flicker = 1.0 + 0.06 * sin(97.0 * flame.y) + 0.04 * sin(61.0 * flame.y + 9.0 * along);
    float at = along / ((0.4 + 0.55 * flame.x) * flicker);
    float depth = 0.3 + 0.7 * abs(dot(normalize(normal), normalize(to_eye_m)));
    float diamonds = pow(0.5 + 0.5 * cos(34.0 * along), 2.0) * depth * depth * depth;
    vec3 glow = mix(vec3(1.0, 0.50, 0.14), vec3(0.62, 0.45, 1.0), smoothstep(0.35, 1.0, at));
    glow = mix(glow, vec3(1.0, 0.95, 0.75), clamp(diamonds + 1.0 - 7.0 * along, 0.0, 1.0));
    float density = 0.8 * depth * (1.0 - smoothstep(0.2, 1.0, at));
    colour = vec4(glow, density * min(4.0 * flame.x, 1.0));
}
#endif
