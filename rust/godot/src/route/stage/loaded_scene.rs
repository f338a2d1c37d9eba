//! A level in the tree, and the game's settings as they were before it came.

use godot::classes::input::MouseMode;
use godot::classes::{Engine, Input, SceneTree, SubViewport};
use godot::prelude::*;
use lightfoot_core::route::Problem;

use crate::judge;
use crate::support::is_in_tree;

/// The level becomes the current scene, unless the game has one. Then it gets a world of its own.
pub(super) struct LoadedScene {
    pub root: Gd<Node>,
    tree: Gd<SceneTree>,
    viewport: Option<Gd<SubViewport>>,
    settings: Settings,
}

/// What a level's scripts change for the whole game, as on a catch or a win.
struct Settings {
    is_paused: bool,
    time_scale: f64,
    tick_rate: i32,
    mouse_mode: MouseMode,
}

impl LoadedScene {
    pub fn new(tree: &Gd<SceneTree>, scene: &Gd<PackedScene>) -> Result<Self, Problem> {
        let mut window = tree.get_root().ok_or("the game has no window")?;
        let (mut tree, settings) = (tree.clone(), Settings::of(tree));
        let root = judge::instantiate(scene)?;
        let viewport = tree.get_current_scene().map(|_| SubViewport::new_alloc());
        if let Some(mut viewport) = viewport.clone() {
            viewport.set_use_own_world_3d(true);
            viewport.add_child(&root);
            window.add_child(&viewport);
        } else {
            window.add_child(&root);
            tree.set_current_scene(is_in_tree(&root).then_some(&root));
        }
        Ok(Self {
            root,
            tree,
            viewport,
            settings,
        })
    }
}

impl Drop for LoadedScene {
    fn drop(&mut self) {
        if !self.tree.is_instance_valid() {
            return;
        }
        if self.root.is_instance_valid() {
            self.root.queue_free();
        }
        if let Some(mut viewport) = self.viewport.take().filter(Gd::is_instance_valid) {
            viewport.queue_free();
        }
        self.settings.restore(&mut self.tree);
    }
}

impl Settings {
    fn of(tree: &SceneTree) -> Self {
        let engine = Engine::singleton();
        Self {
            is_paused: tree.is_paused(),
            time_scale: engine.get_time_scale(),
            tick_rate: engine.get_physics_ticks_per_second(),
            mouse_mode: Input::singleton().get_mouse_mode(),
        }
    }

    fn restore(&self, tree: &mut SceneTree) {
        let mut engine = Engine::singleton();
        tree.set_pause(self.is_paused);
        engine.set_time_scale(self.time_scale);
        engine.set_physics_ticks_per_second(self.tick_rate);
        Input::singleton().set_mouse_mode(self.mouse_mode);
    }
}
