//! Reads lines from a pipe or a file, however its editor saved it.

use std::io::{self, BufReader, Read};
use std::thread;

use tokio::sync::mpsc;

/// Twice what the server takes in one message. The rest of a longer line is dropped.
const LONGEST_LINE: usize = 32 * 1024;

/// The lines of standard input. A thread reads them, since a blocked read must not hold up the exit.
pub fn stdin() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || read(io::stdin(), |line| sender.blocking_send(line).is_ok()));
    lines
}

/// Takes UTF-8, UTF-16 with a byte order mark or Windows-1252, and lines that end in LF, CRLF or CR.
fn read(source: impl Read, mut deliver: impl FnMut(String) -> bool) {
    let mut bytes = BufReader::new(source).bytes().map_while(Result::ok).peekable();
    let big_endian = bytes.next_if(|byte| matches!(byte, 0xfe | 0xff)).map(|first| {
        bytes.next();
        first == 0xfe
    });
    let units = std::iter::from_fn(|| match big_endian {
        None => bytes.next().map(u16::from),
        Some(true) => Some(u16::from_be_bytes([bytes.next()?, bytes.next()?])),
        Some(false) => Some(u16::from_le_bytes([bytes.next()?, bytes.next()?])),
    });
    let decode = |line: Vec<u16>| {
        let text = if big_endian.is_some() {
            String::from_utf16_lossy(&line)
        } else {
            String::from_utf8(line.iter().map(|unit| *unit as u8).collect())
                .unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
        };
        text.trim_start_matches('\u{feff}').to_owned()
    };
    let (mut line, mut after_cr) = (Vec::new(), false);
    for unit in units {
        let ends_line = unit == 0x0d || (unit == 0x0a && !after_cr);
        after_cr = unit == 0x0d;
        if ends_line && !deliver(decode(std::mem::take(&mut line))) {
            return;
        }
        if !ends_line && unit != 0x0a && line.len() < LONGEST_LINE {
            line.push(unit);
        }
    }
    if !line.is_empty() {
        deliver(decode(line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        read(bytes, |line| {
            lines.push(line);
            true
        });
        lines
    }

    #[test]
    fn every_usual_way_to_save_a_script_gives_the_same_lines() {
        let utf16 =
            |to: fn(u16) -> [u8; 2]| "\u{feff}Größe\r\n\r\ne\r\n".encode_utf16().flat_map(to).collect();
        let files: [Vec<u8>; 7] = [
            "Größe\n\ne\n".into(),
            "Größe\n\ne".into(),
            "\u{feff}Größe\r\n\r\ne\r\n".into(),
            "Größe\r\re\r".into(),
            b"Gr\xf6\xdfe\n\ne\n".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(lines(&file), ["Größe", "", "e"], "{file:?}");
        }
    }

    #[test]
    fn an_endless_line_is_cut_and_stays_one_line() {
        let lines = lines(format!("{}\nnext\n", "x".repeat(100_000)).as_bytes());
        assert_eq!((lines[0].len(), lines[1].as_str(), lines.len()), (LONGEST_LINE, "next", 2));
    }
}
