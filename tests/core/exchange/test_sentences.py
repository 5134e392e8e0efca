"""A paragraph that comes back whole is shared among its sentences."""

import asyncio

import pytest

from diglot.core.commands import corrections, editing, joining
from diglot.core.domain import document
from support.jobs import running

SOURCES = [
    "The ferry leaves the north pier every morning.",
    "Tickets for the crossing are sold at the small kiosk by the main gate.",
    "Dogs must be kept on a lead.",
    "Bicycles travel free of charge on the lower deck.",
]
A, B, C, D = TARGETS = [
    "Die Fähre legt jeden Morgen am Nordpier ab.",
    "Fahrkarten für die Überfahrt gibt es am kleinen Kiosk neben dem Haupttor.",
    "Hunde sind an der Leine zu führen.",
    "Fahrräder reisen auf dem Unterdeck kostenlos mit.",
]
MERGED = "Hunde sind an der Leine zu führen, und Fahrräder reisen auf dem Unterdeck kostenlos mit."
GERMAN = ("--from", "en", "--to", "de")
JOINED, LEFT_OUT = "joined", "left out"


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text(" ".join(SOURCES) + "\n")
    return path


def by_hand(page, act):
    """Opens the job as the desk does, and gives what the function makes of it."""

    async def opened():
        async with running(page, **{"from": "en", "to": "de"}) as session:
            return act(session.jobs[0])

    return asyncio.run(opened())


def held(page):
    translations = by_hand(page, lambda job: [state.translation for state in job.states])
    return [JOINED if t.is_joined else LEFT_OUT if t.drop else t.text for t in translations]


@pytest.fixture
def output(page, diglot):
    by_hand(page, lambda job: editing.edit(job, dict(enumerate(TARGETS, 1))))
    assert (diglot("export", page)).code == 0
    return page.with_name("page.de.md")


@pytest.mark.parametrize(
    ("edited", "shares"),
    [
        ([A, B.replace("Kiosk", "Schalter"), C, D], None),
        ([A, "Karten bekommt man vorn am Eingang.", C, D], None),
        ([A, f"{B} Nur bar.", C, D], None),
        ([A, C, D], [A, LEFT_OUT, C, D]),
        ([B, C, D], [LEFT_OUT, B, C, D]),
        ([A, B, MERGED], [A, B, MERGED, JOINED]),
        ([f"{A}\n\n{B}", C, D], [f"{A}\n{B}", JOINED, C, D]),
        (["Alles ist anders."], ["Alles ist anders.", JOINED, JOINED, JOINED]),
    ],
)
def test_an_edit_of_the_output_reaches_its_sentence(page, output, diglot, edited, shares):
    output.write_text(" ".join(edited) + "\n")
    diglot("export", page, "--take-edits")
    assert held(page) == (shares or edited)


def flagged(page):
    return by_hand(page, lambda job: [id for id in job.ids if job.state(id).outdated])


@pytest.fixture
def drafted(page, diglot):
    """Writes an output from these drafts, which yield to edits as a model's do."""

    def draft(job, texts):
        with job.work.transaction():
            for id, text in enumerate(texts, 1):
                translation = document.JOINED if text == JOINED else document.Translation(text)
                job.change(id).revise(document.Revision(translation, document.Author.MODEL), None)

    def write(*texts):
        by_hand(page, lambda job: draft(job, texts))
        assert diglot("export", page).code == 0
        return page.with_name("page.de.md")

    return write


@pytest.mark.parametrize("is_a_clients", [False, True])
def test_an_edit_joins_again_what_was_separated_since(page, drafted, diglot, is_a_clients):
    output = drafted(A, B, MERGED, JOINED)
    by_hand(page, lambda job: joining.part(job, 3))
    edited = MERGED.replace("kostenlos", "gratis")
    returned = page.with_name("client.md") if is_a_clients else output
    returned.write_text(f"{A} {B} {edited}\n")
    if is_a_clients:
        diglot("import", page, returned)
        by_hand(page, lambda job: corrections.accept(corrections.pending([job])[0]))
    else:
        diglot("export", page, "--take-edits")
    assert (held(page), flagged(page)) == ([A, B, edited, JOINED], [])


@pytest.mark.parametrize("word", ["Hunde", "Fahrräder"])
def test_an_edit_keeps_the_rest_of_a_row_that_was_joined_since(page, drafted, diglot, word):
    output = drafted(*TARGETS)
    by_hand(page, lambda job: joining.join(job, 3))
    output.write_text(output.read_text().replace(word, "Tiere"))
    diglot("export", page, "--take-edits")
    assert (held(page), flagged(page)) == ([A, B, f"{C} {D}".replace(word, "Tiere"), JOINED], [])


