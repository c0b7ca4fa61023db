"""A list reads as a clean one does, or is refused with the cause: it never gives other words."""

import json

import pytest

from keypeg import Game, InvalidGame, KeypegWarning

WORDS = ["plumb", "grape", "stove", "wharf", "crisp"]
PRIMES = ["10007", "10009", "10037", "10039"]
EQUATIONS = ["4*7=28", "9+9=18", "10-2=8"]


def each(form, between="\n", words=WORDS):
    """In the `form`, WORD is the word, UPPER that in capitals, ROW its row and COUNT a figure."""
    rows = zip(words, ["512", "77", "9", "1030", "64"], strict=False)
    return between.join(
        form.replace("WORD", word)
        .replace("UPPER", word.upper())
        .replace("ROW", str(row))
        .replace("COUNT", count)
        for row, (word, count) in enumerate(rows, 1)
    )


@pytest.fixture
def read(tmp_path):
    def words(text, name="list.txt", aff=None, **options):
        (path := tmp_path / name).write_bytes(text.encode())
        if aff is not None:
            path.with_suffix(".aff").write_bytes(aff.encode())
        game = Game.from_words(path, **options)
        return set(game.decode(game.codes()))

    return words


RECORDS = each('{"word": "WORD", "count": COUNT}', ",\n")
QUOTED = each('"WORD"', ", ")
BRACKETS = [
    f"let days = [{RECORDS}];",
    "let days = [" + each("{name: 'WORD', score: COUNT}", ", ") + "];",
    f"[{RECORDS},]",
    f"// made by hand\n[{RECORDS}]",
    f"Here you go:\n```json\n[{RECORDS}]\n```\nEnjoy these",
    f'{{"status": "ok", "data": {{"list": [{QUOTED}]}}}}',
    '{"word": {' + each('"ROW": "WORD"', ",") + '}, "count": {' + each('"ROW": 1', ",") + "}}",
    json.dumps([["word", "count"], *([word, 3] for word in WORDS)]),
    f"class W {{ static final String[] LIST = {{{QUOTED}}}; }}",
    "#include <stdio.h>\nconst char *w[] = {\n" + each('  "WORD", /* ROW */') + "\n};",
    f'import "fmt"\nvar w = []string{{{QUOTED}}}',
    f"pub const W: [&str; 5] = [{QUOTED}];",
    f"w <- c({QUOTED})",
    "[" + each("('WORD', COUNT)", ", ") + "]",
    "w = [" + each("`WORD`", ",") + "]",
    f"// w = ['older', 'other']\nw = [{QUOTED}]",
]
LINES = [
    *map(each, ["WORD: 3.ROW", "WORD:COUNT", "WORD (COUNT)", "WORD 3,ROW", "WORD;3,ROW", "WORD,,"]),
    *map(each, ["#ROW WORD", "Wordle COUNT - UPPER", "March ROW, 2022 - UPPER", "ROW-Mar,WORD"]),
    *map(each, ["2022-01-0ROWT00:00:00Z,WORD", "- **WORD**", "• “WORD”", "WORD,valid"]),
    *map(each, ["WORD: a heavy thing, often small", "WORD,\"['a', 'b']\"", "UPPER\ta thing [n]"]),
    "Date\tNo\tAnswer\n" + each("March ROW\t#8ROW\tUPPER"),
    "words:\n" + each("  - WORD"),
    ",0\n" + each("ROW,WORD"),
    "0,1\n" + each("WORD,COUNT"),
    "    word  count\n" + each("ROW  WORD  COUNT"),
    "sep=;\nword;count\n" + each("WORD;COUNT"),
    "Title,,\n,,\nword,count,\n" + each("WORD,COUNT,"),
    "word,note\n" + each("WORD,"),
    "| # | Word |\n|:-:|---|\n" + each("| ROW | WORD |"),
    "Five letter words\n" + each("WORD"),
    "Five letter words\n\n" + each("WORD", ", "),
    "Daily games\n\nword\n" + each("WORD"),
    "Words\n=====\n" + each("WORD"),
    "plumb\tNaN\n" + each("WORD\tCOUNT", words=WORDS[1:]),
    "plumb\n" + each("WORD,COUNT", words=WORDS[1:]),
    'word\tn\n"\t5\n' + each("WORD\tCOUNT"),
    "plumb\ngrape stove\nwharf\ncrisp",
    "plumb,grape,\nstove,wharf,\ncrisp,",
]


@pytest.mark.parametrize("text", BRACKETS + LINES, ids=lambda text: ascii(text)[:40])
def test_just_the_words(text, read):
    assert read(text) == read(text.replace("\n", "\r\n"), pegs=5) == set(WORDS)


