//! Loading in an export template that was built without parts of the engine.
//!
//! gdext looks up every engine method as it starts, and gives up at the first that is missing. Its
//! lazy tables would avoid that, but cannot be used with threads. So its lookups come through
//! here, and a missing method gets a stand-in. That is never called, since Lightfoot has no object
//! of a class that is missing, and asks for the navigation server before it uses navigation.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::sys::{self, GDExtensionConstStringNamePtr as Name, GDExtensionMethodBindPtr as Bind};

use super::ptrcall::Method;

type Function = unsafe extern "C" fn();
type FindFunction = unsafe extern "C" fn(*const c_char) -> Option<Function>;
type FindMethod = unsafe extern "C" fn(class: Name, method: Name, hash: i64) -> Bind;

const FIND_METHOD: &CStr = c"classdb_get_method_bind";

static ENGINE_FIND_FUNCTION: OnceLock<FindFunction> = OnceLock::new();
static ENGINE_FIND_METHOD: OnceLock<FindMethod> = OnceLock::new();
static STAND_IN: OnceLock<Method> = OnceLock::new();
static ARE_ALLOWED: AtomicBool = AtomicBool::new(false);

/// Whether lookups from now on may miss. Call it once the `Core` stage has loaded.
pub(crate) fn allow_missing_methods(are_allowed: bool) {
    // Any harmless method without arguments would do.
    STAND_IN.get_or_init(|| Method::find("Object", "notify_property_list_changed", 3218959716));
    ARE_ALLOWED.store(are_allowed, Ordering::Release);
}

/// The engine's interface, with its method lookup replaced.
///
/// # Safety
/// `interface` is what Godot passed to the entry point.
pub(crate) unsafe fn intercept(interface: Option<FindFunction>) -> Option<FindFunction> {
    let interface = interface?;
    // SAFETY: this is the type that Godot's header gives the function of that name.
    let lookup = unsafe { transmute::<Function, FindMethod>(interface(FIND_METHOD.as_ptr())?) };
    ENGINE_FIND_FUNCTION.get_or_init(|| interface);
    ENGINE_FIND_METHOD.get_or_init(|| lookup);
    Some(find_function)
}

unsafe extern "C" fn find_function(name: *const c_char) -> Option<Function> {
    // SAFETY: gdext passes a C string, and casts the result back to that function's own type.
    unsafe {
        if CStr::from_ptr(name) == FIND_METHOD {
            return Some(transmute::<FindMethod, Function>(find_method));
        }
        ENGINE_FIND_FUNCTION.wait()(name)
    }
}

unsafe extern "C" fn find_method(class: Name, method: Name, hash: i64) -> Bind {
    // SAFETY: the caller's arguments, for the function that it meant to call.
    let look_up = || unsafe { ENGINE_FIND_METHOD.wait()(class, method, hash) };
    if !ARE_ALLOWED.load(Ordering::Acquire) {
        return look_up();
    }
    // SAFETY: the `Core` stage has loaded the interface, and `class` is a name.
    let has_class = !unsafe { (sys::get_interface().classdb_get_class_tag)(class) }.is_null();
    let found = has_class.then(|| without_printing_errors(look_up));
    (found.filter(|bind| !bind.is_null())).unwrap_or_else(|| STAND_IN.wait().address())
}

/// Godot logs each lookup that misses, and has no other way to ask for a method by its hash.
fn without_printing_errors<T>(action: impl FnOnce() -> T) -> T {
    let mut engine = Engine::singleton();
    let was_printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let result = action();
    engine.set_print_error_messages(was_printing);
    result
}
