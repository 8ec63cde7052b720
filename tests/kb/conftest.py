import pytest


class FakeClock:
    def __init__(self):
        self.now = 1_000_000_000.0
        self.waits = []

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        if seconds >= 1:
            self.waits.append(seconds)


@pytest.fixture
def clock():
    return FakeClock()
