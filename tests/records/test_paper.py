"""Results from paper: one on the page, or many from a spreadsheet."""

import pytest

from server.doctor.results import Verdict
from server.doctor.storage import check_games
from server.games.refusals import Malformed
from server.records import cells, spreadsheet
from server.store import Archive
from tests.records.evenings import download, games_of, get, play, refusal, scores, set_clock, upload
from tests.store.folders import dicetable

SHEET = "Date,Game,Anna,Béla,Cili\n2019-12-24,Yahtzee,270,1242,\n2020-01-05,Yatzy,191,,203\n"
GAMES = [
    ("2019-12-24", "yahtzee", {"Anna": 270, "Béla": 1242}, [1]),
    ("2020-01-05", "yatzy", {"Anna": 191, "Cili": 203}, [1]),
]


def read(text, **options):
    games = spreadsheet.read(text.encode(), **options).games
    return [
        (each.date, each.kind, {one["name"]: one["score"] for one in each.players}, each.winners)
        for each in games
    ]


def with_dates(first, second):
    return SHEET.replace("2019-12-24", first).replace("2020-01-05", second)


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "\ufeffOur games, by date;;;;\r\n;;;;\r\n" + SHEET.replace(",", ";").replace("\n", "\r\n;;;;\r\n"),
        "sep=\t\r" + SHEET.replace(",", "\t").replace("\n", "\r"),
        SHEET.replace("Date,Game", " DÁTUM , Játék").replace("Yahtzee", "kniffel"),
        SHEET.replace("1242", '"1,242"').replace("270", "270.0").replace("191,", "191,-"),
        SHEET.replace("1242", "1\u00a0242") + "Total,,461,1242,203\nKept by Anna\n",
        SHEET.replace("Cili", "Cili,Notes,Total").replace("203", "203,at the lake,394"),
        with_dates("24.12.2019", "5.1.20"),
        with_dates("24/12/2019", "05/01/2020"),
        with_dates("12/24/19 8:30 PM", "1/5/20 0:00"),
        with_dates("2019. 12. 24.", "2020/1/5"),
        with_dates("24-Dec-19", '"January 5, 2020"'),
        with_dates("2019. dec. 24.", "5 января 2020 г."),
        with_dates("24. Dez 19", "5. Januar 2020"),
    ],
)
def test_a_sheet_is_read_as_spreadsheets_save_it(text):
    assert read(text) == GAMES


@pytest.mark.parametrize("cell", ["5. März 2019", "05. Mrz 19"])
def test_march_is_read_as_germans_and_their_excel_write_it(cell):
    assert cells.day(cell, None) == "2019-03-05"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            with_dates("03/04/2019", "05/01/2020"),
            "Line 2: “03/04/2019” could have the day or the month first",
        ),
        (with_dates("24/12/2019", "01/25/2020"), "Line 2: .* could have the day or the month first"),
        (with_dates("2019-12-24", "31.02.2020"), "Line 3: “31.02.2020” is not a date"),
        (with_dates("43823", ""), "Line 2: “43823” is not a date"),
        (with_dates("1919-12-24", ""), "not between the years"),
        (SHEET.replace("Cili", "anna"), "Line 1: Two players are called anna"),
        (SHEET.replace("Cili", ""), "Line 3: Column 5 has totals, but no name"),
        (SHEET.replace("Cili", "Day"), "“Date” and “Day” could mean the same"),
        (SHEET.replace("191", "19l"), "Line 3: The total of Anna is “19l”"),
        (SHEET.replace("191", "191.5"), "not a whole number"),
        (SHEET.replace("Yatzy", "Chess"), "“Chess” is not a game"),
        (SHEET.replace("Yatzy,191,,203", "Kocka-Bas,2,4,1"), "could be lives / faults"),
        ("Date,Anna\n2019-12-24,200", "No column is headed “Game”"),
        ("Date,Game,Player,Score\n2019-12-24,Yacht,Anna,200", "Give each game one row"),
        ("game,kind,name,score,date\n1,yacht,Anna,200,2019-12-24\n,yacht,Béla,9,", "Line 3: “game” must be"),
        (with_dates("2019-12-24", ""), "Line 3: The date is missing"),
        (with_dates("2019-12-24", "5.1.62"), "Line 3: The date 2062-01-05 is in the future"),
        (SHEET.replace("Yatzy", ""), "Line 3: The game is missing"),
        ('{"format": 1, "games": []}', "Import the CSV export"),
        (
            "game,kind,name,score,date,uid\n1,yacht,A,9,1.1.19,#\n2,yacht,A,8,1.1.19,#".replace(
                "#", "a" * 32
            ),
            "the same “uid”",
        ),
        ("", "No row has the headings"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text, today="2026-01-01")


