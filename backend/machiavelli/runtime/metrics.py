"""What the server counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

ROOMS_LIVE = Gauge("machiavelli_rooms_live", "Rooms in memory")
ROOMS_MADE = Counter("machiavelli_rooms_made", "Rooms made")
SOCKETS = Gauge("machiavelli_sockets", "Open game sockets")
SOCKETS_DROPPED = Counter("machiavelli_sockets_dropped", "Sockets dropped for not reading")
REFUSALS = Counter("machiavelli_refusals", "Commands refused", ["code"])
PUSHES = Counter("machiavelli_pushes", "Tries at sending a push", ["outcome"])
DATABASE_UP = Gauge("machiavelli_database_up", "1 while moves can be saved")
SAVE_SECONDS = Histogram(
    "machiavelli_save_seconds",
    "Time to put a change on disk; its count is the changes saved",
    buckets=(0.002, 0.01, 0.05, 0.25, 1),
)
