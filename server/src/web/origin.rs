//! Keeps foreign web pages from reaching the server through their visitors' browsers.

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use url::{Host, Url};

use crate::wording::say;

/// No stranger can register a name under these, so DNS rebinding cannot produce one.
/// They are reserved, or not in the public DNS, or belong to the maker of a router.
const LOCAL_ENDINGS: [&str; 12] = [
    ".local",
    ".localhost",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".intranet",
    ".corp",
    ".private",
    ".fritz.box",
    ".speedport.ip",
];

/// The public URL and the origins allowed by flag.
pub struct Origins(pub Vec<Url>);

impl Origins {
    /// Programs send no `Origin`, and are let through.
    pub fn allow_request(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let is_allowed = origin.to_str().is_ok_and(|origin| self.allow(origin, host(headers)));
        if !is_allowed {
            crate::notice::rarely!(
                ?origin,
                "refusing a page; if it is yours, name it with --public-url or --allow-origin"
            );
        }
        is_allowed
    }

    fn allow(&self, origin: &str, host: &str) -> bool {
        let Ok(page) = Url::parse(origin) else { return false };
        let is_ours = |url: &Url| url.origin() == page.origin();
        let asked_for = Url::parse(&format!("{}://{host}", page.scheme()));
        self.0.iter().any(is_ours) || (asked_for.is_ok_and(|url| is_ours(&url)) && is_local(&page))
    }

    /// Whether our own page, opened under this `Host`, may connect.
    pub fn allow_page_at(&self, host: &str) -> bool {
        ["http", "https"].iter().any(|scheme| self.allow(&format!("{scheme}://{host}"), host))
    }
}

pub fn host(headers: &HeaderMap) -> &str {
    headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => {
            let name = name.strip_suffix('.').unwrap_or(name);
            !name.contains('.') || LOCAL_ENDINGS.iter().any(|end| name.ends_with(end))
        }
        address => address.is_some(),
    }
}

/// Reads the value of `flag`.
pub fn web_url(flag: &str, text: &str) -> Result<Url, String> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && (url.username(), url.password(), url.query(), url.fragment()) == ("", None, None, None)
    };
    let url = Url::parse(text.trim()).ok().filter(is_plain);
    url.ok_or_else(|| say!("server.bad_url", flag = flag, text = text.escape_debug()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_may_connect_only_from_a_name_that_no_stranger_can_have() {
        let origins = Origins(vec![web_url("", "https://Club.example/games/").unwrap()]);
        for host in ["192.0.2.7:7275", "[::1]:7275", "localhost:7275", "pi", "Pi.local:7275", "pi.fritz.box"]
        {
            assert!(origins.allow(&format!("http://{host}"), host), "{host}");
        }
        for host in ["pc.speedport.ip", "pc.home:7275", "pc.localdomain", "pc.local.:7275", "a.localhost"] {
            assert!(origins.allow_page_at(host), "{host}");
        }
        for host in ["evil.example.", "home.example", "pc.homes", "evil.box", "evilspeedport.ip"] {
            assert!(!origins.allow_page_at(host), "{host}");
        }
        assert!(origins.allow("https://club.example", "127.0.0.1:7275"));
        for (origin, host) in [
            ("http://evil.example:7275", "evil.example:7275"),
            ("http://pi.local.evil.example", "pi.local.evil.example"),
            ("http://evil.example", "192.0.2.7:7275"),
            ("http://192.0.2.7:8000", "192.0.2.7:7275"),
            ("http://club.example", "club.example"),
            ("null", "localhost"),
            ("file://localhost", "localhost"),
        ] {
            assert!(!origins.allow(origin, host), "{origin}");
        }
    }
}
