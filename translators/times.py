"""Pairs with a day and a clock time. The corpora hold few, and a model then drops one or the other."""

from collections.abc import Iterator
from random import Random

from emotrans.translators.training.pairs import Pair

_WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
_WEEKS = {"周": "on", "星期": "on", "这周": "this", "本周": "this", "下周": "next", "下星期": "next"}
_NEAR_DAYS = [("今天", "today"), ("明天", "tomorrow"), ("后天", "the day after tomorrow")]
_NAMED_DAYS = [
    (week + numeral, f"{which} {weekday}")
    for week, which in _WEEKS.items()
    for numeral, weekday in zip("一二三四五六日", _WEEKDAYS, strict=True)
]
_PARTS = [("早上", 5, 9, "a.m."), ("上午", 8, 11, "a.m."), ("下午", 1, 6, "p.m."), ("晚上", 6, 11, "p.m.")]
_MINUTES = [("", "")] * 4 + [("半", ":30"), ("15分", ":15"), ("20分", ":20"), ("45分", ":45")]
_EVENTS = [
    ("考试", "exam"), ("比赛", "game"), ("演出", "show"), ("婚礼", "wedding"), ("手术", "surgery"),
    ("聚会", "party"), ("讲座", "lecture"), ("培训", "training"), ("直播", "livestream"), ("活动", "event"),
]  # fmt: skip
_FRAMES = [
    ("{event}{time}开始", "The {event} starts at {time}."),
    ("{event}{time}结束", "The {event} ends at {time}."),
    ("{event}定在{time}", "The {event} is set for {time}."),
    ("{event}改到{time}", "The {event} has been moved to {time}."),
    ("{event}推迟到{time}", "The {event} has been postponed to {time}."),
    ("{event}提前到{time}了", "The {event} has been moved up to {time}."),
    ("别忘了{time}的{event}", "Don't forget the {event} at {time}."),
    ("我们{time}见", "Let's meet at {time}."),
    ("我{time}去接你", "I'll pick you up at {time}."),
    ("飞机{time}起飞", "The plane takes off at {time}."),
    ("他{time}到", "He arrives at {time}."),
    ("请在{time}之前回复", "Please reply by {time}."),
]


def appointments(chance: Random) -> Iterator[Pair]:
    """Yield sentences that say when something happens."""
    for _ in range(6_000):
        day = chance.choice(chance.choice([_NEAR_DAYS, _NAMED_DAYS]))
        part, first, last, half = chance.choice(_PARTS)
        hour, minutes = chance.randint(first, last), chance.choice(_MINUTES)
        times = f"{day[0]}{part}{hour}点{minutes[0]}", f"{hour}{minutes[1]} {half} {day[1]}"
        sides = zip(chance.choice(_FRAMES), chance.choice(_EVENTS), times, strict=True)
        source, target = (frame.format(event=event, time=time) for frame, event, time in sides)
        yield Pair(source + "。", target)
