// A line through `points` on a map that runs from -1 to 1. Each instance is one stretch of it.

between vec3 at;  // on the map, and across the line
between float strength;

#ifdef VERTEX
uniform vec4 points[POINTS];  // the newest first
uniform vec3 chart;           // the middle, and half the width, in the points' units

void main() {
    vec2 newer = (points[gl_InstanceID].xy - chart.xy) / chart.z;
    vec2 older = (points[gl_InstanceID + 1].xy - chart.xy) / chart.z;
    vec2 along = normalize(older - newer + 1e-6);
    at.xy = mix(newer, older, 0.5 + 0.5 * p3d_Vertex.x) + vec2(-along.y, along.x) * 0.017 * p3d_Vertex.y;
    at.z = p3d_Vertex.y;
    strength = min(2.0 - 2.0 * float(gl_InstanceID) / float(POINTS), 1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at.xy, 0.0, 1.0);
}
#else
uniform vec4 p3d_ColorScale;

void main() {
    float cover = clamp(2.0 - 2.0 * abs(at.z), 0.0, 1.0) * step(max(abs(at.x), abs(at.y)), 0.97);
    colour = vec4(p3d_ColorScale.rgb, cover * strength);
}
#endif
