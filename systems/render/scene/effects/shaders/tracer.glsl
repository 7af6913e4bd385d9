// A tracer. Its finish is its first velocity and its time of firing, and its mark is its drag per metre.

between vec2 at;
between float glow;

#ifdef VERTEX
uniform vec4 now[1];  // the wind, and the time

vec3 place_m(float age_s) {
    vec3 through_m_s = finish.xyz - now[0].xyz;
    float slowing = max(p3d_Normal.z * length(through_m_s) * age_s, 0.01);
    float onward = log(1.0 + slowing) / slowing, falling = 0.5 + (1.0 - onward) / slowing;
    vec3 fall_m = vec3(0.0, -4.9, 0.0) * age_s * age_s * falling;
    return p3d_Vertex.xyz + (now[0].xyz + through_m_s * onward) * age_s + fall_m;
}

void main() {
    float age_s = max(now[0].w - finish.w, 0.0);
    vec3 head_m = place_m(age_s), tail_m = place_m(max(age_s - 0.025, 0.0));
    vec3 position_m = p3d_Normal.x > 0.0 ? head_m : tail_m;
    vec3 to_eye_m = eye_m - position_m;
    vec3 across = normalize(cross(finish.xyz, to_eye_m) + vec3(1e-6, 0.0, 0.0));
    vec3 along = cross(normalize(to_eye_m), across);
    // It keeps a few pixels' width, and length, however far it is and however it is seen.
    float radius_m = 0.01 + 0.0028 * length(to_eye_m);
    position_m += (across * p3d_Normal.y + along * p3d_Normal.x) * radius_m;
    at = p3d_Normal.xy;
    glow = smoothstep(float(LIFE_S), 0.6 * LIFE_S, age_s);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position_m, 1.0);
}
#else
void main() {
    float core = 1.0 - abs(at.y);
    vec3 fire = mix(vec3(1.0, 0.3, 0.05), vec3(1.0, 0.95, 0.6), core * core);
    colour = vec4(fire, glow * min(2.0 * core, 1.0) * (0.7 + 0.3 * at.x));
}
#endif
