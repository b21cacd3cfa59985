//! Turns the bytes of a text file into text, whichever program saved it.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Enough to tell encodings apart, and it keeps a long file quick.
const SAMPLE_BYTES: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Charset {
    Web(&'static Encoding),
    /// Code page 850, which Excel writes as "CSV (MS-DOS)" and browsers do not know.
    Dos,
}

impl Charset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Web(encoding) => encoding.name(),
            Self::Dos => "dos",
        }
    }

    fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Web(encoding) => encoding.decode_without_bom_handling(bytes).0,
            Self::Dos => yore::code_pages::CP850.decode(bytes),
        }
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if ["dos", "cp850"].iter().any(|dos| name.eq_ignore_ascii_case(dos)) {
            return Ok(Self::Dos);
        }
        let known = Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self::Web).ok_or("give an encoding such as utf-8, windows-1252, macintosh or dos")
    }
}

/// The text, and its encoding unless the bytes left no doubt about it.
pub fn decode(bytes: &[u8], chosen: Option<Charset>) -> (Cow<'_, str>, Option<Charset>) {
    if let Some(charset) = chosen {
        return (charset.decode(bytes), chosen);
    }
    if let Some((encoding, _)) = Encoding::for_bom(bytes).filter(|&(encoding, _)| encoding != UTF_8) {
        return (encoding.decode_with_bom_removal(bytes).0, None);
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.into(), None);
    }
    // Line by line, because a list that was pieced together can be partly in UTF-8.
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let legacy = lines().filter(|line| str::from_utf8(line).is_err());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&legacy.flatten().copied().take(SAMPLE_BYTES).collect::<Vec<u8>>(), true);
    let charset = Charset::Web(detector.guess(None, Utf8Detection::Deny));
    let text = lines().map(|line| str::from_utf8(line).map_or_else(|_| charset.decode(line), Cow::from));
    (text.collect::<String>().into(), Some(charset))
}
