"""solve, advise and simulate, and the two Python functions."""

import csv
import subprocess
import sys

import pytest

from game.cli import COMMANDS


def test_help_names_every_command(hotstove):
    outcome = hotstove("--help")
    assert outcome.code == 0
    assert all(f"  {name} " in outcome.out for name in COMMANDS)


def test_loading_and_solving_need_no_pygame():
    script = (
        "import sys, game; solution = game.solve(game.load_level('toddler'));"
        "print(solution.utilities.shape, 'pygame' in sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.strip() == "(8, 8) False"


def test_advise_gives_best_values_and_reason(hotstove):
    advice = hotstove("advise", "blox-static", "--history", "bbb", "--json").json
    assert advice["best"] == ["bet_blue"]
    assert advice["values"]["bet_blue"] == pytest.approx(28.2)
    assert "blue" in advice["reason"]


def test_simulate_repeats_with_its_seed(hotstove):
    first = hotstove("simulate", "toddler", "--agent", "random", "--players", 20, "--json").json
    again = hotstove(
        "simulate", "toddler", "--agent", "random", "--players", 20, "--seed", first["seed"], "--json"
    )
    assert again.json == first


def test_simulate_writes_the_trials_it_scored_and_overwrites_nothing(hotstove, tmp_path):
    out = tmp_path / "bots.csv"
    arguments = ("simulate", "mushroom", "--agent", "myopic", "--players", 3, "--seed", 1, "--json")
    result = hotstove(*arguments, "--out", out).json
    rows = list(csv.DictReader(out.read_text("utf-8").splitlines()))
    assert len(rows) == 360
    assert sum(float(row["reward"]) for row in rows) / 3 == pytest.approx(result["mean_score"])
    assert result == hotstove(*arguments).json
    out.write_text("mine")
    refused = hotstove(*arguments, "--out", out)
    assert (refused.code, refused.out, out.read_text()) == (1, "", "mine")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("solve", "mushrom"), "Did you mean 'mushroom'?"),
        (("advise", "toddler", "--history", "bb"), "--history means nothing in a toddler level"),
        (("simulate", "toddler", "--agent", "clever"), "optimal, myopic, random"),
        (("simulate", "mushroom", "--agent", "SO-V", "--param", "gamma=2"), "between 0 and 0.999"),
        (("simulate", "mushroom", "--agent", "SO-V", "--param", "gamma"), "a name and a number"),
        (("simulate", "mushroom", "--param", "gamma=0.5"), "takes no parameters"),
        (("screenshots", "--out", "unused", "--size", "big"), "like 1920x1080"),
    ],
)
def test_a_mistake_gets_a_plain_message(hotstove, arguments, said):
    outcome = hotstove(*arguments)
    assert outcome.code == 1
    assert said in outcome.err
