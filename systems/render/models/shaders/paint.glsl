// An aircraft's skin. The fourth number of a finish is its gloss.

between vec3 normal;
between vec3 to_eye_m;
between vec3 shadow_at;
between vec4 paint;
between float clear;

#ifdef VERTEX
uniform mat4 world_to_shadow;
uniform float shadow_texel_m;

void main() {
    vec3 position_m = (p3d_ModelMatrix * p3d_Vertex).xyz;
    normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    to_eye_m = eye_m - position_m;
    // Looked up a little off the skin, which would otherwise shade itself in stripes.
    shadow_at = (world_to_shadow * vec4(position_m + (1.5 * normal + sun) * shadow_texel_m, 1.0)).xyz;
    paint = finish;
    clear = clearness(position_m);
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform sampler2DShadow shadow;

void main() {
    vec3 n = normalize(normal), to_eye = normalize(to_eye_m);
    float sunlit = texture(shadow, vec3(shadow_at.xy, min(shadow_at.z, 0.999)));
    vec3 lit = paint.rgb * (1.12 * ambient(n) + 0.82 * sunlight * max(dot(n, sun), 0.0) * sunlit);

    vec3 mirrored = reflect(-to_eye, n);
    vec3 sky = mix(haze, zenith, clamp(mirrored.y, 0.0, 1.0));
    vec3 around = mix(vec3(0.25, 0.32, 0.20), sky, smoothstep(-0.15, 0.1, mirrored.y));
    float grazing = 1.0 - abs(dot(n, to_eye));
    lit = mix(lit, around, paint.a * (0.16 * paint.a + 0.5 * grazing * grazing * grazing));
    lit += sunlight * paint.a * sunlit * pow(max(dot(mirrored, sun), 0.0), 28.0);
    colour = vec4(mix(haze, lit, clear), 1.0);
}
#endif
