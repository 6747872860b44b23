import json
import re
import sys

import pytest

from spacy_cmpos import CmposError

sql = pytest.importorskip("pyspark.sql", reason="needs the spark extra, and Java")


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = sql.SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.config("spark.driver.host", "127.0.0.1").getOrCreate() as session:
            yield session


def test_spark_gives_what_one_process_gives(spark, cmpos, write, hindi):
    from spacy_cmpos.spark import add_tokens

    texts = [" ".join(post.tokens) for post in hindi] + ["", None, 'a  "b"\n\\ 😂 c']
    source = write("in.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    expected = [list(json.loads(line).values()) for line in cmpos("tag", source).split("\n")[:-1]]
    frame = spark.createDataFrame(list(enumerate(texts)), ["id", "post.body"]).repartition(3)
    tagged = add_tokens(frame, "post.body")
    assert [
        list(row.asDict(True).values())[1:] for row in tagged.orderBy("id").collect()
    ] == expected
    with pytest.raises(CmposError, match="rename it"):
        add_tokens(tagged, "post.body")


def test_the_example_in_the_docs(spark, root, capsys):
    page = (root / "docs" / "recipes.md").read_text("utf-8")
    code, expected = re.search(
        r"```python\n(from pyspark.*?)```\n\n```text\n(.*?)```", page, re.S
    ).groups()
    exec(code, {})
    assert capsys.readouterr().out == expected
