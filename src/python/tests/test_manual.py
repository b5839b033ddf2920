import re
from pathlib import Path


def test_the_examples_run(capsys):
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 3
    for example in examples:
        exec(example, {})  # noqa: S102
    assert capsys.readouterr().out == "/menu?a=1&b=2\n"
