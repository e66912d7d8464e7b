"""Whatever is stored under an id and a label: runs, sweeps and tournaments."""
