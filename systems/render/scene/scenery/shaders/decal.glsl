// The shadow of something that stands still: its sunlit faces, flattened onto the ground at its foot.

#ifdef VERTEX
void main() {
    vec3 position_m = p3d_Vertex.xyz;
    float floor_m = finish.x;
    position_m -= sun * (max(position_m.y - floor_m, 0.0) / max(sun.y, 0.2));
    position_m.y = floor_m + 0.01;
    // Drawn a little toward the eye, so that it never fights with the ground.
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(mix(position_m, eye_m, 0.004), 1.0);
}
#else
void main() {
    float lost = sunlight.g * sun.y / (skylight.g + sunlight.g * sun.y);
    colour = vec4(0.0, 0.01, 0.05, lost * (1.0 - mist));
}
#endif
