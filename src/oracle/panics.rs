//! A panic in the code under test, as a value.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = Cell::default();
    static LOCATION: RefCell<Option<String>> = RefCell::default();
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Panic {
    pub message: String,
    pub location: String,
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}: {}", self.location, self.message)
    }
}

/// Runs `code`. Its panic does not reach the hook, which would print it at each step of
/// shrinking, or under libFuzzer abort. Any other panic still does.
pub(crate) fn catch<T>(code: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() {
                LOCATION.set(info.location().map(ToString::to_string))
            } else {
                previous(info)
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<&str>()
            .copied()
            .or(payload.downcast_ref::<String>().map(String::as_str));
        Panic {
            message: text.unwrap_or("a panic with no message").to_owned(),
            location: LOCATION.take().unwrap_or_else(|| "an unknown place".to_owned()),
        }
    })
}
