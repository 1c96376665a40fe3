"""What is measured, and the targets. To measure something new, add to SCENARIOS."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Targets:
    most_cpu_ratio: float | None = None  # Ratios are to the floor.
    most_wall_ratio: float | None = None
    most_memory_ratio: float | None = None
    most_mib: float | None = None
    least_cores: float | None = None  # CPU time over wall time.


@dataclass(frozen=True)
class Import(Targets):
    name: str
    work: str
    answers: int


@dataclass(frozen=True)
class Scenario(Targets):
    name: str
    work: str
    calls: int
    concurrency: int
    delay_ms: int = 0
    chunks: int = 0  # 0 is not streamed.
    hold_open: bool = False  # No stream ends until `concurrency` are open.
    tls: bool = False
    open_files: int | None = None  # The soft limit that the client starts with.


@dataclass(frozen=True)
class Web:
    name: str
    work: str
    presets: tuple[str, ...]
    most_added_s: float = 1  # To a sample, beyond the site's own time.


SCENARIOS: list[Scenario | Import | Web] = [
    Scenario("calls", "20,000 calls, 64 at once", 20_000, 64, most_cpu_ratio=6, most_mib=64),
    Scenario("chunks", "20,000 streams of 100 chunks, 64 at once", 20_000, 64, chunks=100,
             most_cpu_ratio=8),
    Scenario("slow", "2,000 calls, 200 at once, 1 s each", 2_000, 200, delay_ms=1_000,
             most_wall_ratio=1.05),
    Scenario("streams", "2,000 streams open at once", 2_000, 2_000, chunks=100, hold_open=True,
             most_mib=100),
    Scenario("streams-tls", "2,000 TLS streams open at once", 2_000, 2_000, chunks=100,
             hold_open=True, tls=True, most_mib=250),
    Scenario("streams-1024", "2,000 streams from a soft limit of 1,024 files", 2_000, 2_000,
             chunks=100, hold_open=True, open_files=1_024, most_mib=100),
    Import("import", "100,000 answers of 2 KB, 200 names", 100_000, most_cpu_ratio=1,
           least_cores=1.5),
    Import("import-million", "A million answers, against 100,000", 1_000_000, most_cpu_ratio=15,
           most_memory_ratio=1.5),
    Web("web", "A sample of one web chat", ("deepseek",)),
    Web("web-five", "A sample of the slowest of five web chats side by side",
        ("deepseek", "kimi", "doubao", "yuanbao", "qianwen")),
]
