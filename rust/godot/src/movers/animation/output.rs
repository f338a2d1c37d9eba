//! Writing a mover's state to one mixer.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::display::{Activity, Cue, Reading, Role};

use super::machine::Machine;
use super::mixer_listener::LightfootMixerListener;
use super::parameters::{parameter_path, parameters};
use super::selector::Selector;
use super::settings::Settings;

/// What one frame shows.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Shown {
    pub cue: Cue,
    /// The `animation_state` of an active ability.
    pub ability: Option<StringName>,
}

/// It is made anew when a setting, the mixer or a tree's root changes.
pub(crate) struct Output {
    pub mixer: Gd<AnimationMixer>,
    /// The seconds of the landing's own clip, while that plays.
    pub landing_clip: f64,
    settings: Settings,
    tree: Option<(Gd<AnimationTree>, Option<InstanceId>)>,
    listener: Gd<LightfootMixerListener>,
    selector: Option<Selector>,
    shown: Option<Shown>,
    /// The clip, and whether it has to repeat.
    playing: Option<(StringName, bool)>,
    is_striding: bool,
    /// The clips have changed since `playing` was chosen.
    has_new_clips: bool,
    /// Speed, rise, grounded and the walk's pace.
    dials: [Option<Dial>; 4],
}

/// A property of the mixer that takes a number, or a truth.
struct Dial {
    path: StringName,
    is_bool: bool,
    value: f32,
}

impl Dial {
    fn of(mixer: &AnimationMixer, path: &str) -> Option<Self> {
        let kind = mixer.get(path).get_type();
        matches!(kind, VariantType::FLOAT | VariantType::BOOL).then(|| Self {
            path: path.into(),
            is_bool: kind == VariantType::BOOL,
            value: f32::NAN,
        })
    }

    fn turn(&mut self, mixer: &mut Gd<AnimationMixer>, value: f32) {
        if std::mem::replace(&mut self.value, value) == value {
            return;
        }
        let value = match self.is_bool {
            true => (value > 0.0).to_variant(),
            false => value.to_variant(),
        };
        mixer.set(&self.path, &value);
    }
}

/// The property that sets how fast the walk plays: a player's own, or a tree's first time scale.
pub(crate) fn pace_path(
    mixer: &Gd<AnimationMixer>,
    selector: Option<&Selector>,
    settings: &Settings,
) -> Option<String> {
    let Ok(tree) = mixer.clone().try_cast::<AnimationTree>() else {
        return Some("speed_scale".into());
    };
    let within = match selector {
        Some(Selector::Machine(machine)) => {
            let states = machine.state_names();
            let walk = settings.clip_for(Role::Activity(Activity::Walk), &states)?;
            format!("{}/{walk}/", machine.path)
        }
        _ => String::new(),
    };
    let mut paths = parameters(&tree).into_iter().map(|it| it.path);
    paths.find(|path| path.starts_with(&within) && path.ends_with("/scale"))
}

fn root_of(tree: &AnimationTree) -> Option<InstanceId> {
    tree.get_tree_root().map(|root| root.instance_id())
}

impl Output {
    pub fn new(mixer: Gd<AnimationMixer>, settings: Settings) -> Self {
        let tree = mixer.clone().try_cast::<AnimationTree>().ok();
        let mut output = Self {
            tree: tree.map(|tree| (tree.clone(), root_of(&tree))),
            listener: LightfootMixerListener::connect_to(mixer.clone()),
            mixer,
            landing_clip: 0.0,
            settings,
            selector: None,
            shown: None,
            playing: None,
            is_striding: false,
            has_new_clips: false,
            dials: Default::default(),
        };
        output.read_mixer();
        output
    }

    pub fn is_current(&self) -> bool {
        self.mixer.is_instance_valid()
            && (self.tree.as_ref()).is_none_or(|(tree, root)| root_of(tree) == *root)
    }

    /// Catches up with a change to the mixer's clips or states, and tells whether there was one.
    pub fn follow_mixer(&mut self) -> bool {
        let has_changed = self.listener.bind().take_change();
        if has_changed {
            self.has_new_clips = true;
            self.read_mixer();
        }
        has_changed
    }

