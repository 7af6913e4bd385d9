// RUNWAYS is how many runways this stretch of ground looks for; IS_PAVED is its own cover.

between vec2 place_m;
between vec2 land_at;
between vec3 shadow_at;
between vec2 light;  // from the sun, and the clearness of the air

#ifdef VERTEX
uniform mat4 world_to_shadow;

void main() {
    place_m = p3d_Vertex.xz;
    land_at = finish.xy;
    shadow_at = (world_to_shadow * p3d_Vertex).xyz;
    light = vec2(max(dot(p3d_Normal, sun), 0.0), clearness(p3d_Vertex.xyz));
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform sampler2D noise;
uniform sampler2D land;
uniform sampler2DShadow shadow;

const vec3 ASPHALT = vec3(0.34, 0.345, 0.36);
const vec3 LAWN = vec3(0.39, 0.56, 0.21);
const vec3 PAINT = vec3(0.90, 0.90, 0.86);

// The share of a pixel `blur` wide, at `at`, that lies within `reach` of zero.
float within(float at, float reach, float blur) {
    return clamp((min(at + 0.5 * blur, reach) - max(at - 0.5 * blur, -reach)) / blur, 0.0, 1.0);
}

// Stripes that fill `duty` of each unit, and fade to their mean where they would shimmer.
float stripes(float at, float duty, float blur) {
    float sharp = within(fract(at) - 0.5, 0.5 * duty, blur);
    return mix(sharp, duty, clamp(2.0 * blur - 0.6, 0.0, 1.0));
}

#if RUNWAYS > 0
uniform vec4 runway_lines[RUNWAYS];  // centre and direction
uniform vec4 runway_sizes[RUNWAYS];  // half its length and width, 1 if paved, the mown margin

float markings(vec2 at, vec2 half_m, vec2 blur) {
    float unit_m = half_m.y / 5.0;
    float from_end = (half_m.x - abs(at.x)) / unit_m;
    at /= unit_m;
    blur /= unit_m;
    float centre = within(at.y, 0.09, blur.y) * stripes(at.x / 5.0, 0.55, blur.x / 5.0);
    float edges = within(abs(at.y) - 4.65, 0.06, blur.y);
    float keys = within(from_end - 3.5, 2.2, blur.x) * within(at.y, 4.0, blur.y);
    return centre * step(10.0, from_end) + edges + keys * stripes(at.y, 0.5, blur.y);
}
#endif

void main() {
    // Two scales at an odd angle to each other never line up, and the land's colour never repeats.
    float fine = texture(noise, place_m * 0.29).r - 0.5;
    float broad = texture(noise, mat2(0.0131, 0.0079, -0.0079, 0.0131) * place_m).g - 0.5;
    vec3 paved = ASPHALT * (1.0 + 0.20 * fine + 0.20 * broad);
    vec3 blades = 1.0 + vec3(0.60, 0.50, 0.55) * fine + vec3(0.62, 0.36, 0.30) * broad;
#if IS_PAVED
    vec2 blur_m = fwidth(place_m) / 20.0 + 1e-6;
    float joints = stripes(place_m.x / 20.0, 0.006, blur_m.x) + stripes(place_m.y / 20.0, 0.006, blur_m.y);
    vec3 cover = paved * (1.15 + 0.8 * joints);
#else
    vec3 cover = texture(land, land_at).rgb * blades;
#endif

#if RUNWAYS > 0
    for (int index = 0; index < RUNWAYS; index++) {
        vec4 line = runway_lines[index], size = runway_sizes[index];
        vec2 at = (place_m - line.xy) * mat2(line.zw, line.w, -line.z);
        vec2 blur = fwidth(at) + 1e-5;
        vec2 beyond_m = abs(at) - size.xy;
        float outside_m = max(beyond_m.x, beyond_m.y);
#if !IS_PAVED
        float mown = clamp(size.w - outside_m, 0.0, 1.0);
        cover *= 1.0 + mown * (0.11 * stripes(at.x / 6.0, 0.5, blur.x / 6.0) - 0.02);
        cover = mix(cover, vec3(0.50, 0.48, 0.30) * blades, clamp(0.7 - 1.8 * outside_m + 2.0 * broad, 0.0, 0.7) * mown * size.z);
#endif
        vec3 strip = mix(LAWN * blades, paved, size.z);
        strip = mix(strip, PAINT, markings(at, size.xy, blur) * (0.88 + 0.3 * fine));
        cover = mix(cover, strip, within(at.x, size.x, blur.x) * within(at.y, size.y, blur.y));
    }
#endif

    float sunlit = texture(shadow, vec3(shadow_at.xy, min(shadow_at.z, 0.999)));
    vec3 lit = cover * (SKYLIGHT * (0.85 + 0.15 * sunlit) + SUNLIGHT * light.x * sunlit);
    colour = vec4(mix(HAZE, lit, light.y), 1.0);
}
#endif
