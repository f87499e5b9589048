from dataclasses import replace

import numpy as np
import pytest
import statsmodels.formula.api as smf

from core.data.formula.grammar import parse
from core.editing.edits import RenameColumn
from core.editing.kept import MAX_KEPT, Against, Benchmark, Kept
from core.editing.state import State
from core.errors import InputError
from core.fitting.holding import Hold
from core.fitting.regression import Regression
from core.model.choosing import ModelOptions
from core.text.comparison_sentences import rows_remark, verdict
from core.topics.comparison import Pairing, compare, rows_alone
from core.topics.other_fits import OtherFits, fit_all
from support.models import data_of, random_frame
from support.samples import dataset


def model(data, *xs, y="y", **options):
    return ModelOptions(y, xs, **options).model_for(data)


def against(data, current, benchmark):
    return compare(State(data, current, kept=Kept((benchmark,), Benchmark(Against.KEPT, 1))))


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_dropping_random_terms_agrees_with_statsmodels(seed, robust):
    frame = random_frame(seed).assign(xx=lambda f: f.x**2, xz=lambda f: f.x * f.z)
    terms = {"x": "x", "x^2": "xx", "z": "z", "g": "g", "d": "d", "x*z": "xz"}
    dropped = np.random.default_rng(seed).choice(list(terms), seed % 3 + 1, replace=False).tolist()
    data, intercept = data_of(frame), bool(seed % 2) or "g" in dropped
    choice = Benchmark(Against.WITHOUT, without=tuple(map(parse, dropped)))
    ours = compare(State(data, model(data, *terms, robust=robust, intercept=intercept), kept=Kept(benchmark=choice)))
    start = "y ~ " if intercept else "y ~ 0 + "
    full = smf.ols(start + " + ".join(terms.values()), frame).fit(cov_type="HC1" if robust else "nonrobust")
    small = smf.ols(start + " + ".join(terms[t] for t in terms if t not in dropped), frame).fit()
    theirs = full.f_test(np.eye(len(full.params))[~full.params.index.isin(small.params.index)])
    assert (ours.sums.total, ours.gain, ours.sums.residual) == pytest.approx(
        (small.ssr, small.ssr - full.ssr, full.ssr)
    )
    assert ours.partial_r_squared == pytest.approx(1 - full.ssr / small.ssr)
    assert (ours.added, ours.f_test.statistic, ours.f_test.p) == pytest.approx(
        (theirs.df_num, float(theirs.fvalue), float(theirs.pvalue))
    )


@pytest.mark.parametrize("robust", [False, True])
def test_nested_however_the_terms_are_written_and_whichever_is_current(robust):
    data = data_of(random_frame(1))
    full, tied = model(data, "x", "z", robust=robust), model(data, "x + z", robust=robust)
    t = Regression.of(data, full).test("b1 = b2").gap.t
    for comparison in (against(data, full, tied), against(data, tied, full)):
        assert (comparison.second.model, comparison.added) == (full, 1)
        assert comparison.f_test.statistic == pytest.approx(t**2)


def test_models_that_are_not_nested_get_a_cross_term_and_no_f():
    frame = random_frame(2)
    data = data_of(frame)
    comparison = against(data, model(data, "x"), model(data, "log(x)", "d"))
    first, second = smf.ols("y ~ np.log(x) + d", frame).fit(), smf.ols("y ~ x", frame).fit()
    gap = second.fittedvalues - first.fittedvalues
    assert (comparison.gain, comparison.sums.cross) == pytest.approx((gap @ gap, 2 * gap @ second.resid))
    assert (comparison.f_test, comparison.partial_r_squared) == (None, None)
    assert f"{first.rsquared_adj:.3f} for (1), and {second.rsquared_adj:.3f} for this model" in verdict(comparison)


def test_a_category_without_an_intercept_is_the_same_fit():
    data = data_of(random_frame(2))
    comparison = against(data, model(data, "x", "g"), model(data, "x", "g", intercept=False))
    assert (comparison.added, comparison.gain, comparison.f_test) == (0, 0, None)


