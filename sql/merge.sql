-- Merges overlapping exports of `tollbook records --format parquet`. Runs on DuckDB and on Spark.
-- It needs a table or view named `exports` that holds the rows of all of them.

-- Each record once. The latest export wins, since a record can grow and a price can be corrected,
-- but a request that was really made outranks a replay of it.
CREATE OR REPLACE TEMPORARY VIEW usage AS
SELECT *
FROM (
  SELECT
    *,
    row_number() OVER (PARTITION BY id ORDER BY replay, exportedAt DESC, totalTokens DESC, file) AS freshness
  FROM exports
) AS versions
WHERE freshness = 1;

-- By month in the session's time zone. As in tollbook, a cost is null unless all of it is known.
CREATE OR REPLACE TEMPORARY VIEW chargeback AS
SELECT
  substr(CAST(time AS STRING), 1, 7) AS month,
  labels['person'] AS person,
  project,
  sum(totalTokens) AS totalTokens,
  CASE WHEN count_if(costUsd IS NULL AND NOT unmeasured) = 0 THEN round(sum(knownUsd), 6) END AS costUsd,
  round(sum(knownUsd), 6) AS knownUsd,
  count_if(unmeasured) AS unmeasured,
  bool_or(lowerBound) AS lowerBound
FROM usage
GROUP BY 1, 2, 3;
