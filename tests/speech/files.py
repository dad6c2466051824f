import av

from narrator.speech.audio import RATE

CODECS = {".wav": "pcm_s16le", ".flac": "flac", ".mp3": "mp3", ".m4a": "aac", ".opus": "libopus"}


def write_sound(path, sound, rate=44_100):
    frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
    frame.sample_rate = RATE
    with av.open(str(path), "w") as container:
        stream = container.add_stream(CODECS[path.suffix], rate, layout="stereo")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path
