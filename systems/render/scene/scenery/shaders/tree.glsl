// One tree a unit tall, drawn at each instance's foot and height.

between vec3 shade;

#ifdef VERTEX
in vec4 instance;
in vec3 variety;  // its turn, its width and its tint

void main() {
    float c = cos(variety.x), s = sin(variety.x);
    mat3 turn = mat3(c, 0.0, s, 0.0, 1.0, 0.0, -s, 0.0, c);
    vec3 stretch = vec3(variety.y, 1.0, variety.y);
    vec3 position_m = instance.xyz + turn * p3d_Vertex.xyz * stretch * instance.w;
    vec3 normal = turn * p3d_Normal;

    vec3 leaves = finish.rgb * (0.85 + vec3(0.55, 0.30, 0.10) * variety.z);
    float depth = 0.62 + 0.5 * p3d_Vertex.y;  // little light reaches the lower branches
    vec3 lit = leaves * (ambient(normal) * depth + 1.25 * sunlight * max(dot(normal, sun), 0.0));
    shade = mix(haze, lit, clearness(position_m));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position_m, 1.0);
}
#else
uniform vec4 p3d_ColorScale;

void main() {
    colour = vec4(shade, p3d_ColorScale.a);
}
#endif
