import pytest
from lxml import etree

from diglot.core.commands.approving import confirm
from diglot.core.exchange.delivery import deliver
from diglot.core.formats import read_document
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import mask
from support.books import texts, written
from support.jobs import asked, running
from support.server import to_chinese

UNITS = """
<trans-unit id="new" x:tool="kept"><source>Open the hatch.</source>
  <note>A button.</note></trans-unit>
<trans-unit id="no" translate="no"><source>Tide Pro</source></trans-unit>
<trans-unit id="final"><source>Mind the 2 ropes.</source>
  <target state="final">小心绳子。</target></trans-unit>
<trans-unit id="draft"><source>Raise the sail.</source><target>升起船帆。</target></trans-unit>
<trans-unit id="copy"><source>Drop the anchor.</source>
  <target>Drop the anchor.</target></trans-unit>
<trans-unit id="figure"><source>%d</source></trans-unit>
"""
TRADOS = """<trans-unit id="1"><source>x</source>
<seg-source><g id="7"><mrk mtype="seg" mid="1">Row on.</mrk>
<mrk mtype="seg" mid="2">Rest now.</mrk></g></seg-source>
<target><g id="7"><mrk mtype="seg" mid="1"/>
<mrk mtype="seg" mid="2">歇一歇。</mrk></g></target>
<x:seg-defs><x:seg id="1"/><x:seg id="2" conf="Translated" locked="true"/></x:seg-defs>
</trans-unit>"""


def version_1(units, target="zh-CN"):
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:x="urn:tool">'
        f'<file source-language="en" target-language="{target}"><body>{units}</body></file></xliff>'
    )


def read(units, **more):
    return read_document(version_1(units, **more), ".xlf")


def targets(xml):
    units = etree.fromstring(xml.encode()).iter("{*}trans-unit")
    found = {unit.get("id"): unit.find("{*}target") for unit in units}
    return {id: (each.text, each.get("state")) for id, each in found.items() if each is not None}


def test_only_open_units_are_sent_and_states_follow_approval(run, server, tmp_path, diglot):
    (path := tmp_path / "app.xlf").write_text(version_1(UNITS), "utf-8")
    assert run(path, "--no-brief").code == 0
    assert asked(server) == [[1, 4]]
    assert "A button." in server.requests[0].user
    output = (tmp_path / "app.zh-CN.xlf").read_text("utf-8")
    assert 'x:tool="kept"' in output
    assert targets(output) == {
        "new": (to_chinese("Open the hatch") + "。", "translated"),
        "final": ("小心绳子。", "final"),
        "draft": ("升起船帆。", None),
        "copy": (to_chinese("Drop the anchor") + "。", "translated"),
        "figure": ("%d", "translated"),
    }
    assert (
        diglot("check", path, tmp_path / "app.zh-CN.xlf", "--json").json["jobs"][0]["translated"]
        == 4
    )


def test_a_changed_file_brings_its_new_targets(run, server, tmp_path):
    (path := tmp_path / "app.xlf").write_text(version_1(UNITS), "utf-8")
    run(path, "--no-brief")
    units = UNITS.replace("升起船帆", "扬帆").replace(
        ">Drop the anchor.</target", ">抛锚。</target"
    )
    path.write_text(version_1(units), "utf-8")
    assert run(path, "--no-brief").code == 0
    found = targets((tmp_path / "app.zh-CN.xlf").read_text("utf-8"))
    assert [found["draft"][0], found["copy"][0], len(asked(server))] == ["扬帆。", "抛锚。", 1]


async def test_approving_makes_the_output_stale(tmp_path):
    (path := tmp_path / "app.xlf").write_text(version_1(UNITS), "utf-8")
    async with running(path) as session:
        [job] = session.jobs
        await deliver(job, session.destinations[job])
        assert job.record.output_is_current
        confirm(job, 3)
        assert not job.record.output_is_current
        await deliver(job, session.destinations[job])
    assert targets((tmp_path / "app.zh-CN.xlf").read_text("utf-8"))["draft"][1] == "final"


def test_approval_is_written_and_can_be_taken_back():
    output = written(read(UNITS), "开舱。", "小心绳子。", "升起船帆。", approved=frozenset({1, 3}))
    states = {id: state for id, (text, state) in targets(output).items()}
    assert [states[id] for id in ("new", "final", "draft")] == ["final", "translated", "final"]
    assert '<trans-unit id="draft" approved="yes">' in output


