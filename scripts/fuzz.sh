#!/usr/bin/env bash
# Runs each built fuzz target. What it learns, and any input that fails, stays in build/fuzz/corpus.
# Usage: fuzz.sh [SECONDS_EACH]
set -euo pipefail
cd "$(dirname "$0")/.."

targets=$(find build/fuzz/fuzz -maxdepth 1 -type f -executable | grep .)
for target in $targets; do
  corpus=build/fuzz/corpus/$(basename "$target")
  mkdir -p "$corpus"
  "$target" -max_total_time="${1:-60}" -timeout=10 -artifact_prefix="$corpus-" "$corpus"
done
