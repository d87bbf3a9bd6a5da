#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image (Ubuntu 22.04, Python 3.10).
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-venv git
python3 -m venv venv

# kktcheck is not on PyPI. Put its wheel in the zip, or write a git URL here: git+https://HOST/OWNER/kktcheck@TAG
venv/bin/pip install --no-cache-dir source/kktcheck-*.whl

# An assignment that cannot be graded fails the build, before any student sees it.
venv/bin/kktcheck check source/assignment.yaml
