import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.needs import program
from worktrial.formats.errors import InputError
from worktrial.repository.patches import diff, patched
from worktrial.repository.trees import Blob, archived, store_tree, write_blobs

CONTENTS = st.sampled_from([b"", b"a\n", b"a\r\nb\r\n", b"a\nb", b"\0\1", b"caf\xe9\n", "é \n".encode()])
FILES = st.builds(Blob, CONTENTS, st.sampled_from(["file", "program"])) | st.just(Blob(b"../x", "link"))
TREES = st.dictionaries(st.sampled_from(["a", "b/a", "my notes.txt", 'dé/"q"', "-x", ":y"]), FILES)


@pytest.fixture(scope="module")
def git():
    program("git")


@pytest.mark.usefixtures("git")
@settings(max_examples=40)
@given(TREES, TREES)
def test_a_patch_turns_one_tree_into_the_other(before, after):
    patch = diff(before, after)
    assert (patched(before, patch) if patch else before) == after


@pytest.mark.usefixtures("git")
@pytest.mark.parametrize("rule", ["* text eol=crlf", "* text=auto", "* ident"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_trees_own_attributes_do_not_change_a_patch(rule, ending):
    before = {".gitattributes": Blob(rule.encode()), "a": Blob(b"$Id$" + ending + b"a" + ending)}
    after = before | {"a": Blob(b"$Id$" + ending + b"b" + ending)}
    assert patched(before, diff(before, after)) == after


def test_an_archive_keeps_modes_and_links_under_a_name_that_its_content_decides(tmp_path):
    tree = {"run": Blob(b"#!/bin/sh\n", "program", 5), "docs/here": Blob(b"../run", "link")}
    name = store_tree(tree, tmp_path)
    assert dict(archived(tmp_path / name)) == tree
    assert store_tree(tree | {"run": Blob(b"#!/bin/sh\n", "program", 9)}, tmp_path) == name


def test_nothing_is_written_through_a_link(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    (outside := tmp_path / "outside").mkdir()
    links = [("folder", Blob(bytes(outside), "link")), ("file", Blob(bytes(outside / "y"), "link"))]
    write_blobs([*links, ("folder/x", Blob(b"x")), ("file", Blob(b"y"))], inside)
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize("path", ["../x", "/x", ".git/config", "a/.GIT/hooks/x"])
def test_a_path_that_leaves_the_tree_is_refused(tmp_path, path):
    with pytest.raises(InputError, match="leaves its folder"):
        write_blobs([(path, Blob(b""))], tmp_path)


def test_a_damaged_archive_is_named(tmp_path):
    file = tmp_path / store_tree({"a": Blob(bytes(range(256)) * 99)}, tmp_path)
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(InputError, match="is not a whole tar file"):
        list(archived(file))
