import hashlib
import hmac
from collections import Counter

from bot.dice import stream

SEED = bytes(range(32))


def test_a_die_is_the_hmac_of_its_counter_and_interaction():
    digest = hmac.new(SEED, b"7:1234:0", hashlib.sha256).hexdigest()
    assert stream.die(SEED, 7, 1234, 1000) == int(digest, 16) % 1000 + 1


def test_a_value_that_would_favour_low_faces_is_drawn_again(monkeypatch):
    digests = {b"0:1:0": b"\xff" * 32, b"0:1:1": b"\x00" * 32}
    monkeypatch.setattr(hmac, "digest", lambda seed, message, name: digests[message])
    assert stream.die(SEED, 0, 1, 6) == 1


def test_the_faces_come_evenly():
    faces = Counter(stream.die(SEED, counter, 1, 6) for counter in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert sum((seen - 1000) ** 2 / 1000 for seen in faces.values()) < 20.5