@pytest.mark.parametrize("title", ["prime", "equation", "Some to guess\n\nvalue"])
@pytest.mark.parametrize("codes", [PRIMES, EQUATIONS])
def test_a_title_over_numbers_or_equations(title, codes, read):
    assert read("\n".join([title, *codes]), pegs=len(codes[0])) == set(codes)


def test_a_word_among_numbers_is_left_out(read):
    with pytest.warns(KeypegWarning, match="kept 4 of the list's 5"):
        assert read("\n".join([*PRIMES, "total"]), pegs=5) == set(PRIMES)


def test_brackets_in_the_words_of_a_tuple_stay(read):
    assert read("ALL = ('(1+2)*3=9', '9=3*(1+2)')") == {"(1+2)*3=9", "9=3*(1+2)"}


def test_a_line_of_prose_gives_no_words(read):
    with pytest.warns(KeypegWarning, match="left out 1 "):
        assert read(each("WORD") + "\n\nThese words are from my notes", pegs=5) == set(WORDS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('const words = "plumb grape".split(" ")', "outside any array"),
        ('words = """\nplumb\ngrape\n""".split()', "outside any array"),
        ('a = "plumb grape stove".split(" "); keys = ["enter", "shift"]', "outside any array"),
        (f"[{RECORDS}"[:-12], "cut short"),
        ("[plumb, grape, stove]", "malformed"),
        ("word,count\n", "no words"),
        ("| word | count |\n|---|---|\n", "no words"),
        ('{"words": []}', "no words"),
        ("w = [[], []]", "no words"),
        ('{"name": "plumb", "score": 3}', "no words"),
        ('{"words": "plumb grape"}', "more than a word, as 'plumb grape'"),
        (each("<li>WORD</li>"), "more than a word"),
        (
            '{"name": {' + each('"ROW": "WORD"', ",") + '}, "n": {' + each('"ROW": 1', ",") + "}}",
            "few of the words",
        ),
        ("answers:\n" + each("- WORD") + "\nguesses:\n- aahed", "several lists"),
        ("plumb a weight on line\ngrape small round fruit\nstove heats it up", "several columns"),
        ("plumb\ngra\0pe", "control character"),
    ],
    ids=lambda text: ascii(text)[:40],
)
@pytest.mark.parametrize("pegs", [5, None])
def test_what_is_in_doubt_is_refused(text, cause, pegs, read):
    with pytest.raises(InvalidGame, match=cause):
        read(text, pegs=pegs)


@pytest.mark.parametrize("title", ["words", "guess"])
def test_a_title_that_may_be_a_word_is_settled_by_the_column(title, read):
    text = f"{title}\n{each('WORD')}"
    with pytest.raises(InvalidGame, match=f"may be a header.*column='{title}'.*column='all'"):
        read(text)
    assert read(text, column=title) == read(text, "list.csv") == set(WORDS)
    assert read(text, column="all") == {title, *WORDS}


@pytest.mark.parametrize("piece", ["[", '{"a":', '["', "[/* ", "( ", "'", "a=", "```\n", "word\n"])
def test_a_long_run_of_one_sign_is_refused(piece, read):
    with pytest.raises(InvalidGame):
        read("w = ['a'," + piece * 20_000, pegs=5)


@pytest.mark.parametrize(
    ("affix", "is_word"),
    [
        ("SFX S 0 0 .", True),
        ("SFX S 0 0/L [^sxz]", True),
        ("SFX S é é [bc]é", True),
        ("PFX S 0 0 t.b", True),
        ("SFX S 0 s .", False),
        ("SFX S 0 0 [sxz]", False),
        ("SFX S 0 0/n .", False),
        ("SFX S 0 0/c .", False),
        ("SFX T 0 0 .", False),
    ],
)
def test_a_hunspell_stem_with_a_zero_affix_is_a_word(affix, is_word, read):
    aff = f"SET UTF-8\nNEEDAFFIX n\nONLYINCOMPOUND c\n{affix[:5]} Y 1\n{affix}\n"
    assert read("2\nchat\ntubé/Sn", "xx.dic", aff) == ({"chat", "tubé"} if is_word else {"chat"})


def test_a_forbidden_word_stays_out_and_stems_are_counted(read):
    text = "5\nchien\nenans/f\nenans\npseud/n\nchat"
    with pytest.warns(KeypegWarning, match="kept 1 of the list's 4 entries"):
        assert read(text, "xx.dic", "NEEDAFFIX n\nFORBIDDENWORD f\n", pegs=5) == {"chien"}


@pytest.mark.parametrize("name", ["klingon", "hex"])
def test_an_aff_file_with_an_unknown_encoding(name, read):
    aff = f"SET {name}\nNEEDAFFIX n\nSFX S 0 0 .\n"
    assert read("2\nchat\ntubé/Sn", "xx.dic", aff) == {"chat", "tubé"}
