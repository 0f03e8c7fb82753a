"""Goes through a session with no window, making the calls that the screens make."""

from functools import cache

from game.records.recorder import Response
from game.study.block import Block
from game.study.pages import Questions, Quiz


def respond(block, action, solution, **changes):
    """Without an action, the last response is recorded again, as after a write that failed."""
    play = block.playthrough
    step = play.step(action) if action else play.steps[-1]
    response = Response(block._session._clock(), 0.5, "keyboard", block.advisor == "always", False)
    block.trial(step, solution.advise(step.before), response._replace(**changes))


@cache
def _solved(task, definition):
    return task.solve(task.level_model.model_validate_json(definition))


def solution_of(block):
    return _solved(block.playthrough.task, block.level.model_dump_json())


def moves(session, agent="random"):
    """Yields after each write."""
    while item := session.item:
        if isinstance(item, Quiz | Questions):
            session.answer(session.sample_answer, 1.25)
            yield
            continue
        if isinstance(item, Block):
            play, solution = item.playthrough, solution_of(item)
            choose = item.autopilot(agent, solution=solution)
            while not play.done:
                if play.view.over:
                    play.next_round()
                respond(item, choose(play.view), solution)
                yield
        session.advance()
        yield


def take_part(session, agent="random", stop_after=None):
    with session:
        for count, _move in enumerate(moves(session, agent), 1):
            if count == stop_after:
                break
    return session.summary
