"""Running tasks on a Dask cluster. `cluster_worker` has the part that runs on its workers."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from jackblack_db.core.errors import InputError, TrackerError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.text import printable
from jackblack_db.studies.sweeps import cluster_worker
from jackblack_db.studies.sweeps.cluster_worker import Job

log = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 4
_SECONDS_TO_WAIT_FOR_A_WORKER = 10

Result = TypeVar("Result")


class _ClusterExecutor(Executor):
    """Dask's executor, with every task passed through `run_task`."""

    def __init__(self, client: Any, run_task: Callable[..., Any]) -> None:
        self._executor, self._run_task = client.get_executor(pure=False), run_task

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = self._executor.submit(self._run_task, task, *args, **kwargs)
        return future


class Cluster:
    """One job on the cluster that a Dask client is connected to."""

    def __init__(self, client: Any, place: str) -> None:
        self._client, self._place = client, place
        self._job = Job(uuid4().hex, cluster_worker.installation())

    @property
    def threads(self) -> int:
        return max(int(sum(self._client.nthreads().values())), 1)

    def executor(self, *, runs_strategies: bool = False) -> Executor:
        run_task = cluster_worker.run_strategy_task if runs_strategies else cluster_worker.run_task
        return _ClusterExecutor(self._client, partial(run_task, self._job))

    def check(self) -> None:
        """Raise an error if no task can end any more."""
        if self._client.status != "running":
            raise ConnectionError
        if not self._client.nthreads():
            log.warning("Waiting for a worker to join %s...", self._place)
            try:
                self._client.wait_for_workers(1, timeout=_SECONDS_TO_WAIT_FOR_A_WORKER)
            except TimeoutError:
                raise TrackerError(
                    f"No worker is left on {self._place}. Start `dask worker`."
                ) from None

    def refuse_other_installations(self) -> None:
        """Each task checks this too, for a worker that joins later."""
        answers = self._client.run(cluster_worker.installation, on_error="return")
        for address, found in sorted(answers.items()):
            # A worker that has died meanwhile will play nothing.
            if found != self._job.installation and not isinstance(found, OSError):
                theirs = found if isinstance(found, str) else "an older jackblack-db, or none"
                raise self._job.refusal(f"The Dask worker at {address}", theirs)

    def free_workers(self) -> None:
        """Stop this job's tasks. Dask alone would let those that have started run on."""
        answers = self._client.run(cluster_worker.abandon, self._job, on_error="return")
        for address, is_free in sorted(answers.items()):
            if is_free is False:
                log.warning(
                    "The Dask worker at %s is stuck in a strategy.\nTo free it, end its process "
                    "and start `dask worker` again.",
                    address,
                )


@contextmanager
def open_cluster(address: str, clean_up: Callable[[], None] | None = None) -> Iterator[Cluster]:
    """Connect for one job. When it ends, each worker calls `clean_up`."""
    require_extra("cluster")
    from distributed import KilledWorker

    place = f"the Dask scheduler at {printable(address)}"
    client = _connect(address, place)
    cluster = Cluster(client, place)
    try:
        cluster.check()
        cluster.refuse_other_installations()
        yield cluster
    except KeyboardInterrupt:
        with suppress(Exception):
            cluster.free_workers()
        raise
    except Exception as error:
        # Once its scheduler is gone, the client fails in many ways.
        is_dasks = isinstance(error, CancelledError | KilledWorker | ImportError | OSError)
        if isinstance(error, TrackerError) or (client.status == "running" and not is_dasks):
            raise
        raise TrackerError(
            f"The work failed on {place} ({type(error).__name__}). Check that it is running, and "
            "that its workers have this version of jackblack-db and whatever your strategies "
            "import."
        ) from error
    finally:
        with suppress(Exception):
            if clean_up and client.status == "running":
                client.run(clean_up, on_error="ignore")
        with suppress(Exception):
            client.close(timeout=_SECONDS_TO_CONNECT)


def _connect(address: str, place: str) -> Any:
    from distributed import Client

    # Dask logs a traceback for each failure that is explained in a line here.
    for noisy in ("distributed", "distributed.client", "tornado", "asyncio", "concurrent.futures"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL + 1)
    if not address.strip():
        # Dask would start a cluster of its own.
        raise InputError("--scheduler takes an address such as tcp://127.0.0.1:8786.")
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise TrackerError(f"Cannot reach {place}. Is `dask scheduler` running there?") from error
