#!/usr/bin/env python3
"""Accepts only the files that hardcase checked when it made this package.

The puzzle's rules are written in Rust, so they could not be shipped. This program
notices a damaged file, but cannot judge a new one: give that to the puzzle's own
command, or put it among the problem folder's cases and generate the package again.
"""

import hashlib
import sys

VALID = 42
INVALID = 43
CHECKSUMS = {
    "@CHECKSUMS@",
}

if hashlib.sha256(sys.stdin.buffer.read()).hexdigest() in CHECKSUMS:
    sys.exit(VALID)
print("this is not one of the files that hardcase checked", file=sys.stderr)
sys.exit(INVALID)
