"""Which letters count as one, their case, and that a saved game keeps its own."""

import json
import pickle
import random

import pytest
import regex

from keypeg import Game, InvalidGame, InvalidTree, Solver, Tree, build, optimize

KHMER = ["ស្រីមាន", "ខ្មែរក", "ក្រុមក"]


def words_of(game):
    return game.decode(game.codes())


@pytest.mark.parametrize(
    ("words", "options", "reply", "written"),
    [
        (["ΛΟΓΟΣ", "ΣΟΦΙΑ"], {}, (1, 1), ["λογος", "σοφια"]),
        (["מכתב", "שלום"], {}, (0, 1), ["מכתב", "שלום"]),
        (["SINIR", "SİNİR"], {}, (3, 0), ["sinir", "sınır"]),
        (["árbol", "barco"], {}, (0, 3), ["barco", "árbol"]),
        (["árbol", "barco"], {"same_letters": "aá"}, (0, 4), ["barco", "árbol"]),
        (["ÁRBOL", "barco"], {"same_letters": ["eé", ("A", "Á")]}, (0, 4), ["barco", "árbol"]),
        (["àb", "bá"], {"same_letters": "aá, aà"}, (0, 2), ["bá", "àb"]),
    ],
)
def test_letters_that_count_as_one(words, options, reply, written, tmp_path):
    game = Game.from_words(words, **options)
    build(game).save(tmp_path / "tree.json")
    for each in (game, Tree.load(tmp_path / "tree.json").game, pickle.loads(pickle.dumps(game))):
        assert (each, each.score(*words), words_of(each)) == (game, reply, written)


def test_a_word_is_typed_with_either_letter_and_written_as_listed(cli, tmp_path):
    game = Game.from_words(["papá", "mamá", "lobo"], guesses=["papa", "pelo"], same_letters="aá")
    assert Solver(game, clues=["PAPA=2,0"]).clues == [("papá", (2, 0))]
    assert words_of(Game.from_words(["mamá", "lobo"], same_letters="aá", without=["mama"])) == [
        "lobo"
    ]
    assert Game.from_words(["שלומ", "מכתב"]).score("שלום", "שלומ") == (4, 0)
    (path := tmp_path / "words").write_text("árbol barco", "utf-8")
    assert cli("score --same-letters aá,eé arbol barco --words", path).out.startswith("0,4")


def test_a_turkish_list_of_guesses_sets_the_case_of_both_lists():
    assert words_of(Game.from_words(["KIZ"], guesses=["BİR"])) == ["kız"]
    assert words_of(Game.from_words(["KIZ"])) == ["kiz"]


@pytest.mark.parametrize("groups", ["a", "aá,e", 5, [5], [["a", "bc"]], [["a", " "]]], ids=ascii)
def test_bad_groups_are_refused(groups):
    with pytest.raises(InvalidGame, match="groups of two or more letters"):
        Game.from_words(["ab"], same_letters=groups)


@pytest.mark.parametrize("guesses", [None, "any"])
@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_groups_is_that_of_its_plain_letters(seed, guesses):
    chance, plain = random.Random(seed), str.maketrans("áé", "ae")
    words = ["".join(chance.choices("aáeébc", k=3)) for _ in range(40)]
    game = Game.from_words(words, guesses=guesses, same_letters="aá,eé")
    twin = Game.from_words([word.translate(plain) for word in words], guesses=guesses)
    assert sorted(word.translate(plain) for word in words_of(game)) == words_of(twin)
    (result := optimize(game)).tree.verify()
    assert result.value == optimize(twin).value


def test_a_file_keeps_its_letters_when_unicode_splits_them_otherwise(tmp_path, monkeypatch):
    tree = build(Game.from_words(KHMER, guesses="any"))
    tree.save(path := tmp_path / "tree.json")
    monkeypatch.setattr(regex, "findall", lambda pattern, text: list(text))
    assert Game.from_words(KHMER[:1]).pegs != tree.game.pegs
    loaded = Tree.load(path)
    assert (loaded.game, loaded.draw()) == (tree.game, tree.draw())
    assert loaded.play(KHMER[0])[-1][0] == KHMER[0]


@pytest.mark.parametrize(
    "game",
    [
        *(Game(pegs, symbols="👍,🏽,👍🏽") for pegs in (1, 2, 3)),
        Game(3, symbols=["🇫", "🇷", "🇫🇷"]),
        Game(2, symbols=["e", "\u0301", "é"]),
        Game(2, symbols=["\u1100", "\u1161", "가"]),
        Game(3, symbols=["👩", "\u200d", "🔬", "-"]),
        Game(2, symbols=["[", "]", "'", "-"]),
        Game.from_words(["क्षक्", "षक्ष", "कक्"], guesses="any"),
    ],
    ids=ascii,
)
def test_symbols_that_join_are_saved_and_loaded(game, tmp_path):
    assert (game.encode(words_of(game)) == game.codes()).all()
    (tree := build(game)).save(path := tmp_path / "tree.json")
    assert (Tree.load(path).game, Tree.load(path).draw()) == (game, tree.draw())


@pytest.mark.parametrize(
    "fields",
    [
        {"same_letters": [["a", "b"], ["b", "c"]]},
        {"same_letters": [[]]},
        {"same_letters": ["ab"]},
        {"letters": ["a"]},
        {"letters": [1]},
        {"turkish": 1},
        {"words": []},
        {"words": ["a b"]},
    ],
    ids=ascii,
)
def test_wrong_letters_in_a_file_are_refused(fields, tmp_path):
    build(Game.from_words(["ab", "ba"])).save(path := tmp_path / "tree.json")
    document = json.loads(path.read_text())
    document["game"] |= fields
    path.write_text(json.dumps(document))
    with pytest.raises(InvalidTree, match=r"its .*(letters|words|turkish)|no words"):
        Tree.load(path)
