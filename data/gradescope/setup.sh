#!/usr/bin/env bash
# Gradescope runs this once, to build the image. It installs jackblack-db beside itself.
set -euo pipefail
cd "$(dirname "$0")"

install() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

for tool in @TOOLS@; do
    command -v "${tool%:*}" > /dev/null || install "${tool#*:}"
done

# Ubuntu 22.04's own Python is too old for jackblack-db.
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3.11
fi
"$python" -c 'import ensurepip' 2> /dev/null || install "$python" "$python-venv"

"$python" -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check ./*.whl
venv/bin/jackblack-db --version
