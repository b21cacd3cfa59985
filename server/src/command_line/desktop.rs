//! What a start by double click needs: telling that it was one, and opening the browser.

use std::io::{self, IsTerminal, Write};
use std::process::{Command, Stdio};

pub fn was_double_clicked() -> bool {
    std::env::args_os().len() == 1 && io::stdin().is_terminal() && comes_from_file_manager()
}

/// The desktop, the Start menu and folder windows are all Explorer.
#[cfg(windows)]
fn comes_from_file_manager() -> bool {
    use winsafe::{HPROCESSLIST, co::TH32CS};
    let Ok(mut list) = HPROCESSLIST::CreateToolhelp32Snapshot(TH32CS::SNAPPROCESS, None) else {
        return false;
    };
    let all = list.iter_processes().map_while(Result::ok);
    let all: Vec<_> = all.map(|it| (it.th32ProcessID, it.th32ParentProcessID, it.szExeFile())).collect();
    let process = |wanted: u32| all.iter().find(|(id, ..)| *id == wanted);
    let parent = process(std::process::id()).and_then(|(_, parent, _)| process(*parent));
    parent.is_some_and(|(.., program)| program.eq_ignore_ascii_case("explorer.exe"))
}

/// Finder has Terminal run the program by its whole path, in a new shell in the home folder.
#[cfg(not(windows))]
fn comes_from_file_manager() -> bool {
    use std::env;
    env::var_os("TERM_PROGRAM").is_some_and(|program| program == "Apple_Terminal")
        && env::args_os().next().is_some_and(|program| std::path::Path::new(&program).is_absolute())
        && env::current_dir().ok() == env::home_dir()
}

/// Does not wait, since a browser that was not running yet may return only when it is closed.
pub fn open_browser(url: &str) {
    let (program, arguments): (std::ffi::OsString, &[&str]) = match std::env::var_os("BROWSER") {
        Some(browser) if !browser.is_empty() => (browser, &[]),
        _ if cfg!(windows) => ("rundll32".into(), &["url.dll,FileProtocolHandler"]),
        _ if cfg!(target_os = "macos") => ("open".into(), &[]),
        _ => ("xdg-open".into(), &[]),
    };
    let mut command = Command::new(program);
    command.args(arguments).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Otherwise the Ctrl-C that stops the server would close the browser too.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    match command.spawn() {
        Ok(mut opener) => drop(std::thread::Builder::new().spawn(move || opener.wait())),
        Err(error) => {
            tracing::warn!("no browser could be started ({error}); `parlor-server link` prints the link")
        }
    }
}

/// The window that a double click opened closes with the program, and would take the error with it.
pub fn wait_until_read() {
    let _ = write!(
        io::stderr(),
        "\nPress Enter to close this window. Die Eingabetaste schließt dieses Fenster. "
    );
    let _ = io::stdin().read_line(&mut String::new());
}
