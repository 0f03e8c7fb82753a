"""The parts of a report that every game has."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from game.analysis import charts
from game.analysis.arranging import PERSON
from game.analysis.contract import Analysis, Data
from game.analysis.estimates import difference, percentage, shown, with_interval
from game.analysis.exclusions import Rule
from game.analysis.fits import flagged
from game.analysis.page import Chapter, Chart, Part, Section, Table, table
from game.analysis.search import Scale


def sample_chapter(games: Mapping[str, Data], rules: Sequence[Rule], notes: Sequence[str]) -> Chapter:
    sizes = {
        game: {
            "Participants": f"{data.trials['participant'].nunique():,}",
            "Sessions": f"{data.trials['person'].nunique():,}",
            "Trials": f"{len(data.trials):,}",
            "Groups": "; ".join(map(str, data.trials["group"].cat.categories)),
        }
        for game, data in games.items()
    }
    dropped = {
        rule.what: {
            "Option": rule.option,
            "People": str(len(rule.people)),
            "Dropped": str(len(rule.people)) if rule.applied else "not applied",
            "Who": rule.names,
        }
        for rule in rules
    }
    return Chapter(
        "The data",
        [
            Section("Sample", [table("What was analysed, after exclusions.", "Game", sizes), *notes]),
            Section("Exclusions", [table("A person can meet more than one rule.", "Rule", dropped)]),
        ],
    )


def conditions_section(analysis: Analysis, data: Data, fits: pd.DataFrame) -> Section:
    players, trials = data.players, data.trials.groupby("player")
    measures = analysis.measures(data, fits)
    measures["Share of choices that were optimal"] = trials["chose_best"].mean()
    measures["Cost per decision (points)"] = trials["cost"].mean()
    measures["Median response time (s)"] = trials["response_time"].median()
    if (sessions := data.tables.get("sessions")) is not None:
        for currency, paid in sessions.groupby("currency"):
            bonuses = paid.groupby(PERSON)["bonus"].first()
            measures[f"Bonus for the session ({currency})"] = players[PERSON].join(bonuses, on=PERSON)[
                "bonus"
            ]
    measures = measures.dropna(axis=1, how="all")
    groups = {
        str(group): measures.reindex(rows.index).set_axis(rows["person"])
        for group, rows in players.groupby("group", observed=True)
    }
    rows = {
        name: {
            f"{group} (n = {len(values)})": with_interval(values[name]) for group, values in groups.items()
        }
        for name in measures
    }
    caption = "Means over people, with 95% intervals."
    if len(groups) == 2:
        (one, first), (other, second) = groups.items()
        caption += (
            " The difference is paired where the same people are in both groups, and Welch's otherwise."
        )
        for name in measures:
            rows[name][f"{other} − {one}"] = difference(first[name], second[name])
    chart = Chart(
        f"{analysis.game}-conditions",
        "Each dot is a person. The bars are means with 95% intervals.",
        partial(charts.by_group, measures, players["group"]),
    )
    return Section("Results by condition", [table(caption, "Measure", rows), chart])


def advice_section(data: Data) -> Section:
    trials = data.trials
    if not trials["advice_shown"].any():
        return Section("Advice", ["These data record no advice on screen."])
    rows = {}
    for group, own in trials.groupby("group", observed=True):
        players, shown_advice = own.groupby("player"), own["advice_shown"]
        rows[str(group)] = {
            "Trials with advice": percentage(shown_advice.mean()),
            "Requests per person": shown(players["advice_requested"].sum().mean()),
            "Advice followed": with_interval(own[shown_advice].groupby("player")["chose_best"].mean()),
            "Same choice without advice": with_interval(
                own[~shown_advice].groupby("player")["chose_best"].mean()
            ),
        }
    caption = "The share of choices that were the advisor's, as means over people with 95% intervals."
    parts: list[Part] = [table(caption, "Group", rows)]
    if trials["chose_best"].isna().all():
        parts.append("The data have no chose_best column, so what the advisor said is not known.")
    return Section("Advice", parts)


def flags_table(fits: pd.DataFrame, scales: Mapping[str, Scale]) -> Table:
    rows = {}
    for model, scale in scales.items():
        own = fits[fits["model"] == model]
        for name in scale.parameters if len(own) else ():
            rows[f"{model}: {name}"] = {
                "Fits": f"{len(own):,}",
                "Median": shown(own[name].median()),
                "Mean": shown(own[name].mean()),
                "At a bound": percentage(flagged(own, name, "at bound").mean()),
                "Undetermined": percentage(flagged(own, name, "undetermined").mean()),
            }
    caption = (
        "Every fit's parameters. One is undetermined when a value half its scale away explains the choices "
        "about as well. fits.csv has the flags of each fit."
    )
    return table(caption, "Parameter", rows)