def test_an_older_output_loses_no_new_sentence_that_was_joined_since(page, drafted, diglot):
    output = drafted(*TARGETS)
    page.write_text(" ".join([*SOURCES, "Cats stay at home."]) + "\n")

    def draft_and_join(job):
        with job.work.transaction():
            draft = document.Translation("Katzen bleiben zu Hause.")
            job.change(5).revise(document.Revision(draft, document.Author.MODEL), None)
        joining.join(job, 4)

    by_hand(page, draft_and_join)
    output.write_text(output.read_text().replace("kostenlos", "gratis"))
    diglot("export", page, "--take-edits")
    (suggestion,) = by_hand(page, lambda job: job.state(4).suggestions)
    assert held(page)[3:] == [f"{D} Katzen bleiben zu Hause.", JOINED]
    assert suggestion.text == D.replace("kostenlos", "gratis")


@pytest.mark.parametrize(
    ("rest", "shares", "flags"),
    [
        ([SOURCES[2]], [MERGED], [3]),
        ([SOURCES[2], "Cats stay at home.", SOURCES[3]], [MERGED, "", D], [3]),
        ([f"{SOURCES[2]}\n\n{SOURCES[3]}"], [MERGED, D], [3]),
        ([SOURCES[3]], [D], []),
    ],
)
def test_no_join_is_made_where_the_source_has_parted_the_sentences(
    page, drafted, diglot, rest, shares, flags
):
    drafted(*TARGETS).write_text(f"{A} {B} {MERGED}\n")
    page.write_text(" ".join([*SOURCES[:2], *rest]) + "\n")
    diglot("export", page, "--take-edits")
    assert (held(page), flagged(page)) == ([A, B, *shares], flags)


def test_sentences_that_changed_places_lose_no_word(page, output, diglot):
    output.write_text(text := f"{A} {C} {B} {D}\n")
    diglot("export", page, "--take-edits", "--force")
    assert (diglot("export", page, "--force", "-o", page.with_name("again.md"))).code != 1
    assert page.with_name("again.md").read_text() == text


@pytest.mark.parametrize(
    ("existing", "shares"),
    [
        (TARGETS, TARGETS),
        ([A, B, MERGED], [A, B, MERGED, JOINED]),
        ([A, C, D], [A, "", C, D]),
    ],
)
def test_an_existing_translation_is_shared_out(page, diglot, existing, shares):
    (old := page.with_name("old.md")).write_text(" ".join(existing) + "\n")
    diglot("run", page, *GERMAN, "--provider", "none", "--existing", old)
    assert held(page) == shares


def test_an_import_joins_nothing_to_the_persons_own_sentence(page, diglot):
    by_hand(page, lambda job: editing.edit(job, {3: C}))
    (old := page.with_name("old.md")).write_text(f"{A} {B} {MERGED}\n")
    diglot("run", page, *GERMAN, "--provider", "none", "--existing", old)
    assert held(page) == [A, B, C, ""]


@pytest.mark.parametrize("ruled_on", [0, 1])
def test_a_clients_join_is_accepted_as_one(page, output, diglot, ruled_on):
    (returned := page.with_name("client.md")).write_text(f"{A} {B} {MERGED}\n")
    diglot("import", page, returned)
    by_hand(page, lambda job: corrections.accept(corrections.pending([job])[ruled_on]))
    assert not by_hand(page, lambda job: corrections.pending([job]))
    assert held(page) == [A, B, MERGED, JOINED]


def test_joined_sentences_go_out_for_review_as_one_row(page, output, diglot):
    by_hand(page, lambda job: joining.join(job, 3))
    diglot("export", page, "--format", "xliff", "-o", review := page.with_name("r.xlf"))
    assert review.read_text().count("<source") == 3
    review.write_text(review.read_text().replace(f"{C} {D}", MERGED))
    taken = diglot("import", page, review, "--accept")
    assert (taken.code, "did not come back" in taken.out + taken.err) == (0, False)
    assert held(page) == [A, B, MERGED, JOINED]


@pytest.mark.parametrize("gone", range(4))
def test_check_blocks_a_paragraph_that_lacks_a_sentence(page, diglot, gone):
    (theirs := page.with_name("page.de.md")).write_text(" ".join(TARGETS) + "\n")
    assert diglot("check", page, theirs, *GERMAN).code == 0
    theirs.write_text(" ".join(TARGETS[:gone] + TARGETS[gone + 1 :]) + "\n")
    assert diglot("check", page, theirs, *GERMAN).code == 3


def test_a_figure_may_move_to_another_sentence_but_not_go(page, diglot):
    page.write_text("The ferry takes 120 cars. It is old. It leaves the pier every day.\n")
    theirs = page.with_name("page.de.md")
    text = "Die Fähre nimmt Autos mit. Sie ist alt. Sie legt täglich mit {} davon ab.\n"
    for figure, is_found in (("120", False), ("vielen", True)):
        theirs.write_text(text.format(figure))
        assert ("number:" in diglot("check", page, theirs, *GERMAN).out) == is_found
