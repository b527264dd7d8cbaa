"""Each job of tieout beside a peer that does the nearest thing."""
