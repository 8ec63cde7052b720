"""What a test needs from a page: its links, and its tables as CSV."""

import csv
import html
import io
import json
import re


def links(page):
    """To other pages of the site, from the text and from the points of charts."""
    found = [html.unescape(each) for each in re.findall(r'<a [^>]*href="([^"#]+)', page)]
    for figure in re.findall(r'data-figure="([^"]+)"', page):
        traces = json.loads(html.unescape(figure))["data"]
        found += [address for trace in traces for address in trace.get("customdata", ())]
    return {address for address in found if not address.startswith("http")}


def table(client, path, name, **params):
    reply = client.get(path, params=params | {"csv": name})
    assert reply.status_code == 200, reply.text
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"), newline="")))


def columns(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]
