//! Takes over the terminal, and gives it back however the client ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, SetTitle};
use crossterm::{cursor, execute, queue};
use ratatui::{DefaultTerminal, Frame};

static TAKEN: AtomicBool = AtomicBool::new(false);
const PUSH_TITLE: &str = "\x1b[22;0t";
const POP_TITLE: &str = "\x1b[23;0t";

pub struct Terminal {
    screen: DefaultTerminal,
    title: String,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        let screen = ratatui::try_init().inspect_err(|_| _ = ratatui::try_restore())?;
        let taken = Self { screen, title: String::new() };
        // Also for a panic in another task, which would leave this screen running on a restored terminal.
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(101);
        }));
        TAKEN.store(true, Ordering::SeqCst);
        execute!(
            io::stdout(),
            terminal::Clear(terminal::ClearType::All),
            Print(PUSH_TITLE),
            EnableMouseCapture
        )?;
        // An old Windows console cannot, and then pasted text counts as typed.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(taken)
    }

    pub fn show(&mut self, title: &str, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if self.title != title {
            title.clone_into(&mut self.title);
            execute!(io::stdout(), SetTitle(title))?;
        }
        // A terminal that knows these codes shows the frame all at once.
        queue!(io::stdout(), terminal::BeginSynchronizedUpdate)?;
        self.screen.draw(draw)?;
        execute!(io::stdout(), terminal::EndSynchronizedUpdate)
    }

    /// Makes the next `show` draw everything anew.
    pub fn forget(&mut self) -> io::Result<()> {
        self.screen.swap_buffers();
        execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))
    }

    pub fn ring(&mut self) {
        let _ = io::stdout().write_all(b"\x07");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        // ratatui would report a failure to do this with `eprintln!`, which panics on a closed terminal.
        if self.screen.show_cursor().is_err() {
            std::process::exit(129);
        }
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), terminal::EndSynchronizedUpdate, DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, ResetColor, SetTitle(""), Print(POP_TITLE));
        let _ = ratatui::try_restore().and(execute!(io::stdout(), cursor::Show));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself once more, inside a pseudo-terminal, to panic there.
    #[test]
    fn a_panic_gives_the_terminal_back_and_leaves_its_message_on_show() {
        if std::env::var_os("PARLOR_TEST_PANIC").is_some() {
            let _terminal = super::Terminal::enter().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env("PARLOR_TEST_PANIC", "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        let output = String::from_utf8_lossy(&output);
        let position = |text| output.find(text).unwrap_or_else(|| panic!("no {text:?} in {output:?}"));
        assert!(
            position("\x1b[?1049h") < position("\x1b[?1049l")
                && position("\x1b[?1049l") < position("on purpose")
        );
        assert_eq!(pty.master.get_termios().unwrap(), cooked);
    }
}
