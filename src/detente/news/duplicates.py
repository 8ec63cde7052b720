"""Which row stands for each story, as SQL over the ledger's rows.

The choice rests on content alone, so it does not depend on the order of reading.
"""

from detente.records import HEADLINE_DIGITS

HEADLINE = f"left(story, {HEADLINE_DIGITS})"
"""Rows that differ in this are never copies of each other, so each is decided apart."""

# Agencies repeat a story over a weekend, and a weekly column repeats its title.
_DAYS_TO_A_NEW_STORY = 7

STANDING = f"""
WITH repeated AS (
    SELECT number, story, {HEADLINE} AS headline, date, date_is_capture, revision, url, outlet,
           country, lang, text = '' AS is_bare, md5_number(title || text) AS content
    FROM chosen WHERE {HEADLINE} IN (SELECT {HEADLINE} FROM chosen GROUP BY 1 HAVING count(*) > 1)),
-- An agency's update has the same title and a new body.
tagged AS (
    SELECT *, is_bare OR max(revision) OVER (PARTITION BY headline ORDER BY date RANGE
              BETWEEN INTERVAL 1 DAY PRECEDING AND INTERVAL 1 DAY FOLLOWING) > 0 AS is_by_title
    FROM repeated),
keyed AS (
    SELECT *, if(bool_or(is_by_title) OVER (PARTITION BY story), headline, story) AS key
    FROM tagged),
-- A later capture does not show that the story was published again.
dated AS (
    SELECT *, NOT date_is_capture OR date = min(date) OVER (PARTITION BY key) AS is_published
    FROM keyed),
spaced AS (
    SELECT *, date - max(date) FILTER (is_published) OVER (PARTITION BY key ORDER BY date RANGE
              BETWEEN UNBOUNDED PRECEDING AND INTERVAL 1 DAY PRECEDING) AS pause
    FROM dated),
runs AS (
    SELECT *, max(date) FILTER (is_published AND pause >= {_DAYS_TO_A_NEW_STORY})
              OVER (PARTITION BY key ORDER BY date) AS run,
              max(revision) FILTER (NOT is_bare) OVER (PARTITION BY story) AS body_revision
    FROM spaced),
copies AS (
    SELECT number, first_value(number) OVER (PARTITION BY key, run ORDER BY
        body_revision DESC, date, date_is_capture, revision, url IS NULL, outlet IS NULL, url,
        outlet, country, lang, content, number) AS standing
    FROM runs)
SELECT number, coalesce(standing, number) AS standing FROM chosen LEFT JOIN copies USING (number)
"""
"""For each row of the view `chosen`, the number of the row that stands for it."""
