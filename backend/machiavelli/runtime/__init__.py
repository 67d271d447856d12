"""What any running server needs: time, background work, worker processes and counters."""
