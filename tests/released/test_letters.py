"""What a release stored of Greek, Hebrew or Turkish words keeps the letters that it had."""

import gzip
import pickle
import warnings
from pathlib import Path

import pytest

from keypeg import Game, KeypegError, Tree, optimize

FILES = Path(__file__).parent / "fb9b207" / "letters"
GAMES = {  # The list; and the reply to its second word, then and now, if the first is the secret.
    "greek": ("ΛΟΓΟΣ ΣΟΦΙΑ ΦΙΛΟΣ ΣΑΛΟΣ", (1, 0), (1, 1)),
    "hebrew": ("מכתב שלום מלכה שמים", (0, 0), (0, 1)),
    "turkish": ("SINIR SİNİR SIRIK KİRİŞ", (3, 0), (3, 0)),
    "hindi": ("किला माला लाकि", (1, 0), (1, 0)),
}


def stored(name, path):
    path.write_bytes(gzip.decompress((FILES / f"{name}.db.gz").read_bytes()))
    return path


@pytest.mark.parametrize("name", GAMES)
def test_a_file_and_a_pickle(name, tmp_path):
    words, then, now = GAMES[name]
    tree, today = Tree.load(FILES / f"{name}.json"), Game.from_words(words.split())
    assert tree.game == pickle.loads((FILES / f"{name}.pickle").read_bytes())
    assert (tree.game.score(*words.split()[:2]), today.score(*words.split()[:2])) == (then, now)
    assert (tree.game == today) == (name == "hindi")
    tree.save(tmp_path / "again.json")
    assert Tree.load(tmp_path / "again.json").game == tree.game


@pytest.mark.parametrize("name", GAMES)
def test_a_checkpoint_goes_on_with_its_own_letters(name, tmp_path):
    tree, path = Tree.load(FILES / f"{name}.json"), stored(name, tmp_path / "search.db")
    for game in (Game.from_words(GAMES[name][0].split()), tree.game):
        with warnings.catch_warnings(record=True, action="always") as warned:
            result = optimize(game, checkpoint=path)
        assert (result.tree.game, result.value, result.proven) == (tree.game, tree.total, True)
        assert ["letters" in str(each.message) for each in warned] == [True] * (game != tree.game)


@pytest.mark.parametrize(("words", "same"), [("ΛΟΓΟΣ ΣΟΦΙΑ", None), (GAMES["greek"][0], "οα")])
def test_but_not_for_another_game(words, same, tmp_path):
    game = Game.from_words(words.split(), same_letters=same)
    with pytest.raises(KeypegError, match="another game"):
        optimize(game, checkpoint=stored("greek", tmp_path / "search.db"))
