//! The singleton's properties and signals, and its methods for noise and light.

use godot::classes::{IObject, ProjectSettings};
use godot::prelude::*;
use godot::register::info::PropertyHint;
use lightfoot_core::bounded::{self, Bounded, Metres};
use lightfoot_core::stealth::Noise;

use crate::diagnostics;
use crate::stealth::nodes::evidence::LightfootEvidence;
use crate::stealth::nodes::guard::GuardVision;
use crate::stealth::scene::{
    Options, OwnBodies, SensedWorld, Targets, id_of, options, set_options,
};
use crate::stealth::sweep::registry;
use crate::support::{Field, Unbound, check_location, may_query, on_main_thread};

const MAX_RAY_BUDGET: f64 = 1e9;

/// News from every guard, noise and light, in one place. Use it by name from any script, as in
/// `Lightfoot.player_spotted.connect(_on_caught)`.
#[derive(GodotClass)]
#[class(singleton, base = Object)]
pub struct Lightfoot {
    base: Base<Object>,
    /// The most lines of sight that all guards together test in one tick. Those left over wait
    /// their turn. 0 is unlimited. It starts as the project setting `lightfoot/ray_budget`.
    #[var(get, set)]
    ray_budget: PhantomVar<i64>,
    /// The physics layers that cast shadows for light levels. Leave out glass and invisible walls.
    /// It starts as the project setting `lightfoot/shadow_mask`.
    #[var(get, set)]
    shadow_mask: PhantomVar<i64>,
    /// Draws lines of sight, meters, noises and movers' trails in the running game. It starts as the
    /// project setting `lightfoot/debug_draw`, and stays off in a release export.
    #[var(get, set)]
    debug_draw: PhantomVar<bool>,
}

#[godot_api]
impl IObject for Lightfoot {
    fn init(base: Base<Object>) -> Self {
        let range = (PropertyHint::RANGE, "0,1000,1,or_greater");
        write_ray_budget(project_setting("ray_budget", 0, range));
        let layers = (PropertyHint::LAYERS_3D_PHYSICS, "");
        write_shadow_mask(project_setting("shadow_mask", u32::MAX.into(), layers));
        diagnostics::set_drawing(project_setting(
            "debug_draw",
            false,
            (PropertyHint::NONE, ""),
        ));
        Self {
            base,
            ray_budget: PhantomVar::default(),
            shadow_mask: PhantomVar::default(),
            debug_draw: PhantomVar::default(),
        }
    }

    #[cfg(debug_assertions)]
    fn on_get(&self, property: StringName) -> Option<Variant> {
        diagnostics::read_unlisted(&property)
    }
}

#[godot_api]
impl Lightfoot {
    /// Any guard's `player_spotted`, just after the guard's own.
    #[signal]
    fn player_spotted(guard: Option<Gd<GuardVision>>, player: Option<Gd<Node3D>>);

    /// Any guard's `player_lost`, just after the guard's own. `player` is null if it has been freed.
    #[signal]
    fn player_lost(guard: Option<Gd<GuardVision>>, player: Option<Gd<Node3D>>);

    /// A moving body has left a mover no room. It comes once, and again only after the mover has
    /// been free. What happens next is the game's to decide.
    #[signal]
    fn mover_crushed(mover: Option<Gd<Node3D>>, by: Option<Gd<Node>>);

    /// Any LightfootEvidence's `found`, just after its own. Either is null if it has been freed.
    #[signal]
    fn evidence_found(guard: Option<Gd<GuardVision>>, evidence: Option<Gd<LightfootEvidence>>);

    /// A character that has a LightfootTarget has taken a step: as it sets off, and then every
    /// 0.35 s. `floor` is the body under it, or null, for choosing a sound by the surface.
    #[signal]
    fn footstep(mover: Option<Gd<Node3D>>, floor: Option<Gd<Node>>);

    /// The highest meter that any guard has for `target`, from 0 to 1. For a HUD.
    #[func(gd_self)]
    fn get_highest_awareness(this: Gd<Self>, target: Option<Gd<Node3D>>) -> f64 {
        if_on_main_thread(&this, "get_highest_awareness", || {
            id_of(target).map_or(0.0, registry::highest_awareness)
        })
    }

    /// Makes a noise at a global `location`, in the world of `source`. Guards within `radius`
    /// metres hear it on their next tick; walls and their `hearing_scale` change that distance.
    #[func(gd_self)]
    fn make_noise(this: Gd<Self>, location: Vector3, radius: f64, source: Option<Gd<Node3D>>) {
        let make = || {
            let source = placed("make_noise(source)", source)?;
            let noise = Noise {
                location: accept("make_noise(location)", check_location(location))?,
                radius: accept("make_noise(radius)", Metres::new(radius))?,
                source: Some(source.instance_id()),
            };
            registry::spread_noise(&source.get_world_3d()?, noise, false);
            Some(())
        };
        if_on_main_thread(&this, "make_noise", make);
    }

