// Courses of bricks, slabs or planks, laid in world space so that any box can wear them.
shader_type spatial;

uniform vec3 side_color : source_color = vec3(0.5);
uniform vec3 top_color : source_color = vec3(0.6);
uniform vec2 side_size = vec2(1.0, 0.4);
uniform vec2 top_size = vec2(1.0, 1.0);
// For things that move or turn.
uniform bool follow_object = false;

varying vec3 place;
varying vec3 facing;
varying float altitude;

void vertex() {
	vec3 world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	place = follow_object ? VERTEX : world;
	facing = follow_object ? NORMAL : mat3(MODEL_MATRIX) * NORMAL;
	altitude = world.y;
}

void fragment() {
	vec3 axis = abs(normalize(facing));
	bool top = axis.y > 0.7;
	vec2 size = top ? top_size : side_size;
	vec2 grid = (top ? place.xz : (axis.x > axis.z ? place.zy : place.xy)) / size;
	grid.x += 0.5 * floor(grid.y);
	float shade = fract(sin(dot(floor(grid), vec2(17.3, 91.7))) * 4375.5);
	vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * size;
	float blur = length(fwidth(place)) * 0.5;
	float joint = 1.0 - smoothstep(0.008, 0.028 + blur, min(to_joint.x, to_joint.y));
	float damp = mix(0.45, 1.0, smoothstep(-1.4, 0.0, altitude));
	ALBEDO = (top ? top_color : side_color) * (0.88 + 0.2 * shade) * damp;
	ALBEDO *= 1.0 - 0.4 * joint / (1.0 + 12.0 * blur);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