def test_both_use_the_rows_that_both_can_use():
    frame = random_frame(3)
    frame.loc[:9, "z"] = np.nan
    data = data_of(frame)
    small, full = model(data, "x", where="d = 1"), model(data, "x", "z")
    comparison, common = against(data, full, small), frame.dropna().query("d == 1")
    assert comparison.sums.total == pytest.approx(smf.ols("y ~ x", common).fit().ssr)
    remark = rows_remark(comparison, (rows_alone(small, data), rows_alone(full, data)))
    assert f"same {len(common)} rows" in remark
    assert f"{50 - len(common)} of the 50 that this model could use" in remark


def test_another_y_is_never_compared():
    data = data_of(random_frame(3))
    with pytest.raises(InputError, match=r"\(1\) explains log\(y\), and this model explains y"):
        against(data, model(data, "x"), model(data, "x", y="log(y)"))


@pytest.mark.parametrize(("others", "control"), [([], "z"), (["g"], "z"), (["z"], "category(d)")])
def test_the_omitted_variable_formula(others, control):
    frame = random_frame(4)
    data = data_of(frame)
    parts = against(data, model(data, "x", *others, control), model(data, "x", *others)).omitted_variable
    on_x = smf.ols(f"{control.removeprefix('category')} ~ " + " + ".join(["x", *others]), frame).fit()
    assert parts.slope_on_x == pytest.approx(on_x.params["x"])
    assert parts.short == pytest.approx(parts.long + parts.coefficient * parts.slope_on_x)


@pytest.mark.parametrize(
    ("y", "said"),
    [
        ([], "too few rows"),
        ([1], "too few rows"),
        ([1, 3], "as many coefficients as rows"),
        ([0.1, 0.1, 0.1], "no error to remove"),
        ([0.1, 0.2, 0.3], "No residual is left"),
    ],
)
def test_where_there_is_no_f_a_sentence_says_why(y, said):
    data = dataset(x=range(len(y)), y=y)
    comparison = compare(State(data, model(data, "x")))
    assert comparison.f_test is None
    assert said in verdict(comparison)


def test_the_automatic_benchmark_is_the_last_kept_model_inside_the_current_one():
    data = data_of(random_frame(1))
    kept = Kept((model(data, "x"), model(data, "x", "g"), model(data, "x", "g", "z")))
    assert [Pairing.of(current, kept).benchmark.number for current in kept.models] == [3, 1, 2]
    assert Pairing.of(model(data, "x", y="z"), kept).benchmark.is_mean


def test_kept_models_follow_a_renamed_column_and_their_benchmark_survives_a_removal():
    data = data_of(random_frame(1))
    kept = Kept((model(data, "x"), model(data, "log(z)")), Benchmark(Against.KEPT, 2))
    kept = RenameColumn("z", "size").apply(State(data, model(data, "x"), kept=kept))[0].kept.without_model(1)
    assert (kept.models[0].x.text, kept.benchmark.number) == ("log(size)", 1)


def test_a_ninth_model_is_refused():
    line = model(data_of(random_frame(1)), "x")
    with pytest.raises(InputError, match="Remove one"):
        Kept(tuple(replace(line, degree=degree + 2) for degree in range(MAX_KEPT))).with_model(line)


@pytest.mark.parametrize("rows", [40, 2500])
def test_other_fits_follow_a_drag(rows):
    data = data_of(random_frame(5, rows))
    shown, other = Regression.of(data, model(data, "x")), model(data, "log(x)", "g", where="x < 20")
    fits, hold = OtherFits(data), Hold(shown, 3)
    fits.add(fit_all(data, fits.missing([other, shown.model], shown), lambda _: None), [other])
    for x in (4.0, 30.0, -1.0):
        moved = hold.moved_to({"x": x, "y": 90.0})
        during, after = fits.get(other, moved), Regression.of(moved.data, other)
        assert (during.n, during.sums.residual) == (after.n, pytest.approx(after.sums.residual, rel=1e-12))
