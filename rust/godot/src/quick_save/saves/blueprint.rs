//! The nodes that a scene's file has, read without making any.

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{ResourceLoader, SceneState};
use godot::prelude::*;
use lightfoot_core::format::v2::Scene;

/// A node of a scene, with those of the scenes that it instances and inherits.
#[derive(Clone, Default)]
pub(super) struct Blueprint {
    /// In tree order.
    pub children: Vec<(String, Rc<Blueprint>)>,
    places: HashMap<String, usize>,
}

/// By the scene's path. An instance does not keep its scene loaded, so this does.
#[derive(Default)]
pub(super) struct Blueprints(HashMap<String, (Gd<PackedScene>, Rc<Blueprint>)>);

impl Blueprint {
    pub fn child(&self, name: &str) -> Option<&Rc<Self>> {
        self.places.get(name).map(|&it| &self.children[it].1)
    }

    pub fn has(&self, path: &str) -> bool {
        (path
            .split('/')
            .try_fold(self, |at, name| at.child(name).map(|it| &**it)))
        .is_some()
    }

    fn child_or_new(&mut self, name: &str) -> &mut Rc<Self> {
        let place = *self
            .places
            .entry(name.into())
            .or_insert(self.children.len());
        if place == self.children.len() {
            self.children.push((name.into(), Rc::default()));
        }
        &mut self.children[place].1
    }
}

impl Blueprints {
    /// `None` unless `node` is the root of a scene from a file.
    pub fn of(&mut self, node: &Node) -> Option<(Gd<PackedScene>, Rc<Blueprint>)> {
        let path = node.get_scene_file_path();
        self.0.get(&path.to_string()).cloned().or_else(|| {
            (!path.is_empty() && ResourceLoader::singleton().exists(&path)).then_some(())?;
            let scene = try_load::<PackedScene>(&path).ok()?;
            Some((scene.clone(), self.read(&scene)))
        })
    }

    fn read(&mut self, scene: &Gd<PackedScene>) -> Rc<Blueprint> {
        let path = scene.get_path().to_string();
        if let Some((_, known)) = self.0.get(&path).filter(|it| it.0 == *scene) {
            return known.clone();
        }
        let root = (scene.get_state()).map_or_else(Rc::default, |it| self.read_state(&it));
        if !path.is_empty() {
            self.0.insert(path, (scene.clone(), root.clone()));
        }
        root
    }

    fn read_state(&mut self, state: &SceneState) -> Rc<Blueprint> {
        let mut root = Rc::<Blueprint>::default();
        for index in 0..state.get_node_count() {
            let path = state.get_node_path(index).to_string();
            let names = path.split('/').filter(|&it| it != ".");
            let node = names.fold(&mut root, |at, name| Rc::make_mut(at).child_or_new(name));
            if let Some(instance) = state.get_node_instance(index) {
                *node = self.read(&instance);
            }
        }
        root
    }
}

pub(super) fn identify(path: &GString) -> Scene {
    let uid = (!path.is_empty()).then(|| ResourceLoader::singleton().get_resource_uid(path));
    Scene {
        path: path.to_string(),
        uid: uid.filter(|&it| it >= 0),
    }
}

pub(super) fn is_same(one: &Scene, other: &Scene) -> bool {
    one.path == other.path || one.uid.is_some() && one.uid == other.uid
}
