import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import simulator
from simulator.analysis import CANCELLED, DONE, RUNNING, Gauntlet, Pool, Run, Stand, WorkerDied, compare_scenes
from simulator.analysis.playing import Job, Packer, Player, Stopped
from simulator.errors import InputError
from simulator.files.scenes import save_scene
from tests.analysis.kit import duel, endless

PATIENCE = 60
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def python(*arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(Path(simulator.__file__).parent.parent)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, text=True, **pipes, **options)


def test_the_number_of_workers_changes_nothing(example, pool):
    assert Run(example, 20, 9).run(pool).data == Run(example, 20, 9).run(1).data


def test_nor_does_it_change_a_precise_run_or_any_other_study(pool):
    for study in (
        Run(duel(), precision=0.025),
        compare_scenes([duel(), duel({"skill": 12})], fights=500),
        Gauntlet([duel({"hp": 5})] * 2, True, 100),
        Stand(duel(), "Ann", fights=20),
    ):
        alone, shared = study.run(1), study.run(pool)
        assert (alone.data, alone.tables) == (shared.data, shared.tables)


def test_results_stream_with_progress_and_cancel_keeps_what_is_done(pool):
    cancel, seen = threading.Event(), []
    for result in Run(duel(), 10**8).stream(pool, cancel):
        seen.append(result)
        if result.seconds_left:
            cancel.set()
    assert [result.status for result in seen] == [RUNNING] * (len(seen) - 1) + [CANCELLED]
    assert [result.fights for result in seen] == sorted(result.fights for result in seen)
    assert seen[0].fights == 0 < seen[-1].fights == round(seen[-1].progress * 10**8)
    assert seen[-1].data["wins"] == Run(duel(), seen[-1].fights).run(pool).data["wins"]
    assert seen[-1].warnings[0] == f"Stopped early, after {seen[-1].fights:,} of 100,000,000 fights."


@pytest.mark.parametrize("in_process", [True, False])
def test_cancel_does_not_wait_for_a_long_fight(in_process):
    study, cancel = Run(endless(), 100), threading.Event()
    with Pool(1, in_process) as workers:
        Run(duel(), 1).run(workers)
        threading.Timer(0.4, cancel.set).start()
        result = study.run(workers, cancel)
        assert (result.status, result.fights) == (CANCELLED, 0)
        assert Run(duel(), 5).run(workers).status == DONE


def test_a_worker_gives_up_in_the_middle_of_a_fight_that_is_no_longer_wanted():
    batch, answers = Run(endless()).batches[0], iter([True] * 50 + [False])
    with pytest.raises(Stopped):
        Player().play(Job(batch, (Packer().pack(batch.arms[0].document),), 0, 1, 1), lambda: next(answers))


def test_two_studies_share_a_pool_from_two_threads(pool):
    cancel = threading.Event()
    with ThreadPoolExecutor() as threads:
        long = threads.submit(Run(duel(), 10**8).run, pool, cancel)
        short = Run(duel(), 50, 4).run(pool)
        cancel.set()
        assert long.result(PATIENCE).status == CANCELLED
    assert short.data == Run(duel(), 50, 4).run(1).data


@posix
def test_a_dead_worker_gives_a_message_and_the_pool_recovers():
    with Pool(2) as workers:
        killed = False
        with pytest.raises(WorkerDied, match="worker process stopped"):
            for result in Run(duel(), 10**8).stream(workers):
                if result.fights and not killed:
                    os.kill(workers.process_ids()[0], signal.SIGKILL)
                    killed = True
        assert result.status == CANCELLED
        assert result.fights > 0
        assert Run(duel(), 20).run(workers).status == DONE
        started = workers.process_ids()
    for id in started:
        with pytest.raises(ProcessLookupError):
            os.kill(id, 0)


def test_closing_a_pool_cancels_its_study():
    workers = Pool(1)
    for result in Run(duel(), 10**8).stream(workers):
        if result.fights:
            workers.close()
    assert result.status == CANCELLED
    assert not workers.process_ids()


