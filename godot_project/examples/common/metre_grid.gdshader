// A line every metre, in world space, so that heights and gaps can be read off.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.5);

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = mat3(MODEL_MATRIX) * NORMAL;
}

void fragment() {
	vec3 to_line = (0.5 - abs(fract(place) - 0.5)) / max(fwidth(place), 0.0001);
	vec3 lines = (1.0 - min(to_line, 1.0)) * step(abs(normalize(facing)), vec3(0.99));
	ALBEDO = color * (1.0 - 0.25 * max(lines.x, max(lines.y, lines.z)));
}
