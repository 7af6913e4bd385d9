// One tree a unit tall, drawn at each instance's foot and height.

between vec3 shade;

#ifdef VERTEX
in vec4 instance;

void main() {
    vec3 luck = fract(vec3(0.731, 0.377, 0.593) * instance.x + vec3(0.419, 0.883, 0.271) * instance.z);
    float c = cos(6.283 * luck.x), s = sin(6.283 * luck.x);
    mat3 turn = mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c);
    vec3 stretch = vec3(0.85 + 0.4 * luck.y, 1.0, 0.85 + 0.4 * luck.y);
    vec3 position_m = instance.xyz + turn * p3d_Vertex.xyz * stretch * instance.w;
    vec3 normal = turn * p3d_Normal;

    vec3 leaves = finish.rgb * (0.85 + vec3(0.55, 0.30, 0.10) * luck.z);
    float depth = 0.62 + 0.5 * p3d_Vertex.y;  // little light reaches the lower branches
    vec3 lit = leaves * (ambient(normal) * depth + 1.25 * sunlight * max(dot(normal, sun), 0.0));
    shade = mix(haze, lit, clearness(position_m));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position_m, 1.0);
}
#else
void main() {
    colour = vec4(shade, 1.0);
}
#endif
