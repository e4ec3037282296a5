"""Pauses of the garbage collector that overlap."""

import gc
import threading

import pytest

from simulator import collector


def test_it_stays_off_until_the_last_pause_ends_on_whichever_thread():
    with collector.paused():
        collector.pause()
    assert not gc.isenabled()
    thread = threading.Thread(target=collector.resume)
    thread.start()
    thread.join()
    assert gc.isenabled()


def test_an_error_ends_the_pause():
    with pytest.raises(KeyError), collector.paused():
        raise KeyError
    assert gc.isenabled()


def test_a_program_that_turned_it_off_finds_it_off():
    gc.disable()
    try:
        with collector.paused():
            pass
        assert not gc.isenabled()
    finally:
        gc.enable()
