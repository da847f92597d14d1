"""Picks the workers that the user asked for."""

from rootward.util.errors import require_extra
from rootward.workers.base import Workers
from rootward.workers.local import LocalWorkers


def workers_for(ray_address: str | None, local_size: int, niceness: int = 0) -> Workers:
    if ray_address is None:
        return LocalWorkers(local_size, niceness)
    require_extra("--ray", "ray", "ray")
    from rootward.workers.cluster import RayWorkers

    return RayWorkers(ray_address)
