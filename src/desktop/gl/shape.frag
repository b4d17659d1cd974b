// GLSL 1.20. `shaders.rs` puts the version before it, and for a core profile gives the old words their new meanings.

// Distances in pixels to two pairs of opposite edges, positive inside. With a corner radius they describe every shape.
varying vec4 v_edges;
varying vec4 v_color;
varying float v_radius;
#ifdef TEXTURED
varying vec2 v_uv;
uniform sampler2D picture;
uniform vec2 margin;
#endif

void main() {
    vec2 past = v_radius - min(v_edges.xz, v_edges.yw);
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - v_radius;
    vec2 thickness = v_edges.xz + v_edges.yw;
    fragment_color = v_color * clamp(min(0.5 - outside, min(thickness.x, thickness.y)), 0.0, 1.0);
#ifdef TEXTURED
    fragment_color *= texture2D(picture, clamp(v_uv, margin, 1.0 - margin));
#endif
}
