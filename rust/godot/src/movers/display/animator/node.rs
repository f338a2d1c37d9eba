//! The `LightfootAnimator` node.

use godot::classes::AnimationMixer;
use godot::classes::notify::NodeNotification as Notification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use lightfoot_core::movement::display::{Reading, Timeline};

use super::problems;
use crate::movers::animation::{Clips, Output, Settings, Shown, is_hidden};
use crate::movers::display::parent::Parent;
use crate::support::{self, Field, KeepAlive, Warnings, node_class};

/// How often an animator checks that it has the right mixer, in seconds.
const SEARCH_PERIOD: f64 = 0.1;

node_class! {
    /// Plays a mover's animations. Add it as a child of the mover, whose model has an
    /// AnimationPlayer or an AnimationTree.
    ///
    /// It plays the clip that is named like the mover's `state`, in any letter case and library, or
    /// else that of the nearest state. It reads the mover once a frame, so it works for a remote
    /// player who is only restored from snapshots, and rollback restarts no clip. To play a clip of
    /// your own for good, such as a death, set its `process_mode` to Disabled.
    pub struct LightfootAnimator: Node {
        settings: Settings,
        parent: Option<Parent>,
        timeline: Timeline,
        shown: Shown,
        /// It is taken out while it works, and `is_stale` if a setting has changed.
        output: Option<Box<Output>>,
        is_stale: bool,
        next_search: f64,
        /// The problems that it has told of.
        reported: Warnings,
        keep_alive: KeepAlive,
    }

    properties {
        /// An AnimationPlayer, or an AnimationTree with a state machine or a blend tree. If it is
        /// empty, the first one under the mover is used, or the tree that plays that one. A hidden
        /// model gives way to one that is shown.
        #[export]
        mixer: Option<Gd<AnimationMixer>>;
        /// For a state, the clip or the tree's state that shows it, such as `sprint` and `Run`.
        /// Leave out those that are named alike.
        #[export]
        clips: Clips;
        /// The cross-fade between an AnimationPlayer's clips. A tree's transitions have their own.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
        blend_time: f64 => settings.blend_time;
        /// The speed at which the walk clip's feet do not slide. Above 0, the walk plays faster or
        /// slower to match, through a player's `speed_scale` or a TimeScale node of a tree.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
        stride_speed: f64 => settings.stride_speed;

        /// A parameter of the tree that gets the speed across the ground, as a share of the mover's
        /// `walk_speed`. It is above 1 in a sprint.
        #[export_group(name = "Tree Parameters")]
        #[export]
        speed_parameter: StringName => settings.speed_parameter;
        /// A parameter that gets the upward speed in metres a second, which is negative in a fall.
        #[export]
        rise_parameter: StringName => settings.rise_parameter;
        /// A parameter or a condition that gets 1 on the ground and 0 in the air.
        #[export]
        grounded_parameter: StringName => settings.grounded_parameter;
        /// The `transition_request` of a Transition node, whose inputs are named like the states.
        #[export]
        state_parameter: StringName => settings.state_parameter;
    }

    read_only {
        /// What the mover is doing: `idle`, `walk`, `sprint`, `crouch`, `crawl`, `jump`, `air_jump`,
        /// `fall`, `land`, or the `animation_state` of an active ability. Read-only.
        state: StringName;
    }

    impl {
        /// The `state` has changed. It comes on every peer, and not again in a rollback, so it
        /// suits sounds and dust.
        #[signal]
        fn state_changed(from: StringName, to: StringName);

        #[func]
        fn get_state(&self) -> StringName {
            state_of(&self.shown)
        }

        #[func]
        fn get_mixer(&self) -> Option<Gd<AnimationMixer>> {
            let found = self.output.as_ref().map(|output| output.mixer.clone());
            self.settings.mixer.read().or(found.filter(Gd::is_instance_valid))
        }

        #[func]
        fn set_mixer(&mut self, value: Option<Gd<AnimationMixer>>) {
            if support::may_call(&self.base(), "setting mixer") && self.settings.mixer.write(value).is_ok() {
                self.changed("mixer");
            }
        }

        #[func]
        fn get_clips(&self) -> Clips {
            self.settings.clips.clone()
        }

        #[func]
        fn set_clips(&mut self, value: Clips) {
            if support::may_call(&self.base(), "setting clips") {
                self.settings.clips = value;
                self.changed("clips");
            }
        }
    }
}

fn state_of(shown: &Shown) -> StringName {
    (shown.ability.clone()).unwrap_or_else(|| shown.cue.activity.name().into())
}

