"""The training loop that our small networks share."""

import copy
import math
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

_REPORT_EVERY = 250
_WARM_UP = 200
_AVERAGE_FADE = 0.997


def fit(network: nn.Module, losses: Callable[[], Tensor], steps: int, rate: float, out: Path):
    """Saves a running average of the weights, and goes on from its checkpoint if there is one."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    average, done, checkpoint = copy.deepcopy(network), 0, out.with_suffix(".checkpoint")
    parts = (network, average, optimiser)
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    began, total = time.monotonic(), 0
    for step in range(done + 1, steps + 1):
        cooling = math.sin(math.pi / 2 * min(1, 1.6 * (1 - step / steps))) ** 2
        optimiser.param_groups[0]["lr"] = rate * min(1, step / _WARM_UP) * max(0.01, cooling)
        optimiser.zero_grad()
        (terms := losses()).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimiser.step()
        total = total + terms.detach() / _REPORT_EVERY
        for mean, new in zip(*(n.state_dict().values() for n in (average, network)), strict=True):
            if mean.is_floating_point():
                mean.lerp_(new, max(1 - _AVERAGE_FADE, 10 / (step + 9)))
        if step % _REPORT_EVERY == 0 or step == steps:
            print(
                f"{step} {time.monotonic() - began:.0f} s", total.cpu().numpy().round(3), flush=True
            )
            torch.save([step, *(part.state_dict() for part in parts)], checkpoint)
            average.save(out)
            total = 0
