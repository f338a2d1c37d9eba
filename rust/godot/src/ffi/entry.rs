//! The function through which Godot loads the library.

/// Has the crate root's `$start` and `$stop` called with each of the engine's stages, and
/// `$frame` after each frame.
macro_rules! entry_point {
    ($start:ident, $stop:ident, $frame:ident) => {
        #[allow(unsafe_code)]
        mod entry {
            use godot::prelude::*;
            use godot::sys;

            struct LightfootExtension;

            // SAFETY: gdext asks that scripts free no object while Rust is using it. Lightfoot
            // looks its nodes up anew after anything that can run a script.
            #[gdextension(entry_symbol = lightfoot_start_gdext)]
            unsafe impl ExtensionLibrary for LightfootExtension {
                fn on_stage_init(stage: InitStage) {
                    super::$start(stage);
                }

                fn on_stage_deinit(stage: InitStage) {
                    super::$stop(stage);
                }

                fn on_main_loop_frame() {
                    super::$frame();
                }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn lightfoot_init(
                interface: sys::GDExtensionInterfaceGetProcAddress,
                library: sys::GDExtensionClassLibraryPtr,
                stages: *mut sys::GDExtensionInitialization,
            ) -> sys::GDExtensionBool {
                // SAFETY: these are Godot's own arguments.
                unsafe { lightfoot_start_gdext($crate::ffi::intercept(interface), library, stages) }
            }
        }
    };
}
pub(crate) use entry_point;
