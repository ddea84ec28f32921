"""Artifacts of the Dallaran Cluster, a map campaign for Warhammer 40,000."""