#[godot_api]
impl INode for LightfootAnimator {
    // Internal processing leaves `set_process` and `_process` to a script.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::INTERNAL_PROCESS => self.update(),
            Notification::ENTER_TREE if !support::in_editor() => {
                let parent = Parent::of(&self.base());
                self.base_mut().set_process_internal(parent.is_some());
                self.parent = parent;
                self.changed("mixer");
            }
            Notification::EXIT_TREE => self.parent = None,
            Notification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    /// gdext refuses a plain Dictionary for a typed one, which GDScript's own properties convert.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property != "clips" || value.try_to::<Clips>().is_ok() {
            return false;
        }
        let name = |it: Variant| it.try_to_relaxed::<StringName>().ok();
        let clips = value.try_to::<AnyDictionary>().ok().and_then(|plain| {
            let entries = plain.iter_shared();
            (entries.map(|(state, clip)| name(state).zip(name(clip)))).collect()
        });
        let why = format!("{value} is not a Dictionary from names of states to names of clips");
        match clips {
            Some(clips) => self.set_clips(clips),
            None => support::refuse(&self.base(), "clips", &why),
        }
        true
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        if support::in_editor()
            && let Some(choices) = self.suggestions(&name)
        {
            support::suggest(property, &choices);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl LightfootAnimator {
    fn changed(&mut self, _property: &str) {
        (self.is_stale, self.next_search) = (true, 0.0);
    }

    fn update(&mut self) {
        let Some((mover, direct)) = self.parent.as_mut().and_then(Parent::read) else {
            return;
        };
        let delta = direct.get_process_delta_time();
        let (reading, ability) = mover.read_motor(|motor| {
            let reading = Reading::of(&motor.state, &motor.tuning, &motor.input.last);
            (reading, motor.abilities.animation_state())
        });
        let mut output = self.take_output(delta);
        let landing_clip = output.as_ref().map_or(0.0, |output| output.landing_clip);
        let (cue, has_jumped) = self.timeline.advance(reading, delta, landing_clip);
        if ability.is_some() {
            self.timeline.skip_landing();
        }
        let shown = Shown { cue, ability };
        let before = std::mem::replace(&mut self.shown, shown.clone());
        let change = (before != shown).then(|| [&before, &shown].map(state_of));

        let hold = self.keep_alive.hold();
        if let Some(output) = &mut output {
            let _unborrowed = self.base_mut();
            output.show(&shown, has_jumped, &reading);
        }
        self.output = output;
        if let Some([from, to]) = change.filter(|[from, to]| from != to && !hold.is_freed()) {
            let this = self.to_gd();
            let _unborrowed = self.base_mut();
            support::emit(&this, "state_changed", vslice![from, to]);
        }
    }

    fn take_output(&mut self, delta: f64) -> Option<Box<Output>> {
        let is_stale = std::mem::take(&mut self.is_stale);
        self.next_search -= delta;
        let is_search_due = self.next_search <= 0.0;
        if is_search_due {
            self.next_search = SEARCH_PERIOD;
        }
        let is_kept = |it: &Output| {
            !is_stale && it.is_current() && !(is_search_due && self.is_replaced(&it.mixer))
        };
        let is_kept = self.output.as_deref().is_some_and(is_kept);
        match self.output.take() {
            Some(mut output) if is_kept => {
                if output.follow_mixer() {
                    self.report_problems(&output.mixer);
                }
                return Some(output);
            }
            Some(output) => output.release(),
            None if !is_search_due => return None,
            None => {}
        }
        let mixer = self.find_mixer().filter(|it| it.is_inside_tree())?;
        self.report_problems(&mixer);
        Some(Box::new(Output::new(mixer, self.settings.clone())))
    }

    /// Whether a mixer that it found by itself has left the mover, or is hidden while another is shown.
    fn is_replaced(&self, mixer: &Gd<AnimationMixer>) -> bool {
        let Some(mover) = self
            .base()
            .get_parent()
            .filter(|_| self.settings.mixer.get().is_none())
        else {
            return false;
        };
        let has_stand_in = || self.find_mixer().is_some_and(|it| !is_hidden(&it, &mover));
        !mover.is_ancestor_of(mixer) || is_hidden(mixer, &mover) && has_stand_in()
    }

    fn report_problems(&mut self, mixer: &Gd<AnimationMixer>) {
        let mut found = Warnings::default();
        problems::check_names(mixer, &self.settings, &mut found);
        found.report(&self.to_gd(), &mut self.reported);
    }

    fn find_mixer(&self) -> Option<Gd<AnimationMixer>> {
        self.settings.mixer_of(&*self.base().get_parent()?)
    }

    pub(in crate::movers::display) fn suggestions(&self, name: &str) -> Option<Vec<String>> {
        name.ends_with("_parameter").then_some(())?;
        problems::choices(&self.find_mixer()?, name)
    }

    pub(in crate::movers::display) fn warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| {
            let Some(parent) = Parent::expected_of(&self.base(), found) else {
                return;
            };
            let Some(mixer) = self.find_mixer() else {
                return found.add(
                    "The mover has no AnimationPlayer or AnimationTree, so nothing is played",
                    "Add your model under the mover, or set Mixer",
                );
            };
            found.add_if(
                parent.mover.as_node_3d().get("driven_animation_tree") == mixer.to_variant(),
                "The mover drives the same tree",
                "Clear its Driven Animation Tree, or remove this node",
            );
            problems::check_names(&mixer, &self.settings, found);
            problems::check_use(&mixer, &self.settings, found);
        })
    }
}
