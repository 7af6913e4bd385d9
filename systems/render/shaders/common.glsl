// Put before every shader. Positions are in Ursina's axes: x east, y up, z north.

uniform vec3 sun;  // toward it
uniform vec3 eye_m;

const vec3 SUNLIGHT = vec3(0.62, 0.56, 0.44);
const vec3 SKYLIGHT = vec3(0.52, 0.58, 0.70);
const vec3 GROUNDLIGHT = vec3(0.56, 0.58, 0.55);
const vec3 HAZE = vec3(0.76, 0.85, 0.93);
const vec3 ZENITH = vec3(0.17, 0.40, 0.80);
const float HAZE_DISTANCE_M = 4200.0;

vec3 ambient(vec3 normal) {
    return mix(GROUNDLIGHT, SKYLIGHT, 0.5 + 0.5 * normal.y);
}

// How much of a thing's own colour reaches the eye.
float clearness(vec3 position_m) {
    return exp(-distance(position_m, eye_m) / HAZE_DISTANCE_M);
}

#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 finish;
#define between out

vec4 at_infinity(vec3 ray) {
    return (p3d_ModelViewProjectionMatrix * vec4(ray, 0.0)).xyww * vec4(1.0, 1.0, 0.999998, 1.0);
}
#else
out vec4 colour;
#define between in
#endif

