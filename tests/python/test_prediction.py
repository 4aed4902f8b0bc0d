import numpy as np
import pytest
import takens
from numpy.testing import assert_allclose

MODELS = [takens.simplex, takens.local_linear, lambda *a, **k: takens.smap(*a, **k).predictions[3]]


@pytest.fixture
def problem():
    library = np.random.default_rng(0).normal(size=(200, 3))
    return library, np.sin(library).sum(axis=1)


def test_a_query_on_a_library_point_gets_its_target():
    series = [0, 10, 1, 20, 2.5, 30, 4.5, 40, 7, 50, 9, 60]
    found = takens.simplex(series[:-1], series[1:], [1, 0, 1.2])
    assert_allclose(found, [20, 10, 19.93307149075715], rtol=1e-12)


def test_smap_is_weighted_least_squares(problem):
    library, target = problem
    query = np.array([0.1, -0.2, 0.3])
    sweep = takens.smap(library, target, [query], theta=np.array([0, 2, 5]))
    distance = np.linalg.norm(library - query, axis=1)
    for theta, predictions, coefficients in zip(*sweep, strict=True):
        weight = np.exp(-theta * distance / distance.mean())
        design = np.c_[np.ones(len(library)), library] * weight[:, None]
        expected = np.linalg.lstsq(design, target * weight, rcond=None)[0]
        assert_allclose(coefficients[0], expected, atol=1e-10)
        assert_allclose(predictions[0], expected @ [1, *query], atol=1e-10)


@pytest.mark.parametrize("model", MODELS)
def test_leaving_out_a_window_is_a_library_without_it(model, problem):
    library, target = problem
    rest = np.abs(np.arange(len(library)) - 50) > 20
    expected = model(library[rest], target[rest], library[[50]])
    assert_allclose(model(library, target, theiler=20)[50], expected)


@pytest.mark.parametrize("model", MODELS)
def test_missing_values_cost_only_their_rows(model, problem):
    library, target = problem
    queries = library[:3] + 0.01
    expected = model(library[2:], target[2:], queries)
    library[0, 1] = queries[2, 0] = expected[2] = np.nan
    masked = np.ma.array(target, mask=np.arange(len(target)) == 1)
    assert_allclose(model(library, masked, queries), expected)


@pytest.mark.parametrize("model", MODELS)
def test_refuses_what_does_not_fit(model, problem):
    library, target = problem
    for arguments, options, words in [
        ((library, target[1:]), {}, "one target each"),
        ((library, target, library[:, :2]), {}, "same coordinates"),
        ((library, target, library), {"theiler": 3}, "own queries"),
        ((library, target * np.inf), {}, "rescale"),
        ((library, library), {}, "flat array"),
    ]:
        with pytest.raises(ValueError, match=words):
            model(*arguments, **options)


def test_scores_skip_missing_pairs():
    predicted, observed = [1, 2, np.nan, 4], [2, 4, 0, 8]
    assert takens.pearson(predicted, observed) == pytest.approx(1)
    assert takens.rmse(predicted, observed) == pytest.approx(7**0.5)
    assert takens.mae(predicted, observed) == pytest.approx(7 / 3)
