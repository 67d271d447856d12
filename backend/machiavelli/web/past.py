"""A room's finished deals as answers. This runs in a worker, from the decoding of the log on."""

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.answers import Study, match_record, match_study
from machiavelli.rooms.log.past_match import StoredMatch


def room_record(stored: StoredMatch) -> str:
    past = stored.finished_part()
    return match_record(past.names, past.events)


def room_study(study: Study, stored: StoredMatch, deal: int) -> str | Refusal:
    past = stored.finished_part()
    return match_study(study, past.names, past.events, deal, past.players, past.minded)
