#!/usr/bin/env bash
# Builds in build/, packs the result as a wheel in build/wheel, and installs that in .venv.
# Usage: install_build.sh [CMAKE_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."

cmake --preset release -DTAKENS_PYTHON=ON -DPython_EXECUTABLE="$PWD/.venv/bin/python" "$@"
cmake --build build
rm -rf build/wheel
.venv/bin/pip wheel --quiet --no-build-isolation --no-deps --wheel-dir build/wheel \
  --config-settings cmake.source-dir=cmake/prebuilt .
.venv/bin/pip install --quiet --force-reinstall --no-deps build/wheel/*.whl
