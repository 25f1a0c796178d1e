"""Convert pages written in a light markup to HTML with a table of contents."""
import functools
import hashlib
import html
import re
import textwrap
from itertools import cycle, groupby, islice

PAGES = 1200

PROSE = """Stir the *flour* into the **melted butter** and cook for 2 minutes, then add
milk & stock a little at a time. See [sauces](sauces.html) for "other ideas" or set
`heat < 4` on the dial. Season well -- taste it first -- and leave it to stand while
the {{dish}} finishes. This makes enough for {{serves}} people.""".split()

INLINE_RULES = []


def inline(pattern):
    def register(function):
        INLINE_RULES.append((re.compile(pattern), function))
        return function
    return register


def element(tag):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return f"<{tag}>{function(*args, **kwargs)}</{tag}>"
        return wrapper
    return decorate


@inline(r"\{\{(\w+)\}\}")
def variable(name, *, context):
    return str(context.get(name, ""))


@inline(r"(\*{1,2}|`)(.+?)\1")
def emphasis(mark, text, *, context):
    tag = {"*": "em", "**": "strong", "`": "code"}[mark]
    return "<{0}>{1}</{0}>".format(tag, text)


@inline(r"\[([^\]]+)\]\(([^)]+)\)")
def link(text, target, *, context):
    return '<a href="%s">%s</a>' % (target, text)


class Renderer:
    KINDS = {"#": "heading", "-": "bullets", "|": "table", "": "blank"}

    def __init__(self, **context):
        self.context = context
        self.contents = []

    def spans(self, text):
        text = html.escape(text).replace("--", "&ndash;")
        for pattern, rule in INLINE_RULES:
            text = pattern.sub(lambda m: rule(*m.groups(), context=self.context), text)
        return text

    def render_heading(self, lines):
        marks, title = lines[0].split(maxsplit=1)
        slug = "-".join("".join(ch for ch in word if ch.isalnum()) for word in title.lower().split())
        self.contents.append(f"- [{title}](#{slug})")
        return f'<h{len(marks)} id="{slug}">{self.spans(title)}</h{len(marks)}>'

    @element("p")
    def render_paragraph(self, lines):
        return self.spans(" ".join(line.strip() for line in lines))

    @element("ul")
    def render_bullets(self, lines):
        return "".join(f"<li>{self.spans(line.removeprefix('- '))}</li>" for line in lines)

    @element("table")
    def render_table(self, lines):
        rows = []
        for line in lines:
            cells = [self.spans(cell.strip()) for cell in line.strip("|").split("|")]
            rows.append("<tr><td>" + "</td><td>".join(cells) + "</td></tr>")
        return "\n".join(rows)

    def render(self, source):
        parts = []
        for kind, lines in groupby(source.splitlines(), key=lambda s: self.KINDS.get(s[:1], "paragraph")):
            if kind != "blank":
                parts.append(getattr(self, "render_" + kind)(list(lines)))
        return "\n".join([self.render_bullets(self.contents), *parts])


def write_page(number):
    words = islice(cycle(PROSE), number % len(PROSE), None)
    blocks = [f"# Recipe {number}"]
    for step in range(1, 7):
        blocks.append(f"## Step {step}: what's next?")
        blocks.append(textwrap.fill(" ".join(islice(words, 40 + step * 5)), width=68))
        if (number + step) % 2:
            blocks.append("\n".join("- " + " ".join(islice(words, 6)) for _ in range(4)))
        else:
            blocks.append("\n".join(f"| {next(words):<12} | {n * 12.5:6.1f} g |" for n in range(4)))
    return "\n\n".join(blocks)


if __name__ == "__main__":
    digest = hashlib.sha256()
    for number in range(PAGES):
        page = Renderer(dish="pie", serves=2 + number % 5).render(write_page(number))
        digest.update(page.encode("utf-8"))
    print(digest.hexdigest()[:16])
