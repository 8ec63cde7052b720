"""A monitor that keeps what it is told."""

from detente.pipeline.summary import Monitor


class Listener(Monitor):
    def __init__(self):
        self.heard = []

    def warn(self, message):
        self.heard.append(message)

    report = warn
