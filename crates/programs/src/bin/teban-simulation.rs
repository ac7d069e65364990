//! The `teban-simulation` program.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    teban_runtime::run(teban_simulation::start)
}
