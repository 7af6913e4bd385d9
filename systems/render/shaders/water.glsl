// Still water with a fine ripple: its own colour from above, and the sky's at a glance.

between vec3 position_m;

#ifdef VERTEX
void main() {
    position_m = p3d_Vertex.xyz;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform sampler2D noise;

void main() {
    vec3 ray = normalize(position_m - eye_m);
    float ripple = texture(noise, position_m.xz * vec2(0.05, 0.09)).g - 0.5;
    float rise = clamp(0.3 * ripple - ray.y, 0.0, 1.0);
    vec3 sky = mix(0.88 * HAZE, ZENITH, sqrt(rise));
    vec3 water = mix(vec3(0.10, 0.25, 0.29), sky, 0.15 + 0.7 * pow(1.0 - rise, 4.0));
    colour = vec4(mix(HAZE, water, clearness(position_m)), 1.0);
}
#endif
