"""What a reading costs the players, and the committed figures that no set of pictures may fall below."""

import json
from collections import Counter
from pathlib import Path

import click

BASELINE = Path(__file__).with_suffix(".json")
NO_TAP, ONE_TAP, AGAIN, WRONG = OUTCOMES = ("no tap", "one tap", "again", "wrong")

record_option = click.option("--record", is_flag=True, help="Make this run's figures the baseline.")


def outcome(reading, faces):
    """`faces` are the true ones, or none if the picture must be refused."""
    if reading.sure:
        return NO_TAP if list(reading.faces) == sorted(faces) else WRONG
    if reading.unread:
        return WRONG if Counter(reading.known) - Counter(faces) else ONE_TAP if faces else AGAIN
    return AGAIN


def drops(before, now):
    """How a set's counts of outcomes have got worse."""
    if sum(before.values()) != now.total():
        yield f"has {now.total()} pictures, and its baseline {sum(before.values())}"
    for kinds in ([NO_TAP], [NO_TAP, ONE_TAP]):
        if (count := sum(now[kind] for kind in kinds)) < (was := sum(before[kind] for kind in kinds)):
            yield f"has {count} with {' or '.join(kinds)}, down from {was}"
    if now[WRONG] > before[WRONG]:
        yield f"has {now[WRONG]} wrong, up from {before[WRONG]}"


def hold_to_baseline(run, sets, record, path=None):
    """Fails if any of `sets`, which are counts of outcomes by name, is worse than this run's last record."""
    path = path or BASELINE
    baseline = json.loads(path.read_text())
    figures = {f"{run}: {name}": counts for name, counts in sets.items()}
    if record:
        baseline |= {name: {kind: counts[kind] for kind in OUTCOMES} for name, counts in figures.items()}
        lines = (f"  {json.dumps(name)}: {json.dumps(baseline[name])}" for name in sorted(baseline))
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    if unknown := figures.keys() - baseline.keys():
        click.echo(f"No baseline for {', '.join(sorted(unknown))}. --record makes one.", err=True)
    fallen = [
        f"{name} {drop}"
        for name in figures
        if name in baseline
        for drop in drops(baseline[name], figures[name])
    ]
    if fallen:
        raise click.ClickException("Below the baseline:\n" + "\n".join(fallen))
