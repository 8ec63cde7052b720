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
           country, lang, coalesce(original_url, url) AS page, strlen(text) AS size,
           md5_number(title || text) AS content
    FROM chosen WHERE {HEADLINE} IN (SELECT {HEADLINE} FROM chosen GROUP BY 1 HAVING count(*) > 1)),
-- One title can have other bodies: an agency's updates, and a page's captures or its feed item.
versions AS (
    SELECT *,
        max({{date: date, revision: revision, story: story}}) FILTER (revision > 0 AND size > 0)
            OVER (PARTITION BY headline, outlet ORDER BY date RANGE
                  BETWEEN INTERVAL 2 DAYS PRECEDING AND INTERVAL 2 DAYS FOLLOWING) AS latest,
        arg_min(story, (size = 0, -revision, date, -size, content))
            OVER (PARTITION BY headline, page, if(date_is_capture, NULL, date)) AS of_page
    FROM repeated),
replaced AS (
    SELECT *, nullif(CASE
        WHEN latest.revision != revision OR latest.date = date THEN latest.story
        WHEN page IS NOT NULL THEN of_page END, story) AS better
    FROM versions),
keyed AS (
    SELECT *, coalesce(max(better) OVER (PARTITION BY story), story) AS key FROM replaced),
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
              OVER (PARTITION BY key ORDER BY date) AS run
    FROM spaced),
copies AS (
    SELECT number, first_value(number) OVER (PARTITION BY key, run ORDER BY
        story != key, date, date_is_capture, revision, url IS NULL, outlet IS NULL, url,
        outlet, country, lang, content, number) AS standing
    FROM runs)
SELECT number, coalesce(standing, number) AS standing FROM chosen LEFT JOIN copies USING (number)
"""
"""For each row of the view `chosen`, the number of the row that stands for it."""
