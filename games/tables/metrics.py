"""What this process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("thousand_moves", "Moves made, by people and computers.")
MOVE_SECONDS = Histogram(
    "thousand_move_seconds",
    "Time to judge, store and publish a person's move.",
    buckets=[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
)
LATE_BOT_MOVES = Counter("thousand_late_thoughts", "Moves that the medium player made for the hard one.")
SWEEP_LAG = Gauge("thousand_sweep_lag_seconds", "How overdue the oldest work was at the sweep's last look.")
