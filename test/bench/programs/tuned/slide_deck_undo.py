"""Edit a slide deck with undo, redo and all-or-nothing groups of changes."""
import copy
import json
import random
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field

PHRASES = ["why it matters", "next steps", "项目背景", "open questions", "谢谢大家", "a demo"]


class SlideFull(Exception):
    pass


@dataclass
class Slide:
    title: str
    bullets: list = field(default_factory=list)
    style: dict = field(default_factory=lambda: {"font": "Serif", "size": 24})

    def add(self, text, *, indent=0):
        if len(self.bullets) >= 5:
            raise SlideFull(self.title)
        self.bullets.append({"text": text.capitalize(), "indent": indent})


class Deck:
    def __init__(self, titles, history=20):
        self.slides = [Slide(title) for title in titles]
        self.past = deque(maxlen=history)
        self.future = []

    def __len__(self):
        return len(self.slides)

    def __getitem__(self, index):
        return self.slides[index]

    @contextmanager
    def change(self):
        before = copy.deepcopy(self.slides)
        try:
            yield self.slides
        except Exception:
            self.slides = before
            raise
        else:
            self.past.append(before)
            self.future.clear()

    def undo(self):
        previous = self.past.pop()
        self.future.append(self.slides)
        self.slides = previous

    def redo(self):
        following = self.future.pop()
        self.past.append(self.slides)
        self.slides = following

    def export(self):
        return json.dumps([asdict(slide) for slide in self], ensure_ascii=False, indent=2)


def edit(deck, rng):
    index = rng.randrange(len(deck))
    match rng.choice(["type", "type", "type", "move", "grow", "trim", "undo", "redo"]):
        case "type":
            with deck.change():
                for level in range(rng.randint(1, 3)):
                    deck[index].add(rng.choice(PHRASES), indent=level)
        case "move":
            with deck.change() as slides:
                slides.insert(0, slides.pop(index))
        case "grow":
            with deck.change():
                deck[index].style["size"] += 2
        case "trim":
            with deck.change():
                del deck[index].bullets[1:]
        case action:
            with suppress(IndexError):
                getattr(deck, action)()


def main():
    rng = random.Random(16)
    refused = exported = bullets = 0
    for _ in range(70):
        deck = Deck([f"Part {n}" for n in range(1, 8)], history=10)
        for step in range(80):
            try:
                edit(deck, rng)
            except SlideFull:
                refused += 1
            if step % 20 == 19:
                text = deck.export()
                exported += len(text)
                bullets += sum(len(slide["bullets"]) for slide in json.loads(text))
    print(f"{refused} edits refused, {exported} characters exported, {bullets} bullets")
    print("final order:", ", ".join(slide.title for slide in deck))


if __name__ == "__main__":
    main()
