//! The macro that declares a class whose properties live in core's plain data.

use godot::obj::WithBaseField;
use godot::prelude::*;

/// The receiver of a `#[func(gd_self)]` setter, for one that must not keep its object bound. Calls
/// bring a `Gd`, but gdext checks a setter's type by passing it a `&mut`.
pub(crate) trait Unbound<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Unbound<T> for Gd<T> {
    fn into_gd(self) -> Gd<T> {
        self
    }
}

impl<T: WithBaseField> Unbound<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}

/// Declares a tool class, `pub struct Name: BaseClass { fields }`, with a
/// checked getter and setter for each row under `properties`.
///
/// - `name: Type => path.to.field;` keeps the value in that [`Field`](super::Field) of the struct,
///   and calls the class's `fn changed(&mut self, property: &str)` after each accepted write.
/// - `name: Type;` leaves `get_name` and `set_name` to `#[func]`s in the `impl`.
/// - `name: Type [usage_flags = [EDITOR]]` passes more keys to gdext's `#[var]`.
/// - `name: Type;` under `read_only` has only a `get_name`, which is left to the `impl`.
///
/// `on_init` names a function that gets each new node, to change inherited defaults.
///
/// Rows take gdext's `#[export]` and `#[export_group]`; one without `#[export]` is not stored in
/// scenes. The `impl` is the class's primary `#[godot_api]` block, since gdext wants accessors and
/// signals there. rustfmt does not reach into it, so its methods should only hand over.
macro_rules! node_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident: $base:ident { $($fields:tt)* }
        $(on_init { $($on_init:tt)* })?

        properties {$(
            $(#[$($attribute:tt)*])*
            $name:ident: $type:ty $([$($var_keys:tt)*])? $(=> $($path:ident).+)?;
        )*}

        $(read_only {$(
            $(#[$($fixed_attribute:tt)*])*
            $fixed_name:ident: $fixed_type:ty;
        )*})?

        impl { $($members:tt)* }
    ) => { pastey::paste! {
        #[derive(::godot::register::GodotClass)]
        #[class(tool, init, base = $base)]
        $(#[$($class_attribute)*])*
        pub struct $class {
            base: Base<$base>,
            $(
                #[init(val = $($on_init)*(base.to_init_gd()))]
                _initialised: (),
            )?
            $(
                $(#[$($attribute)*])*
                #[var(get, set $(, $($var_keys)*)?)]
                $name: PhantomVar<$type>,
            )*
            $($(
                $(#[$($fixed_attribute)*])*
                #[var(get, no_set)]
                $fixed_name: PhantomVar<$fixed_type>,
            )*)?
            $($fields)*
        }

        #[::godot::register::godot_api]
        impl $class {
            $($(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    $crate::support::Field::<$type>::read(&self.$($path).+)
                }

                #[func]
                fn [<set_ $name>](&mut self, value: $type) {
                    if !$crate::support::may_call(&self.base(), concat!("setting ", stringify!($name))) {
                        return;
                    }
                    match $crate::support::Field::<$type>::write(&mut self.$($path).+, value) {
                        Ok(()) => self.changed(stringify!($name)),
                        Err(why) => $crate::support::refuse(&self.base(), stringify!($name), &why),
                    }
                }
            )?)*

            $($members)*
        }
    }};
}
pub(crate) use node_class;
