import pytest

from diglot.core.formats.xliff.document import XliffDocument
from support.books import written
from support.format_contract import CHINESE

SOURCE, OLD = "Your files will be deleted.", "文件将被保存。"


def version_1(target="", unit="", trados=None, match=None):
    marked = '<mrk mtype="seg" mid="1">{}</mrk>'.format
    body = f"<target {target}>{OLD}</target>"
    if match is not None:
        body += f'<alt-trans match-quality="{match}"><target>{OLD}</target></alt-trans>'
    if trados is not None:
        body = f"<seg-source>{marked(SOURCE)}</seg-source><target>{marked(OLD)}</target>"
        body += f'<sdl:seg-defs><sdl:seg id="1" {trados}/></sdl:seg-defs>'
    return (
        '<xliff version="1.2" xmlns:mq="MQXliff" xmlns:sdl="urn:sdl">'
        '<file source-language="en" target-language="zh-CN"><body>'
        f'<trans-unit id="1" {unit}><source>{SOURCE}</source>{body}</trans-unit>'
        "</body></file></xliff>"
    )


def version_2(state):
    return (
        '<xliff version="2.0" srcLang="en" trgLang="zh-CN"><file id="f"><unit id="1">'
        f"<segment {state}><source>{SOURCE}</source><target>{OLD}</target></segment>"
        "</unit></file></xliff>"
    )


@pytest.mark.parametrize(
    "xml",
    [
        version_1('state="needs-review-translation" state-qualifier="fuzzy-match"'),
        version_1('state-qualifier="id-match"'),
        version_1('state="translated" state-qualifier="rejected-inaccurate"'),
        version_1('state="x-fuzzy"'),
        version_1('state="needs-review-translation"', match="78%"),
        version_1(unit='xmlns:m="m" m:trans-origin="tm" m:score="0.78" m:confirmed="0"'),
        version_1(unit='mq:status="Rejected"'),
        version_1('state="translated"', 'mq:status="Rejected"'),
        version_1(unit='mq:status="PreTranslated" mq:percent="85"'),
        version_1(trados='conf="Draft" origin="tm" percent="78"'),
        version_1(trados='origin="auto-propagated" percent="99"'),
        version_1(trados='conf="RejectedSignOff"'),
        version_2('state="initial"'),
        version_2('state="translated" subState="tool:rejected"'),
    ],
)
def test_an_untrue_target_is_a_hint_and_its_replacement_counts(xml):
    document = XliffDocument(xml)
    assert not document.given(CHINESE)
    assert OLD in document.segments[0].note
    redone = XliffDocument(written(document, "文件将被删除。"))
    assert redone.given(CHINESE)[1].translation.text == "文件将被删除。"


@pytest.mark.parametrize(
    "xml",
    [
        version_1('state="translated" state-qualifier="fuzzy-match"'),
        version_1('state="final" state-qualifier="rejected-grammar"'),
        version_1('state-qualifier="exact-match"'),
        version_1(unit='mq:status="PreTranslated" mq:percent="101"'),
        version_1(unit='mq:status="ManuallyConfirmed" mq:percent="85"'),
        version_1(trados='conf="Translated" origin="tm" percent="78"'),
        version_1(trados='conf="Draft" origin="interactive" percent="78"'),
        version_1(trados='conf="Draft" origin="tm" percent="100"'),
        version_1(match="100"),
        version_1('state="translated"', match="78"),
        version_1(unit='xmlns:m="m" m:trans-origin="tm" m:score="0.78" m:confirmed="1"'),
        version_2(""),
    ],
)
def test_a_confirmed_or_exact_target_is_kept(xml):
    assert XliffDocument(xml).given(CHINESE)[1].translation.text == OLD


@pytest.mark.parametrize("name", ["boat.md", "boat.xlf"])
def test_an_existing_fuzzy_match_is_only_a_hint(name, run, server, tmp_path):
    empty = version_1().replace(OLD, "")
    (path := tmp_path / name).write_text(empty if name.endswith("xlf") else SOURCE, "utf-8")
    (old := tmp_path / "old.xlf").write_text(version_1('state-qualifier="fuzzy-match"'), "utf-8")
    assert run(path, "--existing", old, "--no-brief").code == 0
    assert OLD in server.requests[0].user
    assert OLD not in path.with_stem("boat.zh-CN").read_text("utf-8")


def test_a_target_that_was_taken_is_redone_once_it_is_rejected(run, server, tmp_path):
    (path := tmp_path / "boat.xlf").write_text(version_1(), "utf-8")
    run(path, "--no-brief")
    path.write_text(version_1(unit='mq:status="Rejected"'), "utf-8")
    assert run(path, "--no-brief").code == 0
    assert OLD not in (tmp_path / "boat.zh-CN.xlf").read_text("utf-8")


def test_a_locked_fuzzy_match_is_no_approved_context():
    assert not XliffDocument(version_1(trados='origin="tm" percent="78" locked="true"')).segments
