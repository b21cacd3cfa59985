//! Why the server does not start, in the language of whoever starts it.

use std::fmt::Display;
use std::sync::OnceLock;

use parlor_catalogue::Language;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// Chooses, once, the language of this process's start-up errors by a locale such as `de_AT.UTF-8`.
pub fn set_language(locale: &str) {
    LANGUAGE.get_or_init(|| Language::of_locale(locale));
}

pub fn system_locale() -> String {
    let names = ["PARLOR_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"];
    let locales = names.into_iter().filter_map(|name| std::env::var(name).ok());
    // On a Mac, Terminal sets LANG. Asking the system there would need Apple's SDK to build.
    #[cfg(windows)]
    let locales = locales.chain(sys_locale::get_locale());
    locales.into_iter().find(|locale| !locale.is_empty()).unwrap_or_default()
}

pub fn text(key: &str, values: &[(&str, &dyn Display)]) -> String {
    LANGUAGE.get().unwrap_or(&Language::DEFAULT).text(key, values).unwrap_or_else(|| key.into())
}

/// `say!("server.port_in_use", port = 7275)` is that text with its placeholders filled in.
macro_rules! say {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::wording::text($key, &[$((stringify!($name), &$value)),*])
    };
}
pub(crate) use say;
