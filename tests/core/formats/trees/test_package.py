import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.formats.trees.package import Package
from support.books import unzipped, zipped

WHOLE = zipped({"a/One.xml": "<a>" + "salt " * 200 + "</a>", "a/é b.xml": "<b/>"})


def with_byte(data, after, offset, byte):
    at = data.index(after) + offset
    return data[:at] + bytes([byte]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"Plain words", "damaged"),
        (WHOLE[:-30], "damaged"),
        (with_byte(WHOLE, b"a/One.xml", 14, 0), "damaged"),
        (with_byte(WHOLE, b"PK\1\2", 8, 1), "encrypted with a password"),
        *((zipped({name: ""}), "points outside") for name in ("../a", "/a", "a\\..\\b", "C:a")),
    ],
    ids=range(8),
)
def test_a_bad_archive_gets_one_message(data, problem):
    with pytest.raises(DiglotError, match=problem):
        Package(data)


@pytest.mark.parametrize(
    ("limit", "problem"),
    [
        ("MAX_PARTS", "limit of 1 parts"),
        ("MAX_UNPACKED_BYTES", "unpacked"),
        ("MAX_PART_BYTES", "One.xml is larger"),
    ],
)
def test_limits(monkeypatch, limit, problem):
    monkeypatch.setattr(f"diglot.core.formats.trees.package.{limit}", 1)
    with pytest.raises(DiglotError, match=problem):
        Package(WHOLE).read("a/One.xml")


def test_a_link_finds_its_part_however_it_is_spelled():
    package = Package(WHOLE)
    assert package.anchor("../a/one.XML#x%20y", "a/é b.xml") == "a/One.xml#x y"
    assert package.locate("%C3%A9%20b.xml", "a/One.xml") == "a/é b.xml"
    assert package.locate("https://example.com/a/One.xml") is None


def test_only_the_changed_parts_change():
    assert unzipped(Package(WHOLE).repacked({"a/é b.xml": b"<c/>"})) == unzipped(WHOLE) | {
        "a/é b.xml": b"<c/>"
    }
