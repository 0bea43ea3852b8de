"""Measuring sound."""

import wave

import numpy as np

from zztick.media.samples import SAMPLE_RATE

PADDED = 1 << 19


def spectrum(samples):
    """Frequencies a tenth of a hertz apart, and the strength of each."""
    strengths = np.abs(np.fft.rfft(samples * np.blackman(len(samples)), PADDED))
    return np.fft.rfftfreq(PADDED, 1 / SAMPLE_RATE), strengths


def pitch(samples):
    frequencies, strengths = spectrum(samples)
    return frequencies[strengths.argmax()]


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getframerate(), file.getnchannels()) == (SAMPLE_RATE, 1)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)
