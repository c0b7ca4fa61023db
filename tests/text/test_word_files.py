"""Word lists in the forms that people bring."""

import io

import pytest

from keypeg import Game, InvalidGame, KeypegWarning

TWO = ["crane", "slate"]


@pytest.fixture
def read(tmp_path):
    def words(text, name="list.txt", aff=None, saved_as="utf-8", **options):
        (path := tmp_path / name).write_bytes(text.encode(saved_as))
        if aff is not None:
            path.with_suffix(".aff").write_bytes(aff.encode(saved_as))
        game = Game.from_words(path, **options)
        return game.decode(game.codes())

    return words


@pytest.mark.parametrize("pegs", [5, None])
@pytest.mark.parametrize(
    "text",
    [
        "Words,Count\ncrane,512\nslate,77",
        "count;words\n512;crane\n77;slate\n",
        'rank\tentry\tshare\n1\t"crane"\t0,4\n2\t"slate"\t1e-3\n',
        "Forms,Times\ncrane,512\nslate,77",
        'Sheet\n\nwords,count\ncrane,"1,512"\nslate,77\n,\n',
        "#,word,class\n1,crane,nouns\n2,slate,nouns\n",
        "words,notes\ncrane,a large bird\nslate,a grey stone\n",
        "| words | count |\n|---|---|\n| crane | 5 |\n| slate | 7 |\n",
        "Lists,Usage\nWords,Count\ncrane,512\nslate,77\nTotal,589\n",
        "crane,512\nslate,77",
        "crane 512\nslate 77",
        "  512 crane\n   77 slate\n",
        "1. crane\n2. slate\n",
        "Words\ncrane\nslate\n",
        "word\ncrane\nslate\n",
        "# short words\ncrane\nslate  # maybe",
        "#short\ncrane\n#stone\nslate\n",
        '["crane", "\\u0073late"]',
        '{"crane": 0.4, "slate": 0.1}',
        '{"crane": [4, 1], "slate": [2, 2]}',
        '{"crane": {"count": 4}, "slate": {"count": 2}}',
        '{"crane": "a large bird", "slate": "a grey stone"}',
        '{"title": "short", "words": ["crane", "slate"]}',
        '[{"words": "crane", "count": 5}, {"words": "slate", "count": 7}]',
        '[["crane", 5], ["slate", 7]]',
        '{"words": "crane", "count": 5}\n{"words": "slate", "count": 7}\n',
        "const words = ['crane', 'slate'];",
        "// it's short\nexport const WORDS: string[] = [\n  'crane', // first\n  \"slate\",\n];",
        "import those\nWORDS = (\n    'crane',  # 'stone'\n    '\\x73late',\n)\n",
        "const files = require('those');\nlet words = new Set(['crane', 'slate']);",
        "COUNT = {'crane': 4, 'slate': 2}",
        "'crane', 'slate'",
        "2 # (c) its makers\ncrane/S\nslate/DS",
        "2\n\tmaker notes\ncrane/S po:noun\nslate\tst:stone\n",
        "0xF0 ;;CRA<br>\n0xF6 NE#!%<br>\n0xFC SLATE<br/>",
        "0xF0 ;&lt;CRA<br>0xF6 NE&amp;!%<br>0xFC SLATE<br>",
    ],
)
def test_just_the_two_words(text, pegs, read):
    assert read(text, pegs=pegs) == TWO


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("crane,slate\nstone,shore\nguess,words\n", "crane guess shore slate stone words"),
        ("words,crane\nslate,stone\n", "crane slate stone words"),
        ("words\ncrane\n", "crane words"),
        ("10007,10009\n10037,10039\n10061,10067\n", "10007 10009 10037 10039 10061 10067"),
        ("10007\n10009  # twin\n", "10007 10009"),
        ("[10007, 10009]", "10007 10009"),
        ("4*7=28,3\n9+9=18,1\n", "4*7=28 9+9=18"),
        ("#778800\n#009900\n", "#009900 #778800"),
    ],
)
def test_what_only_looks_like_a_header_or_a_count_is_kept(text, words, read):
    assert read(text) == read(text, pegs=len(words.split()[0])) == words.split()


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("answer,guess\ncrane,stone\nslate,shore\n", ["answer", "guess"]),
        ("left;right;n\ncrane;stone;1\nslate;shore;2\n", ["left", "right"]),
        ("english,spanish\ncrane,grulla\nslate,pizarra\n", ["english", "spanish"]),
        ("crane,stone,1\nslate,shore,2\n", ["1", "2"]),
        ('{"daily": ["crane", "slate"], "valid": ["stone"]}', ["daily", "valid"]),
        ("(function(){var La=['crane','slate'],Ta=['stone','shore']})()", ["La", "Ta"]),
    ],
)
@pytest.mark.filterwarnings("ignore:kept")
def test_several_columns_are_named_and_one_is_chosen(text, titles, read):
    with pytest.raises(InvalidGame, match=f"'{titles[0]}', '{titles[1]}'; .*column="):
        read(text, pegs=5)
    assert read(text, column=titles[0].upper()) == read(text, column=1) == TWO
    assert set(read(text, column="all", pegs=5)) >= set(TWO)
    with pytest.raises(InvalidGame, match="no column 'other'"):
        read(text, column="other")