    fn read_mixer(&mut self) {
        let (mixer, settings) = (&self.mixer, &self.settings);
        self.selector = Selector::of(mixer, settings);
        let has_stride = settings.stride_speed.get() > 0.0;
        let path = |name: &StringName| (!name.is_empty()).then(|| parameter_path(name));
        let paths = [
            path(&settings.speed_parameter),
            path(&settings.rise_parameter),
            path(&settings.grounded_parameter),
            has_stride
                .then(|| pace_path(mixer, self.selector.as_ref(), settings))
                .flatten(),
        ];
        self.dials = paths.map(|path| Dial::of(mixer, &path?));
    }

    pub fn machine(&self) -> Option<&Machine> {
        match &self.selector {
            Some(Selector::Machine(machine)) => Some(machine),
            _ => None,
        }
    }

    /// Has the next [`Self::show`] end a script's own clip, even if the state's clip is as before.
    pub fn take_over(&mut self) {
        (self.shown, self.playing) = (None, None);
    }

    /// Gives the walk back its own pace, if that was being set.
    pub fn release(mut self) {
        if let [.., Some(pace)] = &mut self.dials
            && self.mixer.is_instance_valid()
        {
            pace.turn(&mut self.mixer, 1.0);
        }
    }

    /// The mixer's signals may run any script.
    pub fn show(&mut self, shown: &Shown, has_jumped: bool, reading: &Reading) {
        if self
            .tree
            .as_ref()
            .is_some_and(|(tree, _)| !tree.is_active())
        {
            // It starts afresh when it is switched on.
            self.take_over();
        } else if self.shown.as_ref() != Some(shown) || has_jumped || self.has_new_clips {
            self.enter(shown, has_jumped);
        } else if let Some((selector, (clip, repeats))) =
            self.selector.as_mut().zip(self.playing.as_ref())
        {
            selector.resume(clip, *repeats, &self.settings);
        }
        let pace = match self.is_striding {
            true => reading.speed / self.settings.stride_speed.as_f32(),
            false => 1.0,
        };
        let grounded = f32::from(!reading.activity.is_in_air());
        let values = [reading.speed_share, reading.rise, grounded, pace];
        for (dial, value) in self.dials.iter_mut().zip(values) {
            if let Some(dial) = dial.as_mut().filter(|_| self.mixer.is_instance_valid()) {
                dial.turn(&mut self.mixer, value);
            }
        }
    }

    fn enter(&mut self, shown: &Shown, has_jumped: bool) {
        let is_new_state = self.shown.replace(shown.clone()).as_ref() != Some(shown);
        self.has_new_clips = false;
        let ability = shown.ability.as_ref().map(StringName::to_string);
        let mut roles = shown.cue.roles(ability.as_deref());
        let walk = Role::Activity(Activity::Walk);
        let Some(selector) = &mut self.selector else {
            self.is_striding = roles.any(|role| role == walk);
            return;
        };
        let (names, settings) = (selector.names(), &self.settings);
        let found = roles.find_map(|role| Some((role, settings.clip_for(role, &names)?)));
        let before = self.playing.take().map(|(clip, _)| clip);
        (self.is_striding, self.landing_clip) = (false, 0.0);
        let Some((role, name)) = found else {
            return;
        };
        let clip = StringName::from(name.as_str());
        self.is_striding = settings.clip_for(walk, &names) == Some(name);
        if role == Role::Activity(Activity::Land) {
            self.landing_clip = selector.length_of(&clip).unwrap_or_default();
        }
        let restart = has_jumped && role.is_in_air();
        // New clips alone do not end a script's own.
        let may_change = is_new_state || !before.as_ref().is_some_and(|it| selector.has_left(it));
        if restart || may_change && before.as_ref() != Some(&clip) {
            selector.play(&clip, restart, settings);
        }
        self.playing = Some((clip, role.repeats()));
    }
}
