"""Times `detente serve` on loopback.

    python -m benchmarks.serving --store DIR [pages] [endpoint] [rdflib] [load]

The store must be the analysed Portuguese build, whose names the named queries' options use.
`pages` works on any analysed store.
"""

import argparse
from pathlib import Path

from benchmarks.serving import endpoint, load, pages

PARTS = {
    "pages": pages.measure,
    "endpoint": endpoint.beside_oxigraph,
    "rdflib": endpoint.beside_rdflib,
    "load": load.measure,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.serving", description=__doc__)
parser.add_argument("--store", type=Path, required=True)
parser.add_argument("parts", nargs="*", metavar="PART")
arguments = parser.parse_args()
for part in arguments.parts or PARTS:
    print(f"\n# {part}", flush=True)
    PARTS[part](arguments.store)
