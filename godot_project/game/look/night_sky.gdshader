shader_type sky;

uniform vec3 zenith_color : source_color = vec3(0.03, 0.04, 0.12);
uniform vec3 horizon_color : source_color = vec3(0.16, 0.2, 0.36);
uniform vec3 moon_direction = vec3(-0.55, 0.17, -0.82);

void sky() {
	COLOR = mix(horizon_color, zenith_color, smoothstep(0.0, 0.45, EYEDIR.y));
	vec3 cell = EYEDIR * 90.0;
	float chance = fract(sin(dot(floor(cell), vec3(17.3, 91.7, 43.1))) * 4375.5);
	float star = step(0.975, chance) * (1.0 - smoothstep(0.05, 0.25, length(fract(cell) - 0.5)));
	COLOR += star * smoothstep(0.02, 0.2, EYEDIR.y);
	float from_moon = distance(EYEDIR, normalize(moon_direction));
	COLOR += vec3(0.2, 0.24, 0.32) * exp(-from_moon * 9.0);
	COLOR = mix(vec3(1.0, 0.98, 0.9), COLOR, smoothstep(0.042, 0.045, from_moon));
}
