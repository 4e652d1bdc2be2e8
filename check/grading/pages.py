"""The pages: feedback for each student, a summary of the class, and the answers that are alike.

A page stands alone, so that it can be mailed or uploaded. Whatever came from a student is escaped.
"""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from check.grading.marks import Mark, Sheet, plain
from check.grading.similarity import Comparison
from check.grading.summary import Summary

_STYLE = Path(__file__).with_name("templates") / "page.css"
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STATUSES = ("passed", "partial", "failed", "todo", "missing", "review", "reviewed", "error")
_TITLE_END = ": CUDA Workbook</title>"
_SHOWN_LINES = 400
_SHOWN_PAIRS = 500


def feedback(sheet: Sheet) -> bytes:
    body = [f'<p class="score">{sheet.score}</p>', *_list(sheet.notes), *_quoted(sheet.comments)]
    body += _table(("Exercise", "Result", "Points", "Why"), map(_overview, sheet.marks))
    if sheet.left_out:
        body.append(f"<p>Not graded for anyone: {escape(', '.join(sheet.left_out))}.</p>")
    body += (line for mark in sheet.marks if _has_section(mark) for line in _section(mark))
    return _page(sheet.student, body)


def as_letter(sheet: Sheet) -> bytes:
    """The same feedback as plain text, without the pictures and the source."""
    lines = [f"Feedback for {sheet.student}: {sheet.score}", *sheet.notes, *sheet.comments]
    for mark in sheet.marks:
        lines += ["", f"{mark.name}: {mark.status}, {_points(mark)}", *mark.explanation]
        lines += [*mark.comments, *mark.ruling.lines]
    return "\n".join([*lines, ""]).encode(errors="replace")


def similar(comparison: Comparison) -> bytes:
    body = [
        "<p>Likeness is no proof of copying: short right answers are often alike. The stub's text, "
        "comments, spacing and the names of variables are left out. No mark depends on this.</p>"
    ]
    if frequent := comparison.frequent():
        rows = ((escape(first), escape(second), str(count)) for first, second, count in frequent)
        body += ["<h2>Alike in several exercises</h2>", *_table(("", "", "Exercises"), rows)]
    if comparison.too_short:
        counts = ", ".join(f"{name} ({count})" for name, count in comparison.too_short.items())
        body.append(f"<p>Answers that add too little to the stub to compare: {escape(counts)}.</p>")
    body.append("<h2>By exercise</h2>" if comparison.likenesses else "<p>None are alike.</p>")
    for number, each in enumerate(comparison.likenesses):
        shown = each.pair if number < _SHOWN_PAIRS else ()
        sides = (
            f'<div>{escape(name)}<pre class="source">{text}</pre></div>' for name, text in shown
        )
        body.append(f"<details><summary>{escape(str(each))}</summary>")
        body.append(f'<div class="pair">{"".join(sides)}</div></details>')
    return _page("Similar answers", body)


def class_summary(summary: Summary, left_out: Sequence[str], compares: bool) -> bytes:
    body = [f'<p class="score">{summary.headline()}</p>']
    for title, items in {"Left out": left_out, **summary.lists()}.items():
        body += [f"<h2>{title}</h2>", *_list(items)] if items else []
    link = '<a href="similar.html">Answers that are alike</a>'
    body.append(f"<p>{link if compares else 'To list answers that are alike, add --similar.'}</p>")
    if mistakes := summary.mistakes(20):
        rows = (
            (escape(each.diagnosis), str(each.students), escape(each.where)) for each in mistakes
        )
        body += ["<h2>Commonest mistakes</h2>", *_table(("Mistake", "Students", "Mostly in"), rows)]

    seen = [each for each in _STATUSES if any(count[each] for count in summary.statuses.values())]
    counts = (
        (escape(name), *(str(n[each]) for each in seen)) for name, n in summary.statuses.items()
    )
    body += ["<h2>Exercises</h2>", *_table(("Exercise", *seen), counts)]
    standings = (
        (
            f'<a href="{quote(each.page)}">{escape(each.student)}</a>',
            str(plain(each.total)),
            _badge(each.waits_for) if each.waits_for else "",
        )
        for each in summary.standings
    )
    body += ["<h2>Students</h2>", *_table(("Student", "Points", "Waits for"), standings)]
    return _page("The class", body)


def is_one(content: bytes) -> bool:
    return _TITLE_END.encode() in content


def _overview(mark: Mark) -> tuple[str, ...]:
    name = escape(mark.name)
    if _has_section(mark):
        name = f'<a href="#{_anchor(mark)}">{name}</a>'
    why = (mark.task and mark.ruling.diagnosis) or " ".join(mark.explanation)
    return name, _badge(mark.status), _points(mark), escape(why)


def _points(mark: Mark) -> str:
    return f"{'?' if mark.points is None else plain(mark.points)} / {plain(mark.worth)}"


def _has_section(mark: Mark) -> bool:
    return bool(mark.ruling.lines or mark.comments)


def _anchor(mark: Mark) -> str:
    return quote(mark.task.exercise.id if mark.task else mark.name)


def _section(mark: Mark) -> Iterator[str]:
    title = f"{mark.task.exercise.id} {mark.task.exercise.title}" if mark.task else mark.name
    yield f'<h2 id="{_anchor(mark)}">{escape(title)} {_badge(mark.status)}</h2>'
    yield from (f"<p>{escape(line)}</p>" for line in mark.explanation)
    yield from _quoted(mark.comments)
    if mark.ruling.lines:
        yield "<pre>" + escape("\n".join(mark.ruling.lines)) + "</pre>"
    if mark.picture:
        data = base64.b64encode(mark.picture.read_bytes()).decode()
        description = "The expected and the actual output, and their difference"
        yield f'<img alt="{description}" src="data:image/png;base64,{data}">'
    if mark.source and mark.submitted:
        yield f"<details><summary>The file that was graded: {escape(mark.submitted)}</summary>"
        yield f'<pre class="source">{"".join(_numbered(mark.source, mark.ruling.line))}</pre>'
        yield "</details>"


def _numbered(source: Path, blamed: int | None) -> Iterator[str]:
    lines = source.read_text(encoding="utf-8", errors="replace").removesuffix("\n").split("\n")
    for number, line in enumerate(lines[:_SHOWN_LINES], 1):
        text = f"{number:4}  {escape(line[:300])}"
        yield f"<mark>{text}</mark>\n" if number == blamed else f"{text}\n"
    if len(lines) > _SHOWN_LINES:
        yield f"      ... and {len(lines) - _SHOWN_LINES:,} more lines"


def _badge(status: str) -> str:
    return f'<span class="status {status}">{status}</span>'


def _quoted(comments: Sequence[str]) -> list[str]:
    return [f"<blockquote>{escape(comment)}</blockquote>" for comment in comments]


def _list(items: Sequence[str]) -> list[str]:
    return ["<ul>", *(f"<li>{escape(item)}</li>" for item in items), "</ul>"] if items else []


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """The cells are HTML already."""
    yield "<table><tr>" + "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>"
    yield from ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    yield "</table>"


def _page(title: str, body: Sequence[str]) -> bytes:
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}{_TITLE_END}",
        f"<style>\n{_STYLE.read_text(encoding='utf-8')}</style>",
        f"<h1>{escape(title)}</h1>",
    )
    return "\n".join([*head, *body, "</html>\n"]).encode(errors="replace")
