"""`dicetable serve` with the panel and the seats on a Pico that runs the real firmware."""

from tests.cli.running import running

ONE, FIVE = 12, 16
ANNA, BELA, CILI = 0, 1, 2


def test_a_round_is_played_on_the_pico_and_pulling_its_cable_shows(pico, tmp_path):
    (tmp_path / "settings.toml").write_text(f'camera = "none"\ngpio = "none"\nserial_port = "{pico.port}"')
    with running("serve", tmp_path) as table:

        def troubled():
            return {trouble["part"] for trouble in table.api("state")["trouble"]}

        table.api("games", {"kind": "kocka-bas", "players": ["Anna", "Béla", "Cili"]})
        table.api("actions", {"type": "throw", "faces": [4, 2]})
        pico.run_until(lambda: pico.lit_pins == {ANNA})
        pico.tap(FIVE, ONE)
        pico.run_until(lambda: pico.lit_pins == {BELA})

        pico.unplug()
        pico.run_until(lambda: "seats" in troubled())
        pico.plug_in()
        pico.run_until(lambda: "seats" not in troubled())

        pico.tap(CILI, ANNA)
        assert table.api("state")["game"]["reveal"] is None
        pico.tap(BELA)
        pico.run_until(lambda: table.api("state")["game"]["reveal"])
        assert [player["lives"] for player in table.api("state")["game"]["players"]] == [2, 3, 3]
        assert len(pico.tones) > 1