@posix
def test_no_worker_outlives_a_killed_app(tmp_path):
    save_scene(endless().document, tmp_path / "endless.toml")
    save_scene(duel().document, tmp_path / "duel.toml")
    script = """
import simulator
from simulator.analysis import Pool, Run
pool = Pool(2)
Run(simulator.load("duel.toml"), 50).run(pool)
for result in Run(simulator.load("endless.toml")).stream(pool):
    if result.seconds > 0.4:
        print(*pool.process_ids(), flush=True)
"""
    app = python("-c", script, cwd=tmp_path)
    workers = [int(id) for id in app.stdout.readline().split()]
    app.kill()
    try:
        app.communicate(timeout=PATIENCE)  # The workers hold these pipes too, so they close only when all have gone.
    except subprocess.TimeoutExpired:
        for id in workers:
            with contextlib.suppress(ProcessLookupError):
                os.kill(id, signal.SIGKILL)
        raise
    assert len(workers) == 2


@posix
def test_ctrl_c_reports_what_was_counted_without_a_traceback(tmp_path):
    save_scene(duel().document, tmp_path / "duel.toml")
    command = ("simulate", "duel.toml", "--fights", 10**8, "--workers", 2, "--json")
    app = python("-c", "import ui.cli; ui.cli.main()", *command, cwd=tmp_path, start_new_session=True)
    assert "fights" in app.stderr.readline()
    os.killpg(app.pid, signal.SIGINT)
    out, err = app.communicate(timeout=PATIENCE)
    assert app.returncode == 130
    assert '"complete": false' in out
    assert "Traceback" not in err


def test_a_script_needs_no_main_guard_and_nothing_imports_qt(tmp_path):
    save_scene(duel().document, tmp_path / "duel.toml")
    (tmp_path / "script.py").write_text(
        "import simulator\nprint('began')\nprint(simulator.simulate('duel.toml', 30, workers=2)['fights'])\n"
    )
    out, err = python("-X", "importtime", "script.py", cwd=tmp_path).communicate(timeout=PATIENCE)
    assert out == "began\n30\n"
    assert err.count("simulator.analysis.playing") >= 2, "the workers' imports are listed too"
    assert "PySide6" not in err


def test_pictures_are_not_sent_to_workers():
    document, picture = duel().document, "QUJD" * 50_000
    fighters = [each | {"picture": picture} for each in document["fighters"]]
    pictured = document | {"map": document["map"] | {"picture": {"data": picture}}, "fighters": fighters}
    assert len(pickle.dumps(Packer().pack(pictured))) < 2000


def test_workers_are_not_sent_lessons_to_stage():
    document = duel().document
    taught = document | {"lessons": [{"name": "Reach", "steps": [{"title": "The start"}]}]}
    assert Packer().pack(taught) == Packer().pack(document)


def test_memory_does_not_grow_with_the_number_of_fights(pool):
    def peak(fights):
        tracemalloc.start()
        try:
            Run(duel(), fights).run(pool)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak(2000)
    assert peak(20_000) - few < 8 * 18_000, "that would be room for a pointer to each further fight"


@pytest.mark.parametrize("workers", [0, -1, 10_000, 1.5])
def test_a_senseless_number_of_workers_is_refused(workers):
    with pytest.raises(InputError, match="workers"):
        Pool(workers)


def test_workers_import_nothing_from_the_current_folder(tmp_path):
    save_scene(duel().document, tmp_path / "duel.toml")
    for name in ("signal", "struct", "attrs"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported from the current folder')")
    script = "import os, simulator; print(simulator.simulate('duel.toml', 30, workers=2)['fights'])"
    script += "; print('PYTHONSAFEPATH' in os.environ)"
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "script.py").write_text(script)
    assert python("bin/script.py", cwd=tmp_path).communicate(timeout=PATIENCE) == ("30\nFalse\n", "")
