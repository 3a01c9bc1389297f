import threading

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
