import pytest

from rules_engine.sentences import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Roll 2d6.", "On a 6, you hit!", "Is it over?", "No"],
        ["It is 10 ft. away, or 1.5 miles."],
        ["Ask Dr. Voss, e.g. Tuesday.", "See p. 12."],
        ["Take plan B.", "Ignore a 6.", "2 rats come."],
        ["(He says “go.”)", "Wait…", "Run."],
        ["Бросьте кубик.", "Затем ещё раз."],
        [""],
    ],
)
def test_a_text_is_cut_only_where_a_sentence_ends(parts):
    assert sentences(" ".join(parts)) == parts


def test_a_script_without_spaces_is_cut_at_its_own_stops():
    assert sentences("振る。「当たり！」終わり") == ["振る。", "「当たり！」", "終わり"]
