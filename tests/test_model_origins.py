"""Each model that we ship says what made it."""

import hashlib
import json
import re
from pathlib import Path

import pytest

MODELS = sorted((Path(__file__).parent.parent / "models").glob("*.safetensors"))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.stem)
def test_a_shipped_model_has_the_record_of_its_own_run(model):
    origin = json.loads(model.with_suffix(".origin.json").read_bytes())
    assert origin["sha256"] == hashlib.sha256(model.read_bytes()).hexdigest()
    assert re.fullmatch("[0-9a-f]{40}", origin["commit"]), "Train from a clean commit."
    assert isinstance(origin["seed"], int)
    assert {len(checksum) for checksum in origin["manifests"].values()} == {64}
