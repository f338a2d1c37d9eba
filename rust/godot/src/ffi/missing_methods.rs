//! Loading in an export template that was built without parts of the engine.
//!
//! gdext looks up every engine method as it starts, and gives up at the first that is missing. Its
//! lazy tables would avoid that, but cannot be used with threads. So its lookups come through here,
//! and a missing method gets a stand-in: an odd number, which no method's address is. Calls come
//! through here too, so that the engine never sees one.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{process, ptr};

use godot::builtin::StringName;
use godot::classes::Engine;
use godot::global::godot_error;
use godot::obj::Singleton;
use godot::sys::{
    self, GDExtensionConstStringNamePtr as Name, GDExtensionMethodBindPtr as Bind,
    GDExtensionObjectPtr as Object,
};

type Function = unsafe extern "C" fn();
type FindFunction = unsafe extern "C" fn(*const c_char) -> Option<Function>;

static ENGINE_FIND_FUNCTION: OnceLock<FindFunction> = OnceLock::new();
static METHODS_MAY_BE_MISSING: AtomicBool = AtomicBool::new(false);
/// A stand-in is twice its index here, plus one.
static MISSES: Mutex<Vec<Miss>> = Mutex::new(Vec::new());

/// A method that was not found by its hash.
#[derive(Clone)]
pub(crate) struct Miss {
    pub class: String,
    pub method: String,
}

/// Call it once the `Core` stage has loaded. Whole classes may be missing at any time.
pub(crate) fn allow_missing_methods() {
    METHODS_MAY_BE_MISSING.store(true, Ordering::Relaxed);
}

/// Ends what [`allow_missing_methods`] began.
pub(crate) fn take_missing_methods() -> Vec<Miss> {
    METHODS_MAY_BE_MISSING.store(false, Ordering::Relaxed);
    misses().clone()
}

fn misses() -> MutexGuard<'static, Vec<Miss>> {
    MISSES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The engine's interface, with the functions that find and call methods replaced.
pub(crate) fn intercept(interface: Option<FindFunction>) -> Option<FindFunction> {
    let interface = interface?;
    ENGINE_FIND_FUNCTION.get_or_init(|| interface);
    Some(find_function)
}

/// Each row has a function's name in the engine, a static for the engine's own, and its replacement.
macro_rules! replace {
    ($($name:literal, $original:ident => $replacement:ident: $type:ty;)*) => {
        $(static $original: OnceLock<$type> = OnceLock::new();)*

        unsafe extern "C" fn find_function(name: *const c_char) -> Option<Function> {
            // SAFETY: gdext passes a C string, and casts the result back to that function's own
            // type. A row has the type that Godot's header gives the function of its name.
            unsafe {
                let found = ENGINE_FIND_FUNCTION.wait()(name)?;
                $(if CStr::from_ptr(name) == $name {
                    $original.get_or_init(|| transmute::<Function, $type>(found));
                    return Some(transmute::<$type, Function>($replacement));
                })*
                Some(found)
            }
        }
    };
}

replace! {
    c"classdb_get_method_bind", ENGINE_FIND_METHOD => find_method:
        unsafe extern "C" fn(Name, Name, i64) -> Bind;
    c"object_method_bind_ptrcall", ENGINE_PTRCALL => ptrcall:
        unsafe extern "C" fn(Bind, Object, Pointers, sys::GDExtensionTypePtr);
    c"object_method_bind_call", ENGINE_CALL => call:
        unsafe extern "C" fn(Bind, Object, Variants, i64, NewVariant, *mut sys::GDExtensionCallError);
}

type Pointers = *const sys::GDExtensionConstTypePtr;
type Variants = *const sys::GDExtensionConstVariantPtr;
type NewVariant = sys::GDExtensionUninitializedVariantPtr;

unsafe extern "C" fn find_method(class: Name, method: Name, hash: i64) -> Bind {
    // SAFETY: the caller's arguments, for the function that it meant to call.
    let look_up = || unsafe { ENGINE_FIND_METHOD.wait()(class, method, hash) };
    // SAFETY: gdext has loaded the interface before any method, and `class` is a name.
    if !unsafe { (sys::get_interface().classdb_get_class_tag)(class) }.is_null() {
        if !METHODS_MAY_BE_MISSING.load(Ordering::Relaxed) {
            return look_up();
        }
        let found = without_printing_errors(look_up);
        if !found.is_null() {
            return found;
        }
    }
    // SAFETY: a `StringName` is the engine's own, and both outlive this call.
    let [class, method] = [class, method].map(|it| unsafe { &*it.cast::<StringName>() }.into());
    let mut misses = misses();
    misses.push(Miss { class, method });
    ptr::without_provenance(2 * misses.len() - 1)
}

unsafe extern "C" fn ptrcall(
    method: Bind,
    object: Object,
    arguments: Pointers,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the caller's arguments, for the function that it meant to call.
    unsafe { ENGINE_PTRCALL.wait()(real(method), object, arguments, result) }
}

unsafe extern "C" fn call(
    method: Bind,
    object: Object,
    arguments: Variants,
    count: i64,
    result: NewVariant,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the caller's arguments, for the function that it meant to call.
    unsafe { ENGINE_CALL.wait()(real(method), object, arguments, count, result, error) }
}

#[inline]
fn real(method: Bind) -> Bind {
    if method.addr() % 2 == 1 {
        stop_at(method.addr() / 2);
    }
    method
}

/// The caller would read a result that nothing wrote, and a panic cannot cross this C function.
#[cold]
fn stop_at(index: usize) -> ! {
    let Miss { class, method } = misses()[index].clone();
    godot_error!(
        "Lightfoot has to stop the game: it needs {class}.{method}, which this export template \
         was built without. Keep it in the template, or export with a standard one."
    );
    process::abort()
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
