"""Free text: TF-IDF of its words and of their characters, and a linear model's score on those."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from safeds_lite._estimators import ArrayInput
from safeds_lite.data.labeled._features import join_as_sparse
from safeds_lite.data.tabular.transformation._codes import look_up
from safeds_lite.data.tabular.transformation._kinds._target import Target
from safeds_lite.data.tabular.typing._arrow import from_arrow, to_arrow
from safeds_lite.data.tabular.typing._floats import Floats

# Chinese, Japanese and Thai put no spaces between words.
UNSPACED_SCRIPT = "[\u0e00-\u0e7f\u3040-\u9fff]"

_MOST_TERMS = 30_000
_MOST_ROWS_FOR_TERMS = 50_000
_CHARACTERS_AT_ONCE = 5_000_000
# Runs of characters take fifteen times the memory of words, and add less the more text there is.
_MOST_CHARACTERS_FOR_RUNS = 3_000_000
# The length of each row's vector. Beside standardized numbers, under one penalty, a length of 1 would count too little.
_LENGTH = 2.5
_RUN_LENGTHS = {"chars": (3, 4), "signs": (1, 2)}
_PUNCTUATION = r"([^\pL\pM\pN_])"


class Terms(TypedDict):
    """The words, or the runs of characters, that at least two rows have."""

    terms: pd.Series
    idf: Floats


Vocabulary = dict[str, Terms]


def learn_vocabulary(
    texts: pd.Series, *, with_runs: bool, most_terms: int = _MOST_TERMS
) -> tuple[Vocabulary, ArrayInput]:
    """Learn the terms, and give the TF-IDF matrix of these texts too."""
    size = int(texts.str.len().sum())
    step = max(-(-len(texts) // _MOST_ROWS_FOR_TERMS), -(-size // _CHARACTERS_AT_ONCE), 1)
    is_unspaced = texts.dropna().head(100).str.count(UNSPACED_SCRIPT).mean() >= 4
    analyzers = ["word", *(["signs"] if is_unspaced else ["chars"] * (with_runs and size <= _MOST_CHARACTERS_FOR_RUNS))]
    vocabulary, matrices = {}, []
    for analyzer, (terms, counts) in zip(analyzers, _count_terms(texts.iloc[::step], analyzers), strict=True):
        row_counts = np.bincount(counts.indices, minlength=len(terms))
        kept = np.sort(np.argsort(-row_counts, kind="stable")[: min(most_terms, np.count_nonzero(row_counts > 1))])
        idf = np.log((1 + counts.shape[0]) / (1 + row_counts[kept])) + 1
        vocabulary[analyzer] = Terms(terms=terms.take(kept).reset_index(drop=True), idf=idf)
        matrices.append(_weighted(counts[:, kept], idf))
    return vocabulary, join_as_sparse(*matrices) if step == 1 else to_tf_idf(texts, vocabulary)


def to_tf_idf(texts: pd.Series, vocabulary: Vocabulary) -> ArrayInput:
    """Give a sparse matrix with a column for each known term."""
    from scipy import sparse

    blocks = list(_tf_idf_blocks(texts, vocabulary))
    return blocks[0] if len(blocks) == 1 else sparse.vstack(blocks, format="csr")


def term_names(name: str, vocabulary: Vocabulary) -> list[str]:
    """Name the columns of that matrix."""
    return [
        each for analyzer, known in vocabulary.items() for each in (f"{name}__{analyzer}_" + known["terms"]).tolist()
    ]


def length_part(texts: pd.Series) -> dict[str, Floats]:
    """Give the logarithm of each text's length."""
    return {"__length": np.log1p(texts.str.len().fillna(0).to_numpy(float))}


def cross_fit_scores(matrix: ArrayInput, target: Target) -> tuple[Floats, Floats]:
    """Give a ridge regression's weights, and each training row's score by one that was fitted without it."""
    return target.cross_fit(matrix, _fit_ridge, _apply_ridge)


def to_scores(texts: pd.Series, vocabulary: Vocabulary, coefficients: Floats) -> Floats:
    """Score texts by those weights, without holding the terms of all at once."""
    return np.concatenate([_apply_ridge(block, coefficients) for block in _tf_idf_blocks(texts, vocabulary)])


