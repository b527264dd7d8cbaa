import io

import matplotlib
import numpy as np
from matplotlib.image import imread

matplotlib.use("agg")

TABLES = {"prices": "date,symbol,close\n2026-01-02,005930,10\n2026-01-05,NA,\n2026-01-06,005930,12\n"}
LINE = "plt.figure(figsize=(2, 1)); plt.plot([1, 2]); plt.axis('off')\n"


def pixels(png):
    return np.round(imread(io.BytesIO(png))[:, :, :3] * 255)
