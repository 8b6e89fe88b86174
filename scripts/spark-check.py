"""Runs sql/merge.sql on Spark and compares its chargeback with tollbook's own. Needs pyspark and a build."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parent.parent
TEAM = ROOT / "examples" / "team"


def tollbook(home: str, *args: object) -> bytes:
    command = ["node", ROOT / "dist" / "main.cjs", *args]
    env = {"PATH": os.environ["PATH"], "HOME": home}
    return subprocess.run(command, cwd=home, env=env, check=True, stdout=subprocess.PIPE).stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The latest export wins a shared request, as the first path does in a report.
        for person in sorted(os.listdir(TEAM), reverse=True):
            tollbook(folder, "records", TEAM / person, "--label", f"person={person}", "--output", f"{person}.parquet")
        by = ["--by", "month,person,project", "--timezone", "UTC"]
        report = json.loads(tollbook(folder, TEAM, "--layout", "{person}", *by, "--json"))

        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        builder = builder.config("spark.driver.host", "127.0.0.1").config("spark.driver.bindAddress", "127.0.0.1")
        spark = builder.config("spark.sql.session.timeZone", "UTC").config("spark.sql.warehouse.dir", folder).getOrCreate()
        spark.read.parquet(*map(str, Path(folder).glob("*.parquet"))).createOrReplaceTempView("exports")
        for statement in (ROOT / "sql" / "merge.sql").read_text().split(";\n")[:-1]:
            spark.sql(statement)
        rows = spark.sql("SELECT * FROM chargeback ORDER BY month, person, project").collect()

    theirs = [(row.month, row.person, row.project, row.totalTokens, float(row.costUsd)) for row in rows]
    ours = [(*row["key"].values(), row["tokens"]["total"], row["costUsd"]) for row in report["rows"]]
    assert theirs == ours, f"Spark gives {theirs}, and tollbook {ours}"
    print(f"Spark {spark.version} agrees with tollbook on {len(ours)} rows")


if __name__ == "__main__":
    main()