    /// The light at a global `location`, from 0 to 1, from the lights in the group `stealth_light`
    /// in the world of `world_of`. The character that `world_of` belongs to casts no shadow, so pass the
    /// character who stands there, or any node that is not part of one.
    #[func(gd_self)]
    fn get_light_level(this: Gd<Self>, location: Vector3, world_of: Option<Gd<Node3D>>) -> f64 {
        let measure = || {
            let node = placed("get_light_level(world_of)", world_of)?;
            let point = accept("get_light_level(location)", check_location(location))?;
            may_query(&node, "Lightfoot.get_light_level").then_some(())?;
            let mut sensed = SensedWorld::for_question(&node, Targets::plain(point))?;
            Some(sensed.light_level(Some(&OwnBodies::of_any_node(&node))))
        };
        if_on_main_thread(&this, "get_light_level", measure)
            .unwrap_or(0.0)
            .into()
    }

    /// How many lines of sight the guards tested on the latest tick. For choosing a `ray_budget`.
    #[func(gd_self)]
    fn get_ray_count(this: Gd<Self>) -> i64 {
        if_on_main_thread(&this, "get_ray_count", || registry::ray_count() as i64)
    }

    #[func]
    fn get_ray_budget(&self) -> i64 {
        if_on_main_thread(&self.base(), "reading ray_budget", || {
            options().ray_budget as i64
        })
    }

    #[func(gd_self)]
    fn set_ray_budget(this: impl Unbound<Lightfoot>, value: i64) {
        if_on_main_thread(&this.into_gd(), "setting ray_budget", || {
            write_ray_budget(value)
        });
    }

    #[func]
    fn get_shadow_mask(&self) -> i64 {
        if_on_main_thread(&self.base(), "reading shadow_mask", || {
            options().shadow_mask.read()
        })
    }

    #[func(gd_self)]
    fn set_shadow_mask(this: impl Unbound<Lightfoot>, value: i64) {
        if_on_main_thread(&this.into_gd(), "setting shadow_mask", || {
            write_shadow_mask(value)
        });
    }

    #[func]
    fn get_debug_draw(&self) -> bool {
        if_on_main_thread(&self.base(), "reading debug_draw", diagnostics::is_drawing)
    }

    #[func(gd_self)]
    fn set_debug_draw(this: impl Unbound<Lightfoot>, value: bool) {
        if_on_main_thread(&this.into_gd(), "setting debug_draw", || {
            diagnostics::set_drawing(value)
        });
    }
}

/// Any script can reach the singleton, so several threads may call it at once. Binding it would race,
/// which is why its methods take a `Gd`.
pub(crate) fn if_on_main_thread<T: Default>(
    singleton: &Object,
    what: &str,
    action: impl FnOnce() -> T,
) -> T {
    match on_main_thread(singleton, what) {
        true => action(),
        false => T::default(),
    }
}

fn write_ray_budget(value: i64) {
    let checked = bounded::check(value as f64, 0.0, MAX_RAY_BUDGET);
    if let Some(budget) = accept("ray_budget", checked) {
        let ray_budget = budget as usize;
        set_options(Options {
            ray_budget,
            ..options()
        });
    }
}

fn write_shadow_mask(value: i64) {
    let mut changed = options();
    accept("shadow_mask", changed.shadow_mask.write(value));
    set_options(changed);
}

/// Passes a checked value, or reports why the property or argument `name` did not take it.
pub(crate) fn accept<T>(name: &str, checked: Result<T, impl std::fmt::Display>) -> Option<T> {
    checked
        .inspect_err(|why| godot_error!("Lightfoot: {name}: {why}. Nothing was changed."))
        .ok()
}

pub(super) fn placed(name: &str, node: Option<Gd<Node3D>>) -> Option<Gd<Node3D>> {
    let problem = "it must be a Node3D in the scene tree, which tells the world that is meant";
    accept(
        name,
        node.filter(|node| node.is_inside_tree()).ok_or(problem),
    )
}

/// Declares the setting `lightfoot/<name>`, and reads it.
fn project_setting<T: ToGodot + FromGodot>(
    name: &str,
    default: T,
    (hint, hint_text): (PropertyHint, &str),
) -> T {
    let kind = default.to_variant().get_type();
    let (path, mut settings) = (format!("lightfoot/{name}"), ProjectSettings::singleton());
    if !settings.has_setting(&path) {
        settings.set_setting(&path, &default.to_variant());
    }
    settings.set_initial_value(&path, &default.to_variant());
    settings.set_as_basic(&path, true);
    let info = vdict! {
        "name" => path.as_str(),
        "type" => kind.ord(),
        "hint" => hint.ord(),
        "hint_string" => hint_text,
    };
    settings.add_property_info(&info);
    let value = settings.get_setting_with_override(&path);
    let wanted = match kind {
        VariantType::BOOL => "true or false",
        _ => "a whole number",
    };
    let typed = value
        .try_to()
        .map_err(|_| format!("{value} is not {wanted}"));
    accept(&path, typed).unwrap_or(default)
}
