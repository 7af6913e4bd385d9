// An artificial horizon on a disc of radius 1, with a pitch ladder, a bank scale and fixed wings.

between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_Vertex.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform vec3 attitude;  // the sine and cosine of the roll, and the pitch in degrees

const float DEG_PER_RADIUS = 42.0;
const vec3 AMBER = vec3(1.0, 0.72, 0.22);
const vec3 DARK = vec3(0.04, 0.07, 0.12);

float inside(float outside, float pixel) {
    return clamp(0.5 - outside / pixel, 0.0, 1.0);
}

void main() {
    float pixel = fwidth(at.y), radius = length(at);
    vec2 level = vec2(dot(at, attitude.yx), dot(at, vec2(-attitude.x, attitude.y)));
    float up_deg = attitude.z + level.y * DEG_PER_RADIUS, up = up_deg / DEG_PER_RADIUS;
    vec3 sky = mix(vec3(0.33, 0.62, 0.92), vec3(0.12, 0.33, 0.70), min(abs(up), 1.0));
    vec3 earth = mix(vec3(0.56, 0.39, 0.22), vec3(0.30, 0.20, 0.12), min(abs(up), 1.0));
    vec3 face = mix(sky, earth, inside(up, pixel));

    float rung = round(up_deg / 10.0);
    float reach = rung == 0.0 ? 2.0 : mod(rung, 2.0) == 0.0 ? 0.28 : 0.14;
    float line = inside(max(abs(up - rung * 10.0 / DEG_PER_RADIUS) - 0.011, abs(level.x) - reach), pixel);
    line *= rung == 0.0 ? 1.0 : step(abs(rung), 9.0) * smoothstep(0.68, 0.56, abs(level.y));
    face = mix(face, vec3(1.0), line);
    // The pointer turns with the horizon, against the marks on the rim.
    float pointer = max(abs(level.x) * 1.5 + level.y - 0.84, 0.71 - level.y);
    face = mix(face, vec3(1.0), inside(pointer, pixel));

    float wings = max(abs(at.y) - 0.028, abs(abs(at.x) - 0.42) - 0.22);
    wings = min(wings, radius - 0.045);
    face = mix(mix(face, DARK, inside(wings - 0.02, pixel)), AMBER, inside(wings, pixel));

    float bank_rad = atan(abs(at.x), at.y);
    float spacing_rad = radians(bank_rad < 0.6 ? 15.0 : 30.0);
    float tick = abs(bank_rad - min(round(bank_rad / spacing_rad) * spacing_rad, radians(90.0)));
    tick = inside(max(tick - 0.014, abs(radius - 0.925) - 0.04), pixel);
    float bezel = inside(0.86 - radius, pixel);
    face = mix(face, mix(DARK, vec3(0.85), tick), bezel);
    colour = vec4(face, inside(radius - 1.0 + pixel, pixel) * (1.0 - 0.18 * bezel));
}
#endif
