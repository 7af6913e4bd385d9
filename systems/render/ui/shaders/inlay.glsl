// Part of a picture, in a square with rounded corners and a dark rim.

between vec2 at;

#ifdef VERTEX
void main() {
    at = p3d_Vertex.xy;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
#else
uniform sampler2D p3d_Texture0;
uniform vec3 crop;    // its middle, and half its width
uniform vec2 corner;  // the radius, and the width of the rim

void main() {
    float outside = (length(max(abs(at) - 1.0 + corner.x, 0.0)) - corner.x) / fwidth(at.y);
    float rim = clamp(0.5 + outside + corner.y / fwidth(at.y), 0.0, 1.0);
    vec3 seen = texture(p3d_Texture0, crop.xy + crop.z * at).rgb;
    colour = vec4(mix(seen, vec3(0.05, 0.08, 0.13), 0.85 * rim), clamp(0.5 - outside, 0.0, 1.0));
}
#endif
