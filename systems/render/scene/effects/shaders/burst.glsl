// What an impact throws up: soft puffs that swell and fade, and chips that fly and then lie.
// Each follows from its age alone, so a replay can run it backward.

between vec2 at;
between vec4 shade;
between float softness;

#ifdef VERTEX
uniform vec4 origins[BURSTS];  // where, and how long ago
uniform vec4 blows[BURSTS];  // the velocity that made it, and the height of the ground
uniform vec4 chips[BURSTS];  // their colour, and the share of them that is shown
uniform vec4 puffs[BURSTS];  // their colour and density
in vec4 instance;  // its burst, and three numbers from 0 to 1

// How far unit speed has carried a thing that the air slows at that rate.
float carried_s(float per_s, float age_s) {
    return (1.0 - exp(-per_s * age_s)) / per_s;
}

void main() {
    int burst = int(instance.x);
    vec3 origin_m = origins[burst].xyz, blow_m_s = blows[burst].xyz;
    float age_s = origins[burst].w, floor_m = blows[burst].w;
    vec3 luck = fract(instance.yzw + vec3(3.7, 5.3, 7.1) * (origin_m.x + origin_m.z));
    float hardness = sqrt(min(length(blow_m_s), 40.0));
    vec3 away = vec3(cos(6.283 * luck.x) * luck.y, 0.25 + luck.z, sin(6.283 * luck.x) * luck.y);
    vec3 onward_m_s = vec3(blow_m_s.x, 0.0, blow_m_s.z) * (0.1 + 0.4 * instance.y);
    vec3 position_m;
    vec2 corner_m = at = finish.xy;
    softness = step(instance.w, 0.25);
    if (softness > 0.0) {
        position_m = origin_m + (0.6 * onward_m_s + 0.5 * hardness * away) * carried_s(4.0, age_s);
        position_m.y += 0.1 * age_s;
        corner_m *= hardness * (0.012 + 0.065 * sqrt(age_s)) * (0.6 + luck.y);
        shade = vec4(puffs[burst].rgb, puffs[burst].a * pow(max(1.0 - age_s / 2.2, 0.0), 2.0));
    } else {
        vec3 thrown_m_s = onward_m_s + hardness * away;
        float flown_s = min(age_s, 0.19 * thrown_m_s.y + 0.7 * sqrt(max(origin_m.y - floor_m, 0.0)));
        position_m = origin_m + thrown_m_s * carried_s(2.0, flown_s);
        position_m.y += thrown_m_s.y * (carried_s(2.0, age_s) - carried_s(2.0, flown_s));
        position_m.y = max(position_m.y - 4.9 * (age_s - carried_s(2.0, age_s)), floor_m + 0.006);
        float turn = 25.0 * (luck.y - 0.5) * flown_s + 6.0 * luck.z;
        corner_m *= vec2(0.005 + 0.011 * luck.x, 0.002 + 0.003 * luck.z) * step(instance.z, chips[burst].a);
        corner_m = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner_m;
        shade = vec4(chips[burst].rgb * (0.7 + 0.5 * luck.y), clamp(LIFE_S - age_s, 0.0, 1.0));
    }
    shade.rgb *= skylight + 0.6 * sunlight;
    position_m += facing_eye(position_m, corner_m);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position_m, 1.0) * step(0.001, shade.a);
}
#else
void main() {
    float middle = max(1.0 - dot(at, at), 0.0);
    colour = vec4(shade.rgb, shade.a * mix(1.0, middle * middle, softness));
}
#endif
