// A bird that circles in a thermal, climbs, and fades out at the top to begin again.

between vec3 shade;

#ifdef VERTEX
uniform vec4 cores[THERMALS];  // the foot of each, less its drift, and whether it works
uniform vec4 clock[1];  // the drift, and the time
in vec4 instance;  // its thermal, and three numbers from 0 to 1

void main() {
    vec4 core = cores[int(instance.x)];
    float climb = fract(instance.y + clock[0].w / 150.0), radius_m = 13.0 + 12.0 * instance.z;
    float turn = 6.283 * instance.w + clock[0].w * 10.0 / radius_m;
    vec3 outward = vec3(cos(turn), 0.0, sin(turn)), ahead = vec3(-outward.z, 0.0, outward.x);
    vec3 right = 0.88 * outward + vec3(0.0, 0.47, 0.0), up = cross(ahead, right);
    up *= sign(up.y);
    vec3 own_m = p3d_Vertex.xyz * core.w * smoothstep(0.5, 0.47, abs(climb - 0.5));
    vec3 position_m = core.xyz + clock[0].xyz + outward * radius_m + vec3(0.0, 30.0 + 150.0 * climb, 0.0);
    position_m += right * own_m.x + up * own_m.y + ahead * own_m.z;
    shade = mix(haze, vec3(0.20, 0.15, 0.11) * (skylight + 0.5 * sunlight), clearness(position_m));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position_m, 1.0);
}
#else
void main() {
    colour = vec4(shade, 1.0);
}
#endif
