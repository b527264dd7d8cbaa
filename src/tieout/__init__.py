"""tieout: investment answers in which every figure ties out."""
