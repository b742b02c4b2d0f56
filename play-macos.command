#!/bin/sh
# Double-click this in the Finder to play. It also runs in a terminal on Linux.
cd "$(dirname "$0")" || exit
# Where uv's installer and Homebrew put it, in case this shell has not been told.
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"

if [ ! -f pyproject.toml ]; then
    echo "This file must stay in the dice table's folder. Put it back, and make an alias of it instead."
    exit 1
fi
if ! command -v uv >/dev/null; then
    echo "The dice table needs uv, a free tool that fetches Python and the libraries."
    echo "To install it, paste this line into a new Terminal window and press Return:"
    echo
    echo "    curl -LsSf https://astral.sh/uv/install.sh | sh"
    echo
    echo "Then double-click this file again."
    exit 1
fi
echo "Starting the dice table. The first start needs the internet, and may take a few minutes."
exec uv run dicetable play "$@"