def test_both_lists_may_come_from_one_table(cli, tmp_path):
    (path := tmp_path / "lists.csv").write_text("answer,guess\ncrane,stone\nslate,shore\n,least\n")
    assert "--column answer" in cli("info --words", path).err
    assert "--guess-column" in cli("info --column 1 --words", path, "--guess-words", path).err
    line = "info --json --column answer --guess-column guess --words"
    info = cli(line, path, "--guess-words", path).json
    assert (info["secrets"], info["guesses"]) == (2, 5)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [('["crane", "sla', {}, "cut short"), ("crane\nslate", {"column": 2}, "no table")],
)
def test_refused(text, options, cause, read):
    with pytest.raises(InvalidGame, match=cause):
        read(text, pegs=5, **options)


@pytest.mark.parametrize("setting", ["NEEDAFFIX", "FORBIDDENWORD", "ONLYINCOMPOUND"])
@pytest.mark.parametrize(
    ("aff", "flag", "on_crane", "on_pseud"),
    [
        ("", "n", "S", "nA"),
        ("FLAG long\n", "nA", "SnAB", "XYnA"),
        ("FLAG num\n", "12", "1,2,123", "7,12"),
        ("SET UTF-8\nFLAG UTF-8\n", "é", "è", "Aé"),
        ("AF 2\nAF S # 1\nAF An # 2\n", "n", "1", "2"),
    ],
)
def test_hunspell_entries_that_are_no_words(setting, aff, flag, on_crane, on_pseud, read):
    text = f"3\ncrane/{on_crane}\nslate\npseud/{on_pseud}"
    assert read(text, "xx.dic", f"{aff}{setting} {flag}\n", pegs=5) == TWO


def test_hunspell_names_its_encoding(read):
    words = ["śliwa", "żądło"]
    assert read("2\nśliwa/a\nżądło", "pl.dic", "SET ISO8859-2\n", "iso8859-2") == words
    assert read("2\nśliwa\nżądło", "pl.dic", "SET ISO8859-2\n", encoding="utf-8") == words


def test_names_can_be_left_out(read, cli, tmp_path):
    text = "Aaron\nCrane\ncrane\nslate\nfrog\ntoad\n"
    with pytest.warns(KeypegWarning, match="left out 2 .*names=False also leaves out 1 "):
        assert read(text, pegs=5) == ["aaron", *TWO]
    with pytest.warns(KeypegWarning, match="left out 2 .* and 1 that are capitalised"):
        assert read(text, pegs=5, names=False) == TWO
    path = tmp_path / "list.txt"
    assert "--no-names also" in cli("hint --pegs 5 --words", path).err
    assert cli("hint --json --no-names --pegs 5 --words", path).json["candidates"] == TWO
    assert read("Crane\nSLATE\n", names=False) == TWO


def test_an_open_file_and_standard_input(cli):
    for file in (io.StringIO("# two\ncrane slate"), io.BytesIO("crane\nslate".encode("utf-16"))):
        assert Game.from_words(file) == Game.from_words(TWO)
    assert cli("hint --json --words -", typed=TWO).json["candidates"] == TWO
    assert cli("hint --json --clues -", typed=["1122=0,3"]).json["remaining"] == 16
    assert "only one file" in cli("hint --words - --clues -", typed=TWO).err


@pytest.mark.parametrize(
    "text",
    ["rank,name,count\n", "Asset\nplumb\ngrape\nmelon\n", "value\nplumb\ngrape\n", "index\tvalue"],
)
def test_what_may_be_an_unknown_header_is_refused(text, tmp_path):
    (path := tmp_path / "words.txt").write_text(text)
    with pytest.raises(InvalidGame, match="may be a header"):
        Game.from_words(path, pegs=5)


@pytest.mark.parametrize(("last", "size"), [("total,7", 2), ("TOTAL,7", 2), ("total,2", 3)])
def test_total_is_a_word_unless_its_count_is_the_sum(last, size, tmp_path):
    (path := tmp_path / "words.csv").write_text(f"word,count\nplumb,3\ngrape,4\n{last}\n")
    assert Game.from_words(path).size == size