def test_targets_in_another_language_are_not_kept():
    document = read(UNITS, target="zh-TW")
    assert document.given(resolve_language("zh-CN")) == {}
    output = written(document, "开舱。")
    assert 'target-language="zh-CN"' in output
    assert targets(output)["draft"] == (None, "needs-translation")


def test_inline_tags_go_where_the_translation_has_them():
    bold = '<bpt id="1">&lt;b&gt;</bpt>{}<ept id="1">&lt;/b&gt;</ept>'
    source = f'{bold.format("Ann")} has <x id="2" x:a="b"/> in <g id="3">port</g>'
    document = read(f"<trans-unit><source>{source}</source></trans-unit>")
    assert texts(document) == ['<g id="1">Ann</g> has <x id="2"/> in <g id="3">port</g>']
    output = written(document, '<g id="3">港</g>里有<g id="1">安</g>的<x id="2"/>')
    assert f'><g id="3">港</g>里有{bold.format("安")}的<x id="2" x:a="b"/></target>' in output


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("At most {{ limit }} or {0}, %1$s and %name%", "At most <x1/> or <x2/>, <x3/> and <x4/>"),
        ("100% sure, 5%discount", "100% sure, 5%discount"),
        ("&lt;a href='/a'&gt;Go&lt;/a&gt;&amp;nbsp;on", "<x1/>Go<x2/><x3/>on"),
        ("{n, plural, one {boat} other {boats}}", "<x1/>boat<x2/>boats<x3/>"),
        ("{role, select, cook {Cook} other {Hand}} {0}", "<x1/>Cook<x2/>Hand<x3/> <x4/>"),
        (
            "{n, plural, offset:1 =0 {None} other {# of {all} {s, select, a {in} b {out}}}} at #1",
            "<x1/>None<x2/><x3/> of <x4/> <x5/>in<x6/>out<x7/><x8/> at #1",
        ),
        ("Due {day, date, short}: %#@boats@", "Due <x1/>: <x2/>"),
    ],
)
def test_variables_are_protected(source, sent):
    document = read(f"<trans-unit><source>{source}</source></trans-unit>")
    assert mask(texts(document)[0], document.syntax).text == sent
    assert f">{source}</target>" in written(document, texts(document)[0])


def test_the_model_is_told_a_choices_branches():
    source = "{n, plural, =0 {No boats} other {Many}}"
    [segment] = read(f"<trans-unit><source>{source}</source></trans-unit>").segments
    assert segment.note.endswith("keep their order: =0, other.")


def test_trados_segments_are_filled_and_a_locked_one_is_left():
    document = read(TRADOS)
    assert document.given(resolve_language("zh-CN"))[2].is_settled
    output = written(document, "继续划。", "歇一歇。", approved=frozenset({1, 2}))
    assert (
        '<g id="7"><mrk mtype="seg" mid="1">继续划。</mrk>\n<mrk mtype="seg" mid="2">歇一歇。'
        in output
    )
    assert '<x:seg id="1" conf="ApprovedTranslation"/><x:seg id="2" conf="Translated"' in output
    with pytest.raises(AssertionError, match="locks this unit"):
        written(document, "继续划。", "休息。")


def test_a_segmented_unit_gets_a_segmented_target():
    marks = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'
    cut = marks.format("Row.", "Rest.")
    document = read(
        f"<trans-unit><source>Row. Rest.</source><seg-source>{cut}</seg-source></trans-unit>"
    )
    assert f'</seg-source><target state="translated">{marks.format("划。", "歇。")}<' in written(
        document, "划。", "歇。"
    )
    assert 'mid="2"/></target>' in written(document, "划。")


def test_version_2():
    document = read_document(
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="de">'
        '<file id="f">'
        '<unit id="1"><notes><note>Calm.</note></notes><segment subState="a:b"><source>'
        '<pc id="1">Ahoi</pc>'
        '<ph id="2"/></source></segment><ignorable><source> </source></ignorable><segment>'
        "<source>Los.</source></segment></unit></file></xliff>",
        ".xliff",
    )
    assert (document.language, document.segments[0].note) == ("de", "Calm.")
    output = written(document, '<ph id="2"/><pc id="1">喂</pc>', "走。", approved=frozenset({2}))
    assert 'trgLang="zh-CN"' in output
    assert '</source><target><ph id="2"/><pc id="1">喂</pc></target></segment><ignorable>' in output
    assert '<segment state="final"><source>Los.</source><target>走。</target>' in output
    assert "subState" not in output
