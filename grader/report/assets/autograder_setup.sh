#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image. The zip has the program and its
# libraries in it, so there is nothing to install.
set -euo pipefail
cd "$(dirname "$0")"

chmod +x program/loader program/loopgrade
if ! program/loader --library-path program/lib program/loopgrade --version; then
    echo "loopgrade cannot run here. Export the zip on a machine of this kind: $(uname -sm)." >&2
    exit 1
fi
