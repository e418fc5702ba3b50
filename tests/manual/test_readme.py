import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readmes_examples_run_and_print_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(python|text)\n(.*?)```", README, re.DOTALL)
    names, printed = {"__name__": "readme"}, []
    names["print"] = lambda *values: printed.append(" ".join(map(str, values)) + "\n")
    assert blocks
    for (language, code), (following, output) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if language == "python":
            printed.clear()
            exec(code, names)
            expected = output if following == "text" else ""
            assert doctest.OutputChecker().check_output(expected, "".join(printed), doctest.ELLIPSIS), printed


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r"\]\(([^)#]+)", README)
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []
