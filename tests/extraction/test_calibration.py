import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.extraction.training.calibration import PRECISION, choose_threshold
from detente.extraction.training.scoring import calibration_error


def test_the_threshold_is_the_lowest_that_is_precise_enough():
    confidences = [0.99] * 9 + [0.9, 0.85, 0.8, 0.78]
    right = [True] * 9 + [False, True, False, False]
    assert choose_threshold(confidences, right) == 0.85


def test_a_doubtful_stance_is_never_stored_however_precise_the_rest():
    assert choose_threshold([0.99, 0.6], [True, True]) == 0.75


@given(st.lists(st.tuples(st.floats(0.5, 0.99), st.booleans()), unique_by=lambda row: row[0]))
def test_what_passes_the_threshold_reaches_the_precision(rows):
    confidences, right = map(np.array, zip((1.0, True), *rows, strict=True))
    assert right[confidences >= choose_threshold(confidences, right)].mean() >= PRECISION


def test_the_calibration_error_weighs_each_bin_by_its_size():
    too_sure = [(0.9, True), (0.9, False)] * 3
    too_shy = [(0.6, True)] * 2
    assert calibration_error(too_sure + too_shy) == pytest.approx(0.4)
    assert calibration_error([(0.5, True), (0.5, False), (1.0, True)]) == 0
