"""The sound device on a real sound server. The `sound_faults` benchmark plays through these."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
from parts import ROOT

from voicegame.audio import device
from voicegame.audio.backlog import Backlog
from voicegame.audio.health import is_muted
from voicegame.problem import Fault


def mute_and_unplug():
    """Runs in the virtual room."""
    for change in ("info", "set-source-mute microphone 1", "unload-module module-remap-source"):
        subprocess.run(["pactl", *change.split()], check=True, capture_output=True)
        print(is_muted())


def freeze_kill_and_sleep():
    """Runs in the virtual room."""

    def mend():
        """As `Turns` does: a stream that opened on a dying server is mended once more."""
        while True:
            with suppress(Fault):
                if room.mend():
                    return room.read()

    def suffer(begin, end):
        mend()
        begin()
        try:
            while True:
                room.read()
        except Fault as fault:
            print(fault.name)
        end()

    def sleep():
        jumps.append(60)

    def start_again():
        servers.append(psutil.Popen(arguments, env=variables, stderr=subprocess.DEVNULL))

    servers = [p for p in psutil.Process().parent().children() if p.name() == "pulseaudio"]
    arguments, variables, jumps = servers[0].cmdline(), servers[0].environ(), []
    device._clock = lambda: time.monotonic() + sum(jumps)
    device._FAR_BEHIND_S = 1000  # Or a busy machine would add a fault of its own.
    sys.stderr = os.fdopen(os.dup(2), "w")
    complaints = os.memfd_create("complaints")  # A hung PortAudio writes millions of lines.
    os.dup2(complaints, 2)
    try:
        with device.opened({"input": "", "output": ""}) as room:
            suffer(sleep, lambda: None)
            suffer(servers[0].suspend, servers[0].resume)
            suffer(servers[0].terminate, start_again)
            mend()
    except SystemExit:
        # PortAudio falls into its endless loop by chance. Nothing else excuses giving up.
        assert os.pread(complaints, 1_000_000, 0).count(b"capture.ready ||") > 1000
    finally:
        servers[-1].kill()
        sys.stdout.flush()
    os._exit(0)  # As the program does.


def hang_in_the_library():
    """Runs in the virtual room. The stream does what PortAudio's does now and then."""

    class Spinning:
        def close(self):
            while True:
                os.write(2, b"failed\n")
                sum(range(100_000))

    with device.opened({"input": "", "output": ""}) as room:
        real, room._stream = room._stream, Spinning()
        real.close()
        os.dup2(1, 2)  # Only now: on a busy machine the real stream has complaints of its own.
        try:
            while not room.mend():
                pass
        except SystemExit as end:
            time.sleep(0.2)
            print(end.code, flush=True)
    os._exit(0)


def drop_sound():
    """Runs in the virtual room."""
    with device.opened({"input": "", "output": ""}, quick=True) as room:
        short, room.dropouts = room.round_trip, 2
        print(room.lags)
        while not room.mend():
            pass
        print(room.round_trip > short)


def printed_by(function, room):
    script = f"import test_faults_of_the_sound as t; t.{function.__name__}()"
    command = [*room, "env", f"PYTHONPATH={ROOT}:{ROOT}/tests", sys.executable, "-c", script]
    return subprocess.check_output(command, text=True, timeout=200).split()


def test_a_muted_or_unplugged_microphone_is_noticed(room):
    assert printed_by(mute_and_unplug, room) == ["False", "True", "True"]


def test_the_device_names_a_sleep_and_a_frozen_or_dead_server_and_comes_back(room):
    assert printed_by(freeze_kill_and_sleep, room) == ["sleep", "sound", "sound"]


def test_a_library_that_spins_ends_the_program_with_a_word_that_can_be_read(room):
    words = printed_by(hang_in_the_library, room)
    assert words[0] == "failed"
    assert words[words.index("hung.") :].count("failed") <= 1  # One may have been on its way.
    assert [word for word in words if word != "failed"][-1] == "1"


def test_short_buffers_that_drop_sound_give_way_to_longer_ones(room):
    assert printed_by(drop_sound, room) == ["True", "True"]


def test_a_backlog_is_a_lasting_delay_that_both_clocks_show():
    def seconds(*blocks):
        backlog = Backlog()
        for age, lost in ((0.05, 7), *blocks):
            backlog.note(age, lost)
        return round(backlog.seconds, 2)

    assert seconds(*[(0.35, 7.3)] * 20) == 0.3
    assert seconds(*[(0.35, 7.3)] * 5) == seconds(*[(0.05, 7.3)] * 20) == 0
