import re
from collections import Counter
from importlib import import_module
from pathlib import Path


def test_no_two_public_classes_share_a_name():
    names = Counter()
    for package in ("hw", "dos", "engine", "zztick", "frontend"):
        for path in Path(import_module(package).__file__).parent.rglob("*.py"):
            names.update(re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text(encoding="utf-8")))
    assert (len(names) > 100, [name for name, count in names.items() if count > 1]) == (True, [])
