"""Stands in for Windows or macOS under pyttsx3's real drivers, in the voice's own process.

A sentence becomes a tone: as long as its text, and at a pitch that tells the voices apart.
"""

import math
import os
import sys
import wave
from array import array
from collections import deque
from types import SimpleNamespace as Fake

import pyttsx3.engine

VOICES = {"David": ("Male", 200), "Zira": ("Female", 400), "Mark": ("Male", 300)}
events = deque()  # what the system's message loop has yet to deliver


def write_tone(path, text, voice):
    steps = (2 * math.pi * VOICES[voice][1] * at / 8000 for at in range(400 * len(text)))
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(array("h", (int(9000 * math.sin(step)) for step in steps)))


def deliver():
    while events:
        events.popleft()()


def token(name):
    attributes = {"Language": "409", "Gender": VOICES[name][0], "Age": "Adult"}
    return Fake(Id=name, GetDescription=lambda: name, GetAttribute=attributes.get)


class SpVoice:
    Voice, AudioOutputStream = token("David"), None

    def GetVoices(self):
        return [token(name) for name in VOICES]

    def Speak(self, text, flags=0):
        write_tone(self.AudioOutputStream.path, text, self.Voice.Id)
        events.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))


class SpFileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        pass


def windows():
    client = Fake(
        CreateObject=lambda name: SpVoice() if name.endswith("Voice") else SpFileStream(),
        GetEvents=lambda voice, sink: setattr(voice, "sink", sink),
    )
    return {
        "comtypes": Fake(client=client),
        "comtypes.client": client,
        "comtypes.gen": Fake(SpeechLib=Fake(SSFMCreateForWrite=3)),
        "pythoncom": Fake(PumpWaitingMessages=deliver),
    }


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


class Stopper(NSObject):
    running = None
    shouldStop = False

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        Stopper.running = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        Stopper.running = None


class NSSpeechSynthesizer(NSObject):
    name, job = "David", None
    availableVoices = staticmethod(lambda: list(VOICES))
    rate = volume = setRate_ = setVolume_ = lambda *_: 1

    @staticmethod
    def attributesForVoice_(name):
        more = {"VoiceLanguage": "en_US", "VoiceGender": f"VoiceGender{VOICES[name][0]}"}
        return {"VoiceIdentifier": name, "VoiceName": name, **more}

    def initWithVoice_(self, _):
        return self

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def voice(self):
        return self.name

    def setVoice_(self, name):
        self.name = name

    def stopSpeaking(self):
        self.job = None

    def startSpeakingString_toURL_(self, text, path):
        def finish():
            if self.job:
                write_tone(path, text, self.name)
            self.delegate.speechSynthesizer_didFinishSpeaking_(self, bool(self.job))

        self.job = text
        events.append(finish)


def macos():
    def run_once(mode, date):
        if not events:
            os._exit(1)  # the real loop would wait for ever
        events.popleft()()
        return True

    def schedule(seconds, target, selector, info, repeats):
        events.append(lambda: target.onPumpFirst_(None))

    helper = Fake(PyObjCAppHelperRunLoopStopper=Stopper)
    helper.stopEventLoop = lambda: Stopper.running and Stopper.running.stop()
    loop = Fake(limitDateForMode_=lambda _: None, runMode_beforeDate_=run_once)
    return {
        "objc": Fake(super=super, python_method=lambda method: method),
        "AppKit": Fake(NSSpeechSynthesizer=NSSpeechSynthesizer),
        "Foundation": Fake(
            NSObject=NSObject,
            NSURL=Fake(fileURLWithPath_=str),
            NSDate=Fake(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode=0,
            NSRunLoop=Fake(currentRunLoop=lambda: loop),
            NSTimer=Fake(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
        ),
        "PyObjCTools": Fake(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


driver = os.environ["STAND_IN_DRIVER"]
sys.modules.update({"sapi5": windows, "nsss": macos}[driver]())
pyttsx3.engine.default_engine_by_sys_platform = lambda: driver
