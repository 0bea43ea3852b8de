"""Each layer imports only from those below it."""

import ast
from pathlib import Path

import pytest

LAYERS = ["hw", "dos", "engine", "zztick", "frontend"]


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_point_one_way(layer):
    higher = set(LAYERS[LAYERS.index(layer) + 1 :])
    sources = list((Path(__file__).parents[1] / layer).rglob("*.py"))
    assert sources
    assert [path for path in sources if higher & set(imported_packages(path))] == []
