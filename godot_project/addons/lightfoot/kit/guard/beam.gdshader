// The haze in a lantern's beam, on a cone whose tip is at the top of the mesh. It shows only where
// the light at that tip reaches it, so the lantern's own shadows cut it off at a wall.
shader_type spatial;
render_mode blend_add, cull_disabled, depth_draw_never, fog_disabled, ambient_light_disabled, specular_disabled;

uniform float beam_length = 5.0;

varying float nearness;
// In view space.
varying vec3 to_tip;

void vertex() {
	nearness = VERTEX.y / beam_length + 0.5;
	to_tip = mat3(MODELVIEW_MATRIX) * (vec3(0.0, beam_length / 2.0, 0.0) - VERTEX);
}

void fragment() {
	ALBEDO = vec3(1.0);
	ALPHA = 0.45 * nearness * (0.25 + 0.75 * abs(dot(NORMAL, VIEW)));
}

void light() {
	bool is_lantern = !LIGHT_IS_DIRECTIONAL && dot(LIGHT, normalize(to_tip)) > 0.9999;
	float brightest = max(max(LIGHT_COLOR.r, LIGHT_COLOR.g), LIGHT_COLOR.b);
	if (is_lantern && brightest > 0.0) {
		// The rim of a spot light is dim, so any light at all counts as full.
		DIFFUSE_LIGHT += LIGHT_COLOR / brightest * smoothstep(0.0, 0.0005, ATTENUATION);
	}
}
