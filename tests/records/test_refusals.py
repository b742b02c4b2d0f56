import pytest


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("history?limit=201", 400, "from 1 to 200"),
        ("history?before=-1", 400, "“before” must be"),
        (f"history?before={10**30}", 400, "“before” must be"),
        ("history?kind=chess", 400, "kocka-bas, yacht"),
        ("history/2", 404, "no game 2"),
        (f"history/{10**30}", 404, "no game"),
        ("head-to-head", 400, "name cannot be empty"),
        ("coach", 409, "Throw the dice first"),
    ],
)
def test_a_request_that_cannot_be_answered_names_the_cause(table, path, status, cause):
    table.start("yacht", "Anna")
    answer = table.screen.get(f"/api/{path}")
    assert (answer.status_code, cause in answer.json["error"]) == (status, True)
