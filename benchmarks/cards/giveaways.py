"""How often a small model, which cannot know the facts, picks the truth among four answers.

    python -m benchmarks.cards.giveaways [--model NAME] [--show]

Needs torch and transformers. A model of the T5 kind is asked for a letter, one of the GPT kind
takes the likeliest words, and a sentence encoder takes the answer most like the question.
"""

import argparse
import tomllib
from pathlib import Path
from random import Random

import torch
import transformers

CARDS = Path(__file__).parents[2] / "decks" / "bluff"
MODELS = (
    "google/flan-t5-base",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)


def by_letter(model, tokens, question, answers):
    listed = "".join(f"\n({letter}) {text}" for letter, text in zip("ABCD", answers, strict=True))
    asked = tokens(f"{question}\nOptions:{listed}\nAnswer with the letter.", return_tensors="pt")
    start = torch.tensor([[model.config.decoder_start_token_id]])
    logits = model(**asked, decoder_input_ids=start).logits[0, 0]
    return [logits[tokens(letter).input_ids[0]] for letter in "ABCD"]


def by_likelihood(model, tokens, question, answers):
    lead = len(tokens(f"Question: {question}\nAnswer:").input_ids)
    tokens.pad_token = tokens.eos_token
    texts = [f"Question: {question}\nAnswer: {text}" for text in answers]
    asked = tokens(texts, return_tensors="pt", padding=True, padding_side="right")
    kept = asked.input_ids.shape[1] - lead + 1
    chances = model(**asked, logits_to_keep=kept).logits[:, :-1].log_softmax(-1)
    taken = chances.gather(2, asked.input_ids[:, lead:, None])[..., 0]
    counts = asked.attention_mask[:, lead:]
    return (taken * counts).sum(1) / counts.sum(1)


def by_likeness(model, tokens, question, answers):
    asked = tokens([question, *answers], return_tensors="pt", padding=True)
    summed = (model(**asked).last_hidden_state * asked.attention_mask[..., None]).sum(1)
    return torch.cosine_similarity(summed[:1], summed[1:])


def loaded(name):
    if "t5" in name:
        kind, judge = transformers.AutoModelForSeq2SeqLM, by_letter
    elif name.startswith("sentence-transformers"):
        kind, judge = transformers.AutoModel, by_likeness
    else:
        kind, judge = transformers.AutoModelForCausalLM, by_likelihood
    model = kind.from_pretrained(name, dtype=torch.float32)
    tokens = transformers.AutoTokenizer.from_pretrained(name)
    return lambda question, answers: judge(model, tokens, question, answers)


def questions(lang):
    for path in sorted(CARDS.glob(f"{lang}-*.toml")):
        for card in tomllib.loads(path.read_text("utf-8"))["cards"]:
            yield from card["questions"] if card["kind"] != "picture" else ()


@torch.inference_mode()
def main(names, show):
    for name in names:
        judge, chance = loaded(name), Random(0)
        for lang in ("en", "de"):
            found = []
            for asked in questions(lang):
                answers = chance.sample([asked["truth"], *asked["lies"]], 4)
                scores = [float(score) for score in judge(asked["question"], answers)]
                found.append(answers[scores.index(max(scores))] == asked["truth"])
                if show and found[-1]:
                    print(f"  {asked['question']} {asked['truth']}")
            share = sum(found) / len(found)
            print(f"{name}, {lang}: {sum(found)} of {len(found)} ({share:.0%})", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="append")
    parser.add_argument("--show", action="store_true", help="Print those that it found.")
    given = parser.parse_args()
    main(given.model or MODELS, given.show)
