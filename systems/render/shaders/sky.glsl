// A dome round the eye, drawn at the far plane so that only uncovered pixels pay for it.
// All that can be is worked out at its corners, since it often fills the screen.

between vec3 clear_sky;
between vec3 layer;  // the place in the cloud layer, and how well it shows through the haze

#ifdef VERTEX
void main() {
    vec3 ray = p3d_Vertex.xyz;
    float low = exp(-3.6 * max(ray.y, 0.0));
    clear_sky = mix(ZENITH, mix(vec3(0.50, 0.72, 0.95), HAZE, low * low), low);
    clear_sky += vec3(0.30, 0.24, 0.10) * pow(max(dot(ray, sun), 0.0), 10.0) * (1.0 - low);
    // The offset bends the cloud layer down to the horizon, as the earth's curve does.
    layer.xy = ray.xz / (abs(ray.y) + 0.2) * 0.17 + eye_m.xz / 14000.0;
    layer.z = 0.94 * smoothstep(0.01, 0.16, ray.y);
    gl_Position = at_infinity(ray);
}
#else
uniform sampler2D clouds;

void main() {
    vec2 cloud = texture(clouds, layer.xy).rg;
    vec3 vapour = mix(vec3(0.78, 0.83, 0.92), vec3(1.0, 0.99, 0.97), cloud.y);
    colour = vec4(mix(clear_sky, vapour, layer.z * clamp(cloud.x * 3.0 - 1.0, 0.0, 1.0)), 1.0);
}
#endif
