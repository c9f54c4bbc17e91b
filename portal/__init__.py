"""The Django project, with a package for each stage of a page's way."""

import os

# Our matrices are small or sparse: a pool of BLAS threads in each process only spins.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
