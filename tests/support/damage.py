"""JSON data with one thing wrong."""

_DEEP = []
for _ in range(5000):
    _DEEP = [_DEEP]
_VALUES = [None, True, -1, 0, 1, 2, 10**5000, 1.0, float("nan"), "", "12", "\ud800", [], {}, _DEEP]


def damaged(data):
    """Each value replaced by each of some others, and each key or item left out or added."""
    yield from _VALUES
    if isinstance(data, dict):
        yield data | {"more": 1}
        for key, value in data.items():
            yield {other: each for other, each in data.items() if other != key}
            yield from (data | {key: each} for each in damaged(value))
    elif isinstance(data, list):
        yield data + data[-1:]
        for at, value in enumerate(data):
            yield data[:at] + data[at + 1 :]
            yield from ([*data[:at], each, *data[at + 1 :]] for each in damaged(value))