def test_what_a_sheet_leaves_open_can_be_said():
    sheet = "Date;Anna;Béla\n03/04/2019;2;4"
    assert read(sheet, game="Kocka-Bas (faults)", dates="month-first") == [
        ("2019-03-04", "kocka-bas", {"Anna": 2, "Béla": 4}, [0])
    ]
    assert read(sheet.replace(";2;", ";0;"), game="kocka bas", dates="day-first") == [
        ("2019-04-03", "kocka-bas", {"Anna": 0, "Béla": 4}, [1])
    ]
    with pytest.raises(Malformed, match="CSV UTF-8"):
        spreadsheet.read(SHEET.encode("cp1250"))


def test_in_schocken_everyone_but_the_loser_wins(table):
    set_clock(table, "2026-01-01")
    upload(table, "Date,Game,Anna,Béla,Cili\n2019-12-24,Schocken,1,2,0", "import")
    rows = get(table, "standings")["schocken"]
    assert [(row["name"], row["wins"], row["lost_game"]) for row in rows] == [
        ("Anna", 1, 0),
        ("Cili", 1, 0),
        ("Béla", 0, 1),
    ]


def test_importing_twice_adds_nothing_even_after_a_rename_and_the_table_may_run(table, tmp_path_factory):
    set_clock(table, "2026-01-01")
    play(table, Anna=20, Béla=10)
    file = tmp_path_factory.mktemp("sheets") / "games.csv"
    file.write_text(SHEET + SHEET.splitlines()[-1], "cp1250")
    command = ("import", file, "--encoding", "cp1250", "--data-dir")
    assert dicetable(*command, table.data_dir).output == "Added 3 games.\nNew people: Cili\n"
    assert games_of(table, kind="yatzy") == {"Anna": 2, "Cili": 2}
    assert [game["id"] for game in get(table, "history")["games"]] == [1, 4, 3, 2]
    assert [game["id"] for game in get(table, "history?before=1&limit=2")["games"]] == [4, 3]
    table.post("people/rename", name="Cili", to="Cecília")
    table.post("history/2/discard")
    assert dicetable(*command, table.data_dir).output == "Added 0 games.\nAlready in the records: 3\n"

    fresh = file.with_name("fresh")
    dicetable(*command, fresh)
    assert upload(table, Archive(fresh).path.read_bytes())["added"] == 0


def test_an_export_adds_nothing_at_home_and_gives_the_same_standings_elsewhere(table, other):
    set_clock(table, "2026-01-01")
    play(table, Anna=20, **{"=Béla": 10})
    table.start("kocka-bas", "Anna", "Béla", "Cili", lives=1)
    for seat in (2, 0):
        table.act("lose", seat=seat)
    upload(table, SHEET, "import")
    table.start("yacht")
    export = table.screen.get("/api/export.csv").data
    answer = upload(other, export, "import")
    assert (answer["added"], answer["without_result"]) == (4, 1)
    assert get(other, "standings") == get(table, "standings")

    table.act("edit", game=1, seat=0, box="chance", points=21)
    assert [upload(each, export, "import")["added"] for each in (table, other)] == [0, 0]
    upload(other, download(table))
    assert get(other, "standings") == get(table, "standings")


def test_a_past_game_counts_like_any_other_and_has_no_moves(table):
    players = [{"name": "Anna", "score": 270}, {"name": "Béla", "score": 242}]
    result = {"kind": "yahtzee", "date": "2019-12-24", "players": players}
    set_clock(table, "2019-12-24")
    assert [table.post("results", **result, again=again)["id"] for again in (False, False, True)] == [
        1,
        None,
        2,
    ]
    anna, _ = get(table, "standings?to=2019-12-24")["yahtzee"]
    assert (anna["wins"], anna["best"], anna["average"]) == (2, 270, 270)
    assert (get(table, "history/1")["on_paper"], get(table, "regulars")["last"]) == (True, {})
    assert "from paper" in table.attempt("edit", game=1, seat=0, box="chance", points=5).json["error"]
    assert (check_games(table.data_dir).verdict, table.store.latest_setup("yahtzee")) == (Verdict.OK, None)
    for wrong, cause in [
        ({"date": "2019-12-25"}, "is in the future"),
        ({"date": "24.12.2019"}, "must be a date"),
        ({"players": [{"name": "Anna", "score": "270"}]}, "total of Anna"),
        ({"players": players[:1] * 2}, "Two players"),
        ({"scored_in": "lives"}, "must be one of: points"),
    ]:
        assert cause in refusal(table, "results", **result | wrong)
    assert len(scores(table)) == 2
