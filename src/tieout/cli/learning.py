"""`tieout teach` and `tieout train`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tieout.cli.options import AsJson, AsOf, Sample, print_json, read_text
from tieout.cli.terminal import printable
from tieout.values.errors import InputError
from tieout.values.runs import Json, Lesson

if TYPE_CHECKING:
    from tieout.tuning import Trained


def register(app: typer.Typer) -> None:
    for command in (teach, train):
        app.command()(command)


def teach(
    what: Annotated[
        str | None, typer.Argument(metavar="RUN_ID|QUESTION", help="A run that was right, or a question with --plan.")
    ] = None,
    plan_file: Annotated[Path | None, typer.Argument(metavar="PLAN_FILE", help="The same as --plan.")] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="The question's plan, in any format.")] = None,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="Teach the run under these words.")] = None,
    show: Annotated[bool, typer.Option("--list", help="List what has been taught.")] = False,
    undo: Annotated[str | None, typer.Option(metavar="ID", help='Forget this example, or "last".')] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """Add an example to your own catalog, so that its question needs no model from now on."""
    from tieout.desk import Desk
    from tieout.plans.dialects import MAX_BYTES

    plan = plan or plan_file
    if sum([bool(what or (plan and question)), show, undo is not None]) != 1:
        raise InputError("Give one of: a RUN_ID, a question with --plan FILE, --list, or --undo ID.")
    with Desk(offline=True, sample=sample, model=False) as desk:
        if show:
            lessons, heading = desk.lessons(), "" if desk.lessons() else "Nothing has been taught."
        elif undo is not None:
            lessons, heading = [desk.forget(None if undo == "last" else undo)], "Forgot:"
        else:
            if plan:
                lesson = desk.teach(question or what or "", read_text(plan, MAX_BYTES), as_of=as_of)
            elif as_of:
                raise InputError("A run is taught as of its own date, so --as-of goes only with --plan.")
            else:
                lesson = desk.teach_run(what or "", question=question)
            lessons, heading = [lesson], f"Taught. To undo it: tieout teach{' --sample' * sample} --undo {lesson.id}"
    if as_json:
        print_json([*map(_as_json, lessons)] if show else _as_json(lessons[0]))
    else:
        typer.echo("\n\n".join(filter(None, [heading, *map(_as_text, lessons)])))


def _as_json(lesson: Lesson) -> Json:
    return asdict(lesson) | {"as_of": lesson.as_of.isoformat(), "taught_at": lesson.taught_at.isoformat()}


def _as_text(lesson: Lesson) -> str:
    from tieout.plans import dialects

    lines = dialects.to_text(dialects.from_data(lesson.plan)).split("\n")
    return "\n".join([f"{lesson.id}  {printable(lesson.question)}", *(f"    {printable(line)}" for line in lines)])


def train(
    model: Annotated[str | None, typer.Argument(metavar="BASE", help="The same as --base.", show_default=False)] = None,
    base: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A causal model: a folder, or its name on Hugging Face.")
    ] = None,
    catalog: Annotated[Path | None, typer.Option(metavar="DIR", help="By default, the built-in catalog.")] = None,
    variant: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this way of prompting.")] = None,
    sets_only: Annotated[bool, typer.Option("--sets-only", help="Write the training sets, and tune nothing.")] = False,
    examples: Annotated[int | None, typer.Option(metavar="N", help="Use only the first N.")] = None,
    steps: Annotated[int | None, typer.Option(metavar="N", help="By default, one pass over the examples.")] = None,
    batch: Annotated[int, typer.Option(metavar="N", help="Examples in a step.")] = 4,
    rank: Annotated[int, typer.Option(metavar="N", help="The adapters' rank.")] = 16,
    rate: Annotated[float, typer.Option(metavar="X", help="The highest learning rate.")] = 5e-4,
    longest: Annotated[int, typer.Option(metavar="N", help="Leave out examples of more tokens.")] = 4096,
    as_json: AsJson = False,
) -> None:
    """Write five training sets, and tune a LoRA adapter on each. The adapters vote with --thorough."""
    from tieout.desk import Desk

    if bool(base := base or model) == sets_only:
        raise InputError("Give --base MODEL, such as HuggingFaceTB/SmolLM2-135M-Instruct, or else --sets-only.")
    recipe = {"steps": steps, "batch": batch, "rank": rank, "rate": rate, "longest": longest}
    with Desk(offline=True, model=False) as desk:
        done = desk.train(
            base, catalog=catalog, variants=variant or (), examples=examples, progress=_progress, **recipe
        )
    if as_json:
        paths = ("training_set", "adapter")
        print_json([{k: str(v) if v and k in paths else v for k, v in asdict(each).items()} for each in done])
    else:
        typer.echo("\n".join(map(_described, done)))


def _progress(variant: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        typer.echo(f"\r{variant}: step {done:,} of {total:,}", err=True, nl=done == total)
    elif done % max(1, total // 10) == 0:
        typer.echo(f"{variant}: step {done:,} of {total:,}", err=True)


def _described(trained: "Trained") -> str:
    if not (tuning := trained.tuning):
        return f"{trained.variant}: {trained.training_set}"
    left_out = f" ({tuning.too_long:,} more were too long)" if tuning.too_long else ""
    return (
        f"{trained.variant}: held-out loss {tuning.loss_before:.3f} -> {tuning.loss_after:.3f}, "
        f"in {tuning.steps:,} steps on {tuning.examples:,} examples{left_out}. {trained.adapter}"
    )
