//! What a designer sets. Each field's help text is on the node property of the same meaning.

use crate::bounded::{Factor, Fraction, Metres, Seconds, bounded};

bounded! {
    /// A speed in metres a second.
    Speed: 0.0..=100_000.0;
    /// A downward acceleration in metres a second squared.
    Gravity: 0.000_001..=10_000_000.0;
    /// A multiplier of gravity, which must not switch it off.
    GravityScale: 0.01..=100.0;
    /// The height of a jump that is given with its duration, in metres.
    ArcHeight: 0.01..=1000.0;
    /// The time from take-off to landing on flat ground, in seconds.
    ArcDuration: 0.05..=100.0;
    /// A collider's height as a share of its standing height.
    HeightScale: 0.05..=1.0;
    /// How far the collider may be moved to get over or past an edge, in metres.
    Allowance: 0.0..=10.0;
    /// A number of air jumps.
    JumpCount: 0.0..=255.0;
    /// A moment in a jump: 1 is the end of its clip, or of its flight on flat ground.
    Phase: 0.0..=100.0;
    /// A force in newtons.
    Force: 0.0..=1_000_000.0;
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    pub stick: StickTuning,
    pub walk: WalkTuning,
    pub jump: JumpTuning,
    pub air_jump: AirJumpTuning,
    pub turn: TurnTuning,
    pub terrain: TerrainTuning,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StickTuning {
    pub dead_zone: Fraction,
    pub analog_speed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WalkTuning {
    pub speed: Speed,
    pub speed_scale: Factor,
    pub acceleration_time: Seconds,
    pub braking_time: Seconds,
    pub air_control: Fraction,
    pub crouch_speed_scale: Factor,
    pub sprint_speed_scale: Factor,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct JumpTuning {
    pub speed: Speed,
    pub gravity: Gravity,
    pub fall_gravity_scale: GravityScale,
    pub max_fall_speed: Speed,
    pub release_factor: Fraction,
    pub min_height: Metres,
    pub coyote_time: Seconds,
    pub buffer_time: Seconds,
    pub hold_to_rejump: bool,
    /// How long after landing from a jump the next one has to wait.
    pub landing_wait: Seconds,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AirJumpTuning {
    pub count: JumpCount,
    pub speed: Speed,
    pub mode: AirJumpMode,
    pub timed: bool,
    pub window_start: Phase,
    pub window_end: Phase,
    pub miss_locks_out: bool,
    /// The length that phases are shares of. `None` is the jump's flight time on flat ground.
    pub clip_length: Option<Seconds>,
}

/// What an air jump does with the vertical speed that it finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum AirJumpMode {
    Add,
    Set,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TurnTuning {
    pub to_movement: bool,
    pub in_air: bool,
    pub half_turn_time: Seconds,
    /// Its model's front is +Z.
    pub faces_positive_z: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TerrainTuning {
    pub step_height: Allowance,
    pub corner_correction: Allowance,
    pub crouch_height_scale: HeightScale,
    pub air_height_scale: HeightScale,
}

impl Default for Force {
    fn default() -> Self {
        Self(0.0)
    }
}

impl JumpTuning {
    /// Sets the speed and gravity that reach `height` and land after `duration`.
    pub fn set_arc(&mut self, height: ArcHeight, duration: ArcDuration) {
        self.speed = Speed(4.0 * height.0 / duration.0);
        self.gravity = Gravity(2.0 * self.speed.0 / duration.0);
    }
}

impl Tuning {
    /// With jumps that go `factor` times as high, and as far.
    pub(crate) fn stretched(mut self, factor: f64) -> Self {
        let speeds = [
            &mut self.walk.speed,
            &mut self.jump.speed,
            &mut self.air_jump.speed,
        ];
        speeds.into_iter().for_each(|it| it.0 *= factor.sqrt());
        self
    }

    /// The defaults of DoubleJumpCharacter.
    pub fn double_jump_character() -> Self {
        let mut tuning = Self::common(Speed(5.0), Gravity(9.81));
        tuning.walk.speed = Speed(1.5);
        tuning.air_jump.count = JumpCount(1.0);
        tuning
    }

    /// The defaults of VariableJumpBody.
    pub fn variable_jump_body() -> Self {
        let mut tuning = Self::common(Speed(7.0), Gravity(15.0));
        tuning.jump.release_factor = Fraction(0.0);
        tuning.jump.max_fall_speed = Speed(20.0);
        tuning
    }

    /// The defaults of ArcJumpMover: 2 m in 0.5 s.
    pub fn arc_jump_mover() -> Self {
        let mut tuning = Self::common(Speed(16.0), Gravity(64.0));
        tuning.turn.to_movement = false;
        tuning.terrain.step_height = Allowance(0.0);
        tuning.terrain.corner_correction = Allowance(0.0);
        tuning
    }

    fn common(speed: Speed, gravity: Gravity) -> Self {
        Self {
            stick: StickTuning {
                dead_zone: Fraction(0.1),
                analog_speed: true,
            },
            walk: WalkTuning {
                speed: Speed(5.0),
                speed_scale: Factor(1.0),
                acceleration_time: Seconds(0.0),
                braking_time: Seconds(0.0),
                air_control: Fraction(1.0),
                crouch_speed_scale: Factor(0.5),
                sprint_speed_scale: Factor(1.8),
            },
            jump: JumpTuning {
                speed,
                gravity,
                fall_gravity_scale: GravityScale(1.0),
                max_fall_speed: Speed(55.0),
                release_factor: Fraction(1.0),
                min_height: Metres(0.3),
                coyote_time: Seconds(0.12),
                buffer_time: Seconds(0.12),
                hold_to_rejump: false,
                landing_wait: Seconds(0.0),
            },
            air_jump: AirJumpTuning {
                count: JumpCount(0.0),
                speed: Speed(5.6),
                mode: AirJumpMode::Add,
                timed: true,
                window_start: Phase(0.35),
                window_end: Phase(0.5),
                miss_locks_out: true,
                clip_length: None,
            },
            turn: TurnTuning {
                to_movement: true,
                in_air: false,
                half_turn_time: Seconds(0.0),
                faces_positive_z: false,
            },
            terrain: TerrainTuning {
                step_height: Allowance(0.35),
                corner_correction: Allowance(0.15),
                crouch_height_scale: HeightScale(0.5),
                air_height_scale: HeightScale(1.0),
            },
        }
    }
}
