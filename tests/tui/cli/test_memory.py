import pytest
from translate.storage.tmx import tmxfile

TMX = """<?xml version="1.0" encoding="{encoding}"?>
<tmx version="1.4"><header srclang="EN-US" creationtool="Another"/><body>
<tu><tuv xml:lang="de-DE"><seg>Der Hafen &amp; die Bucht</seg></tuv>
    <tuv xml:lang="en-US">
      <seg>The <bpt i="1">{{\\b </bpt>harbour<ept i="1">}}</ept> &amp; the bay</seg></tuv>
    <tuv lang="ZH-CN"><seg>港口与海湾</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Untranslated</seg></tuv><tuv xml:lang="de-DE"><seg/></tuv></tu>
</body></tmx>"""


@pytest.fixture
def tmx(tmp_path):
    (path := tmp_path / "theirs.tmx").write_text(TMX.format(encoding="UTF-16"), "utf-16")
    return path


@pytest.fixture
def search(diglot):
    def found(*words):
        matches = diglot("memory", "search", *words, "--json").json["matches"]
        return {(m["from"], m["to"], m["source"], m["translation"]) for m in matches}

    return found


def test_every_language_comes_in_once_and_goes_out_again(diglot, search, tmx, tmp_path):
    assert "2 are new" in diglot("memory", "import", "acme", tmx).out
    assert "0 are new" in diglot("memory", "import", "ACME", tmx).out
    chinese = ("en-US", "zh-CN", "The harbour & the bay", "港口与海湾")
    assert search("acme", "海湾") == search("acme", "harbour", "--to", "Chinese") == {chinese}

    diglot("memory", "export", "acme", out := tmp_path / "ours.tmx")
    assert {unit.target for unit in tmxfile.parsefile(str(out)).units} == {
        "Der Hafen & die Bucht",
        "港口与海湾",
    }
    diglot("memory", "import", "copy", out)
    assert search("copy", "harbour") == search("acme", "harbour")
    assert "copy" in diglot("memory", "list").out


def test_a_file_can_be_turned_round(diglot, search, tmx):
    diglot("memory", "import", "acme", tmx, "--from", "zh", "--to", "de")
    assert search("acme", "港") == {("zh-CN", "de-DE", "港口与海湾", "Der Hafen & die Bucht")}


def test_a_phrase_typed_under_an_ascii_locale_is_found(diglot, search, tmx):
    diglot("memory", "import", "acme", tmx)
    assert len(search("acme", "海湾".encode().decode("ascii", "surrogateescape"))) == 1


def test_a_faulty_file_adds_nothing(diglot, tmx):
    assert "de-DE, en-US, zh-CN" in diglot("memory", "import", "acme", tmx, "--to", "fr").err
    tmx.write_text(TMX.format(encoding="UTF-8").removesuffix("</tmx>"), "utf-8")
    outcome = diglot("memory", "import", "acme", tmx)
    assert (outcome.code, "theirs.tmx" in outcome.err) == (1, True)
    assert "No memory is named acme" in diglot("memory", "search", "acme", "bay").err


def test_export_replaces_no_file_unasked(diglot, tmx):
    diglot("memory", "import", "acme", tmx)
    before = tmx.read_bytes()
    assert "--overwrite" in diglot("memory", "export", "acme", tmx).err
    assert tmx.read_bytes() == before


@pytest.mark.parametrize("name", ["../acme", "a/b", "", "none"])
def test_a_name_is_no_path(diglot, tmx, name):
    assert diglot("memory", "import", name, tmx).code == 2


def many_units(count, damaged):
    texts = [damaged.get(n, f"Line {n}.") for n in range(1, count + 1)]
    units = "".join(
        f'<tu tuid="u{n}"><tuv xml:lang="en"><seg>{text}</seg></tuv>'
        f'<tuv xml:lang="de"><seg>Zeile {n}, schön.</seg></tuv></tu>\n'
        for n, text in enumerate(texts, 1)
    )
    return f'<tmx version="1.4"><header srclang="en"/><body>\n{units}</body></tmx>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("fault", ["&#x1E;", "\x0b", " & ", "<b>", "&#xD83D;", "\udcff"])
def test_a_bad_character_costs_only_its_unit(diglot, search, tmx, encoding, fault):
    text = many_units(900, {2: f"Non{fault}stop.", 850: f"Late{fault}"})
    errors = "surrogatepass" if encoding == "utf-16" else "surrogateescape"
    tmx.write_bytes(f'<?xml version="1.0"?>\n{text}'.encode(encoding, errors))
    outcome = diglot("memory", "import", "acme", tmx)
    assert (outcome.code, "898 are new" in outcome.out) == (0, True)
    first, second = outcome.err.splitlines()
    assert "line 4: unit u2" in first
    assert "“Non" in first
    assert "line 852: unit u850" in second
    assert ("en", "de", "Line 851.", "Zeile 851, schön.") in search("acme", "Line 851")


def test_a_unit_in_another_encoding_is_named_with_that_cause(diglot, tmx):
    tmx.write_bytes(many_units(3, {2: "Café."}).encode().replace("é".encode(), b"\xe9"))
    outcome = diglot("memory", "import", "acme", tmx)
    assert "unit u2 is not in the file's encoding" in outcome.err


def test_a_damaged_unit_of_an_existing_translation_is_named(diglot, status, talk, tmx):
    tmx.write_text(many_units(3, {2: "Non&#x1E;stop."}), "utf-8")
    path = talk(["Line 1.", "Nonstop.", "Line 3."])
    outcome = diglot(
        "run", path, "--existing", tmx, "--from", "en", "--to", "de", "--provider", "none"
    )
    assert outcome.code == 3, outcome.err
    job = status(path)
    assert (job["translated"], ["unit u2" in each["text"] for each in job["unmatched"]]) == (
        2,
        [True],
    )


def test_a_unit_whose_own_tag_is_damaged_is_named_and_costs_no_neighbour(diglot, tmx):
    tmx.write_text(many_units(3, {}).replace('<tu tuid="u3"', '<tu\xa0tuid="u3"'), "utf-8")
    outcome = diglot("memory", "import", "acme", tmx)
    assert ("2 are new" in outcome.out, "“Line 3.”" in outcome.err) == (True, True)
