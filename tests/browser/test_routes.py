"""What the pages' own routes answer and what their styles hold, which needs no browser."""

import re
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

import server.web
from tests.table.harness import Night


@pytest.fixture
def screen(tmp_path):
    with closing(Night(tmp_path)) as night:
        yield night.screen


def test_choosing_a_language_leads_back_to_the_page_in_that_language(screen):
    answer = screen.get("/language/hu?back=/standings", follow_redirects=True)
    assert "<h1>Ranglista</h1>" in answer.text


@pytest.mark.parametrize(
    "back", ["https://example.org/", "//example.org", "/\\example.org", "/\t/example.org", ""]
)
def test_choosing_a_language_never_leads_to_another_site(screen, back):
    assert screen.get("/language/ru", query_string={"back": back}).location == "/"


@pytest.mark.parametrize("path", ["/language/xx", "/how/chess", "/history/first"])
def test_an_unknown_language_or_game_is_not_found(screen, path):
    assert screen.get(path).status_code == 404


def test_only_the_demo_has_a_simulated_table(screen):
    assert "simulator" not in screen.get("/").text


@pytest.mark.parametrize(
    "feature",
    [
        r":has\(",
        r"\d[dsl]v[hw]",
        r"^ *(translate|rotate|scale):",
        r"@(container|layer)",
        r"color-mix|subgrid",
        r"^ *&",
    ],
)
def test_the_styles_use_nothing_that_chromium_94_lacks(feature):
    styles = {path: path.read_text("utf-8") for path in Path(server.web.__file__).parent.rglob("*.css")}
    assert styles
    assert [path.name for path, text in styles.items() if re.search(feature, text, re.MULTILINE)] == []


def test_no_game_styles_a_class_of_another_game_by_itself():
    """Every page loads every game's styles, so a rule that begins with a class reaches all games."""
    games = [path for path in Path(server.web.__file__).parent.glob("static/games/*") if path.is_dir()]

    def found(pattern, game, files):
        texts = (path.read_text("utf-8") for path in game.glob(files))
        return {match for text in texts for match in re.findall(pattern, text, re.MULTILINE)}

    drawn = {game: set(".".join(found(r'h\(\s*"\w+\.([\w.-]+)"', game, "*.js")).split(".")) for game in games}
    clashes = {
        (game.name, other.name, name)
        for game, other in permutations(games, 2)
        for name in found(r"^(?:\.wide |\.narrow )?\.([\w-]+)(?: \{|,)$", game, "*.css") & drawn[other]
    }
    assert all(drawn.values())
    assert clashes == set()
