//! Loading in an export template that was built without parts of the engine.
//!
//! gdext looks up every engine method as it starts, and gives up at the first that is missing. Its
//! lazy tables would avoid that, but cannot be used with threads. So its lookups come through
//! here, and a missing method gets a stand-in. That is never called, since Lightfoot has no object
//! of a class that is missing, and asks for the navigation server before it uses navigation.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use godot::builtin::StringName;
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
/// `Some` while classes may lack methods.
static MISSES: Mutex<Option<Vec<Miss>>> = Mutex::new(None);

/// A method that was not found by its hash, in a class that is there.
pub(crate) struct Miss {
    pub class: String,
    pub method: String,
}

/// Call it once the `Core` stage has loaded. Whole classes may be missing at any time.
pub(crate) fn allow_missing_methods() {
    *misses() = Some(Vec::new());
}

/// Ends what [`allow_missing_methods`] began.
pub(crate) fn take_missing_methods() -> Vec<Miss> {
    misses().take().unwrap_or_default()
}

fn misses() -> MutexGuard<'static, Option<Vec<Miss>>> {
    MISSES.lock().unwrap_or_else(PoisonError::into_inner)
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
    // SAFETY: gdext has loaded the interface before any method, and `class` is a name.
    if unsafe { (sys::get_interface().classdb_get_class_tag)(class) }.is_null() {
        return stand_in();
    }
    if misses().is_none() {
        return look_up();
    }
    let found = without_printing_errors(look_up);
    if !found.is_null() {
        return found;
    }
    // SAFETY: a `StringName` is the engine's own, and both outlive this call.
    let [class, method] = [class, method].map(|it| unsafe { &*it.cast::<StringName>() }.into());
    misses()
        .get_or_insert_default()
        .push(Miss { class, method });
    stand_in()
}

/// Any harmless method without arguments would do.
fn stand_in() -> Bind {
    Method::find("Object", "notify_property_list_changed", 3218959716).address()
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
