#!/usr/bin/env bash
# Installs each package of benchmarks/peers.txt that can be, and names the others.
set -euo pipefail
cd "$(dirname "$0")/.."

# edmkit's k-d tree has wheels only for free-threaded Python, which conda-forge has.
if [[ ! -e build/peers/edmkit ]] && command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$PWD/build/peers/edmkit" --channel conda-forge \
    python-freethreading=3.14 pip
fi

grep -v '^#' benchmarks/peers.txt | while read -r -a packages; do
  peer=${packages[0]}
  python=build/peers/$peer/bin/python
  [[ -x $python ]] || python=.venv/bin/python
  log=build/install-$peer.log
  "$python" -m pip install --upgrade "${packages[@]}" >"$log" 2>&1 ||
    echo "$peer could not be installed, so it is left out of the comparisons; see $log" >&2
done
