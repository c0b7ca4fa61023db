# What the scripts of this folder share. They source it in the root of the checkout.

debian() { # Installs these packages, unless they are all there. Other systems must have their like.
    if ! hash dpkg 2>/dev/null || dpkg -s "$@" &>/dev/null; then return; fi
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" \
        >/dev/null
}

copy_sources() { # Into this folder, of which only build/ is kept.
    mkdir -p "$1/build"
    find "$1" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$1"
}
