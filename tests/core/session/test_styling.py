from diglot.core.commands import editing
from diglot.core.domain.document import Author, Revision, Translation
from support.jobs import cues, in_turn, running

LINES = ["Come, we sail.", "Yes, at dawn."]
ANSWER = "1|来，我们出海。\n2|好，天亮就走。\n"


def test_a_job_remembers_its_style_even_when_the_file_is_gone(talk, run, server, output, tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text("pauses: {，: /}\nrules: [Speak like a sailor.]", "utf-8")
    server.script = in_turn(ANSWER, "3|对，走\n")
    assert run(talk(LINES), "--style", house).code == 0
    house.unlink()

    outcome = run(talk([*LINES, "Right, go."]))
    assert (outcome.code, cues(output)) == (0, ["来/我们出海。", "好/天亮就走。", "对/走"])
    assert "the job's saved copy of its style" in outcome.out + outcome.err


async def test_another_style_is_applied_to_drafts_and_not_to_a_persons_text(talk):
    async with running(path := talk(LINES), style="plain") as session:
        (job,) = session.jobs
        with job.work.transaction():
            job.change(1).revise(Revision(Translation("来，我们出海"), Author.MODEL), None)
        editing.edit(job, {2: "好，天亮就走。"})

    async with running(path, style="zh-hans-subtitles") as session:
        texts = [state.translation.text for state in session.jobs[0].states]
        assert texts == ["来 我们出海", "好，天亮就走。"]


def test_a_cue_of_only_music_goes_unless_sdh_is_kept(talk, run, server, output):
    server.script = in_turn(ANSWER)
    path = talk([*LINES, "♪ ♪"])

    assert (run(path).code, cues(output)) == (0, ["来 我们出海", "好 天亮就走"])
    assert (run(path, "--keep-sdh").code, cues(output)[2:]) == (0, ["♪ ♪"])


def test_check_holds_a_file_to_a_style_only_when_one_is_named(talk, diglot):
    pair = talk(LINES), talk(["来，我们出海。", "好 天亮就走"], "talk.zh-CN.srt")

    assert "style:" not in diglot("check", *pair).out
    outcome = diglot("check", *pair, "--style", "zh-hans-subtitles")
    assert (outcome.code, outcome.out.count("style:")) == (0, 1)
    assert "“来 我们出海”" in outcome.out
