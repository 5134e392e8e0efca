import pytest

from diglot.core.memory.store import MemoryStore, MemoryUnit
from diglot.core.memory.words import NO_NEIGHBOUR, fingerprint
from support.jobs import chinese, sentences

FERRY = "The ferry leaves the north pier every morning at half past six."
TICKETS = "Tickets are sold at the kiosk by the gate."
DOGS = "Dogs must be kept on a lead at all times."


@pytest.fixture
def write(tmp_path):
    def written(name, *paragraphs):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
        return path

    return written


def test_every_word_is_in_one_band_and_one_part(diglot, write, home, server):
    context = (NO_NEIGHBOUR, fingerprint(FERRY))
    with MemoryStore("acme") as store:
        store.add(
            MemoryUnit("en", "zh-CN", text, chinese(text)) for text in (FERRY, TICKETS, "Yes.")
        )
        store.add([MemoryUnit("en", "zh-CN", "Times", "时刻", contexts=(context,))])
    path = write(
        "notice.md",
        *("# Times", FERRY, "Yes.", FERRY.replace("north", "*north*")),
        *("# Other rules", f"{TICKETS.replace('gate', 'bridge')} {DOGS}", DOGS),
        TICKETS.replace("Tickets are sold", "Maps lie"),
    )
    quote = diglot("quote", path, "--memory", "acme", "--base-url", server.url, "--json").json
    assert quote["bands"] == {
        "context": 1,
        "exact": 13,
        "repeat": 10,
        "95-99": 12,
        "85-94": 9,
        "75-84": 8,
        "new": 12,
    }
    assert (quote["unit"], quote["total"], quote["dollars"] > 0) == ("words", 65, True)
    assert quote["files"][0]["parts"] == [
        {"number": 1, "title": "Times", "total": 26},
        {"number": 2, "title": "Other rules", "total": 39},
    ]
    assert (server.requests, list(home.glob("works/*"))) == ([], [])
    assert diglot("quote", path, "--skip", "2", "--json").json["total"] == 26


def test_a_folder_has_totals_minutes_and_repeats_between_files(diglot, talk):
    lines = sentences(30)
    talk(lines[:24], "show/e01.srt")
    folder = talk(lines[18:], "show/e02.srt").parent
    quote = diglot("quote", folder, "--json").json
    assert quote["bands"]["repeat"] == len(" ".join(lines[18:24]).split())
    assert quote["total"] == sum(file["total"] for file in quote["files"])
    assert [quote["minutes"], *(file["minutes"] for file in quote["files"])] == [3.0, 2.0, 1.0]
    printed = diglot("quote", folder).out
    assert "e02.srt" in printed


def test_a_dry_run_prints_the_quotes_last_lines(diglot, run, server, talk):
    quoted = diglot("quote", path := talk(), "--base-url", server.url, "--model", "test-model")
    last_lines = run(path, "--dry-run").out
    assert "6 segments to translate" in last_lines
    assert quoted.out.endswith(last_lines)


def test_chinese_is_counted_in_characters(diglot, write):
    path = write("notice.md", "渡轮每天早上六点半从**北码头**出发。", "请带 2 张票。")
    quote = diglot("quote", path, "--from", "zh", "--to", "en", "--json").json
    assert (quote["unit"], quote["total"]) == ("characters", 22)


def test_a_new_version_is_quoted_against_the_old(diglot, run, write):
    lines = sentences(5)
    run(old := write("one.md", *lines, TICKETS))
    new = write("two.md", *lines, TICKETS.replace("gate", "bridge"), DOGS)
    bands = diglot("quote", new, "--previous", old, "--json").json["bands"]
    sizes = [len(line.split()) for line in lines]
    assert [bands[name] for name in ("context", "exact", "85-94", "new")] == [
        *(sum(sizes[:4]), sizes[4], 9, 10)
    ]
    assert len(diglot("status", "--json").json["jobs"]) == 1


def test_a_misspelt_memory_or_an_unreadable_file_is_an_error(diglot, write):
    good = write("pages/good.md", DOGS)
    assert "No memory is named acne" in diglot("quote", good, "--memory", "acne").err
    outcome = diglot("quote", good, write("pages/bad.docx", "no archive"), "--json")
    assert (outcome.code, outcome.json["total"], "bad.docx" in outcome.err) == (1, 10, True)


def test_a_file_with_a_job_is_quoted_for_what_is_left_or_whole(diglot, run, status, write):
    run(path := write("one.md", DOGS))
    left = diglot("quote", path, "--json")
    assert (left.json["bands"]["new"], left.json["dollars"], "--whole" in left.err) == (0, 0, True)
    assert diglot("quote", path, "--whole", "--json").json["bands"]["new"] == 10
    assert status(path)["complete"]
