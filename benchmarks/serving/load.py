"""Sixteen clients for a while, of which two send only runaway queries."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks.serving import servers

CLIENTS, RUNAWAYS, SECONDS = 16, 2, 20
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def measure(store):
    queries = list(servers.named_sparql(store).values())
    with servers.detente(store) as port:
        end = time.monotonic() + SECONDS

        def send(number):
            client, replies = servers.Client(port), []
            while time.monotonic() < end:
                good = queries[(number + len(replies)) % len(queries)]
                sparql = RUNAWAY if number < RUNAWAYS else good
                replies.append(client.ask(f"{sparql}\n# {number} {len(replies)}")[:2])
            return replies

        with ThreadPoolExecutor(CLIENTS) as threads:
            clients = list(threads.map(send, range(CLIENTS)))
    for name, some in (("runaway", clients[:RUNAWAYS]), ("good, uncached", clients[RUNAWAYS:])):
        times, statuses = zip(*(reply for replies in some for reply in replies), strict=True)
        slow = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name}: statuses {dict(Counter(statuses))}, 95% within {slow:,.0f} ms")
