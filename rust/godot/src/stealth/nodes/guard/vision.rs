//! The `GuardVision` node: its properties and signals, and its life in the tree.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Curve, INode3D, SpotLight3D};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::{AlertLevel, Verdict};

use crate::stealth::scene::GuardSettings;
use crate::stealth::sweep::{Registration, SharedState};
use crate::support::{ToGodotType, Unbound, node_class};

node_class! {
    /// A guard's eyes and ears. Put it where the eyes are, looking along its -Z axis, and put the
    /// player in the group `player`.
    ///
    /// A target in range, in the cone and not behind a wall fills a meter, and `player_spotted`
    /// fires when the meter is full. Each target has a meter of its own. The node only senses: what
    /// the guard then does is up to your scripts. Scale changes neither its reach nor its angles.
    pub struct GuardVision: Node3D {
        pub(crate) settings: GuardSettings,
        pub(super) guard: SharedState,
        pub(super) registration: Option<Registration>,
        pub(super) is_in_world: bool,
    }

    properties {
        /// Off, the guard senses nothing and forgets everything, with `sight_lost` and
        /// `player_lost` for whoever it had noticed.
        #[export]
        enabled: bool;
        /// How far the guard sees.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
        view_distance: f64 => settings.tuning.view_distance;
        /// The whole width of the cone; 360 sees all round. With a `spot_light`, twice the light's
        /// `spot_angle` is used instead.
        #[export(range = (0.0, 360.0, 0.1, degrees))]
        view_angle: f64 => settings.tuning.view_angle;
        /// How long a target in plain sight lasts before it is spotted. 0 spots it at first sight.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        time_to_spot_player: f64 => settings.tuning.time_to_spot_player;
        /// The guard watches for every Node3D in this group that shares its world.
        #[export]
        target_group: StringName => settings.target_group;
        /// The physics layers that block sight and muffle noise. Plain areas never do, nor do the guard's
        /// own bodies or the target's.
        #[export(flags_3d_physics)]
        view_mask: i64 => settings.view_mask;

        /// An optional light that shows the view. It sets the cone's angle, and fades from its own
        /// colour to `alert_color` as `awareness` rises.
        #[export_group(name = "Spot Light")]
        #[export]
        spot_light: Option<Gd<SpotLight3D>> => settings.spot_light;
        /// The `spot_light` also gives the eye's position and direction, and its `spot_range`
        /// replaces `view_distance`, so that the guard sees just what the light shows.
        #[export]
        follow_light: bool => settings.follow_light;
        /// The colour of the `spot_light` at full awareness.
        #[export(color_no_alpha)]
        alert_color: Color => settings.alert_color;

        /// Above 0, the view is this tall and `view_angle` wide, so that a player can pass above or
        /// below it. At 0 the cone is round.
        #[export_group(name = "Field of View")]
        #[export(range = (0.0, 180.0, 0.1, degrees))]
        vertical_angle: f64 => settings.tuning.vertical_angle;
        /// The whole width of a slower zone around the cone. It has no effect unless it is wider
        /// than the cone.
        #[export(range = (0.0, 360.0, 0.1, degrees))]
        peripheral_angle: f64 => settings.tuning.peripheral_angle;
        /// How fast the meter fills in the peripheral zone, as a share of its speed in the cone.
        #[export(range = (0.0, 1.0, 0.01))]
        peripheral_rate: f64 => settings.tuning.peripheral_rate;
        /// A target this close is noticed from any side and in any light, unless a wall is between.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        near_sense_radius: f64 => settings.tuning.near_sense_radius;
        /// Scales how fast the meter fills by distance: the curve runs from 0 at the eye to 1 at
        /// `view_distance`. Where it is 0, the target is too far to see.
        #[export]
        distance_rate: Option<Gd<Curve>> => settings.distance_rate;
        /// A target with less light than this on it is not seen. Only lights in the group
        /// `stealth_light` count. 0 sees in the dark.
        #[export(range = (0.0, 1.0, 0.01))]
        min_light_level: f64 => settings.tuning.min_light_level;

        /// Awareness above this makes the guard suspicious.
        #[export_group(name = "Alertness")]
        #[export(range = (0.0, 1.0, 0.01))]
        suspicion_threshold: f64 => settings.tuning.suspicion_threshold;
        /// How fast a meter drains while its target is unseen, relative to how fast it fills in
        /// plain sight. 0 never forgets.
        #[export(range = (0.0, 5.0, 0.01, or_greater))]
        drain_rate: f64 => settings.tuning.drain_rate;
        /// A spotted target is lost, and can be spotted anew, once it is unseen and its meter has
        /// drained to this.
        #[export(range = (0.0, 1.0, 0.01))]
        lose_threshold: f64 => settings.tuning.lose_threshold;
        /// A spotted target stays in range this many times as far, so that one step back does not
        /// shake the guard off.
        #[export(range = (1.0, 5.0, 0.01, or_greater))]
        lose_distance_scale: f64 => settings.tuning.lose_distance_scale;
        /// How long the guard searches after losing a target, and stays suspicious after a noise.
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "s"))]
        search_time: f64 => settings.tuning.search_time;

        /// Multiplies the radius of every noise, for this guard. 0 is deaf.
        #[export_group(name = "Hearing")]
        #[export(range = (0.0, 5.0, 0.01, or_greater))]
        hearing_scale: f64 => settings.tuning.hearing_scale;
        /// Multiplies the radius of a noise behind something on `view_mask`. At 0 walls are
        /// soundproof, and at 1 they make no difference.
        #[export(range = (0.0, 1.0, 0.01))]
        wall_muffling: f64 => settings.tuning.wall_muffling;

        /// The guard advances at the end of each physics tick, and obeys pause and `process_mode`.
        /// Off, it advances only when you call `step`.
        #[export_group(name = "Stepping")]
        #[export]
        auto_step: bool => settings.stepping.auto_step;
        /// In multiplayer, the guard advances by itself only on its authority.
        #[export]
        authority_only: bool => settings.stepping.authority_only;

        /// The highest of the guard's meters, from 0 to 1. Write it on a copy that is not stepping,
        /// such as a multiplayer client's, to tint that copy's light.
        awareness: f64;
        /// Where the target with the highest meter was when it was last seen, in global space.
        /// Writable on a copy that is not stepping.
        last_seen_position: Vector3;
    }

    read_only {
        /// One of the `ALERT_` constants. Read-only.
        alert_level: i64;
        /// Where to go and look, in global space: the suspect, the place where a target was lost, or
        /// the latest noise or call. Read-only.
        interest_position: Vector3;
    }

    impl {
        /// A target's meter has filled. It fires once, and again only after `player_lost`.
        #[signal]
        fn player_spotted(player: Option<Gd<Node3D>>);
        /// A spotted target has got away, or the guard has forgotten it. `player` is null if it has
        /// been freed.
        #[signal]
        fn player_lost(player: Option<Gd<Node3D>>);
        /// A target has come into sight, and its meter has begun to fill.
        #[signal]
        fn sight_gained(player: Option<Gd<Node3D>>);
        /// A target has gone out of sight. `player` is null if it has been freed.
        #[signal]
        fn sight_lost(player: Option<Gd<Node3D>>);
        /// `alert_level` has changed to `level`. `interest_position` is already up to date.
        #[signal]
        fn alert_changed(level: i64);
        /// The guard has heard a noise at a global `location`. `source` is null if it has been freed.
        #[signal]
        fn noise_heard(location: Vector3, source: Option<Gd<Node>>);

        /// The target is seen.
        #[constant]
        const SIGHT_CLEAR: i64 = Verdict::Clear as i64;
        /// The target is out of range, in another world, or both hidden and disabled, or the
        /// guard is disabled.
        #[constant]
        const SIGHT_TOO_FAR: i64 = Verdict::TooFar as i64;
        /// The target is in range, but the guard is not looking that way.
        #[constant]
        const SIGHT_OUTSIDE_CONE: i64 = Verdict::OutsideCone as i64;
        /// Something on `view_mask`, or a LightfootCover, is in the way. `get_blocker` tells what.
        #[constant]
        const SIGHT_BLOCKED: i64 = Verdict::Blocked as i64;
        /// The target is in the open, but too dark to see or invisible.
        #[constant]
        const SIGHT_TOO_DARK: i64 = Verdict::TooDark as i64;

        /// Nothing is the matter.
        #[constant]
        const ALERT_CALM: i64 = AlertLevel::Calm as i64;
        /// Awareness is over `suspicion_threshold`, or a noise was heard within `search_time`.
        #[constant]
        const ALERT_SUSPICIOUS: i64 = AlertLevel::Suspicious as i64;
        /// A target is spotted, and not yet lost.
        #[constant]
        const ALERT_SPOTTED: i64 = AlertLevel::Spotted as i64;
        /// A target was lost, evidence was found or `raise_alert` was called, within `search_time`.
        #[constant]
        const ALERT_SEARCHING: i64 = AlertLevel::Searching as i64;

        #[func]
        fn get_enabled(&self) -> bool {
            self.settings.enabled
        }

        #[func(gd_self)]
        fn set_enabled(this: impl Unbound<GuardVision>, value: bool) {
            Self::change(this.into_gd(), "setting enabled", |guard| guard.write_enabled(value));
        }

        #[func]
        fn get_awareness(&self) -> f64 {
            self.read_mind("reading awareness", |mind| mind.awareness.get())
        }

        #[func]
        fn set_awareness(&mut self, value: f64) {
            self.write_awareness(value);
        }

        #[func]
        fn get_last_seen_position(&self) -> Vector3 {
            self.read_mind("reading last_seen_position", |mind| mind.last_seen_position.godot())
        }

        #[func]
        fn set_last_seen_position(&mut self, value: Vector3) {
            self.write_last_seen_position(value);
        }

        #[func]
        fn get_alert_level(&self) -> i64 {
            self.read_mind("reading alert_level", |mind| mind.alert_level() as i64)
        }

        #[func]
        fn get_interest_position(&self) -> Vector3 {
            self.read_mind("reading interest_position", |mind| mind.interest_position().godot())
        }
    }
}

#[godot_api]
impl INode3D for GuardVision {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => self.set_in_world(true),
            Node3DNotification::EXIT_WORLD => self.set_in_world(false),
            Node3DNotification::PREDELETE => self.leave_for_good(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        crate::support::adapt_property(self, property, |_, _| None);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}
