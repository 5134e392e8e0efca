import pytest

from diglot.core.text.wording import same_words


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Take .5 mg.", "Take 5 mg."),
        ("每次.5毫克", "每次5毫克"),
        ("Take 1,5 mg.", "Take 15 mg."),
        ("It was –20 outside.", "It was 20 outside."),
        ("气温-20度", "气温20度"),
        ("We made -$5.", "We made $5."),
        ("Net income: (500)", "Net income: 500"),
        ("Take 1-2 pills.", "Take 12 pills."),
        ("Take 1 2 times.", "Take 12 times."),
        ("Add 5 %.", "Add 5."),
        ("It is 5' long.", 'It is 5" long.'),
        ("It is 10² m.", "It is 102 m."),
        ("Use C# here.", "Use C here."),
        ("He left.", "He left?"),
        ("他走了。", "他走了？"),
        ("Έφυγε.", "Έφυγε;"),
        ("It draws 5 mW.", "It draws 5 MW."),
        ("Take 5 mg.", "Take 5 Mg."),
        ("5 mW", "5 MW"),
        ("10 Mb/s", "10 MB/S"),
        ("They told us.", "They told US."),
        ("We're here.", "Were here."),
        ("He is nowhere.", "He is now here."),
        ("They re-sign today.", "They resign today."),
        ("No more tea.", "No, more tea."),
        ("当然没有港口", "当然没有，港口"),
        ("Let's eat, Grandma.", "Let's eat Grandma."),
        ("Pardon, impossible to hang.", "Pardon impossible, to hang."),
    ],
)
def test_a_sign_that_changes_the_sense_is_a_change(old, new):
    assert not same_words(old, new)
    assert not same_words(new, old)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("well we  sail\nat dawn", "Well, we sail at dawn!"),
        ('He said "it\'s 5"...', "He said “it’s 5”…"),
        ("It was -20, pages 3-5.", "It was −20, pages 3 – 5."),
        ("A well known har\xadbour", "A well-known harbour"),
        ("THE FERRY LEAVES", "The ferry leaves."),
        ("他走了?", "他\n走了？"),
        ("Add 5%.", "Add 5 %."),
    ],
)
def test_mere_typing_is_no_change(old, new):
    assert same_words(old, new)
