"""Which shared memory a job is opened with."""

from secrets import token_hex

from diglot.core.base.messages import _
from diglot.core.config.choices import Choices
from diglot.core.domain.records import JobRecord, MemoryLink
from diglot.core.memory.names import NO_MEMORY, memory_file, memory_name
from diglot.core.store.sharing import withdraw_all


def next_memory(
    before: JobRecord | None, choices: Choices, notices: list[str], *, is_copy: bool, dry_run: bool
) -> MemoryLink | None:
    """config.yaml speaks only for new jobs: an older one may be another client's."""
    old = before.memory if before else None
    if before and "memory" not in choices.named:
        name = old.name if old else NO_MEMORY
    else:
        name = memory_name(choices.settings.memory or NO_MEMORY)
    is_new = not memory_file(name).exists()
    if name == NO_MEMORY or (is_new and dry_run):
        link = None
    elif old and old.name == name and not is_copy:
        return old
    else:
        link = MemoryLink(name, token_hex(8))
    if old and not (is_copy or dry_run) and memory_file(old.name).exists():
        withdraw_all([old])
        notices.append(_("This job's lines have left the memory {name}.", name=old.name))
    if link and is_new:
        notices.append(_("Started a new memory, {name}.", name=name))
    return link
