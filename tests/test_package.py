"""The package as a user gets it: installed from a wheel, and used as the manual says."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import httpx
from SPARQLWrapper import JSON, SPARQLWrapper

from tests.kb.search_server import free_port

ROOT = Path(__file__).parents[1]
IRAQ, KUWAIT = "Q796", "Q817"


def test_the_wheel_builds_and_serves_the_demo_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", *install], check=True)
    where = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    origin = [sys.executable, "-c", "import detente; print(detente.__file__)"]
    assert subprocess.check_output(origin, **where).startswith(str(site))

    port = free_port()
    command = [sys.executable, site / "bin" / "detente", "demo", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, **where) as demo:
        try:
            assert any(f":{port}" in line for line in demo.stderr)
            client = SPARQLWrapper(f"http://127.0.0.1:{port}/sparql", returnFormat=JSON)
            client.setQuery(f"ASK {{ wd:{IRAQ} dt:opposes wd:{KUWAIT} }}")
            assert client.queryAndConvert()["boolean"]
            assert httpx.get(f"http://127.0.0.1:{port}/").is_success
        finally:
            demo.terminate()


def test_the_python_example_in_the_manual_runs(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "building.md").read_text()
    monkeypatch.chdir(tmp_path)
    Path("news.csv").write_text("title,date,lang\nIraq invades Kuwait,1990-08-02,en\n")
    Path("example.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    left = runpy.run_path("example.py")
    assert left["frame"].to_dict("records") == [{"who": IRAQ, "whom": KUWAIT}]
    assert len(left["graph"]) > left["summary"].stances == 1


def test_every_link_in_the_manual_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