def _tf_idf_blocks(texts: pd.Series, vocabulary: Vocabulary) -> Iterator[ArrayInput]:
    step = max(len(texts) * _CHARACTERS_AT_ONCE // max(texts.nbytes, 1), 1)
    for start in range(0, max(len(texts), 1), step):
        counted = _count_terms(texts.iloc[start : start + step], list(vocabulary))
        yield join_as_sparse(*map(_of_known_terms, counted, vocabulary.values()))


def _of_known_terms(counted: tuple[pd.Series, ArrayInput], known: Terms) -> ArrayInput:
    from scipy import sparse

    terms, counts = counted
    codes = look_up(terms, known["terms"], by_meaning=False)
    found = counts[:, np.flatnonzero(codes >= 0)]
    shape = found.shape[0], len(known["idf"])
    return _weighted(
        sparse.csr_array((found.data, codes[codes >= 0][found.indices], found.indptr), shape), known["idf"]
    )


def _apply_ridge(matrix: ArrayInput, coefficients: Floats) -> Floats:
    """The last row of the coefficients is the intercept."""
    scores: Floats = matrix @ coefficients[:-1] + coefficients[-1]
    return scores


def _fit_ridge(matrix: ArrayInput, target: Floats, weights: Floats) -> Floats:
    from sklearn.linear_model import ridge_regression

    mean = np.average(target, axis=0, weights=weights)
    if not matrix.shape[1]:
        return mean[np.newaxis]
    arguments = {"sample_weight": None if (weights == 1).all() else weights, "solver": "sparse_cg", "tol": 1e-2}
    coefficients = ridge_regression(matrix, (target - mean).astype(np.float32), 2.0 * _LENGTH**2, **arguments)
    return np.vstack([np.atleast_2d(coefficients).T, mean])


def _count_terms(texts: pd.Series, analyzers: list[str]) -> Iterator[tuple[pd.Series, ArrayInput]]:
    """Count terms by row. Each distinct word is taken apart once, which is many times as fast as a vectorizer."""
    tokens, tokens_by_row = _count(pc.utf8_split_whitespace(pc.utf8_lower(to_arrow(texts).fill_null(""))))
    # The pattern for all scripts takes a millisecond to compile, which is much for one row.
    punctuation = _PUNCTUATION if pc.string_is_ascii(tokens).false_count else r"(\W)"
    spaced = pc.utf8_trim_whitespace(pc.replace_substring_regex(tokens, punctuation, r" \1 "))
    words, words_by_token = _count(pc.utf8_split_whitespace(spaced))
    words_by_row = tokens_by_row @ words_by_token
    for analyzer in analyzers:
        if analyzer == "word":
            yield from_arrow(words), words_by_row
        else:
            padded, lengths = (f" {word} " for word in words.to_pylist()), _RUN_LENGTHS[analyzer]
            lists = [
                [word[at : at + size] for size in lengths for at in range(len(word) - size + 1)] for word in padded
            ]
            runs, runs_by_word = _count(pa.array(lists, pa.list_(pa.large_string())))
            yield from_arrow(runs), words_by_row @ runs_by_word


def _count(lists: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, ArrayInput]:
    """Give the distinct items, and a matrix with a 1 for each time that a list has one."""
    from scipy import sparse

    items = pa.chunked_array(pc.list_flatten(lists)).combine_chunks().dictionary_encode()
    starts = np.append(0, pc.list_value_length(lists).to_numpy().cumsum()).astype(np.int32)
    ones, shape = np.ones(len(items), np.float32), (len(lists), len(items.dictionary))
    return items.dictionary, sparse.csr_array((ones, items.indices.to_numpy().copy(), starts), shape=shape)


def _weighted(counts: ArrayInput, idf: Floats) -> ArrayInput:
    """Weigh as scikit-learn's `TfidfVectorizer(sublinear_tf=True)` does, but for the length, in place."""
    from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

    counts.data = (1 + np.log(counts.data)) * idf.astype(np.float32)[counts.indices]
    inplace_csr_row_normalize_l2(counts)
    counts.data *= _LENGTH
    return counts
