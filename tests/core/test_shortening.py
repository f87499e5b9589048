from core.shortening import excerpt, first_few, first_few_quoted, shortened


def test_text_is_cut_only_past_its_limit():
    assert shortened("wages", 5) == "wages"
    assert shortened("wages", 4) == "wag…"


def test_an_excerpt_is_one_short_line():
    assert excerpt(" a\n\tb ") == "a b"
    assert excerpt("x" * 1000) == "x" * 39 + "…"


def test_a_list_says_when_there_is_more():
    assert first_few(["a", "b"], 2) == "a, b"
    assert first_few(["a", "b", "c"], 2) == first_few(["a", "b"], 2, count=9) == "a, b, …"
    assert first_few_quoted(["a", "b", "c"], 2) == "“a”, “b”, …"
