//! Why the server does not start, in the language of whoever starts it.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use parlor_catalogue::Catalogue;

static IS_GERMAN: AtomicBool = AtomicBool::new(false);

/// Chooses the language of this process's start-up errors by a locale such as `de_AT.UTF-8`. Until then it is English.
pub fn set_language(locale: &str) {
    let language = locale.split(['_', '-', '.', '@', ':']).next().unwrap_or_default();
    IS_GERMAN.store(language.eq_ignore_ascii_case("de"), Ordering::Relaxed);
}

pub fn system_locale() -> String {
    let names = ["PARLOR_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"];
    let locales = names.into_iter().filter_map(|name| std::env::var(name).ok());
    // On a Mac, Terminal sets LANG. Asking the system there would need Apple's SDK to build.
    #[cfg(windows)]
    let locales = locales.chain(sys_locale::get_locale());
    locales.into_iter().find(|locale| !locale.is_empty()).unwrap_or_default()
}

/// The catalogue is read anew each time, since a server that runs has no use for it.
pub fn text(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let language = if IS_GERMAN.load(Ordering::Relaxed) { "de" } else { "en" };
    Catalogue::load(language, "server").text(key, values).unwrap_or_else(|| key.into())
}

/// `say!("server.port_in_use", port = 7275)` is that text with its placeholders filled in.
macro_rules! say {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::wording::text($key, &[$((stringify!($name), &$value)),*])
    };
}
pub(crate) use say;
