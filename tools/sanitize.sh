#!/usr/bin/env bash
# Runs code under AddressSanitizer and UndefinedBehaviorSanitizer.
#   tools/sanitize.sh [test] [FLAG...]           the unit tests, with doctest's flags, and every fuzzer's seeds
#   tools/sanitize.sh fuzz SECONDS [FAMILY...]   each family of parsers, or those named, for that long
# The corpus grows in build/sanitize/corpus, and an input that fails is kept in build/sanitize/findings.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/dependencies.sh
source tools/dependencies.sh
# shellcheck source=tools/build.sh
source tools/build.sh
folder=build/sanitize

# Runs the families, or all of them, with one flag of libFuzzer's that says for how long.
fuzz() {
  local extent=$1 family corpus failed=0 families=("${@:2}")
  ((${#families[@]} > 0)) || mapfile -t families < <("$folder/bin/soundrose-fuzz")
  ((${#families[@]} > 0)) || fail "$folder/bin/soundrose-fuzz lists no family."
  for family in "${families[@]}"; do
    corpus=$folder/corpus/$family
    mkdir -p "$corpus" "$folder/findings"
    if SOUNDROSE_FAMILY=$family SOUNDROSE_CORPUS=$corpus SOUNDROSE_THREADS=1 "$folder/bin/soundrose-fuzz" "$extent" \
      -max_len=16384 -timeout=20 -malloc_limit_mb=256 -rss_limit_mb=2048 "-artifact_prefix=$folder/findings/$family-" \
      "$corpus" 2>"$corpus.log"; then
      echo "$family: $(tail -n 1 "$corpus.log")"
    else
      failed=1
      echo "$family: FAILED"
      grep -v '^#[0-9]' "$corpus.log" | tail -n 60
    fi
  done
  return "$failed"
}

export UBSAN_OPTIONS=print_stacktrace=1
case ${1:-test} in
  test)
    build sanitize --target soundrose-tests soundrose-fuzz
    # ASan replaces operator new, which hides it from the counter that this one test checks.
    "$folder/bin/soundrose-tests" --test-case-exclude='the allocation counter*' "${@:2}"
    fuzz -runs=0
    ;;
  fuzz)
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "Give the seconds for each family, as in: ./dev fuzz 300"
    build sanitize --target soundrose-fuzz
    fuzz "-max_total_time=$2" "${@:3}"
    ;;
  *) fail "Usage: tools/sanitize.sh [test [FLAG...] | fuzz SECONDS [FAMILY...]]" ;;
esac
