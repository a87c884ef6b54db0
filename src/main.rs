//! The `changebook` command.

// Parsing and templating make millions of small allocations on all cores.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    changebook::run()
}
