//! How a property's value is kept, and which values it refuses.

use godot::classes::Curve;
use godot::prelude::*;
use lightfoot_core::bounded::{self, Bounded};

use super::convert::ToGlam;

/// Holds a property that Godot sees as a `T`.
pub(crate) trait Field<T> {
    fn read(&self) -> T;

    /// On refusal the old value stays, and the text names the new one and the allowed range.
    fn write(&mut self, value: T) -> Result<(), String>;
}

impl<B: Bounded> Field<f64> for B {
    fn read(&self) -> f64 {
        self.get()
    }

    fn write(&mut self, value: f64) -> Result<(), String> {
        *self = B::new(value).map_err(|why| why.to_string())?;
        Ok(())
    }
}

impl<B: Bounded> Field<i64> for B {
    fn read(&self) -> i64 {
        self.get() as i64
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        Field::<f64>::write(self, value as f64)
    }
}

macro_rules! unchecked_fields {
    ($($type:ty),*) => {$(
        impl Field<$type> for $type {
            fn read(&self) -> $type {
                self.clone()
            }

            fn write(&mut self, value: $type) -> Result<(), String> {
                *self = value;
                Ok(())
            }
        }
    )*};
}
unchecked_fields!(
    bool,
    StringName,
    GString,
    PackedStringArray,
    Array<Option<Gd<PackedScene>>>,
    Option<Gd<Curve>>,
    Option<Gd<PackedScene>>
);

impl Field<StringName> for String {
    fn read(&self) -> StringName {
        self.into()
    }

    fn write(&mut self, value: StringName) -> Result<(), String> {
        *self = value.to_string();
        Ok(())
    }
}

impl Field<PackedStringArray> for Vec<String> {
    fn read(&self) -> PackedStringArray {
        self.iter().map(GString::from).collect()
    }

    fn write(&mut self, value: PackedStringArray) -> Result<(), String> {
        *self = value.as_slice().iter().map(GString::to_string).collect();
        Ok(())
    }
}

/// A layer mask. It crosses as `i64`, so that a value past 32 bits gets our error, not gdext's.
impl Field<i64> for Mask {
    fn read(&self) -> i64 {
        self.0.into()
    }

    fn write(&mut self, value: i64) -> Result<(), String> {
        let checked = bounded::check(value as f64, 0.0, u32::MAX.into());
        self.0 = checked.map_err(|why| why.to_string())? as u32;
        Ok(())
    }
}

/// Physics layers, one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mask(pub u32);

/// Passes a vector or colour whose `components` all lie in `min..=max`.
pub(crate) fn check_vector(
    value: impl std::fmt::Display,
    components: &[real],
    min: f64,
    max: f64,
) -> Result<(), String> {
    // Compared as `real`, so that a limit such as 0.01 admits itself.
    let allowed = real::from_f64(min)..=real::from_f64(max);
    if components
        .iter()
        .all(|component| allowed.contains(component))
    {
        return Ok(());
    }
    Err(format!(
        "{value} is outside the allowed range, {min} to {max} for each component"
    ))
}

/// Passes a position that a script gave, if it is a place in a world.
pub(crate) fn check_location(location: Vector3) -> Result<glam::Vec3, String> {
    const LIMIT: f64 = 1e9;
    check_vector(location, &location.to_array(), -LIMIT, LIMIT).map(|()| location.glam())
}

/// For a node that a script may have freed.
pub(crate) fn is_in_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref::<Node>().is_inside_tree()
}

/// A reference to a node, which reads as empty once that node is freed.
pub(crate) struct NodeRef<T: GodotClass>(Option<Gd<T>>);

impl<T: GodotClass> NodeRef<T> {
    pub fn get(&self) -> Option<&Gd<T>> {
        self.0.as_ref().filter(|node| node.is_instance_valid())
    }
}

impl<T: GodotClass> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: GodotClass> Field<Option<Gd<T>>> for NodeRef<T> {
    fn read(&self) -> Option<Gd<T>> {
        self.get().cloned()
    }

    fn write(&mut self, value: Option<Gd<T>>) -> Result<(), String> {
        self.0 = value;
        Ok(())
    }
}

impl<T: GodotClass> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        Self(self.get().cloned())
    }
}
