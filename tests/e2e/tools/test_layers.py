"""The lint of the order of the kernel's folders."""

import subprocess
import sys

import pytest
from harness import ROOT


@pytest.mark.parametrize("name, included, fault", [
    ("kernel/app/a.cpp", "ledger/ledger.hpp", ""),
    ("kernel/workbench/api/a.cpp", "workbench/http/messages.hpp", ""),
    ("kernel/ledger/a.cpp", "app/runner.hpp", ":2: ledger/ may not include app/"),
    ("kernel/other/a.cpp", "base/log.hpp", ": other/ has no place in the order of tools/layers.py"),
])
def test_a_folder_includes_only_those_before_it(tmp_path, name, included, fault):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(f'#include <string>\n#include "{included}"\n')
    done = subprocess.run([sys.executable, ROOT / "tools/layers.py", name], cwd=tmp_path,
                          capture_output=True, text=True)
    assert (done.returncode, done.stdout) == ((1, f"{name}{fault}\n") if fault else (0, ""))
