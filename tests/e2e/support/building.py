"""Builds plugins outside the tree."""

import subprocess

from harness import ROOT

NATIVE = ROOT / "tests/e2e/support/native"


def compile_library(source, target, *options, include=ROOT / "sdk/include"):
    target.parent.mkdir(parents=True, exist_ok=True)
    compiler = ["cc", "-std=gnu11"] if source.suffix == ".c" else ["c++", "-std=c++20"]
    subprocess.run([*compiler, "-shared", "-fPIC", "-I", include, *options, "-o", target, source],
                   check=True)
    return target
