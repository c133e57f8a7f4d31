"""Ours in theirs, and theirs in ours."""

import warnings

import numpy as np
import pytest
from imblearn.over_sampling import ADASYN
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier, VotingClassifier
from sklearn.feature_selection import RFE
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

import safeds_lite as sl
from safeds_lite import ClassifierMetric, LogisticClassifier, SklearnClassifier
from safeds_lite.ml.classical.estimators import TemperatureClassifier, ThresholdClassifier

PIPELINE = make_pipeline(
    make_column_transformer(
        (OneHotEncoder(), make_column_selector(dtype_include="str")),
        (make_pipeline(SimpleImputer(), StandardScaler()), ["income", "age"]),
    ),
    LogisticRegression(),
)


def cannot_apply(estimator):
    reasons = {}
    if getattr(estimator, "positive_class", None) is not None:
        reasons["check_classifiers_classes"] = "It changes the labels, but not the parameter that names one of them."
    if getattr(estimator, "metric", None) or getattr(estimator, "threshold", 0.5) != 0.5:
        reasons["check_classifiers_train"] = "It wants the likeliest class, which a threshold is there to change."
    return reasons


@parametrize_with_checks(
    [
        TemperatureClassifier(SVC(break_ties=True)),
        ThresholdClassifier(LogisticRegression()),
        ThresholdClassifier(LogisticRegression(), metric="f2_macro", fold_count=2),
        ThresholdClassifier(LogisticRegression(), threshold=0.4, positive_class=1),
        ThresholdClassifier(LogisticRegression(), metric="f2", positive_class=1, fold_count=2),
    ],
    expected_failed_checks=cannot_apply,
)
def test_estimator_checks(estimator, check):
    # The checks provoke scikit-learn's own warnings on purpose.
    with warnings.catch_warnings(action="ignore"):
        check(estimator)


def test_models_go_into_searches_and_ensembles(two_classes):
    X, y = two_classes.features, two_classes.target
    search = GridSearchCV(sl.DecisionTreeClassifier(), {"max_depth": [1, 4]}, error_score="raise").fit(X, y)
    assert search.best_estimator_.feature_names_in_.tolist() == ["a", "b", "noise"]
    voters = [("a", LogisticClassifier()), ("b", sl.NaiveBayesClassifier()), ("c", sl.SupportVectorClassifier())]
    assert VotingClassifier(voters).fit(X, y).score(X, y) > 0.9


def test_exports_go_into_pipelines_and_tools(two_classes):
    X, y = two_classes.features.to_pandas(), two_classes.target.to_numpy()
    native = LogisticClassifier().to_sklearn()
    assert type(sl.RandomForestClassifier().fit(two_classes).to_sklearn()) is RandomForestClassifier
    assert RFE(native, n_features_to_select=2).fit(X, y).get_feature_names_out().tolist() == ["a", "b"]
    pipeline = make_pipeline(sl.StandardScaler().to_sklearn(), CalibratedClassifierCV(native)).fit(X, y)
    assert permutation_importance(pipeline, X, y, random_state=0).importances_mean.argmax() == 0


@pytest.mark.parametrize(
    "model",
    [
        sl.SupportVectorClassifier().with_preprocessing(sl.AutoPreprocessor(), sl.SmoteOversampler()),
        LogisticClassifier().with_preprocessing(sl.AutoPreprocessor(), sl.ImblearnResampler(ADASYN())),
        SklearnClassifier(PIPELINE),
        SklearnClassifier(HistGradientBoostingClassifier(max_iter=10)),
        SklearnClassifier(LGBMClassifier(n_estimators=10, verbose=-1, n_jobs=1)),
    ],
    ids=range(5),
)
def test_a_whole_model_exports_exactly(model, loans):
    fitted, frame = model.with_tuned_threshold("f2").fit(loans), loans.features.to_pandas()
    before, exported = fitted.predict(loans), fitted.to_sklearn()
    assert fitted.f2_score(loans) > 0.7
    assert exported.predict(frame).tolist() == before.target.to_list()
    assert exported.predict_proba(frame) == pytest.approx(fitted.predict_probabilities(loans).to_numpy())
    exported.fit(frame, loans.target.to_numpy()[::-1])
    assert fitted.predict(loans) == before


