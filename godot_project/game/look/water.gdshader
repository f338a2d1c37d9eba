shader_type spatial;
render_mode unshaded;

uniform vec3 deep_color : source_color = vec3(0.04, 0.08, 0.17);
uniform vec3 glint_color : source_color = vec3(0.13, 0.22, 0.37);

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float swell = sin(place.y * 2.6 + 1.6 * sin(place.x * 0.8 + TIME * 0.5) + TIME * 0.8);
	float chop = sin(place.x * 0.9 + 2.0 * sin(place.y * 0.7 - TIME * 0.3));
	float glint = smoothstep(0.8, 0.95, swell * chop) + 0.12 * swell;
	ALBEDO = mix(deep_color, glint_color, glint / (1.0 + length(fwidth(place)) * 3.0));
}
