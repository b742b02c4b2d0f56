import json

from server.web.streams import GIVE_WAY_SECONDS, MAX_STREAMS, PING_SECONDS


def watch(table):
    return table.screen.get("/api/events")


def states(stream):
    """Those in the stream's next piece."""
    return [json.loads(event.removeprefix(b"data: ")) for event in next(stream.response).split(b"\n\n")[:-1]]


def test_a_screen_gets_the_state_at_once_and_then_each_change(table):
    stream = watch(table)
    assert (stream.mimetype, states(stream)) == ("text/event-stream", [table.state])
    changes = [table.start("kocka-bas"), table.act("claim", value=51)]
    assert states(stream) == changes


def test_a_quiet_stream_is_pinged(table):
    stream = watch(table)
    states(stream)
    table.wait(PING_SECONDS)
    assert next(stream.response).startswith(b"event: ping\n")


def test_a_screen_that_reads_nothing_holds_up_no_move_and_then_catches_up(table):
    stream = watch(table)
    states(stream)
    table.start("kocka-bas")
    for _claim in range(40):
        table.act("claim", value=21)
    assert states(stream)[-1] == table.state


def test_a_flood_of_streams_is_refused_until_one_closes(table):
    streams = [watch(table) for _screen in range(MAX_STREAMS)]
    refused = watch(table)
    assert (refused.status_code, str(MAX_STREAMS) in refused.json["error"]) == (503, True)
    streams[5].close()
    assert watch(table).status_code == 200


def test_screens_that_vanished_give_way_to_new_ones(table):
    vanished = [watch(table) for _screen in range(MAX_STREAMS)]
    states(vanished[0])
    table.wait(GIVE_WAY_SECONDS - 1)
    assert watch(table).status_code == 503
    table.wait(1)
    assert states(watch(table)) == [table.state]
    table.start("yacht")
    assert [piece for piece in vanished[0].response if piece.startswith(b"data")] == []
