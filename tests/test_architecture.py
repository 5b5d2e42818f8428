"""The rules of docs/architecture.md that import-linter cannot express."""

import ast
import re
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter

import grimp
import pytest

from openviking.learning.learners import LEARNERS
from openviking.operations.handlers import handlers
from tests.helpers import ROOT

pytestmark = pytest.mark.slow

PACKAGES = ("openviking", "openviking_cli")


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text())))


@pytest.fixture(autouse=True, scope="module")
def _free_the_trees():
    """They would slow the garbage collector for every later test."""
    yield
    nodes_of.cache_clear()


def nodes(*folders):
    for folder in folders:
        paths = sorted((ROOT / folder).rglob("*.py"))
        assert paths, folder
        for path in paths:
            for node in nodes_of(path):
                yield path.relative_to(ROOT).as_posix(), node


def strings(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}


def test_the_client_and_the_server_never_touch_the_ledger():
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes("openviking/client", "openviking/server")
        if isinstance(node, ast.Attribute) and node.attr == "ledger"
    ]
    assert found == []


def test_the_worker_names_no_operation():
    actions = {handler.action for handler in handlers()}
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes("openviking/worker")
        if isinstance(node, ast.Constant) and node.value in actions
    ]
    assert found == []


def test_only_the_stored_author_is_compared_with_a_learners_name():
    found = [
        path
        for path, node in nodes(*PACKAGES)
        if isinstance(node, ast.Compare)
        and any(
            strings(side) & LEARNERS.keys()
            for side in (node.left, *node.comparators)
            if isinstance(side, ast.Constant | ast.Tuple | ast.Set | ast.List)
        )
    ]
    assert found == ["openviking/store/erasure/footprint.py"]


def test_no_modules_import_each_other():
    """Imports inside functions count too. A cycle raises, and names its modules."""
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path, node in nodes(*PACKAGES):
        is_apart = path.startswith(("openviking/testing", "openviking/server"))
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not is_apart:
            homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_the_modules_that_the_docs_name_exist(page):
    named = re.findall(r"`([a-z_]+(?:/[a-z_]+)+\.py)`", (ROOT / page).read_text())
    roots = (ROOT, ROOT / "openviking")
    assert [name for name in named if not any((root / name).exists() for root in roots)] == []
