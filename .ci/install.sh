# Functions that install what a fresh Debian or Ubuntu lacks. Elsewhere they only check for Rust.

TO_PLAY="gcc libc6-dev pkg-config libasound2-dev libegl1 libgl1 libgl1-mesa-dri libx11-xcb1 libxcursor1 libxi6
    libxkbcommon-x11-0 fonts-liberation2"
TO_TEST="xvfb xdotool x11-apps imagemagick unzip neovim poppler-utils fonts-noto-color-emoji fonts-wqy-microhei"
SOUND="--features sound"

need_packages() {
    command -v apt-get >/dev/null || return 0
    lacking=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || lacking="$lacking $package"
    done
    [ -n "$lacking" ] || return 0
    echo "Installing:$lacking" >&2
    [ "$(id -u)" = 0 ] && as_root=env || as_root="sudo env"
    $as_root apt-get update -qq
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $lacking >/dev/null
}

# Debian's own Rust is too old, so where there is none, or an old one, it comes from rustup.
need_rust() {
    wanted=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' Cargo.toml)
    if [ -d "$HOME/.cargo/bin" ]; then PATH=$PATH:$HOME/.cargo/bin; fi
    have=$(cargo --version 2>/dev/null | cut -d. -f2)
    [ "${have:-0}" -lt "$wanted" ] || return 0
    if ! command -v rustup >/dev/null; then
        need_packages curl ca-certificates
        curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
    fi
    export PATH="$HOME/.cargo/bin:$PATH" RUSTUP_TOOLCHAIN="1.$wanted"
    rustup toolchain install "1.$wanted" --profile default
}

need_python_imaging() {
    PYTHON=python3
    "$PYTHON" -c 'import numpy, PIL' 2>/dev/null && return 0
    need_packages python3-numpy python3-pil
    PYTHON=/usr/bin/python3
}

# Node.js, and the packages of the package-lock.json in the folder $1.
need_npm_packages() {
    command -v node >/dev/null || need_packages nodejs
    command -v npm >/dev/null || need_packages npm
    installed=$1/node_modules/.installed-lock.json
    cmp -s "$1/package-lock.json" "$installed" && return 0
    (cd "$1" && npm ci --ignore-scripts)
    cp "$1/package-lock.json" "$installed"
}

# The three browsers, and the packages that drive them.
need_browser_tools() {
    [ -n "${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)}" ] ||
        need_packages chromium
    need_packages firefox-esr webkit2gtk-driver xvfb xdotool fonts-liberation2 fonts-noto-color-emoji
    need_npm_packages tests/web
}
