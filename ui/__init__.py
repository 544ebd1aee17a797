import gc
import os

from . import allocator

# Visitors already run in threads. OpenBLAS's own would spin between small products and double the
# CPU of a fit. It reads this as NumPy loads, so `app.py` and the lab pages import `ui` first.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Arrow's own allocator would keep the memory that reading a large file has freed.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
allocator.configure()
# Streamlit's modules live for good. Each full collection during our imports would walk them all.
gc.freeze()
