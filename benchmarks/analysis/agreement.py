"""Whether sentiment agrees with two measures that owe nothing to our news."""

import numpy as np
import pandas as pd
from scipy.stats import pearsonr, spearmanr

from benchmarks.analysis.rows import Row

LEAST_PASSAGES = 30
US_CHINA = "Q148", "Q30"
ISO_3166_ALPHA_3 = "P298"


def monthly(observations, positions):
    """Each pair's months, with the model's sentiment and the plain mean of the passages."""
    passages = pd.DataFrame(
        [(*seen.pair, seen.month, seen.sentiment) for seen in observations if seen.date],
        columns=["one", "other", "month", "plain"],
    )
    months = passages.groupby(["one", "other", "month"]).plain.agg(plain="mean", passages="size")
    months["model"] = [positions.pairs[(a, b), month].sentiment for a, b, month in months.index]
    return months.reset_index()


def un_voting(observations, positions, kb, data):
    """Closeness is minus the gap between ideal points, in the years of the pair's passages."""
    votes = pd.read_csv(data / "nations" / "un_ideal_points.csv.gz", encoding="latin-1")
    votes["year"] = votes.session + 1945
    months = monthly(observations, positions)
    months["year"] = [min(month.year, votes.year.max()) for month in months.month]
    points = votes.groupby(["iso3c", "year"]).IdealPoint.mean().to_dict()
    codes = {qid: fact.value for qid in kb for fact in kb[qid].facts(ISO_3166_ALPHA_3)}
    one, other = (
        np.array(
            [points.get(key, np.nan) for key in zip(side.map(codes), months.year, strict=True)]
        )
        for side in (months.one, months.other)
    )
    months = months.assign(closeness=-abs(one - other)).dropna()
    figures = ["model", "plain", "closeness"]
    months[figures] = months[figures].mul(months.passages, axis=0)
    sums = months.groupby(["one", "other"])[[*figures, "passages"]].sum()
    pairs = sums[sums.passages >= LEAST_PASSAGES].div(sums.passages, axis=0).dropna()
    yield Row(
        f"mean sentiment against closeness in UN voting, Spearman, {len(pairs)} pairs",
        f"{spearmanr(pairs.model, pairs.closeness).statistic:.3f}",
        f"plain means of passages {spearmanr(pairs.plain, pairs.closeness).statistic:.3f}",
    )


def us_china(observations, positions, data):
    """Both series lose their least-squares line, over the months that they share."""
    index = pd.read_csv(data / "nations" / "us_china_pri_monthly.csv")
    index["month"] = pd.to_datetime(index.month).dt.date
    months = monthly([seen for seen in observations if seen.pair == US_CHINA], positions)
    months = months.merge(index, on="month")
    time = [month.toordinal() for month in months.month]

    def detrended(series):
        return series - np.polynomial.Polynomial.fit(time, series, 1)(np.array(time))

    def correlation(series):
        return f"{pearsonr(detrended(series), detrended(months.pri)).statistic:.3f}"

    yield Row(
        f"US-China sentiment against the Tsinghua index, detrended, Pearson, {len(months)} months",
        correlation(months.model),
        f"plain means of passages {correlation(months.plain)}",
    )
