//! Gives the Windows program its icon, version and manifest, and a larger stack.

/// The main thread's stack, which Windows only reserves. With the usual megabyte or two, `with_deep_stack` would make and
/// destroy a fiber for every event.
const STACK_BYTES: usize = 16 << 20;

/// Does nothing for other systems.
fn main() {
    println!("cargo::rerun-if-changed=resources");
    let target = |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if target("OS") != "windows" {
        return;
    }
    let option = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");

    // The version comes from Cargo.toml.
    let mut resources = winresource::WindowsResource::new();
    resources
        .set_icon("resources/escena.ico")
        .set_manifest(include_str!("resources/escena.manifest"))
        .set("FileDescription", "escena")
        .set("OriginalFilename", "escena.exe");
    // The program works without them, so a computer with no resource compiler can still install it.
    if let Err(error) = resources.compile() {
        println!("cargo::warning=escena.exe will have no icon, version or manifest: {error}");
    }
}
