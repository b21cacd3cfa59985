//! A worker by itself: type an order as a line of JSON, and read its report.

fn main() -> std::process::ExitCode {
    parlor_python::work()
}
