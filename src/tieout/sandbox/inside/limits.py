"""How much one drawing may use, and the words for having used more."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 30
    cpu_seconds: int = 20
    memory_bytes: int = 1024 * MB
    printed_bytes: int = MB
    picture_bytes: int = 8 * MB
    pixels: int = 4000
    """On each side."""

    @property
    def too_slow(self) -> str:
        return f"The code ran past the time limit of {self.seconds:g} s."

    @property
    def too_busy(self) -> str:
        return f"The code ran past the limit of {self.cpu_seconds} s of CPU time."

    @property
    def too_hungry(self) -> str:
        return f"The code went over the memory limit of {self.memory_bytes / MB:g} MB."

    @property
    def too_talkative(self) -> str:
        return "The code printed more than the output limit allows. It need not print anything."

    @property
    def too_heavy(self) -> str:
        return f"The picture is over the output limit of {self.picture_bytes / MB:g} MB. Draw less detail."

    @property
    def too_large(self) -> str:
        return (
            f"The picture is over the output limit of {self.pixels} pixels a side. "
            "Use a smaller figure, and keep text and annotations within the range of the axes."
        )