def test_an_unfitted_threshold_never_takes_the_last_label_for_the_positive_one(two_classes):
    with pytest.raises(sl.LabelError, match=r"to_sklearn\(positive_class"):
        clone(LogisticClassifier().with_threshold(0.2)).fit(*two_classes.to_arrays())


def test_what_cannot_work_names_the_call_that_does(two_classes):
    X, y = two_classes.to_arrays()
    fitted = LogisticClassifier().fit(two_classes)
    for call in [
        lambda: make_pipeline(StandardScaler(), fitted).fit(X, y),
        lambda: fitted.predict(X),
        lambda: fitted.score(X, y),
        lambda: fitted.set_params(C=2),
        lambda: permutation_importance(fitted, two_classes.features, y),
        lambda: metrics.make_scorer(sl.ClassificationMetrics.f2_score, positive_class="bad")(
            LogisticRegression().fit(X, y), X, y
        ),
    ]:
        with pytest.raises(TypeError, match="to_sklearn"):
            call()


@pytest.mark.parametrize(
    ("metric", "theirs"),
    [
        ("f2", metrics.make_scorer(metrics.fbeta_score, beta=2)),
        ("roc_auc", "roc_auc"),
        ("average_precision", "average_precision"),
        ("log_loss", "neg_log_loss"),
    ],
)
def test_metrics_are_scorers(metric, theirs, two_classes):
    X, y = two_classes.to_arrays()
    wanted = cross_val_score(LogisticRegression(), X, y == "bad", scoring=theirs)
    ours = ClassifierMetric(metric)
    assert cross_val_score(LogisticRegression(), X, y, scoring=ours.to_sklearn("bad")) == pytest.approx(wanted)
    assert cross_val_score(LogisticRegression(), X, y == "bad", scoring=ours) == pytest.approx(wanted)


def test_scorers_for_regression_many_classes_and_thresholds(amounts, three_classes, two_classes):
    for estimator, dataset, ours, theirs in [
        (LinearRegression(), amounts, sl.RegressorMetric("mae"), "neg_mean_absolute_error"),
        (LogisticRegression(), three_classes, ClassifierMetric.LOG_LOSS, "neg_log_loss"),
    ]:
        scores = [
            cross_val_score(estimator, *dataset.to_arrays(), scoring=each) for each in (ours.to_sklearn(), theirs)
        ]
        assert scores[0] == pytest.approx(scores[1])
    scorers = (
        ClassifierMetric.F2_SCORE.to_sklearn("bad"),
        metrics.make_scorer(metrics.fbeta_score, beta=2, pos_label="bad"),
    )
    tuned = [TunedThresholdClassifierCV(LogisticRegression(), scoring=each, thresholds=8, cv=2) for each in scorers]
    assert len({each.fit(*two_classes.to_arrays()).best_threshold_ for each in tuned}) == 1


def test_a_foreign_estimator_is_copied_in_and_out(two_classes):
    estimator = LogisticRegression(C=2)
    model = SklearnClassifier(estimator)
    model.fit(two_classes)
    estimator.C = model.estimator.C = 5
    assert not hasattr(estimator, "coef_")
    assert model == SklearnClassifier(LogisticRegression(C=2)) != model.with_hyperparameters(C=3)
    with pytest.raises(TypeError, match="classifier"):
        SklearnClassifier(LinearRegression())


def test_a_foreign_estimator_keeps_its_own_decisions(two_classes):
    estimator = FixedThresholdClassifier(LogisticRegression(), threshold=0.02, pos_label="bad")
    report = SklearnClassifier(estimator).fit(two_classes).evaluate(two_classes)
    X, y = two_classes.to_arrays()
    assert report.confusion_matrix.to_numpy()[:, 1].sum() == np.sum(estimator.fit(X, y).predict(X) == "bad")


def test_a_foreign_estimator_that_takes_no_text_says_what_to_do(loans):
    with pytest.raises(sl.NonNumericColumnError, match=r'"job".*AutoPreprocessor'):
        SklearnClassifier(LogisticRegression()).fit(loans)


def test_a_pipeline_is_searched_by_its_own_names(loans):
    model = SklearnClassifier(PIPELINE).with_hyperparameters(logisticregression__C=sl.Choice(1e-6, 1.0))
    results = model.fit_by_exhaustive_search(loans, "log_loss").search_results
    assert results["estimator.logisticregression__C"].to_list() == [1.0, 1e-6]
