shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

// UV.x is the distance from the guard in metres, and UV.y is 1 where only a standing target is seen.
uniform vec4 color : source_color;
// The distance that awareness has filled.
uniform float filled;

const float STRIPE_SPACING = 0.3;

void fragment() {
	float wave = abs(fract(UV.x / STRIPE_SPACING) - 0.5) * 2.0;
	float blur = fwidth(UV.x) / STRIPE_SPACING * 2.0 + 0.001;
	float gap = smoothstep(0.5 - blur, 0.5 + blur, wave) * UV.y;
	ALBEDO = color.rgb;
	ALPHA = min(color.a * (UV.x < filled ? 2.0 : 1.0), 1.0) * (1.0 - 0.85 * gap);
}
