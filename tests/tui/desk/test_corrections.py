from diglot.core.commands import editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from support.desk import at_desk

LINES = ["We asked Danny.", "They saw Danny.", "We lost the nets."]
TEXTS = {1: "我们问了丹尼", 2: "他们看见了丹尼", 3: "我们丢了渔网"}


def receive(job, id, text, comment=""):
    sent = job.state(id).translation
    with job.work.transaction():
        job.change(id).receive(Correction(LINES[id - 1], sent, Translation(text), "[Ann]", comment))


async def test_each_is_ruled_on_with_one_key(talk):
    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, TEXTS)
        receive(person.job, 1, "我们去问丹尼", "Softer, [/b] please.")
        receive(person.job, 3, "渔网没了")
        editing.edit(person.job, {3: "我们弄丢了网"})
        await person.sees("inbox 2")

        await person.press("I")
        await person.sees("Softer, [/b] please.")
        await person.press("y")
        for text in ("[Ann]", TEXTS[3], "我们弄丢了网", "没了"):
            await person.sees(text)
        await person.press("x")
        await person.sees("Errors may remain.")
        assert (person.text(1), person.text(3)) == ("我们去问丹尼", "我们弄丢了网")

        await person.press("u", "u", "escape", "home", "d", "end", "f")
        assert (person.text(1), person.text(3)) == (TEXTS[1], "渔网没了")
        assert not person.job.progress.tally().corrections


async def test_a_corrected_term_is_offered_to_the_glossary_and_the_other_lines(talk):
    async with at_desk(talk(LINES)) as person:
        editing.edit(person.job, TEXTS)
        set_term(person.job.glossary, Term("Danny", "丹尼"), TermChangePolicy.FLAG)
        receive(person.job, 1, "我们问了达尼")

        await person.press("I", "y")
        await person.sees("translates Danny as 丹尼")
        await person.press("g", "enter")
        await person.sees("This affects 1 line")
        await person.press("enter")
        assert person.job.glossary.terms["danny"].target == "达尼"
        assert person.text(2) == "他们看见了达尼"
        assert person.job.progress.tally().complete
