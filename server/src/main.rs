//! The `parlor-server` binary.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    parlor_server::work_if_asked().unwrap_or_else(parlor_server::main)
}
