// The haze in a lantern's beam, on a cone whose tip is at the top of the mesh.
shader_type spatial;
render_mode unshaded, blend_add, cull_disabled, depth_draw_never, fog_disabled;

uniform vec3 color : source_color = vec3(1.0, 0.9, 0.6);
uniform float beam_length = 5.0;

varying float nearness;

void vertex() {
	nearness = VERTEX.y / beam_length + 0.5;
}

void fragment() {
	ALBEDO = color;
	ALPHA = 0.45 * nearness * (0.25 + 0.75 * abs(dot(NORMAL, VIEW)));
}
