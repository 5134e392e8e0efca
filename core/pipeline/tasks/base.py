"""What the scheduler needs of a request."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from diglot.core.base.messages import Message, message
from diglot.core.base.value import Value
from diglot.core.config.settings import StageName
from diglot.core.providers.base import Hints, RejectedError, Stop
from diglot.core.store.job import Job


class Prompt(Value, frozen=True):
    system: str
    user: str
    answer_tokens: int
    """How long the answer is expected to be."""
    records: tuple[tuple[int, str], ...] = ()
    hints: Hints = Hints()


class AnswerError(RejectedError):
    """The server is well, but the model's answer is of no use."""


class Task(ABC):
    """One attempt at one request. Whatever it leaves undone is planned again."""

    stage: StageName
    model: str | None = None
    """The person's choice for this request alone."""
    splits = False
    """Whether asking for fewer segments at a time can get round a failure."""
    optional = False
    """Its failure, whatever the cause, must not stop the job."""
    without_context = False
    """Set before `compose`, while the line that a content filter objects to is being sought."""
    made_progress = False
    """Whether some of the answer was kept, even if the request then failed."""

    def __init__(self, job: Job, ids: Sequence[int] = ()) -> None:
        self.job = job
        self.ids = ids

    @abstractmethod
    async def compose(self) -> Prompt | None:
        """Returns the prompt, or None when there turns out to be nothing to ask."""

    @abstractmethod
    def feed(self, text: str) -> None: ...

    @abstractmethod
    def finish(self, stop: Stop | None) -> None:
        """Ends the answer, with None if it broke off. Raises AnswerError for a useless one."""

    @abstractmethod
    def give_up(self, reason: str | Message) -> None:
        """Leaves things so that this task is not planned again."""


class WholeAnswerTask(Task):
    """A task whose answer is of use only once it is all there."""

    _answer = ""

    def feed(self, text: str) -> None:
        self._answer += text

    def finish(self, stop: Stop | None) -> None:
        if stop is Stop.COMPLETE:
            with self.job.work.transaction():
                self.take(self._answer)
            self.made_progress = True
        elif stop:
            raise AnswerError(stop_reason(stop))

    @abstractmethod
    def take(self, answer: str) -> None: ...


def stop_reason(stop: Stop) -> Message:
    return {
        Stop.COMPLETE: message("The model's answer had nothing that was asked for."),
        Stop.TRUNCATED: message("The model's answer was cut off at its length limit."),
        Stop.REFUSED: message("The model refused."),
    }[stop]
