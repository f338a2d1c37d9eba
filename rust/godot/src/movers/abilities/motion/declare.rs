//! The macro that declares LightfootMotion, each of whose members needs the step's `Lease`.

/// `$lease` names the lease in each row's expressions, and `$value` what a script has written.
/// A row under `writable` is `name: Type = getter => setter`, and its setter may use `?`.
macro_rules! motion_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident with $lease:ident, $value:ident;
        read_only {$(
            $(#[$($fixed_attribute:tt)*])*
            $fixed_name:ident: $fixed_type:ty = $fixed_get:expr;
        )*}
        writable {$(
            $(#[$($attribute:tt)*])*
            $name:ident: $type:ty = $get:expr => $set:expr;
        )*}
        impl { $($members:tt)* }
    ) => { pastey::paste! {
        #[derive(GodotClass)]
        #[class(no_init, base = RefCounted)]
        $(#[$($class_attribute)*])*
        pub struct $class {
            lease: Option<Lease>,
            $(
                $(#[$($fixed_attribute)*])*
                #[var(get, no_set)]
                $fixed_name: PhantomVar<$fixed_type>,
            )*
            $(
                $(#[$($attribute)*])*
                #[var(get, set)]
                $name: PhantomVar<$type>,
            )*
        }

        #[godot_api]
        impl $class {
            $(
                #[func]
                fn [<get_ $fixed_name>](&self) -> $fixed_type {
                    let lease = leased(self.lease.as_ref(), stringify!($fixed_name));
                    lease.map(|$lease| $fixed_get).unwrap_or_default()
                }
            )*
            $(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    let lease = leased(self.lease.as_ref(), stringify!($name));
                    lease.map(|$lease| $get).unwrap_or_default()
                }

                #[func]
                fn [<set_ $name>](&mut self, $value: $type) {
                    self.with(stringify!($name), |$lease| {
                        $set;
                        Some(())
                    });
                }
            )*
            $($members)*
        }

        impl $class {
            pub(in crate::movers::abilities) fn create() -> Gd<Self> {
                Gd::from_object(Self {
                    lease: None,
                    $($fixed_name: PhantomVar::default(),)*
                    $($name: PhantomVar::default(),)*
                })
            }
        }
    }};
}
pub(super) use motion_class;
