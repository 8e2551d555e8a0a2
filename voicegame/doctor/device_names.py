"""A device's name without its owner's. People name devices freely, so only known words stay."""

import re

_MAKERS_AND_MODELS = """
    airpods akg amd anker apple audioquest behringer beats blue bose buds cirrus conexant
    corsair creative dell emeet epos fifine focusrite galaxy hifiberry hp hyperx imac intel ipad
    iphone jabra jbl konftel lenovo logitech macbook microsoft nvidia plantronics poly
    powerconf razer realtek respeaker rode samsung seeed sennheiser shure
    snowball sony soundcore speak steelseries sync yamaha yealink yeti
"""
_KINDS = """
    a2dp air alsa analog array asio audio bluetooth built-in c-media camera capture card codec
    core default definition device digital directsound displayport dmix driver dsnoop external
    front generic hands-free hda hdmi headphone headphones headset hi-fi high hw in input
    internal jack kit kopfhörer lautsprecher line mapper mic microphone microphones mikrofon
    mikrofonarray mini mme monitor mono out output pch pipewire plughw pnp primary pro pulse
    pulseaudio smart sound spdif speaker speakerphone speakers stereo sysdefault usb virtual webcam
"""
_NUMBERED, _KNOWN = set(_MAKERS_AND_MODELS.split()), {*f"{_MAKERS_AND_MODELS} {_KINDS}".split()}
_MODEL_NUMBER = re.compile(r"[a-z]?\d{1,4}")
_LEFT_OUT = "*"


def without_names(name: str) -> str:
    """Of "Anna's Jabra Speak 510", that leaves "* Jabra Speak 510"."""
    kept: list[str] = []
    for word in re.findall(r"[\w-]+", name):
        plain, last = word.casefold(), kept[-1].casefold() if kept else ""
        chip = re.fullmatch(r"(alc|bcm|vc)\d{1,4}(-hdmi(-\d)?)?", plain)
        if plain in _KNOWN or chip or (last in _NUMBERED and _MODEL_NUMBER.fullmatch(plain)):
            kept.append(word)
        elif last != _LEFT_OUT:
            kept.append(_LEFT_OUT)
    return " ".join(kept)
