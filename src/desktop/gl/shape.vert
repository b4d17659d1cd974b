// GLSL 1.20. `shaders.rs` puts the version before it, and for a core profile gives the old words their new meanings.

uniform vec2 size;

attribute vec4 place;
attribute vec4 edges;
attribute vec2 uv;
attribute vec4 color;

varying vec4 v_edges;
varying vec4 v_color;
varying float v_radius;
#ifdef TEXTURED
varying vec2 v_uv;
#endif

void main() {
    gl_Position = vec4(2.0 * place.x / size.x - 1.0, 1.0 - 2.0 * place.y / size.y, 1.0 - 2.0 * place.z, 1.0);
    v_edges = edges;
    v_radius = place.w;
    v_color = vec4(color.rgb * color.a, color.a);
#ifdef TEXTURED
    v_uv = uv;
#endif
}
