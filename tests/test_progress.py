import sys
import threading
from unittest import mock

from podium import progress


def test_slow_work_is_reported_on_standard_error_and_quick_work_is_not(monkeypatch, capsys):
    monkeypatch.delenv("PODIUM_PROGRESS")
    with progress.task("Quick"):
        pass
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0.05)
    reported = ""
    with progress.task("Outer"), progress.task("Slow", total=10) as task:
        task.done = 5
        for _ in range(500):
            threading.Event().wait(0.01)
            out, err = capsys.readouterr()
            reported += err
            assert not out
            if reported.endswith("\n"):
                break
    assert reported == "Slow... 50%\n"


def test_in_a_notebook_it_is_one_line_that_goes_away(monkeypatch, capsys):
    monkeypatch.delenv("PODIUM_PROGRESS")
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0.01)
    notebook, updated = mock.Mock(), threading.Event()
    notebook.display.return_value.update.side_effect = lambda *_, **__: updated.set()
    for module in ("ipykernel", "IPython", "IPython.display"):
        monkeypatch.setitem(sys.modules, module, notebook)
    with progress.task("Slow"):
        assert updated.wait(5)
    shown = [call.args[0]["text/plain"] for call in notebook.display.return_value.update.call_args_list]
    assert shown == ["Slow...", ""]
    assert capsys.readouterr() == ("", "")
