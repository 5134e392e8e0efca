"""The commands that take a job up again, with the language, provider and output that it had."""

from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.domain.records import JobRecord

_CONNECTION = ("provider", "model", "glossary_model", "proofread_model", "base_url", "budget")
"""A job recalls its other settings by itself."""


def desk_command(record: JobRecord) -> str:
    connection = {name: record.choices.get(name) for name in _CONNECTION}
    return command_line("open", Path(record.path), **_output(record), **connection)


def export_command(record: JobRecord) -> str:
    return command_line("export", Path(record.path), **_output(record))


def _output(record: JobRecord) -> dict[str, object]:
    options: dict[str, object] = {"to": record.target_language}
    if record.destination:
        options["output"] = Path(record.destination)
    return options
