"""Trains the network that understands all languages with wordings in this folder.

python -m training.talk.train ../shared/speech . talk.safetensors

The second folder holds misheard-LANG.pkl. It needs bfloat16 instructions to be quick.
"""

from pathlib import Path

import torch
import typer
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training import origin
from training.loop import fit
from training.talk import wordings
from training.talk.examples import Examples
from training.talk.network import Network, pieces_for
from voicegame.understanding.network import MOST_PIECES, NONE
from voicegame.understanding.sentence import words_of
from voicegame.understanding.spelling import Spelling

_LAYERS = 6
_COMMON_WORDS = 7000
_BATCH, _BATCHES_AT_ONCE = 48, 16
_DOUBT = 0.02
"""So much of each example counts as talk that is not meant for the host."""


def _words(examples: Examples, lines) -> set[str]:
    return {word for line in set(lines) for word in words_of(line, examples.spoken)}


def main(
    speech: Path, misheard: Path, out: Path, steps: int = 6200, seed: int = 0, threads: int = 1
) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    codes = sorted(path.parent.name for path in wordings.FOLDER.glob("*/parts.toml"))
    sources = {c: Examples(c, speech, misheard / f"misheard-{c}.pkl", seed) for c in codes}
    written, names = {}, {}
    for code, examples in sources.items():
        found = examples.wordings.values()
        written[code] = _words(examples, (s for each in found for ls in each.values() for s in ls))
        names[code] = _words(examples, [*examples.names, *examples.spoken.animals])
    common = (word.lower() for code in codes for word in wordings.dictionary(code))
    pieces = pieces_for(
        sorted(set().union(*written.values(), *names.values())), common, _COMMON_WORDS
    )
    contexts = {context: sorted(found) for context, found in sources["en"].wordings.items()}
    classes = sorted({meaning for meanings in contexts.values() for meaning in meanings})
    about = {
        "contexts": contexts,
        "classes": classes,
        "layers": _LAYERS,
        "pieces": list(pieces.values()),
        "everyday": {code: sorted(written[code] - names[code]) for code in codes},
    }
    network, spelling = Network(about, list(pieces)), Spelling(about["pieces"])
    allowed = torch.tensor([[c in each for c in classes] for each in contexts.values()])
    waiting = []

    def next_batch():
        if not waiting:  # Sentences of a length go together, which saves half the time.
            each = _BATCH * _BATCHES_AT_ONCE // len(sources)
            drawn = [source.draw() for source in sources.values() for _ in range(each)]
            cut = [(e, *(part[:MOST_PIECES] for part in spelling.rows(e.words))) for e in drawn]
            cut.sort(key=lambda one: len(one[1]))
            waiting.extend(cut[at : at + _BATCH] for at in range(0, len(cut), _BATCH))
        return waiting.pop(torch.randint(len(waiting), ()).item())

    def losses():
        batch = next_batch()

        def padded(values):
            return pad_sequence([torch.tensor(each) for each in values], batch_first=True)

        def by_piece(field: str):
            return padded(
                [[0, *getattr(e, field)][n] + 0 for n in owners] for e, _, owners in batch
            )

        rows, there = padded(r for _, r, _ in batch), padded([True] * len(r) for _, r, _ in batch)
        where = torch.tensor([list(contexts).index(e.context) for e, _, _ in batch])
        with torch.autocast("cpu", torch.bfloat16):
            scores, pointers = network(rows, by_piece("marks"), where, there)
        odds = scores.float().masked_fill(~allowed[where], -1e4).log_softmax(1)
        meant = torch.tensor([classes.index(e.meaning) for e, _, _ in batch])
        sorting = functional.nll_loss(odds, meant) - _DOUBT * odds[:, classes.index(NONE)].mean()
        tags = torch.stack([by_piece("picked"), by_piece("named")], -1)[there].float()
        pointing = functional.binary_cross_entropy_with_logits(pointers[there].float(), tags)
        return torch.stack([sorting, 6 * pointing])

    with origin.recorded(out, seed, speech, codes):
        fit(network, losses, steps, 2.5e-4, out)


if __name__ == "__main__":
    typer.run(main)
