from detente.pipeline.building import build_demo
from detente.pipeline.options import Options
from tests.graph.conformance import assert_conforms
from tests.graph.samples import rows


def test_a_real_build_and_its_analysis_conform_to_the_published_vocabulary(tmp_path):
    build_demo(tmp_path, options=Options(workers=1))
    classes = {name for (name,) in rows(tmp_path, "SELECT DISTINCT ?class { [] a ?class }")}
    assert {"Stance", "Passage", "Country", "Analysis", "PairPeriod", "Position"} <= classes
    assert_conforms(tmp_path)
