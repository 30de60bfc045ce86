"""Post-processing of one segment: repairs, then the writer's marks and capitals."""

from emotrans.emphasis.emphasiser import Outcome
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.marks import carry_marks, carry_shouting
from emotrans.emphasis.repair import repair
from emotrans.emphasis.selection import Passage
from emotrans.results import Edit
from emotrans.text.language import is_unspaced
from emotrans.text.segments import Segment


def finish(segment: Segment, passage: Passage, outcome: Outcome, knowledge: Knowledge) -> Outcome:
    """Return a segment's translation with what can safely be put right."""
    if not outcome.text:
        return outcome
    text = outcome.text
    repairs: list[Edit] = []
    shouting: list[Edit] = []
    if knowledge.target == "en":
        text, repairs = repair(passage.text, passage.cues, text, knowledge)
    text, marks = carry_marks(segment.text, segment.ending, text, unspaced=is_unspaced(knowledge.target))
    if segment.shouted:
        text, shouting = carry_shouting(text)
    return Outcome(text, outcome.flags, (*outcome.edits, *repairs, *marks, *shouting))
