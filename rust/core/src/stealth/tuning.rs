//! The numbers that a designer sets on a guard.

use crate::bounded::{Factor, Fraction, Metres, Seconds, bounded};

bounded! {
    /// The whole width of a cone, in degrees.
    ConeAngle: 0.0..=360.0;
    /// The whole height of a view, in degrees.
    VerticalAngle: 0.0..=180.0;
    /// A multiplier that never shrinks.
    Stretch: 1.0..=1000.0;
    /// How many slices a drawn view has.
    Segments: 4.0..=512.0;
}

/// A guard's senses and temper. Each field is the `GuardVision` property of the same name.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    pub view_distance: Metres,
    pub view_angle: ConeAngle,
    pub vertical_angle: VerticalAngle,
    pub peripheral_angle: ConeAngle,
    pub peripheral_rate: Fraction,
    pub near_sense_radius: Metres,
    pub lose_distance_scale: Stretch,
    pub min_light_level: Fraction,
    pub time_to_spot_player: Seconds,
    pub drain_rate: Factor,
    pub lose_threshold: Fraction,
    pub hearing_scale: Factor,
    pub wall_muffling: Fraction,
    pub suspicion_threshold: Fraction,
    pub search_time: Seconds,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            view_distance: Metres(5.0),
            view_angle: ConeAngle(90.0),
            vertical_angle: VerticalAngle(0.0),
            peripheral_angle: ConeAngle(0.0),
            peripheral_rate: Fraction(0.5),
            near_sense_radius: Metres(0.0),
            lose_distance_scale: Stretch(1.0),
            min_light_level: Fraction(0.0),
            time_to_spot_player: Seconds(0.5),
            drain_rate: Factor(1.0),
            lose_threshold: Fraction(0.0),
            hearing_scale: Factor(1.0),
            wall_muffling: Fraction(0.5),
            suspicion_threshold: Fraction(0.3),
            search_time: Seconds(5.0),
        }
    }
}
