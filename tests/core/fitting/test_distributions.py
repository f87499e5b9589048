import pytest
from scipy import stats

from core.fitting.distributions import chi_squared_tail, critical_f, critical_t, f_tail, two_sided_p

FREEDOMS = [1, 2, 7, 100, 5_000, 10**7]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_the_interval_s_t_agrees_with_scipy(freedom):
    assert critical_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-10)


@pytest.mark.parametrize("freedom", FREEDOMS)
@pytest.mark.parametrize("t", [0, 1e-7, -0.5, 2, 12, 36, 100, 1e4, 1e13])
def test_p_agrees_with_scipy_from_no_t_to_a_huge_one(t, freedom):
    assert two_sided_p(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), rel=1e-8, abs=1e-300)


@pytest.mark.parametrize("freedom", FREEDOMS)
@pytest.mark.parametrize(("f", "tested"), [(1e-30, 100), (0.9, 3), (3, 100), (200, 5), (1e4, 5)])
def test_the_tail_of_f_agrees_with_scipy(f, tested, freedom):
    assert f_tail(f, tested, freedom) == pytest.approx(stats.f.sf(f, tested, freedom), rel=1e-8, abs=1e-300)


@pytest.mark.parametrize("freedom", FREEDOMS[:-1])
@pytest.mark.parametrize(("tested", "confidence"), [(1, 0.8), (1, 0.99), (2, 0.95), (6, 0.9), (200, 0.99)])
def test_the_critical_f_agrees_with_scipy(tested, confidence, freedom):
    assert critical_f(tested, freedom, confidence) == pytest.approx(stats.f.ppf(confidence, tested, freedom), rel=1e-9)


@pytest.mark.parametrize(("statistic", "tested"), [(0, 1), (2.88, 2), (80, 4), (500, 499), (1e6, 3)])
def test_the_tail_of_chi_squared_agrees_with_scipy(statistic, tested):
    assert chi_squared_tail(statistic, tested) == pytest.approx(stats.chi2.sf(statistic, tested), rel=1e-9, abs=1e-300)
