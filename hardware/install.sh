#!/usr/bin/env bash
# Installs this checkout as a service on Raspberry Pi OS Bookworm or Trixie (64-bit).
# Run it again to upgrade: games, settings and the calibration are kept, and so are the options' choices.
set -euo pipefail
umask 022

hardware=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
checkout=$(dirname "$hardware")
home=/opt/dicetable
data=/var/lib/dicetable
units=/etc/systemd/system
udev_rules=/etc/udev/rules.d
usage="Usage: sudo $0 [--kiosk | --no-kiosk] [--hotspot | --no-hotspot]
  --kiosk       show the scoreboard on the Pi's own HDMI
  --no-hotspot  never open a Wi-Fi network of the Pi's own"

fail() {
    echo "$1" >&2
    exit 1
}

is_enabled() {
    systemctl is-enabled --quiet "$1" 2>/dev/null
}

# Sets $hotspot and $kiosk to yes or no: as asked, or else as they were.
choose_options() {
    local option
    hotspot=no kiosk=no
    if is_enabled dicetable-kiosk; then kiosk=yes; fi
    if is_enabled dicetable-hotspot; then hotspot=yes; fi
    if [[ ! -e $units/dicetable-hotspot.service ]] && is_enabled NetworkManager; then hotspot=yes; fi
    for option; do
        case $option in
        --hotspot) hotspot=yes ;;
        --no-hotspot) hotspot=no ;;
        --kiosk) kiosk=yes ;;
        --no-kiosk) kiosk=no ;;
        -h | --help) echo "$usage" && exit ;;
        *) fail "$option is not an option. $usage" ;;
        esac
    done
    if [[ $hotspot == yes ]] && ! is_enabled NetworkManager; then
        fail "The hotspot needs NetworkManager, which this system does not use. Add --no-hotspot."
    fi
    if [[ $kiosk == yes ]] && is_enabled display-manager; then
        fail "The kiosk needs Raspberry Pi OS Lite. On a desktop, add --no-kiosk and use its browser."
    fi
}

check_system() {
    [[ $EUID == 0 ]] || fail "Run this as root: sudo $0"
    command -v apt-get >/dev/null || fail "This installer needs Raspberry Pi OS or another Debian."
    [[ $(getconf LONG_BIT) == 64 ]] || fail "OpenCV needs the 64-bit Raspberry Pi OS. Write that to the card."
}

install_packages() {
    local packages=(python3-venv polkitd) pi_packages=(python3-lgpio) package
    command -v rpicam-vid >/dev/null || pi_packages+=(rpicam-apps-lite)
    [[ $hotspot == no ]] || packages+=(dnsmasq-base iw)
    # Bookworm's cage exits without xwayland, though it does not depend on it.
    [[ $kiosk == no ]] || packages+=(cage chromium fonts-dejavu-core libgl1-mesa-dri libpam-systemd xwayland)
    apt-get update -qq
    # Only Raspberry Pi OS has these. Elsewhere the table runs with a webcam and a Pico.
    for package in "${pi_packages[@]}"; do
        if apt-cache show "$package" &>/dev/null; then
            packages+=("$package")
        else
            echo "Skipping $package, which this system does not offer."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

create_user() {
    getent group gpio >/dev/null || groupadd --system gpio
    getent passwd dicetable >/dev/null ||
        useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin dicetable
    usermod --append --groups gpio,video,dialout dicetable
    install -d -o dicetable -g dicetable -m 750 "$data" /var/cache/dicetable
    [[ -e $data/settings.toml ]] || install -m 644 "$hardware/settings.toml" "$data/settings.toml"
}

# Builds in whichever of two folders is not in use, so that a failed upgrade leaves the table as it was.
install_program() {
    local next=$home/a
    [[ $(readlink "$home/current") != "$next" ]] || next=$home/b
    echo "Installing the program and its libraries. This takes a few minutes."
    # lgpio comes from apt, as it has no wheel for Python 3.13. Everything else is our own copy.
    /usr/bin/python3 -m venv --clear --system-site-packages "$next"
    "$next/bin/pip" install --quiet --no-cache-dir --ignore-installed --prefer-binary "$checkout"
    "$next/bin/dicetable" serve --help >/dev/null
    sync --file-system "$next"
    ln -sfn "$next" "$home/current"
}

install_service() {
    local extra
    install -D -m 755 "$hardware/pi/dicetable" /usr/local/bin/dicetable
    install -D -m 644 -t "$units" "$hardware"/pi/*.service
    install -D -m 644 -t "$udev_rules" "$hardware/pi/70-dicetable.rules"
    rm -f "$udev_rules/70-dicetable-kiosk.rules"
    [[ $kiosk == no ]] || install -m 644 -t "$udev_rules" "$hardware/pi/70-dicetable-kiosk.rules"
    install -D -m 644 -t /etc/polkit-1/rules.d "$hardware/pi/50-dicetable-poweroff.rules"
    install -D -m 644 -t /etc/NetworkManager/conf.d "$hardware/pi/dicetable-wifi.conf"
    systemctl enable --quiet dicetable
    for extra in hotspot kiosk; do
        if [[ ${!extra} == yes ]]; then
            systemctl enable --quiet "dicetable-$extra"
        else
            systemctl disable --quiet "dicetable-$extra"
        fi
    done
}

start_service() {
    if [[ ! -d /run/systemd/system ]]; then
        echo "Installed. systemd is not running here, so the table starts at the next boot."
        return
    fi
    udevadm control --reload
    udevadm trigger --subsystem-match=tty --subsystem-match=gpio --subsystem-match=input
    systemctl daemon-reload
    systemctl stop dicetable-hotspot dicetable-kiosk
    [[ $hotspot == no ]] || systemctl start dicetable-hotspot
    systemctl restart dicetable || fail "Installed, but the table did not start. Run: sudo dicetable doctor"
    echo "The table is running, and starts at every boot. For its address, run: sudo dicetable doctor"
    [[ $hotspot == no ]] || echo "For its own Wi-Fi's password and label, run: sudo dicetable hotspot label"
}

main() {
    choose_options "$@"
    check_system
    install_packages
    create_user
    install_program
    install_service
    start_service
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
