// A dome round the eye, drawn at the far plane so that only uncovered pixels pay for it.

between vec3 ray;
between vec3 clear_sky;

#ifdef VERTEX
void main() {
    ray = p3d_Vertex.xyz;
    float low = exp(-4.2 * max(ray.y, 0.0));
    clear_sky = mix(ZENITH, mix(vec3(0.50, 0.72, 0.95), HAZE, low * low), low);
    clear_sky += vec3(0.30, 0.24, 0.10) * pow(max(dot(ray, sun), 0.0), 10.0) * (1.0 - low);
    gl_Position = (p3d_ModelViewProjectionMatrix * vec4(ray, 0.0)).xyww;
    gl_Position.z *= 0.999998;
}
#else
uniform sampler2D noise;

void main() {
    vec3 toward = normalize(ray);
    // The offset bends the cloud layer down to the horizon, as the earth's curve does.
    vec2 at = toward.xz / (abs(toward.y) + 0.16) * 0.13 + eye_m.xz / 14000.0;
    vec2 cloud = texture(noise, at).ba;
    float cover = smoothstep(0.56, 0.66, cloud.x) * smoothstep(0.01, 0.14, toward.y);
    vec3 vapour = mix(vec3(0.76, 0.81, 0.90), vec3(1.0, 0.99, 0.97), cloud.y);
    float off_sun = 1.0 - dot(toward, sun);
    vec3 glare = vec3(1.0, 0.93, 0.75) * (0.0003 / (off_sun + 0.0002));
    colour = vec4(mix(clear_sky, vapour, cover * 0.94) + glare * (1.0 - 0.7 * cover), 1.0);
}
#endif
