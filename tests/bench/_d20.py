"""Times `d20`, in its own environment, by the same method as our own dice."""

import json
import sys
import time
import timeit


def microseconds(call):
    """Of processor time, the best of five, so that a busy machine counts for little."""
    timer = timeit.Timer(call, timer=time.process_time)
    number = max(1, int(0.02 / max(timer.timeit(1), 1e-5)))
    return min(timer.repeat(5, number)) / number * 1e6


if __name__ == "__main__":
    import d20

    text, roller = sys.argv[1], d20.Roller()
    cached = microseconds(lambda: roller.roll(text).total)
    # Its parser directly, which spares it the cost of filling its cache.
    uncached = microseconds(lambda: roller.roll(d20.ast.parser.parse(text, start="expr")).total)
    print(json.dumps([uncached, cached]))
